// What a session knows and an oracle may not touch. For this folder and those in it.
#ifndef PLANFUZZ_HARNESS_SESSION_STATE_H
#define PLANFUZZ_HARNESS_SESSION_STATE_H

#include "grammar/dialects/sqlite/model/model.h"
#include "grammar/tree/verbs.h"
#include "harness/ambiguity/damage.h"
#include "harness/session/base_replay.h"
#include "harness/session/oracle.h"
#include "harness/session/reference/divergence.h"

// A plain copy of a table, kept from one query to the next.
typedef struct {
  const Object *table;
  const Statement *create;
  const Statement *fill;
} PlainCopy;

typedef struct {
  // Whether the model keeps a copy of the tables.
  bool follows;
  Store store;
  Settings settings;
  bool settings_are_stale;
  bool owns_violations;
} Modelling;

typedef struct {
  // It is open, and not the one in use.
  bool is_idle;
  // The script's own, and the most that it has held in that.
  bool is_in_transaction;
  Hold hold;
  // A bit for each schema that it has used in that, by SQLite's numbers.
  uint64_t schemas_used;
  // Another connection may have committed since its catalog was brought up to date.
  bool is_behind;
  // Another connection has logged a commit since it took the snapshot that it holds.
  bool has_old_snapshot;
  // As it left them. The one in use has them in State.
  Catalog catalog;
  UnsafePragmas pragmas;
} Connection;

// What it takes to bring a fresh database to where the script is, from its first .open.
typedef struct {
  const char **statements;
  size_t n_statements;
  uint64_t steps;
  bool is_lost;
} History;

// What lasts from statement to statement.
typedef struct {
  SessionOptions options;
  Database *database;
  // NULL if there is none, or once its transactions or settings have come to differ.
  Database *reference;
  Divergence divergence;
  // A check has changed the schema for a while, and the reference has not read it again as the
  // engine then has.
  bool may_plan_otherwise;
  // NULL without a base.
  BaseReplay *base_replay;
  Catalog catalog;
  Damage damage;
  Modelling modelling;
  // What had been committed to each file when a connection last left it.
  Catalog *files;
  size_t n_files;
  // A file, since main was opened.
  bool has_attached;
  Connection connections[MOST_CONNECTIONS];
  int connection;
  // A connection may hold a lock outside its transactions, or on another file than main.
  bool has_unknown_locks;
  // As the disk had counted them after the latest statement.
  uint64_t commits_logged;
  History history;
  // The catalog was not learnt from the file when main was opened.
  bool is_as_remembered;
  // For the catalog, the damage and the plain copies.
  Arena *arena;
  PlainCopy *copies;
  size_t n_copies;
  uint64_t steps_sent;
} State;

typedef struct LegalAnswers LegalAnswers;
typedef struct LegalWrites LegalWrites;

// What lasts for one statement.
struct Progress {
  State *state;
  // Outlives the subject's arena, which each check starts afresh.
  Arena *arena;
  bool has_run;
  Hold hold_before;
  // NULL until the reference has run it.
  const Answer *on_reference;
  // What the `reference` oracle has found after it.
  enum { TABLES_UNCOMPARED, TABLES_ARE_SAME, TABLES_DIFFER } tables;
  bool has_reference_followed;
  bool began_in_transaction;
  // Whether its filter kept a row.
  bool is_nonempty;
  int changes;
  bool has_written;
  // Empty unless it needs watching (table_use.h).
  Effects effects;
  // What the model has made of a query, or of another statement with that host. NULL until asked.
  const ModelAnswer *model_answer;
  const Prediction *prediction;
  ModelHost host;
  // What the arbiter has worked out of it, or NULL.
  LegalAnswers *legal_answers;
  LegalWrites *legal_writes;
  // Some check has found a mismatch, if only an inherited one.
  bool has_differed;
  // Some check has been cut short, and has taken the script's transaction with it.
  bool has_lost_transaction;
  // What its costly checks have taken.
  uint64_t throttled_steps;
  Outcome outcome;
  // The check under way, and what it has sent so far.
  Check check;
  ReproStep *steps;
  size_t n_steps;
};

// Runs SQL on the engine under test, and notes it for the base (base_replay.h). Even to compile SQL
// may make a connection read its schema again, so the base is sent the same.
Answer state_send(State *state, Arena *arena, const char *sql, const RunOptions *options);
// The same without options.
Answer state_ask(State *state, Arena *arena, const char *sql);
// Whatever is derived from a statement has its parameters. `given` may be NULL.
RunOptions with_parameters(const Subject *subject, const RunOptions *given);
// For RunOptions.most_steps.
uint64_t most_own_steps(const Subject *subject);
// Sets the switches of the engine under test. Those that the options keep off stay off.
void state_set_switches(State *state, uint32_t mask);
// This goes after each check.
void follow_check(const Subject *subject);
// EXPLAIN QUERY PLAN as indented lines, or NULL if it does not compile.
const char *query_plan_on(Database *database, Arena *arena, const char *sql, Rows parameters);

#endif
