// What git says of an engine's folder. Nothing here writes to the checkout or its repository.
#ifndef PLANFUZZ_CLI_SYSTEM_CHECKOUT_H
#define PLANFUZZ_CLI_SYSTEM_CHECKOUT_H

#include "cli/system/rig.h"

// The folder, if `source` names SQLite's source under git's control. Otherwise NULL.
const char *checkout_of(Arena *arena, const char *source);
// The commit that a revision names, or NULL.
const char *checkout_commit(Arena *arena, const char *checkout, const char *revision);
bool checkout_has_edits(Arena *arena, const char *checkout);

#endif
