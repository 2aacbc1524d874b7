// Where an engine's checkout keeps its own tests, and how to get seeds for the fuzzer out of one.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SUITE_RULES_H
#define PLANFUZZ_HARNESS_SCRIPT_SUITE_RULES_H

#include "grammar/tree/tree.h"

typedef struct {
  // It is not RAW, and has no parameters.
  Statement *tree;
  size_t line;
  // It runs on a new database. The first statement of a file always does.
  bool starts_database;
} TestStatement;

typedef struct {
  TestStatement *items;
  size_t n_items;
} TestStatements;

typedef struct {
  // For glob(), from the root of a checkout. It ends with NULL.
  const char *const *patterns;
  // Whatever looks like SQL in a test, in order. That is a guess, so any statement may fail. It
  // leaves out those that could make a case touch a real file. `text` has LF for its line ends.
  TestStatements (*read)(Arena *arena, const char *text);
  // The engine's own table-valued functions, which touch no file. A seed may use no others. It ends
  // with NULL.
  const char *const *table_functions;
} SuiteRules;

#endif
