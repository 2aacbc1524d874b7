// Holds rows to a result of sqllogictest's.
#ifndef PLANFUZZ_CLI_CHECK_PRINTED_RESULT_H
#define PLANFUZZ_CLI_CHECK_PRINTED_RESULT_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

// What is not as expected, for people to read, or NULL. The session's engine converts the values.
const char *unmet_printed_result(Arena *arena, Session *session, const PrintedResult *expected,
                                 const Rows *rows);
// What sqlite3_column_text gives for a value that is not NULL.
const char *text_of_value(Arena *arena, Session *session, const Value *value);

// Of a result in a message.
enum { MOST_BYTES_SHOWN = 1000 };

#endif
