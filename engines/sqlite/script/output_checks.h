// The shell's .testcase and .check, as expectations of what the statements between them print.
//
// Only list mode without headers is known, with .separator, .nullvalue and .print. A .check of any
// other output is skipped, with a notice.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_OUTPUT_CHECKS_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_OUTPUT_CHECKS_H

#include "harness/script/directives.h"

typedef enum { OUTPUT_EQUALS, OUTPUT_EQUALS_EXACTLY, OUTPUT_HOLDS, OUTPUT_LACKS } OutputTest;

// The shell's .check.
typedef struct {
  OutputTest test;
  const char *pattern;
  size_t line;
  // What .print has written since the statement.
  const char *after;
} OutputCheck;

// What a statement prints between the shell's .testcase and .check, in list mode.
struct ShellOutput {
  // Of the statement before it in the test case, or NULL.
  const ShellOutput *previous;
  // What .print has written since then.
  const char *before;
  const char *column_separator;
  const char *row_separator;
  const char *null_text;
  // Those that follow this statement, and are about all that the test case has printed.
  OutputCheck *checks;
  size_t n_checks;
  // Whoever runs the statement fills these in, from `arena`. The second is its error, or "".
  Arena *arena;
  const char *rows;
  const char *error;
};

// As in ScriptRules. `expectations` has a place for each statement.
Note read_output_checks(Arena *arena, const Script *script, Expectations **expectations,
                        Notes *notices);

#endif
