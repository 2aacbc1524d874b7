// The subcommands. Each takes the arguments from its own name on, and returns the exit status. The
// arena lasts as long as the process.
#ifndef PLANFUZZ_CLI_COMMANDS_COMMANDS_H
#define PLANFUZZ_CLI_COMMANDS_COMMANDS_H

#include "grammar/base/arena.h"

typedef int Command(Arena *arena, int argc, char **argv);
Command command_run, command_check, command_show, command_import, command_reduce, command_bisect,
    command_cmin, command_report, command_target, command_driver;

#endif
