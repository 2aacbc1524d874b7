// The statement under test, and the ways to send SQL on its behalf. Oracles, the arbiter and
// followers all work through this.
#ifndef PLANFUZZ_HARNESS_SUBJECT_SUBJECT_H
#define PLANFUZZ_HARNESS_SUBJECT_SUBJECT_H

#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"
#include "harness/driver/driver.h"
#include "harness/subject/options.h"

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
  // It gets no check that reads whole tables (harness/session/throttle.h).
  bool is_throttled;
  // It only sets the scene, or loads a dump.
  bool only_sets_up;
  // The script ends with it.
  bool is_last;
  // If not NULL, it gets just this check, which a saved case names.
  const Check *replayed;
  // Otherwise: whether it gets every variant at every site, and not those that its `pick` chooses.
  bool gets_every_variant;
  Progress *progress;
} Subject;

// ---- own_statement.c ----

// Runs the statement under test, unless it has run already.
const Answer *subject_answer(const Subject *subject);
bool subject_has_run(const Subject *subject);
// Whether it is a SELECT, in the tree or not. If it has to, it runs the statement to find out.
bool subject_is_query(const Subject *subject);
// Whether running the query again could do harm. It runs the statement too.
bool query_has_side_effects(const Subject *subject);
bool in_transaction(const Subject *subject);
bool began_in_transaction(const Subject *subject);
// Whether some check of the statement has found one.
bool has_mismatch(const Subject *subject);

// ---- subject.c: the SQL of checks ----

// Runs SQL that is no part of the repro, such as a probe.
Answer run_aside(const Subject *subject, const char *sql);
Answer run_select_aside(const Subject *subject, const Select *select);
// The same with the whole budget, however little the statement took; and with that many steps.
Answer run_aside_in_full(const Subject *subject, const char *sql);
Answer run_aside_for(const Subject *subject, const char *sql, uint64_t steps);
// The same with these for ?1, ?2 and so on, in place of the statement's own.
Answer run_aside_with(const Subject *subject, const char *sql, const Rows *parameters);
// As one row.
Rows subject_parameters(const Subject *subject);
// The plan that a query would have now, or NULL.
const char *plan_of_query(const Subject *subject, const char *sql);

// A check's repro is the lines that would show its mismatch, and starts empty. These two run SQL
// that prepares or tidies up, add it to the repro, and return its status.
Status run_in_repro(const Subject *subject, const char *sql);
Status run_statement_in_repro(const Subject *subject, const Statement *statement);
// Adds a line without running it.
void add_to_repro(const Subject *subject, ReproLine line);
// For a variant that searches its own sites.
void name_site(const Subject *subject, uint32_t site);
size_t repro_length(const Subject *subject);
// Forgets all lines but the first `count`.
void truncate_repro(const Subject *subject, size_t count);
// Turns these optimisations off, as a line of the repro. 0 restores them.
void set_switches(const Subject *subject, SwitchSet off);
// The same, but as no part of the repro.
void set_switches_aside(const Subject *subject, SwitchSet off);
// Whether the engine and any base both run the SQL that these stand for. A base could not vouch for
// a check that it does not compile, so its old bugs would look new.
bool may_use(const Subject *subject, Capabilities capabilities);
// Reads the table's columns without an index, and its rowid if that is wanted and can be named.
const char *contents_sql(const Subject *subject, const Object *table, bool with_rowid);
// Both are false without CAN_CHANGE_SETTINGS.
bool has_setting(const Subject *subject, Setting setting);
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
  // The number of its line in the repro, from 1, or 0 if it has none.
  size_t line;
} Side;

// Each of these adds a line to the repro. A Select is a typed tree or is made of parts of one, and
// gets the statement's WITH unless it has its own. As the first, NULL stands for the statement
// itself.
Side ask_first(const Subject *subject, const Select *select);
Side ask_second(const Subject *subject, const Select *select);
Side ask_sql(const Subject *subject, ReproLineKind kind, const char *sql,
             const RunOptions *options);

// Makes the side the repro's first and only query.
void single_out_in_repro(const Subject *subject, const Side *side);

// Whether both succeeded, with different bags of rows.
bool answers_differ(const Subject *subject, const Side *first, const Side *second);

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

#endif
