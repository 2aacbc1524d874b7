// Holds rows to a result of sqllogictest's.
#ifndef PLANFUZZ_CLI_CHECK_PRINTED_RESULT_H
#define PLANFUZZ_CLI_CHECK_PRINTED_RESULT_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

// What is not as expected, for people to read, or NULL. The session's engine converts the values.
const char *unmet_printed_result(Arena *arena, Session *session, const PrintedResult *expected,
                                 const Rows *rows);

#endif
