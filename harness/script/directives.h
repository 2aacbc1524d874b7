// The directives of a SQL test file: comments of the form "name: value". docs/sql-files.md
// describes them.
#ifndef PLANFUZZ_HARNESS_SCRIPT_DIRECTIVES_H
#define PLANFUZZ_HARNESS_SCRIPT_DIRECTIVES_H

#include "grammar/base/string_list.h"
#include "grammar/syntax/parse.h"
#include "grammar/values/rows.h"

enum { MAX_CONFIGURATIONS = 256 };

typedef struct {
  Position at;
  const char *text;
} Note;

typedef enum { SORT_NOTHING, SORT_ROWS, SORT_VALUES } Sorting;

#define HASHING " values hashing to "

// A result as sqllogictest writes it.
typedef struct {
  // I, R or T for each column.
  const char *types;
  Sorting sorting;
  // A line for each value or for each row, or the one line "N values hashing to MD5".
  const char *text;
} PrintedResult;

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
typedef struct ShellOutput ShellOutput;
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

// What is said about one statement. Each part is NULL or empty if it is not given.
typedef struct {
  Rows *rows;
  double tolerance;
  const PrintedResult *printed;
  // As a Tcl test has them: all values in one list, with that text for NULL.
  const Strings *listed;
  const char *null_text;
  ShellOutput *output;
  bool must_succeed;
  const char *error_pattern;
  // The error may be left to another statement of its block or its test case.
  bool may_succeed;
  const char *ignore_reason;
  Strings in_plan;
  Strings not_in_plan;
} Expectations;

// One pragma, and the values to run the file with.
typedef struct {
  ScriptStatement *choices;
  size_t n_choices;
} Setting;

typedef struct {
  Setting *settings;
  size_t n_settings;
  // The number of ways to pick one choice of each setting.
  size_t configurations;
  // As SQLITE_VERSION_NUMBER, and inclusive.
  int min_version;
  int max_version;
  // It shows its bug only on a build with assertions and sanitizers, or crashes such a build.
  bool needs_sanitizers;
  // One for each statement, which is NULL if nothing is said about it.
  Expectations **expectations;
  // Comments that nearly name a directive.
  Note *warnings;
  size_t n_warnings;
  // The first of them whose value would suit that directive, so that it is surely a misspelling.
  Note misspelling;
  // The first directive that is malformed or misplaced. Its text is NULL if there is none.
  Note error;
} Directives;

Directives read_directives(Arena *arena, const Script *script);

#endif
