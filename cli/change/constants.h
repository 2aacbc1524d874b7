// The numbers, characters and strings that a change's code is written with, as values for the
// search to try (grammar/generate/hints.h). Those that macros stand for are met at run time.
#ifndef PLANFUZZ_CLI_CHANGE_CONSTANTS_H
#define PLANFUZZ_CLI_CHANGE_CONSTANTS_H

#include "cli/change/diff.h"

// Adds those of one line of C, which has no comments.
void constants_read_line(Constants *constants, const char *code);

// Adds those of both versions' changed lines and of the functions that they are in. Returns, for
// each line of the engine's unit, whether it was read.
const bool *constants_read_change(Arena *arena, Constants *constants, const Diff *diff);

#endif
