// The database that --db names. No engine ever opens the user's own files.
#ifndef PLANFUZZ_CLI_SCRIPT_DATABASE_COPY_H
#define PLANFUZZ_CLI_SCRIPT_DATABASE_COPY_H

#include "cli/system/rig.h"

// Copies it, with its WAL or journal, to a private folder that is removed at exit. Returns the
// copy's path, or NULL for NULL. Fails if it is no database, too large, or being written to.
const char *database_copy(Arena *arena, const char *path);
// Fails if the copy is damaged, since the oracles would blame the engine for that.
void database_verify(Arena *arena, const char *copy, const Rig *rig);

// Statements that make the same database, or NULL for NULL. A finding has to stand by itself.
const Case *database_as_case(Arena *arena, const char *copy, const Rig *rig);
// `script` after the statements of `database`, which may be NULL.
const Case *case_on_database(Arena *arena, const Case *database, const Case *script);

#endif
