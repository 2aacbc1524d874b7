// What Fossil says of a folder of a checkout. checkout.h states each function's contract.
//
// Most of Fossil's commands write to the checkout's database or to the repository: `info`,
// `status`, `changes`, `diff` and a plain `ls` all do. Only those that do not are used here.
#ifndef PLANFUZZ_CLI_SYSTEM_FOSSIL_H
#define PLANFUZZ_CLI_SYSTEM_FOSSIL_H

#include "grammar/base/string_list.h"

// The top of the checkout that the absolute path lies in, with a slash at its end. Or NULL.
const char *fossil_root(Arena *arena, const char *folder);
// Whether the check-in that is checked out has that file.
bool fossil_tracks(Arena *arena, const char *folder, const char *path);
const char *fossil_commit(Arena *arena, const char *folder, const char *revision);
bool fossil_has_edits(Arena *arena, const char *folder);
// NULL if Fossil does not say.
const char *fossil_blame(Arena *arena, const char *folder, const char *path, size_t line);

#endif
