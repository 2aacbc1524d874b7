// Holds what the sqlite3 shell would print to the .check commands of its script.
#ifndef PLANFUZZ_CLI_CHECK_SHELL_OUTPUT_H
#define PLANFUZZ_CLI_CHECK_SHELL_OUTPUT_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

// Keeps the answer in `output`, for the checks of later statements. Returns how the first of its
// own checks fails, or NULL.
const char *unmet_output(Arena *arena, Session *session, ShellOutput *output, const Answer *answer);

#endif
