// Holds the statements of a test in a .sqltest file to what it expects of them together.
#ifndef PLANFUZZ_CLI_CHECK_TEST_OUTPUT_H
#define PLANFUZZ_CLI_CHECK_TEST_OUTPUT_H

#include "harness/driver/answer.h"
#include "harness/script/sqltest.h"

// What is not as expected if the statement gives this answer, for people to read, or NULL.
const char *unmet_test_output(Arena *arena, const Expectations *expected, const Answer *answer);
// Keeps what the statement has printed for the test's last one. `on_base` is optional.
void keep_test_output(Arena *arena, const Expectations *expected, const Answer *answer,
                      const Answer *on_base);

#endif
