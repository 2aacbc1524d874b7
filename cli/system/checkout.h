// What git or Fossil says of an engine's folder. Nothing here writes to the checkout or its
// repository.
#ifndef PLANFUZZ_CLI_SYSTEM_CHECKOUT_H
#define PLANFUZZ_CLI_SYSTEM_CHECKOUT_H

#include "cli/system/rig.h"

// In a hook, git's variables name the hook's own repository and index, whatever folder a command is
// run in. This hides them from every child process.
void forget_git_environment(void);
// What git prints when it is run in the folder, or NULL if it fails. `arguments` ends with NULL.
char *git_output(Arena *arena, const char *folder, const char *const *arguments);
// Only the first line, or NULL if there is none.
const char *ask_git(Arena *arena, const char *folder, const char *const *arguments);

// The folder, if `source` names an engine's source under the control of either. Otherwise NULL.
const char *checkout_of(Arena *arena, const char *source);
// Only then may git be asked about it.
bool is_git_checkout(Arena *arena, const char *folder);
// The hash of the commit that a revision names, or NULL. Fossil takes HEAD too, and git the hash
// that a commit of a mirror has in Fossil.
const char *checkout_commit(Arena *arena, const char *checkout, const char *revision);
// For a message, with any advice.
const char *why_no_revision(Arena *arena, const char *checkout, const char *revision);
bool checkout_has_edits(Arena *arena, const char *checkout);
// The commit that last touched a line of a file, or "" if that is not known. `source` is as for
// checkout_of.
const char *checkout_blame(Arena *arena, const char *source, const char *path, size_t line);

// The path from the folder `source` to the file that a SourceLine names. It is just that name if
// the source is no checkout, or the file is generated.
const char *path_in_checkout(Arena *arena, const char *source, const char *name);

#endif
