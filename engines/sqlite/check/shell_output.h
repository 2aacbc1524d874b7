// Holds what the sqlite3 shell would print to the .check commands of its script.
#ifndef PLANFUZZ_ENGINES_SQLITE_CHECK_SHELL_OUTPUT_H
#define PLANFUZZ_ENGINES_SQLITE_CHECK_SHELL_OUTPUT_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

// Both are as in EngineKind.
const char *value_as_text(Arena *arena, Session *session, const Value *value, char type);
const char *unmet_output(Arena *arena, Session *session, ShellOutput *output, const Answer *answer);

#endif
