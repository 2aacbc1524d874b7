// What the files of PostgreSQL's driver share.
#ifndef PLANFUZZ_ENGINES_POSTGRES_POSTGRES_H
#define PLANFUZZ_ENGINES_POSTGRES_POSTGRES_H

#include "engines/engine_kind.h"
#include "engines/postgres/connection.h"
#include "harness/oracles/oracle.h"
#include "harness/source/flips.h"

enum { MOST_BACKENDS = 8 };

typedef struct {
  Engine engine;
  Arena arena;
  // Only while it is being loaded.
  const char *facts_path;
  // The folder that the recipe has made.
  const char *home;
  // Each open database has a backend to itself, and leaves it for the next.
  Connection connections[MOST_BACKENDS];
  // Of all its backends together. The count is 0 unless it was built from source.
  EngineEdges edges;
  Vocabulary vocabulary;
  EngineSwitch switches[MOST_SWITCHES + 1];
} PostgresEngine;

// ---- driver.c ----

// `path` is that of the file of its facts.
Engine *postgres_load(const char *path, const char **error);

// ---- database.c: as in Driver ----

Database *postgres_open(Engine *engine, Budget budget, const char *path);
Answer postgres_run(Database *head, Arena *arena, const char *sql, const RunOptions *options);
void postgres_close(Database *head);
void postgres_set_switches(Database *database, SwitchSet off);
bool postgres_in_transaction(const Database *database);
Changes postgres_changes(const Database *database);
Answer postgres_run_flipped(const Send *send, Flips *flips);

// ---- death.c: as death_title ----

const char *postgres_death_title(Arena *arena, const char *log, int wait_status);

// ---- answers.c ----

// `rest` has the SQLSTATE and the message.
Answer answer_of_error(Arena *arena, Reply *rest);
// `rest` has the width and the values.
Rows rows_of_reply(Arena *arena, Reply *rest);

// ---- switches.c ----

typedef struct Switch {
  const char *setting;
  const char *value;
  // The NODE_ bit of backend/protocol.h that it keeps out of a plan, or 0.
  unsigned avoids;
  // Another setting that goes with it, or NULL.
  const struct Switch *also;
} Switch;

// Bit N of a SwitchSet stands for row N. They end with a NULL setting.
extern const Switch SWITCHES[];
SwitchSet switches_against(uint64_t nodes);
const char *postgres_switches_command(Arena *arena, SwitchSet off);

// ---- catalog.c and oracles.c ----

bool postgres_learn_relation(struct State *state, const char *name);
extern const Oracle *const POSTGRES_ORACLES[];
bool postgres_admits(Variant variant);
unsigned postgres_share_percent(OracleId oracle);

// ---- source_rules.c, scripts.c and findings.c: as in EngineKind ----

extern const SourceRules POSTGRES_SOURCE_RULES;
extern const ScriptRules POSTGRES_SCRIPT_RULES;
const char *postgres_repro_script(Arena *arena, const Finding *finding);
const char *postgres_regression_for_mismatch(Arena *arena, const Engine *engine,
                                             const TestFacts *facts, const Finding *finding);
const char *postgres_regression_for_crash(Arena *arena, const Engine *engine,
                                          const TestFacts *facts, const char *sql);

#endif
