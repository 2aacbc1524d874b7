// .sqltest files, the form of test that Turso's repository uses, as scripts whose statements have
// expectations. docs/sql-files.md describes the form.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SQLTEST_H
#define PLANFUZZ_HARNESS_SCRIPT_SQLTEST_H

#include "grammar/base/text.h"
#include "harness/script/script_rules.h"

typedef enum {
  // The statements must succeed, and may print anything.
  EXPECTS_SUCCESS,
  EXPECTS_LINES,
  // In any order, and any number of times each.
  EXPECTS_SET_OF_LINES,
  EXPECTS_PATTERN,
  // One of them must fail, with a message that matches.
  EXPECTS_ERROR,
} OutputDemand;

// What a test expects of all its statements together.
struct TestOutput {
  // Such as "the test sum-of-nothing".
  const char *owner;
  OutputDemand demand;
  // Lines with a line break between them, or a regular expression.
  const char *text;
  size_t n_statements;
  // The rest is for the process that runs the test: how many of the statements have succeeded, the
  // lines that they have printed, and whether a base would have printed others.
  size_t n_done;
  Text printed;
  bool differs_from_base;
};

// `text` ends in a NUL, and its lines in LF.
bool looks_like_sqltest(const char *text);
// Adds a section for each test that is for this kind of engine, and a notice for what it leaves
// out. Returns the first place that is no part of the format, or a Note without text.
Note read_sqltest(Arena *arena, const ScriptRules *rules, const char *text, Blocks *blocks,
                  Notes *notices);

#endif
