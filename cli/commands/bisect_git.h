// planfuzz bisect --git: which commit of a checkout brought a bug in.
#ifndef PLANFUZZ_CLI_COMMANDS_BISECT_GIT_H
#define PLANFUZZ_CLI_COMMANDS_BISECT_GIT_H

#include "cli/check/try_engine.h"

// `model` is the attempt to make of each commit, and `range` is "GOOD..BAD". Returns the exit
// status.
int bisect_git(Attempt model, const char *range, bool as_json);

#endif
