// A command's options as a table, from which both the parsing and --help come.
#ifndef PLANFUZZ_CLI_OPTIONS_H
#define PLANFUZZ_CLI_OPTIONS_H

#include "cli/system/cli.h"
#include "harness/session/session.h"

// Exactly one of `flag`, `value` and `values` is set. What is not given is left as it was.
typedef struct {
  const char *name;
  // Such as "DIR". NULL for a flag.
  const char *value_name;
  const char *help;
  bool *flag;
  const char **value;
  Strings *values;
  bool required;
} Option;

#define SQLITE_OPTION(target)                                                                      \
  {                                                                                                \
    "sqlite", "SRC", "a pinned release or a path (default: the distribution's source)",            \
        .value = (target)                                                                          \
  }
#define REFERENCE_OPTION(target)                                                                   \
  { "reference", "SRC", "a second SQLite, for the reference oracle", .value = (target) }
#define ORACLE_OPTION(target)                                                                      \
  { "oracle", "A,B", "only these oracles (default: all)", .value = (target) }

typedef struct {
  // What follows the command's name, such as "FILE|DIR... [OPTION]...".
  const char *synopsis;
  const char *about;
  // Ends with {0}.
  const Option *options;
  size_t min_operands;
  // SIZE_MAX for any number.
  size_t max_operands;
} Usage;

// Returns the operands. Exits after --help, and fails on bad usage.
Strings options_parse(Arena *arena, const Usage *usage, int argc, char **argv);

// These read the value of the option `name`, and fail on a bad one.
uint64_t option_number(const char *name, const char *text, uint64_t min, uint64_t max);
// "90", "90s", "1.5m" or "8h".
double option_seconds(const char *name, const char *text);
// Whether `text` is `second`. NULL counts as `first`.
bool option_is_second(const char *name, const char *text, const char *first, const char *second);
// From --oracle and --reference, either of which may be NULL. The `reference` oracle is in the
// set only if there is a reference.
OracleSet option_oracles(const char *list, const char *reference);

#endif
