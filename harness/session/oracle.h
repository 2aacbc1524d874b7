// The interface between the session and the oracles in oracles/.
//
// An oracle is a list of variants. A variant says which places of a statement it applies to, and
// checks one of them by building trees, running them through the calls below and asking for a
// judgement. It leaves data, statistics and switches as it found them.
#ifndef PLANFUZZ_HARNESS_SESSION_ORACLE_H
#define PLANFUZZ_HARNESS_SESSION_ORACLE_H

#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"
#include "harness/driver/driver.h"
#include "harness/session/session.h"

typedef struct Progress Progress;

// The statement under test. An oracle reads it, and acts only through the calls below.
typedef struct Subject {
  // Emptied before each check.
  Arena *arena;
  const Statement *statement;
  const char *sql;
  const Bound *bound;
  const Catalog *catalog;
  Dialect dialect;
  const SessionOptions *options;
  // It gets no check that reads whole tables (throttle.h).
  bool is_throttled;
  // It only sets the scene, or loads a dump.
  bool only_sets_up;
  // The script ends with it.
  bool is_last;
  // If not NULL, it gets just this check, which a saved case names.
  const Check *replayed;
  Progress *progress;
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

// What a variant's SQL is made from. If a statement does not bind, or behaves differently once it
// is printed from its tree, it gets only the variants that go by its text. In the first case its
// Bound lists nothing.
typedef enum { FROM_TREE, FROM_TEXT } Derivation;

typedef struct {
  Variant id;
  // How often fuzzing picks it, among the variants of its oracle. With 0 it gets only the turns
  // that the others cannot use, which leaves what saved cases pick as it was.
  unsigned weight;
  Domain domain;
  unsigned ways;
  bool (*applies)(const Subject *subject, Site site);
  void (*check)(const Subject *subject, Site site);
  Derivation derivation;
  // It reads whole tables, however little the query does. Any check of a write is taken to.
  bool is_costly;
  // It is left out for an engine that lacks one of these.
  Capabilities capabilities;
  VariantTraits traits;
} OracleVariant;

typedef enum {
  // It sees the statement first, and may run it itself, through subject_answer.
  PHASE_BEFORE_RUN,
  PHASE_AFTER_RUN,
} Phase;

typedef enum {
  // A query that has succeeded, and can safely run again.
  NEEDS_ROWS = 1 << 0,
  NEEDS_NO_SET_UP = 1 << 1,
  NEEDS_REFERENCE = 1 << 2,
} Need;

// Its name and its place in the order are in oracles/registry.c.
typedef struct Oracle {
  OracleId id;
  Phase phase;
  // Of Need.
  unsigned needs;
  // How often in 100 fuzzing picks one of its variants, when the query's filter kept a row and when
  // it did not. An empty answer can hide only missing rows, so it earns fewer checks. With no
  // share, fuzzing tries each variant in turn, with its weight as the chance in 100.
  unsigned share;
  unsigned share_if_empty;
  const OracleVariant *variants;
  size_t n_variants;
} Oracle;

#define VARIANTS_OF(array) .variants = (array), .n_variants = COUNT_OF(array)

// ---- subject.c: running SQL ----

// Runs the statement under test, unless it has run already.
const Answer *subject_answer(const Subject *subject);
bool subject_has_run(const Subject *subject);
// Whether it is a SELECT, in the tree or not. If it has to, it runs the statement to find out.
bool subject_is_query(const Subject *subject);
// Whether running the query again could do harm. It runs the statement too.
bool query_has_side_effects(const Subject *subject);
// The database, to ask about. SQL goes through the calls below.
const Database *subject_database(const Subject *subject);
bool began_in_transaction(const Subject *subject);
// Whether some check of the statement has found one.
bool has_mismatch(const Subject *subject);

// Runs SQL that is no part of the finding, such as a probe.
Answer run_aside(const Subject *subject, const char *sql);
// The same with the whole budget, however little the statement took; and with that many steps.
Answer run_aside_in_full(const Subject *subject, const char *sql);
Answer run_aside_for(const Subject *subject, const char *sql, uint64_t steps);
// The same with these for ?1, ?2 and so on, in place of the statement's own.
Answer run_aside_with(const Subject *subject, const char *sql, const Rows *parameters);
// As one row.
Rows subject_parameters(const Subject *subject);
// Runs SQL that prepares or tidies up, and returns its status.
Status run_step(const Subject *subject, const char *sql);
Status run_statement_step(const Subject *subject, const Statement *statement);
// Records a step without running it.
void add_step(const Subject *subject, ReproStep step);
// For a variant that searches its own sites.
void name_site(const Subject *subject, uint32_t site);
size_t count_steps(const Subject *subject);
// Forgets all steps but the first `count`.
void keep_steps(const Subject *subject, size_t count);
// Turns these optimisations off as a step. 0 restores them.
void set_switches(const Subject *subject, SwitchSet off);
// The same, as no part of the finding.
void set_switches_aside(const Subject *subject, SwitchSet off);
bool pragma_is_on(const Subject *subject, PragmaId pragma);
// False without CAN_CHANGE_SETTINGS.
bool setting_is_on(const Subject *subject, Setting setting);

// One of the two answers that must agree.
typedef struct {
  const char *sql;
  // The query with its WITH, or NULL where the answer has only one legal value anyway.
  const Select *select;
  Answer answer;
  // Of a second query: it evaluates something that the first does not, which may have hazards.
  bool adds_hazards;
  // Of a second query: its answer is right by definition.
  bool is_right;
} Side;

// Each of these records a step. A Select is a typed tree or is made of parts of one, and gets
// the statement's WITH unless it has its own. As the first, NULL stands for the statement itself.
Side ask_first(const Subject *subject, const Select *select);
Side ask_second(const Subject *subject, const Select *select);
Side ask_sql(const Subject *subject, ReproStepKind kind, const char *sql,
             const RunOptions *options);

// ---- reference.c ----

// The reference's database follows the script by itself, until it is given up.
bool has_reference(const Subject *subject);
// Runs the statement under test there, unless it has run already.
const Answer *reference_answer(const Subject *subject);
// NULL stands for the statement itself.
Side ask_reference(const Subject *subject, const char *sql);
Answer run_on_reference_aside(const Subject *subject, const char *sql);
// Keeps the two for the outcome.
void note_comparison(const Subject *subject, const Side *on_engine, const Side *on_reference);
void give_up_reference(const Subject *subject);

// ---- judge.c: verdicts ----

// Compares the answers, looks for a legal reason if they differ, and records the verdict. The
// order of rows counts where both queries have an ORDER BY. `rule` is a sentence for the report.
void judge(const Subject *subject, const Side *first, const Side *second, const char *rule);
// The usual check: ask_first, ask_second, judge.
void compare_queries(const Subject *subject, const Select *first, const Select *second,
                     const char *rule);
// The same for what a write has left in `table` on two engines, read as `SELECT *` and then any
// rowid. With no table, the sides are the rows of its RETURNING.
void judge_tables_after_write(const Subject *subject, const Side *first, const Side *second,
                              const Object *table, const char *rule);
// Whether both succeeded, with different bags of rows.
bool answers_differ(const Subject *subject, const Side *first, const Side *second);
typedef struct {
  Verdict verdict;
  // Why it is inconclusive, or the choice that it took to agree.
  Reason reason;
} Ruling;

// Any but a mismatch.
void record_ruling(const Subject *subject, Ruling ruling);
void record_inconclusive(const Subject *subject, Reason reason);
// Inconclusive, for a step that did not succeed.
void record_failure(const Subject *subject, Status status);
void record_agreement(const Subject *subject);
// For a query whose answer may be empty where the statement's is not.
void record_agreement_on(const Subject *subject, const Rows *rows);
void record_inherited(const Subject *subject);
// Unless the script brought it on itself.
void record_unexpected_error(const Subject *subject, const Side *failed);
// The side should have given these rows or, if it has a choice, others that differ only in that.
void record_wrong_rows(const Subject *subject, const Side *side, Rows right, bool has_choice,
                       const char *rule);
// The statement should have failed for that reason or, if it is NULL, succeeded.
void record_wrong_fate(const Subject *subject, const char *failure);
// Unless it is inherited from the base. `second` may be NULL.
void record_mismatch(const Subject *subject, const Side *first, const Side *second,
                     const char *rule);

#endif
