// Points to the place in a script that a compile error is about.
#ifndef PLANFUZZ_CLI_CHECK_ERROR_PLACE_H
#define PLANFUZZ_CLI_CHECK_ERROR_PLACE_H

#include "harness/driver/answer.h"
#include "harness/script/directives.h"

Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer);
// SQLite's message, and what to do if it lacks something that an application may register.
const char *with_advice(Arena *arena, const char *message);

#endif
