// Sorts SQLite's errors into those that legal SQL can cause and those that it cannot.
//
// The classes are a fixed list. An error that fits none is unexpected, however often it comes.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_ERROR_CLASSES_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_ERROR_CLASSES_H

#include "harness/engine/answer.h"

// What SQLITE_ERROR reads when it comes without a message.
#define NO_MESSAGE "SQL logic error"

// Whether the message is SQLite's way of owning up to a fault.
bool is_internal_error(const char *message);

// `code` is SQLite's result code. `compiled` is whether the statement had begun to run.
Status classify_error(int code, const char *message, bool compiled);

#endif
