// Runs statements one by one on a fresh in-memory database, and puts each to the oracles.
//
// Limits count virtual-machine steps and bytes, and the clock and random source are fixed, so the
// same statements always do the same thing. No statement can touch a file.
#ifndef PLANFUZZ_HARNESS_SESSION_SESSION_H
#define PLANFUZZ_HARNESS_SESSION_SESSION_H

#include "grammar/bind/catalog.h"
#include "harness/driver/answer.h"
#include "harness/driver/engine.h"
#include "harness/session/stats.h"

typedef struct Session Session;
typedef struct Outcome Outcome;

typedef struct {
  Engine *engine;
  // The second build for the `reference` oracle, or NULL.
  Engine *reference;
  // The engine before a change, or NULL. Where it gives the same answers to the same steps, a
  // mismatch is inherited: it is counted, and checking goes on.
  Engine *base;
  // Take every mismatch for inherited, so as to reach a crash that comes after one.
  bool passes_mismatches;
  // With none, statements only run.
  OracleSet oracles;
  // Try every variant at every site. Otherwise each statement's `pick` chooses a few.
  bool every_variant;
  Budget budget;
  // Optional: a database file that each engine starts from (database_open_from).
  const char *database_file;
  // If not 0, a query that takes this many times the reference's steps is a mismatch.
  double slowdown_ratio;
  // Optimisations that stay off throughout, to see whether that cures a finding.
  SwitchSet switches_off;
  // Optional: counters to add to.
  Stats *stats;
  // Optional: told of each piece of SQL, the oracles' and probes' too, before it is sent.
  void (*trace)(const char *sql, void *context);
  void *trace_context;
  // Optional: told when probes begin and end. They deserve no coverage.
  void (*on_probing)(bool begins);
  // The reference follows the script whatever the oracles are, for session_program_difference.
  bool compares_programs;
  // Optional: run_case tells it of each statement once that is checked, and of the case up to it.
  void (*observe)(Session *session, const Case *so_far, const Outcome *outcome);
} SessionOptions;

typedef enum {
  // SQL that prepares or tidies up.
  REPRO_SQL,
  // The statement under test, where it is a write. It may be meant to fail.
  REPRO_WRITE,
  // Turns off the optimisations in `mask`, and the others on, as the line `sql` does in a script.
  REPRO_SWITCHES,
  // Binds the literal `sql` to the parameter ?`mask`.
  REPRO_PARAMETER,
  // These three need the C interface. The first keeps the prepared statement `sql` in the way that
  // `mask` says (Keeping), and the second query then resumes it.
  REPRO_KEEP,
  // Lowers the limit that SQLite names `sql` to `mask`.
  REPRO_LIMIT,
  // Runs `sql`, in which call number `mask` fails. The variant says how.
  REPRO_FAULT,
  // The two queries that must agree. An `error` mismatch has only the first.
  REPRO_FIRST_QUERY,
  REPRO_SECOND_QUERY,
} ReproStepKind;

typedef struct {
  ReproStepKind kind;
  // One statement, without its semicolon.
  const char *sql;
  uint64_t mask;
} ReproStep;

typedef struct {
  Check check;
  VariantTraits traits;
  // The rule that was broken, as one sentence.
  const char *rule;
  // What shows it, starting from the state before the statement under test.
  ReproStep *steps;
  size_t n_steps;
  Answer first;
  Answer second;
  // What the base gives for the same two. NULL without a base, and where there is no such query.
  const Answer *base_first;
  const Answer *base_second;
  // What the first answer should be, if that is known. Otherwise NULL.
  const Answer *right;
  // Whether the order of the rows is what differs.
  bool ordered;
  // EXPLAIN QUERY PLAN of each query, a line per step. "" where there is none.
  const char *first_plan;
  const char *second_plan;
} Mismatch;

typedef struct {
  Variant variant;
  OracleId oracle;
  Verdict verdict;
  Reason reason;
  // It was of an empty answer, whatever the statement's own was.
  bool is_empty;
} CheckResult;

// Whether it found only that an error is of a legal kind, which says nothing of any answer.
bool only_admits_error(const CheckResult *check);

// What one piece of SQL gave on the engine and on the reference.
typedef struct {
  const char *sql;
  Answer on_engine;
  Answer on_reference;
} Comparison;

// Whether the first took `ratio` times the steps of the second, and enough more to matter.
bool is_slower(const Answer *first, const Answer *second, double ratio);
// What counts as a slowdown unless the user says.
enum { USUAL_SLOWDOWN_RATIO = 3 };

struct Outcome {
  const char *sql;
  Answer answer;
  // One row: what was bound to ?1, ?2 and so on.
  Rows parameters;
  // For each parameter that its tree lists, whether the value was drawn from the data.
  const bool *are_drawn;
  // Of a query itself, or of the first table that a write has left different. NULL if there is
  // none.
  const Comparison *comparison;
  // The two databases differ in their transactions or settings, so nothing more is compared.
  bool ends_comparing;
  CheckResult *checks;
  size_t n_checks;
  // Why the oracles that compare results had nothing to check, or NULL.
  const char *unchecked;
  // The first one. Checking stops there.
  const Mismatch *mismatch;
};

// Ends the process with a message if `database_file` cannot be read.
Session *session_open(const SessionOptions *options);
void session_close(Session *session);

// Goes before a script's last statement, which then also gets the checks that sum the script up.
void session_expect_end(Session *session);

// Runs the statement, as `written` if that is not NULL and otherwise as it prints. The statement
// must outlive the session. The outcome is valid until the next call.
const Outcome *session_run(Session *session, const Statement *statement, const char *written);
// The same with only the one check, or with none if that is NULL.
const Outcome *session_replay(Session *session, const Statement *statement, const Check *check);

// That of the latest statement.
const Outcome *session_outcome(const Session *session);

// session_run with every variant, whatever the options say.
const Outcome *session_examine(Session *session, const Statement *statement);
// Runs SQL that is no part of the script, and must change nothing.
Answer session_ask(Session *session, Arena *arena, const char *sql);
// What the base gives for the latest statement, or NULL if there is no base.
const Answer *session_base_answer(Session *session);

// database_program_difference of the latest statement, on the engine and the reference. It is 0 if
// the reference has not been following, or a check may have changed how the engine plans.
uint64_t session_program_difference(Session *session);

// What the session takes the database to hold.
const Catalog *session_catalog(const Session *session);

// The optimisations that change the rows of the query when each is turned off by itself.
SwitchSet session_decisive_switches(Session *session, Arena *arena, const Statement *query);

// EXPLAIN QUERY PLAN of `sql`, a line per step, or NULL if it does not compile. It does not run.
const char *session_query_plan(Session *session, Arena *arena, const char *sql);
// The same on the reference, or NULL if there is none.
const char *session_reference_plan(Session *session, Arena *arena, const char *sql);

// The statement with the values that its outcome shows for its parameters.
Statement *with_parameter_values(Arena *arena, const Statement *statement, const Outcome *outcome);

#endif
