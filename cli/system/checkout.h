// What git says of an engine's folder. Nothing here writes to the checkout or its repository.
#ifndef PLANFUZZ_CLI_SYSTEM_CHECKOUT_H
#define PLANFUZZ_CLI_SYSTEM_CHECKOUT_H

#include "cli/system/rig.h"

// What git prints when it is run in the folder, or NULL if it fails. `arguments` ends with NULL.
char *git_output(Arena *arena, const char *folder, const char *const *arguments);
// Only the first line, or NULL if there is none.
const char *ask_git(Arena *arena, const char *folder, const char *const *arguments);

// The folder, if `source` names an engine's source under git's control. Otherwise NULL.
const char *checkout_of(Arena *arena, const char *source);
// The commit that a revision names, or NULL.
const char *checkout_commit(Arena *arena, const char *checkout, const char *revision);
bool checkout_has_edits(Arena *arena, const char *checkout);
// The commit that last touched a line of a file, or "" if git does not say. `source` is as for
// checkout_of.
const char *checkout_blame(Arena *arena, const char *source, const char *path, size_t line);

// The path from the folder `source` to the file that a SourceLine names. It is just that name if
// the source is no checkout, or the file is generated.
const char *path_in_checkout(Arena *arena, const char *source, const char *name);

#endif
