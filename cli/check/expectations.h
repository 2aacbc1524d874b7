// Holds a statement's answer and plan to its directives.
#ifndef PLANFUZZ_CLI_CHECK_EXPECTATIONS_H
#define PLANFUZZ_CLI_CHECK_EXPECTATIONS_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

// Each returns what is not as expected, for people to read, or NULL. `plan` is NULL if the
// statement has none.
const char *unmet_answer(Arena *arena, Session *session, const Expectations *expected,
                         const char *sql, const Answer *answer);
const char *unmet_plan(Arena *arena, const Expectations *expected, const char *plan);

#endif
