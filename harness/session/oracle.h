// The interface between the session and the oracles in oracles/.
//
// An oracle is a list of variants. A variant says which places of a statement it applies to, and
// checks one of them by building trees, running them through the calls below and asking for a
// judgement. It leaves data, statistics and switches as it found them.
#ifndef PLANFUZZ_HARNESS_SESSION_ORACLE_H
#define PLANFUZZ_HARNESS_SESSION_ORACLE_H

#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"
#include "harness/engine/database.h"

// A plain copy of a table, kept from one query to the next.
typedef struct {
  const Object *table;
  const Statement *create;
  const Statement *fill;
} PlainCopy;

// What lasts from statement to statement.
typedef struct {
  SessionOptions options;
  Dialect dialect;
  Database *database;
  // NULL if there is none, or once its data has come to differ.
  Database *reference;
  Catalog catalog;
  // For the catalog and the plain copies.
  Arena *arena;
  PlainCopy *copies;
  size_t n_copies;
  // The optimisations that are off between checks: none, except while a cure is being tried.
  uint32_t switches;
  // A pragma has been set under which the oracles' rules need not hold.
  bool is_unsafe;
  int64_t last_rowid;
} State;

// The statement under test.
typedef struct {
  State *state;
  Arena *arena;
  const Statement *statement;
  const char *sql;
  const Bound *bound;
  bool has_run;
  bool reference_has_run;
  // Whether its filter kept a row.
  bool is_nonempty;
  int changes;
  // It is one of many that fill a large database, and is not worth a copy of its table.
  bool is_bulk_load;

  Outcome outcome;
  // The check under way, and what it has sent so far.
  Check check;
  Step *steps;
  size_t n_steps;
} Subject;

// Which of Bound's lists a variant's places come from.
typedef enum { AT_STATEMENT, AT_EXPR, AT_SCOPE, AT_QUERY, AT_RANGE } Domain;

// Check.site is the place's index in its list, times the variant's number of ways, plus the way.
typedef struct {
  union {
    const Typed *expr;
    const Scope *scope;
    const Query *query;
    const Range *range;
  };
  unsigned way;
} Site;

typedef struct {
  Variant id;
  // How often fuzzing picks it, among the variants of its oracle.
  unsigned weight;
  Domain domain;
  unsigned ways;
  bool (*applies)(const Subject *subject, Site site);
  void (*check)(Subject *subject, Site site);
} OracleVariant;

typedef enum {
  // Sees a SELECT that binds, after it has succeeded. Fuzzing picks among the variants.
  STAGE_QUERY,
  // Sees every statement, perhaps before it has run. Fuzzing tries each variant, in order, with
  // its weight as the chance in 100.
  STAGE_ANY,
} Stage;

typedef struct {
  OracleId id;
  Stage stage;
  // Of STAGE_QUERY: how often in 100 fuzzing consults it, when the query's filter kept a row and
  // when it did not. An empty answer can hide only missing rows, so it earns fewer checks.
  unsigned share;
  unsigned share_if_empty;
  const OracleVariant *variants;
  size_t n_variants;
} Oracle;

extern const Oracle NOREC_ORACLE, TLP_ORACLE, PLAN_ORACLE, TWIN_ORACLE, STEPS_ORACLE,
    REWRITE_ORACLE, DML_ORACLE, ERROR_ORACLE, REFERENCE_ORACLE;

// ---- subject.c: running SQL ----

// Runs the statement under test, unless it has run already.
const Answer *subject_answer(Subject *subject);
// Runs SQL that is no part of the finding, such as a probe.
Answer run_aside(Subject *subject, const char *sql);
// Runs SQL that prepares or tidies up, and returns its status.
Status run_step(Subject *subject, const char *sql);
Status run_statement_step(Subject *subject, const Statement *statement);
// Records a step without running it.
void add_step(Subject *subject, Step step);
// Turns these optimisations off as a step. 0 restores them.
void set_switches(Subject *subject, uint32_t mask);
// The same, as no part of the finding.
void set_switches_aside(Subject *subject, uint32_t mask);
bool pragma_is_on(Subject *subject, PragmaId pragma);
void set_pragma(Subject *subject, PragmaId pragma, bool on);
// EXPLAIN QUERY PLAN as indented lines, or NULL if it does not compile.
const char *query_plan(State *state, Arena *arena, const char *sql);

// One of the two answers that must agree.
typedef struct {
  const char *sql;
  // The query with its WITH, or NULL where the answer has only one legal value anyway.
  const Select *select;
  Answer answer;
  // Of a second query: it evaluates something that the first does not, which may have hazards.
  bool adds_hazards;
} Side;

// Each of these records a step. A Select is a typed tree or is made of parts of one, and gets
// the statement's WITH unless it has its own. As the first, NULL stands for the statement itself.
Side ask_first(Subject *subject, const Select *select);
Side ask_second(Subject *subject, const Select *select);
Side ask_sql(Subject *subject, StepKind kind, const char *sql, const RunOptions *options);

// ---- judge.c: verdicts ----

// Compares the answers, looks for a legal reason if they differ, and records the verdict. The
// order of rows counts where both queries have an ORDER BY. `rule` is a sentence for the report.
void judge(Subject *subject, const Side *first, const Side *second, const char *rule);
// The usual check: ask_first, ask_second, judge.
void compare_queries(Subject *subject, const Select *first, const Select *second, const char *rule);
// Whether both succeeded, with different bags of rows.
bool answers_differ(Subject *subject, const Side *first, const Side *second);
void record_inconclusive(Subject *subject, Reason reason);
// Inconclusive, for a step that did not succeed.
void record_failure(Subject *subject, Status status);
void record_agreement(Subject *subject);
void record_unexpected_error(Subject *subject, const Side *failed);
// `second` may be NULL.
void record_mismatch(Subject *subject, const Side *first, const Side *second, const char *rule);

#endif
