// Learns from SQLite's authorizer what a statement does.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_EFFECTS_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_EFFECTS_H

#include "harness/engine/sqlite/database_parts.h"

// Fills in the effects of the database's options, until the authorizer is taken away.
void watch_effects(Database *database, const char *sql);

#endif
