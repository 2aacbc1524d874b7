// What a session knows and an oracle may not touch. For this folder only.
#ifndef PLANFUZZ_HARNESS_SESSION_STATE_H
#define PLANFUZZ_HARNESS_SESSION_STATE_H

#include "grammar/model/model.h"
#include "harness/session/oracle.h"
#include "harness/session/shadow.h"
#include "harness/session/trust.h"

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

// What lasts from statement to statement.
typedef struct {
  SessionOptions options;
  Database *database;
  // NULL if there is none, or once its data has come to differ.
  Database *reference;
  // NULL without a base.
  Shadow *shadow;
  Catalog catalog;
  Trust trust;
  Modelling modelling;
  // What each file held when it was closed. The latest comes last.
  Catalog *closed_files;
  size_t n_closed_files;
  // Since main was opened.
  bool has_attached;
  // The catalog was not learnt from the file when main was opened.
  bool is_as_remembered;
  // For the catalog, the trust and the plain copies.
  Arena *arena;
  PlainCopy *copies;
  size_t n_copies;
  uint64_t steps_sent;
} State;

// What lasts for one statement.
struct Progress {
  State *state;
  // Outlives the subject's arena, which each check starts afresh.
  Arena *arena;
  bool has_run;
  // NULL until the reference has run it.
  const Answer *on_reference;
  // Whether its filter kept a row.
  bool is_nonempty;
  int changes;
  bool has_written;
  // What the model has made of a query, or of another statement with that host. NULL until asked.
  const ModelAnswer *model_answer;
  const Prediction *prediction;
  ModelHost host;
  // Some check has found a mismatch, if only an inherited one.
  bool has_differed;
  // What its costly checks have taken.
  uint64_t rationed_steps;
  Outcome outcome;
  // The check under way, and what it has sent so far.
  Check check;
  Step *steps;
  size_t n_steps;
};

// Sets the switches of the engine under test. Those that the options keep off stay off.
void state_set_switches(State *state, uint32_t mask);
// EXPLAIN QUERY PLAN as indented lines, or NULL if it does not compile.
const char *query_plan_on(Database *database, Arena *arena, const char *sql);

#endif
