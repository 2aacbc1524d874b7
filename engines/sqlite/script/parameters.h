// A script's parameters, and the shell's `.parameter` commands that give them values.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_PARAMETERS_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_PARAMETERS_H

#include "harness/script/directives.h"

bool is_parameter_command(const DotCommand *command);

// Lists each statement's parameters in its tree, and gives it the commands that stand before it.
// In the tree each becomes ?N, which keeps its meaning wherever an oracle moves it. The Note has no
// text unless a command is malformed.
Note list_parameters(Arena *arena, Script *script);

#endif
