// The fuzzer has no engine to ask for the columns of a table that the grammar cannot describe, such
// as an extension's. So a seed carries them as notes (`columns` in sql.proto).
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_OPAQUE_TABLES_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_OPAQUE_TABLES_H

#include "harness/session/session.h"

// If the node names or creates such a table, and the session knows it, notes its columns there.
void note_opaque_columns(Arena *arena, const Session *session, void *node);

#endif
