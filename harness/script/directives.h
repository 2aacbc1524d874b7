// The directives of a SQL test file: comments of the form "name: value". docs/sql-files.md
// describes them.
#ifndef PLANFUZZ_HARNESS_SCRIPT_DIRECTIVES_H
#define PLANFUZZ_HARNESS_SCRIPT_DIRECTIVES_H

#include "grammar/base/string_list.h"
#include "grammar/syntax/parse.h"
#include "grammar/values/rows.h"

typedef struct ScriptRules ScriptRules;

enum { MAX_CONFIGURATIONS = 256 };
// Of an expected or an actual result, in a message.
enum { MOST_BYTES_SHOWN = 1000 };

typedef struct {
  Position at;
  const char *text;
} Note;

typedef struct {
  Note *items;
  size_t n_items;
} Notes;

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

// What the engine's shell must print for a statement. The engine's folder defines it.
typedef struct ShellOutput ShellOutput;
// What the statements of a test must print together (sqltest.h).
typedef struct TestOutput TestOutput;

// What is said about one statement. Each part is NULL or empty if it is not given.
typedef struct {
  Rows *rows;
  double tolerance;
  const PrintedResult *printed;
  // The values of all rows in one list, as text, and the text that stands for NULL.
  const Strings *listed;
  const char *null_text;
  ShellOutput *output;
  TestOutput *test_output;
  // The index of the statement among those that share `test_output`.
  size_t place_in_test;
  bool must_succeed;
  const char *error_pattern;
  // The error may be left to another statement of its block or its test case.
  bool may_succeed;
  const char *ignore_reason;
  Strings in_plan;
  Strings not_in_plan;
} Expectations;

// One of the engine's settings: a statement for each value to run the file with.
typedef struct {
  ScriptStatement *choices;
  size_t n_choices;
} ConfigSetting;

typedef struct {
  ConfigSetting *settings;
  size_t n_settings;
  // The number of ways to pick one choice of each setting.
  size_t configurations;
  // The kinds of engine that it is for, as it lists them. Its text is NULL if it does not say.
  Note engines;
  // As version_parse gives them, and inclusive.
  int min_version;
  int max_version;
  // It shows its bug only on a build with assertions and sanitizers, or crashes such a build.
  bool needs_sanitizers;
  // One for each statement, which is NULL if nothing is said about it.
  Expectations **expectations;
  // Comments that nearly name a directive.
  Notes warnings;
  // The first of them whose value would suit that directive, so that it is surely a misspelling.
  Note misspelling;
  // The first directive that is malformed or misplaced. Its text is NULL if there is none.
  Note error;
} Directives;

Directives read_directives(Arena *arena, const ScriptRules *rules, const Script *script);

#endif
