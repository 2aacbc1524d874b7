// A kind of engine, such as SQLite. Whatever cli/ and fuzz/ need to know about one, they find in
// this table: they include nothing from an engine's folder. Each folder fills in its table in
// kind.c, and registry.c lists them.
#ifndef PLANFUZZ_ENGINES_ENGINE_KIND_H
#define PLANFUZZ_ENGINES_ENGINE_KIND_H

#include "harness/driver/engine.h"
#include "harness/script/script_rules.h"
#include "harness/script/suite_rules.h"
#include "harness/source/source_map.h"
#include "harness/triage/finding.h"
#include "harness/triage/signature.h"

// What a finding's test and program need to know besides the finding itself.
typedef struct {
  const char *headline;
  const char *version;
  Cures cures;
  // The paths of those that were loaded.
  Strings extensions;
  // The text of a file that ships with planfuzz.
  char *(*read_resource)(Arena *arena, const char *name);
} TestFacts;

typedef enum {
  // With rowids and statistics.
  DUMP_EVERYTHING,
  // The first few rows of each table, with long values cut short.
  DUMP_SAMPLE,
  // The same, and the statistics of all the rows. Those statements have reserved names.
  DUMP_SAMPLE_WITH_STATISTICS,
} DumpExtent;

typedef struct {
  // As messages and reports give it, such as "SQLite".
  const char *name;
  // As --engine, JSON and the directive `engine` give it.
  const char *id;
  DialectId dialect;
  // It runs in a process of its own, and is not linked with the fuzzer. What stands for its library
  // and its workers comes from its `script`.
  bool is_prebuilt;
  // It is prebuilt, and is held against SQLite through a driver (docs/pipe.md).
  bool is_piped;

  // ---- Running it ----

  // Loads a shared library for the rest of the process's life. On failure, returns NULL and sets
  // `*error`.
  Engine *(*load)(const char *path, const char **error);
  // Optional: whether it is a library that only the kind DRIVER_KIND can use. It loads the library.
  bool (*needs_driver)(const char *path);
  // The environment variable that tells AFL++'s mutator, which has no engine to ask, the release.
  const char *release_variable;

  // ---- Its source ----

  // The name of its folder in engines/, by which scripts/engine.sh finds its recipe.
  const char *recipe;
  // The resource that makes its products, as scripts/engine.sh does.
  const char *script;
  const SourceRules *source;
  // Optional: the tests in its checkout, from which a run with a base takes seeds.
  const SuiteRules *suite;

  // ---- Users' files ----

  const ScriptRules *scripts;
  // The path that a script opens under this name, or "" if that is no file.
  const char *(*path_of_name)(Arena *arena, const char *name);
  // Why a statement of a `config` directive sets nothing, though it runs. NULL if it does.
  const char *(*unknown_setting)(Arena *arena, Session *session, const ScriptStatement *source);
  // The engine's own conversion to one of sqllogictest's types, I, R or T, as text. NULL for NULL.
  const char *(*value_as_text)(Arena *arena, Session *session, const Value *value, char type);
  // How what the shell would print for the answer fails the script's checks, or NULL. It keeps the
  // answer in `output`, for the checks of later statements.
  const char *(*unmet_output)(Arena *arena, Session *session, ShellOutput *output,
                              const Answer *answer);
  // A compile error, at the place in the script that it is about.
  Note (*explain_error)(Arena *arena, const ScriptStatement *source, const Answer *answer);
  // The error message, and what to do if it is about something that an application may register.
  const char *(*with_advice)(Arena *arena, const char *message);
  // Whether the error message says that some table, function or the like does not exist.
  bool (*is_missing_name)(const char *message);

  // ---- Users' databases. Without `dump`, it takes none. ----

  // What follows a database's path in the name of each of its files. It starts with "", and ends
  // with NULL.
  const char *const *database_suffixes;
  // For advice: what makes a sound copy of a database that is in use.
  const char *backup_command;
  // Both give the one row 'ok' for a sound database. The second stops at the first error.
  const char *integrity_check;
  const char *first_integrity_error;
  // The session's database as statements that make it again. NULL if a table is past the session's
  // budget for one answer.
  Case *(*dump)(Session *session, Arena *arena, DumpExtent extent);
  // Lets the generator use a source whose `columns` are noted: it appends a view of it, and a plain
  // table with a sample of its rows. It appends nothing if the source cannot stand alone.
  void (*add_stand_ins)(Session *session, Arena *arena, const Source *source, Case *script);

  // ---- A finding's files ----

  // repro.sql: a script for the engine's stock shell that prints both answers, and that `check`
  // fails. What each query gave follows it as comments.
  const char *(*repro_script)(Arena *arena, const Finding *finding);
  // repro.c, which ends with status 1 while the bug is there. NULL if the script shows the bug.
  const char *(*repro_program)(Arena *arena, const TestFacts *facts, const Finding *finding);
  // A test for the engine's own suite, which fails while the bug is there, and the name of its
  // file. NULL if the suite's form cannot show the bug.
  const char *(*regression_for_mismatch)(Arena *arena, const Engine *engine, const TestFacts *facts,
                                         const Finding *finding);
  const char *(*regression_for_crash)(Arena *arena, const Engine *engine, const TestFacts *facts,
                                      const char *sql);
  const char *regression_file;
  // For advice: what turns assertions on in a build.
  const char *assertions_flag;
} EngineKind;

// That of --driver.
#define DRIVER_KIND "pipe"

// The kind that is under test. A worker that is linked with its engine has the first, whose `load`
// takes any engine of its family of SQL.
const EngineKind *engine_kind(void);
void engine_kind_choose(const EngineKind *kind);
// These return NULL if there is no such kind.
const EngineKind *engine_kind_at(size_t index);
const EngineKind *engine_kind_named(const char *id);

// The engine that a worker or a bare target is linked with. Its kind's folder defines this, outside
// the table, so that the command can do without the engine's symbols.
Engine *engine_linked(void);

#endif
