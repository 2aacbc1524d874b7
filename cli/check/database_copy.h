// The database that --db names. No engine ever opens the user's own files.
#ifndef PLANFUZZ_CLI_CHECK_DATABASE_COPY_H
#define PLANFUZZ_CLI_CHECK_DATABASE_COPY_H

#include "cli/system/rig.h"
#include "engines/engine_kind.h"

// Copies it, with its journals, to a private folder (private_folder.h). Returns the
// copy's path, or NULL for NULL. Fails if it is no database, too large, or being written to.
const char *database_copy(Arena *arena, const char *path);
// With its journals.
size_t database_bytes(Arena *arena, const char *path);
// Fails if the copy is damaged, since the oracles would blame the engine for that. If it is so only
// to the engine under test, that is a finding: then it returns what is wrong, and otherwise NULL.
const char *database_verify(Arena *arena, const char *copy, const Rig *rig);

// Statements that make the same database, since a finding has to stand by itself. NULL for NULL,
// and if the engine dies of it.
const Case *database_as_case(Arena *arena, const char *copy, const Rig *rig, DumpExtent extent);
// `script` after the statements of `database`, which may be NULL.
const Case *case_on_database(Arena *arena, const Case *database, const Case *script);

#endif
