// What a session knows and an oracle may not touch. For the session, this folder and followers.
#ifndef PLANFUZZ_HARNESS_SUBJECT_STATE_H
#define PLANFUZZ_HARNESS_SUBJECT_STATE_H

#include "grammar/tree/verbs.h"
#include "harness/subject/base_replay.h"
#include "harness/subject/hooks.h"
#include "harness/subject/scratch.h"
#include "harness/subject/subject.h"

// A plain copy of a table, kept from one query to the next.
typedef struct {
  const Object *table;
  ScratchTable made_by;
} PlainCopy;

typedef struct Following Following;

// What lasts from statement to statement.
struct State {
  SessionOptions options;
  Database *database;
  // NULL if there is none, or once its transactions or settings have come to differ.
  Database *reference;
  // NULL without a base.
  BaseReplay *base_replay;
  Catalog catalog;
  // The script's own, as the latest statement or check has left it.
  bool is_in_transaction;
  const SessionHooks *hooks;
  Following *followers;
  size_t n_followers;
  // It lasts as long as the session.
  Arena *arena;
  PlainCopy *copies;
  size_t n_copies;
  uint64_t steps_sent;
  bool asks_judge;
};

typedef struct LegalAnswers LegalAnswers;
typedef struct LegalWrites LegalWrites;

// What lasts for one statement.
struct Progress {
  State *state;
  // Outlives the subject's arena, which each check starts afresh.
  Arena *arena;
  bool has_run;
  // Whether it binds, and means the same once it is printed from its tree.
  bool tree_is_faithful;
  // NULL until the reference has run it.
  const Answer *on_reference;
  bool began_in_transaction;
  // Whether its filter kept a row.
  bool is_nonempty;
  int changes;
  bool has_written;
  // Empty unless it needs watching (table_use.h).
  Effects effects;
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
  VariantTraits traits;
  ReproLine *lines;
  size_t n_lines;
};

// Runs SQL on the engine under test, and notes it for the base (base_replay.h). Even to compile SQL
// may make a connection read its schema again, so the base is sent the same.
Answer state_send(State *state, Arena *arena, const char *sql, const RunOptions *options);
// While this is on, what is sent goes to database_judge. Returns whether it was on.
bool ask_judge_instead(State *state, bool is_on);
// Asks database_judge about the schema or a setting.
Answer state_ask(State *state, Arena *arena, const char *sql);
// state_send with the statement's parameters. It is traced and counted, and a check's SQL is held
// back if it would take a lock.
Answer send_for(const Subject *subject, Arena *arena, const char *sql, const RunOptions *given);
// Whatever is derived from a statement has its parameters. `given` may be NULL.
RunOptions with_parameters(const Subject *subject, const RunOptions *given);
// For RunOptions.most_steps.
uint64_t most_own_steps(const Subject *subject);
// Without its index or its filter, a quick join of large tables becomes a very slow one. So this is
// the budget of what is derived from a query: in proportion to the query's own cost, and with a
// generous allowance, which the throttle may withhold.
uint64_t derived_steps(uint64_t own_steps, bool has_allowance);
// Sets the switches of the engine under test. Those that the options keep off stay off.
void state_set_switches(State *state, SwitchSet off);
// Asks the engine about a table or view that the catalog has not been able to follow, with its
// indexes and triggers. Returns whether it is now known, which needs CAN_READ_CATALOG.
bool learn_relation(State *state, const char *name);
// This goes after each check.
void follow_check(const Subject *subject);

#endif
