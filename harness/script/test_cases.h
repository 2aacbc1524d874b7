// The shell's .testcase and .check, as expectations of what the statements between them print.
//
// Only list mode without headers is known, with .separator, .nullvalue and .print. A .check of any
// other output is skipped, with a notice.
#ifndef PLANFUZZ_HARNESS_SCRIPT_TEST_CASES_H
#define PLANFUZZ_HARNESS_SCRIPT_TEST_CASES_H

#include "harness/script/directives.h"

typedef struct {
  Note *notices;
  size_t n_notices;
  // The first command that the shell would refuse. Its text is NULL if there is none.
  Note error;
} TestCases;

bool is_test_case_command(const DotCommand *command);
// Adds to `expectations`, which has a place for each statement.
TestCases read_test_cases(Arena *arena, const Script *script, Expectations **expectations);

#endif
