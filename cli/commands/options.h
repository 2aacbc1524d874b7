// A command's options as a table, from which both the parsing and --help come.
#ifndef PLANFUZZ_CLI_COMMANDS_OPTIONS_H
#define PLANFUZZ_CLI_COMMANDS_OPTIONS_H

#include "cli/system/engines.h"
#include "cli/system/messages.h"
#include "engines/engine_kind.h"

// Exactly one of `flag`, `value` and `values` is set. What is not given is left as it was.
typedef struct {
  const char *name;
  // Such as "DIR". NULL for a flag.
  const char *value_name;
  const char *help;
  bool *flag;
  const char **value;
  Strings *values;
  // Of an option that names the engine: what makes its value one of --engine.
  const char *kind_prefix;
  bool required;
  // Its value may start with the engine's kind, which is then taken off.
  bool names_base;
} Option;

// Each of these three chooses the kind of engine (engine_choice.h), and gives `target` its source.
#define KIND_OPTION(target)                                                                        \
  {                                                                                                \
    "engine", "KIND[:SRC]", "an engine of another kind, such as turso or postgres:18.6",           \
        .value = (target), .kind_prefix = ""                                                       \
  }
#define DRIVER_OPTION(target)                                                                      \
  {                                                                                                \
    "driver", "COMMAND", "any engine like SQLite, through this driver",                            \
        .value = (target), .kind_prefix = DRIVER_KIND ":"                                          \
  }
#define ENGINE_OPTION(target)                                                                      \
  {"sqlite", "SRC", "a pinned release or a path (default: the distribution's source)",             \
   .value = (target), .kind_prefix = "sqlite:"},                                                   \
      KIND_OPTION(target), DRIVER_OPTION(target)
#define BASE_OPTION(target)                                                                        \
  {                                                                                                \
    "base", "SRC|REV", "the engine before your change, or a revision of --sqlite",                 \
        .value = (target), .names_base = true                                                      \
  }
#define REFERENCE_OPTION(target)                                                                   \
  { "reference", "SRC", "a second engine, for the reference oracle", .value = (target) }
#define LOAD_OPTION(target)                                                                        \
  { "load", "FILE", "load this extension (repeatable)", .values = (target) }
#define DB_OPTION(target)                                                                          \
  { "db", "FILE", "start from a private copy of this database", .value = (target) }
#define SLOWDOWN_OPTION(target)                                                                    \
  {                                                                                                \
    "max-slowdown", "RATIO", "fail on a query that takes this many times the base's steps",        \
        .value = (target)                                                                          \
  }
#define KEEP_GOING_OPTION(target)                                                                  \
  { "keep-going", NULL, "go on past statements that SQLite rejects, as in a log", .flag = (target) }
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

// The options that make a Rig. Each may be NULL.
typedef struct {
  const char *source;
  const char *base;
  const char *reference;
  const char *oracles;
  const char *max_slowdown;
  Strings extensions;
} RigOptions;

// Fails at once if the options do not go together. The oracles that compare engines are in the set
// only if there is a second engine.
OracleSet option_oracles(const RigOptions *given);
// Builds that library of each engine, and those workers of the engine and of a base with source.
// engines_load_extensions must have been called, before any script was read.
Rig rig_build(Arena *arena, const RigOptions *given, const char *library, Strings workers);
// rig_build ends with this. It says which oracles and variants the engine lacks the capabilities
// for, and fails if no oracle is left.
void leave_out_unsupported(Arena *arena, Rig *rig);
// Says what --base would do, if --sqlite is a checkout and there is none.
void suggest_base(Arena *arena, const RigOptions *given);

#endif
