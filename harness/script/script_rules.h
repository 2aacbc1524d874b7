// What reading a user's file needs to know about the kind of engine that the file is for.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SCRIPT_RULES_H
#define PLANFUZZ_HARNESS_SCRIPT_SCRIPT_RULES_H

#include "harness/script/directives.h"

// Where a statement stands in its block.
typedef struct {
  // An error ends a block, so it does not run if the one before it has failed.
  bool continues_block;
  bool may_fail;
  // The file goes on if it does not compile.
  bool may_be_rejected;
  // It has been checked where it ran before, and now only has to do what is expected of it.
  bool is_repeat;
} BlockPlace;

// A script that is made of blocks: the records of a sqllogictest file, or the pieces of SQL in a
// .sqltest file or an engine's own form of test. Each is parsed by itself, as the engine would get
// it.
typedef struct {
  Script script;
  // For each statement.
  Expectations **expectations;
  size_t n_expectations;
  BlockPlace *places;
  size_t n_places;
  // The index of each statement that starts on a new database. Empty if they all share one.
  size_t *sections;
  size_t n_sections;
  // As in InputFile.
  const char *database;
  const char *why_skipped;
} Blocks;

// `expected` is copied, and may be NULL.
void blocks_add(Arena *arena, Blocks *blocks, ScriptStatement statement, BlockPlace place,
                const Expectations *expected);
// Nothing binds the parameters of a block.
void leave_parameters_null(Arena *arena, const ScriptRules *rules, Script *block);

struct ScriptRules {
  // For messages, and for sqllogictest's skipif and onlyif, which ignore its case.
  const char *engine_name;
  // How a database file starts, so that one is not read as a script.
  const char *database_magic;

  // The statement for a `config` directive's "name = value", or NULL if no setting has that value.
  const char *(*setting_statement)(Arena *arena, const char *assignment);
  // For messages: what the engine calls a setting, and the name of one that is on or off.
  const char *setting_noun;
  const char *setting_example;

  // Lists each statement's parameters in its tree, and obeys the commands of the engine's shell,
  // which may add statements. The Note has no text unless a command is refused.
  Note (*obey_commands)(Arena *arena, Script *script);
  // Then turns the commands that test the shell's output into expectations, and adds a notice for
  // each command that is skipped.
  Note (*read_output_checks)(Arena *arena, const Script *script, Expectations **expectations,
                             Notes *notices);

  // The engine's own form of test file. `text` ends in a NUL, and its lines in LF. With `has_sql`,
  // a file that runs no SQL does not count.
  bool (*is_own_test)(const char *text, bool has_sql);
  Blocks *(*read_own_test)(Arena *arena, const char *text);
};

#endif
