// What came of one statement: its answer, the verdict of each check, and any mismatch.
#ifndef PLANFUZZ_HARNESS_RESULTS_OUTCOME_H
#define PLANFUZZ_HARNESS_RESULTS_OUTCOME_H

#include "harness/driver/answer.h"
#include "harness/results/stats.h"

// What the rest of the harness has to know of a variant, so that it never tests for one by its ID.
// A variant's row gives them, and its mismatches carry a copy.
typedef struct {
  // Its second answer is the reference's.
  bool compares_engines;
  // It compares the steps that a query takes, and not its rows. A mismatch is a slowdown.
  bool compares_steps;
  // Its first answer is the engine's report on the database's integrity.
  bool checks_integrity;
  // It reports a statement that compiles and should not, or the reverse. A refusal is then known
  // by its message alone.
  bool checks_compilation;
  // The first line of its repro is another query than the script's, which `plain_variant` can check
  // by itself.
  bool changes_query;
  Variant plain_variant;
  // What it injects, as in "after an I/O error", or NULL.
  const char *fault;
} VariantTraits;

typedef struct {
  Verdict verdict;
  // Why it is inconclusive, or the choice that it took to agree.
  Reason reason;
} Ruling;

// A repro is the list of lines that shows a mismatch.
typedef enum {
  // SQL that prepares or tidies up.
  REPRO_SQL,
  // The statement under test, where it is a write. It may be meant to fail.
  REPRO_WRITE,
  // Turns off the SwitchSet `number`, and the others on, as the line `sql` does in a script.
  REPRO_SWITCHES,
  // Binds the literal `sql` to the parameter ?`number`.
  REPRO_PARAMETER,
  // These three need the C interface. The first keeps the prepared statement `sql` in the way that
  // `number` says (Keeping), and the second query then resumes it.
  REPRO_KEEP,
  // Lowers the limit that the engine names `sql` to `number`.
  REPRO_LIMIT,
  // Runs `sql`, in which call number `number` fails. The variant says how.
  REPRO_FAULT,
  // The two queries that must agree. An `error` mismatch has only the first, which is the statement
  // that fails, unless the C interface is needed.
  REPRO_FIRST_QUERY,
  REPRO_SECOND_QUERY,
} ReproLineKind;

typedef struct {
  ReproLineKind kind;
  // One statement, without its semicolon.
  const char *sql;
  uint64_t number;
} ReproLine;

static inline bool is_query_line(const ReproLine *line) {
  return line->kind == REPRO_FIRST_QUERY || line->kind == REPRO_SECOND_QUERY;
}

static inline bool needs_c_interface(const ReproLine *line) {
  return line->kind == REPRO_KEEP || line->kind == REPRO_LIMIT || line->kind == REPRO_FAULT;
}

typedef struct {
  Check check;
  VariantTraits traits;
  // The rule that was broken, as one sentence.
  const char *rule;
  // What shows it, starting from the state before the statement under test.
  ReproLine *lines;
  size_t n_lines;
  Answer first;
  Answer second;
  // What the base gives for the same two. NULL without a base, and where there is no such query.
  const Answer *base_first;
  const Answer *base_second;
  // What the first answer should be, if that is known. Otherwise NULL.
  const Answer *right;
  // Whether the order of the rows is what differs.
  bool ordered;
  // The plan of each query, as the engine describes it. "" where there is none.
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

typedef struct {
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
} Outcome;

// The statement with the values that its outcome shows for its parameters.
Statement *with_parameter_values(Arena *arena, const Statement *statement, const Outcome *outcome);

#endif
