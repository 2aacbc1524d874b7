// Sorts SQLite's errors into those that legal SQL can cause and those that it cannot.
//
// The classes are a fixed list. An error that fits none is unexpected, however often it comes.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_ERROR_CLASSES_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_ERROR_CLASSES_H

#include "harness/driver/answer.h"

// `code` is SQLite's result code. `compiled` is whether the statement had begun to run.
Status classify_error(int code, const char *message, bool compiled);
ErrorKind kind_of_error(int code, const char *message);

#endif
