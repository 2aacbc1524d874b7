// The check of a statement that is no query against what the model has predicted.
#include "engines/sqlite/model/checks.h"
#include "engines/sqlite/model/host.h"
#include "grammar/syntax/print.h"
#include "harness/ambiguity/arbiter.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/trust.h"

static bool has_predicted_status(const Subject *subject, const Prediction *prediction) {
  bool has_succeeded = subject_answer(subject)->status == STATUS_OK;
  return has_succeeded ? !prediction->failure
                       : prediction->failure || prediction->may_fail_otherwise;
}

// A write or an index may also fail on an expression that the model had no need to evaluate.
static bool is_foreseeable(const Subject *subject) {
  const Answer *answer = subject_answer(subject);
  return answer->status == STATUS_OK || answer->breaks_constraint ||
         (is_alter(subject->statement->verb) &&
          (answer->status == STATUS_FAILED || answer->status == STATUS_REJECTED));
}

static bool takes_rows_back(Verb verb) {
  return verb == VERB__ROLLBACK || verb == VERB__ROLLBACK_TO || verb == VERB__OPEN;
}

bool has_prediction_to_check(const Subject *subject, Site site) {
  const Prediction *prediction = prediction_of_statement(subject);
  Verb verb = subject->statement->verb;
  Status status = subject_answer(subject)->status;
  if (verb == VERB__OPEN)
    return has_reopened_known_file(subject) && !subject->only_sets_up;
  if (!prediction || (did_not_compile(status) && !is_alter(verb)))
    return false;
  if (!prediction->answer.end && !has_predicted_status(subject, prediction))
    return true;
  bool has_rows = verb != VERB__CREATE_TABLE && verb != VERB__CREATE_VIRTUAL_TABLE &&
                  (prediction->n_tables || takes_rows_back(verb));
  return !subject->only_sets_up &&
         (is_write(verb) || prediction->failure || (has_rows && status == STATUS_OK));
}

// ---- The schema, which leaves no choice ----

static void report_rows(const Subject *subject, const char *sql, Rows right, bool has_choice,
                        const char *rule) {
  if (sql)
    add_to_repro(subject, (ReproLine){REPRO_WRITE, subject->sql});
  Side first = sql ? ask_sql(subject, REPRO_FIRST_QUERY, sql, NULL) : ask_first(subject, NULL);
  first.select = NULL;
  if (first.answer.status != STATUS_OK)
    judge(subject, &first, &first, rule);
  else if (!uses_only_sound_tables(subject))
    record_inconclusive(subject, REASON_DAMAGE);
  else
    record_wrong_rows(subject, &first, right, has_choice, rule);
}

// It records a verdict only if it returns false.
static bool gives_rows(const Subject *subject, const char *sql, Rows right, const char *rule) {
  Answer answer = run_aside(subject, sql);
  bool is_right = answer.status == STATUS_OK && rows_same_bag(subject->arena, &answer.rows, &right);
  if (!is_right)
    report_rows(subject, sql, right, false, rule);
  return is_right;
}

static bool has_its_columns(const Subject *subject, const Object *table) {
  Arena *arena = subject->arena;
  Rows rows = {2, table->columns.n_items, NEW_ARRAY(arena, Value, 2 * table->columns.n_items)};
  for (size_t i = 0; i < rows.count; i++) {
    rows.values[2 * i] = (Value){VALUE_INTEGER, .integer = (int64_t)i};
    rows.values[2 * i + 1] = value_of_text(table->columns.items[i].name);
  }
  // Not every engine takes the second argument, so it is given only where it is needed.
  const char *schema = print_expr(arena, expr_text(arena, table->schema));
  bool is_hidden = catalog_relation(subject->catalog, table->name) != table;
  return gives_rows(subject,
                    arena_format(arena, "SELECT cid, name FROM pragma_table_xinfo(%s%s%s)",
                                 print_expr(arena, expr_text(arena, table->name)),
                                 is_hidden ? ", " : "", is_hidden ? schema : ""),
                    rows, "A table has the columns that it was given.");
}

// Indexes and triggers, since a missing table or view shows as soon as it is used.
static bool has_its_parts(const Subject *subject) {
  Rows rows = {1};
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (is_relation(object))
      continue;
    rows.values = arena_grow(subject->arena, rows.values, rows.count, sizeof(Value));
    rows.values[rows.count++] = value_of_text(object->name);
  }
  return gives_rows(
      subject, "SELECT name FROM sqlite_master WHERE type IN ('index', 'trigger') AND sql NOTNULL",
      rows, "A file that is opened again has the schema that it was closed with.");
}

// ---- The rows ----

static const char *const RULES[] = {
    [ASPECT_ROWS] = "A table holds the rows that SQLite's documentation calls for.",
    [ASPECT_SEQUENCE] = "AUTOINCREMENT notes the largest rowid that it has seen.",
    [ASPECT_RETURNING] = "RETURNING gives the rows that were written.",
    [ASPECT_CHANGES] = "changes() counts the rows that were written.",
};

// NULL for the statement's own answer.
static const char *sql_of(const Subject *subject, Aspect aspect) {
  switch (aspect.kind) {
  case ASPECT_ROWS: return contents_sql(subject, aspect.table, true);
  case ASPECT_SEQUENCE: return sequence_sql(subject->arena, aspect.table);
  case ASPECT_CHANGES: return "SELECT changes()";
  default: return NULL;
  }
}

// It records a verdict only if it returns false.
static bool observe(const Subject *subject, Aspect aspect, WriteOutcome *outcome) {
  const char *sql = sql_of(subject, aspect);
  Answer answer = sql ? run_aside(subject, sql) : *subject_answer(subject);
  if (answer.status != STATUS_OK)
    report_rows(subject, sql, (Rows){0}, false, RULES[aspect.kind]);
  PUSH(subject->arena, outcome, seen, ((Observation){aspect, answer.rows}));
  return answer.status == STATUS_OK;
}

// A trigger or a foreign key might also write a table that it should leave alone.
static bool is_worth_reading(const Subject *subject, const Prediction *prediction,
                             const Object *table) {
  if (written_contents(prediction, table))
    return true;
  return (prediction->rolls_back || takes_rows_back(subject->statement->verb) ||
          prediction->n_tables > 1 || catalog_has_kind(subject->catalog, OBJECT_TRIGGER)) &&
         stored_contents(subject, table) &&
         !would_take_lock(subject, contents_sql(subject, table, true));
}

static bool observe_tables(const Subject *subject, const Prediction *prediction,
                           WriteOutcome *outcome) {
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (!is_relation(table) || !is_worth_reading(subject, prediction, table))
      continue;
    if ((is_alter(subject->statement->verb) && !has_its_columns(subject, table)) ||
        !observe(subject, (Aspect){ASPECT_ROWS, table}, outcome) ||
        (has_autoincrement(table) && !observe(subject, (Aspect){ASPECT_SEQUENCE, table}, outcome)))
      return false;
  }
  return true;
}

static bool observe_all(const Subject *subject, const Prediction *prediction,
                        WriteOutcome *outcome) {
  if (!observe_tables(subject, prediction, outcome))
    return false;
  if (outcome->has_failed || prediction->changes < 0)
    return true;
  return (!subject->statement->write->n_returning ||
          observe(subject, (Aspect){ASPECT_RETURNING}, outcome)) &&
         observe(subject, (Aspect){ASPECT_CHANGES}, outcome);
}

static void check_outcome(const Subject *subject, const Prediction *prediction) {
  WriteOutcome outcome = {subject_answer(subject)->status != STATUS_OK};
  if (!observe_all(subject, prediction, &outcome))
    return;
  const Observation *wrong = NULL;
  Correction correction;
  Ruling ruling = rule_on_write(subject, &outcome, &wrong, &correction);
  const char *failure = prediction->failure ? prediction->failure : "an integer overflows";
  if (ruling.verdict != VERDICT_MISMATCH)
    record_ruling(subject, ruling);
  else if (wrong)
    report_rows(subject, sql_of(subject, wrong->aspect), correction.rows, correction.has_choice,
                RULES[wrong->aspect.kind]);
  else
    record_wrong_status(subject, correction.must_fail ? failure : NULL);
}

static void check_reopened_file(const Subject *subject) {
  static const Prediction no_change = {.changes = -1};
  WriteOutcome outcome = {0};
  if (!has_its_parts(subject) || !observe_tables(subject, &no_change, &outcome))
    return;
  FOR_EACH(seen, outcome.seen, outcome.n_seen) {
    Rows right;
    if (predicted_rows(subject, &no_change, seen->aspect, &right) &&
        !rows_same_bag(subject->arena, &seen->rows, &right)) {
      report_rows(subject, sql_of(subject, seen->aspect), right, false, RULES[seen->aspect.kind]);
      return;
    }
  }
  record_agreement(subject);
}

static bool has_failed_unexpectedly(const Subject *subject, const Prediction *prediction) {
  return is_write(subject->statement->verb) && subject_answer(subject)->status == STATUS_FAILED &&
         (prediction->answer.end || (!prediction->failure && !prediction->may_fail_otherwise));
}

// Returns whether it has recorded a verdict. This needs no look at the tables, which a transaction
// may not yet have locked.
static bool judge_error(const Subject *subject) {
  Reason excuse = excuse_of_error(subject, &(Side){subject->sql, NULL, *subject_answer(subject)});
  if (!excuse)
    record_wrong_status(subject, NULL);
  else if (excuse == REASON_ERROR || !is_foreseeable(subject))
    record_inconclusive(subject, excuse);
  else
    return false;
  return true;
}

void check_prediction(const Subject *subject, Site site) {
  const Prediction *prediction = prediction_of_statement(subject);
  Status status = subject_answer(subject)->status;
  if (has_failed_unexpectedly(subject, prediction) && judge_error(subject))
    return;
  if (subject->statement->verb == VERB__OPEN)
    check_reopened_file(subject);
  else if (prediction->answer.end &&
           (prediction->answer.end != MODEL_MEETS_ERROR || status != STATUS_OK))
    record_inconclusive(subject, reason_of_model(&prediction->answer));
  else if (!is_foreseeable(subject))
    judge_error(subject);
  else if (status != STATUS_OK && prediction->may_fail_otherwise)
    record_failure(subject, status);
  else if (has_predicted_status(subject, prediction) && prediction->changes < 0 &&
           !prediction->n_tables && is_write(subject->statement->verb))
    record_inconclusive(subject, REASON_NOT_MODELLED);
  else
    check_outcome(subject, prediction);
}
