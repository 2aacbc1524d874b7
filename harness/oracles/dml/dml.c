// A write does what the queries that predict it say, keeps indexes in step with their tables, and
// changes nothing if it fails or is rolled back.
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "harness/oracles/dml/write_model.h"
#include "harness/session/derive.h"
#include "harness/session/doubt.h"
#include "harness/session/scratch.h"

static const char FAILURE_CHANGES_NOTHING[] =
    "A statement that fails changes nothing, unless its conflict action is FAIL.";

// Running something first would change what changes() or random() return.
static bool can_precede_write(const Subject *subject) {
  return is_write(subject->statement->verb) && !subject_has_run(subject) &&
         !subject->bound->fault.kind && stores_rows(write_target(subject)) &&
         !has_volatile_call(subject->bound) && !subject->bound->has_side_effects;
}

static Side ask_contents(const Subject *subject, StepKind kind) {
  Arena *arena = subject->arena;
  return ask_sql(
      subject, kind,
      print_select(arena,
                   select_all_from(arena, source_named(arena, write_target(subject)->name, ""))),
      NULL);
}

// ---- Rollback ----

typedef struct {
  const Catalog *catalog;
  bool found;
} OpaqueSearch;

static bool find_opaque_write(void *node, void *context) {
  OpaqueSearch *search = context;
  const Statement *step = node;
  if (IS_NODE(node, statement) && is_write(step->verb)) {
    const Object *target = catalog_relation(search->catalog, step->name);
    search->found |= target && target->kind == OBJECT_OPAQUE;
  }
  return true;
}

// A module need not take part in transactions.
static bool trigger_may_write_opaque_table(const Catalog *catalog) {
  OpaqueSearch search = {catalog, catalog_has_kind(catalog, OBJECT_OPAQUE_PART) &&
                                      catalog_has_kind(catalog, OBJECT_OPAQUE)};
  FOR_EACH_OBJECT(object, catalog) {
    if (object->kind == OBJECT_TRIGGER)
      tree_walk(object->definition, find_opaque_write, &search);
  }
  return search.found;
}

// A write that ran out of its budget, or under OR ROLLBACK, would take an open transaction with it.
static bool can_rehearse(const Subject *subject, Site site) {
  return can_precede_write(subject) && can_undo(subject) &&
         !database_in_transaction(subject_database(subject)) &&
         !trigger_may_write_opaque_table(subject->catalog);
}

static void check_rollback(const Subject *subject, Site site) {
  Side before = ask_contents(subject, STEP_FIRST_QUERY);
  run_step(subject, "BEGIN");
  bool failed = ask_sql(subject, STEP_WRITE, subject->sql, NULL).answer.status == STATUS_FAILED &&
                !may_act_on_conflict(subject, CONFLICT__OR_FAIL);
  if (!failed && database_in_transaction(subject_database(subject)))
    run_step(subject, "ROLLBACK");
  Side after = ask_contents(subject, STEP_SECOND_QUERY);
  judge(subject, &before, &after, failed ? FAILURE_CHANGES_NOTHING : "ROLLBACK undoes a write.");
  if (database_in_transaction(subject_database(subject)))
    run_step(subject, "ROLLBACK");
}

// ---- The outcome ----

static bool can_predict(const Subject *subject, Site site) {
  return can_precede_write(subject) && can_predict_write(subject);
}

// Why the write may rightly differ from its model. The probes need the data as it was before, so
// they cannot wait for a mismatch, as a query's do.
static Reason doubt_of_write(const Subject *subject, const WriteModel *model) {
  const Write *write = subject->bound->statement->write;
  if (calls_volatile_function(write_target(subject)->definition))
    return REASON_NONDETERMINISTIC;
  // A subquery in SET may see rows that have been updated already.
  for (size_t i = 0; i < write->n_assignments; i++) {
    if (reads_target(subject, write->assignments[i]))
      return REASON_WRITE_ORDER;
  }
  if (has_side_effects(subject))
    return REASON_WRITE_ORDER;
  if (!model->new_rows)
    return REASON_NONE;
  return find_doubt(
      subject, bind_select(subject->arena, subject->catalog, subject->dialect, model->new_rows),
      DIFFER_IN_TWINS);
}

typedef struct {
  const Subject *subject;
  WriteModel model;
  Reason doubt;
} Prediction;

// Returns whether to go on. The two queries leave the steps unless they are the finding.
static bool agree(Prediction *prediction, const char *first_sql, const Select *second_query,
                  const char *rule) {
  const Subject *subject = prediction->subject;
  size_t steps = count_steps(subject);
  // RETURNING is the write's own answer, so the write's step becomes the first query.
  if (!first_sql)
    keep_steps(subject, --steps);
  Side first =
      first_sql ? ask_sql(subject, STEP_FIRST_QUERY, first_sql, NULL) : ask_first(subject, NULL);
  first.select = NULL;
  Side second =
      ask_sql(subject, STEP_SECOND_QUERY, print_select(subject->arena, second_query), NULL);
  bool differ = answers_differ(subject, &first, &second);
  if (differ && prediction->doubt)
    record_inconclusive(subject, prediction->doubt);
  else
    judge(subject, &first, &second, rule);
  if (!differ)
    keep_steps(subject, steps);
  return !differ;
}

static Select *model_rows(const Prediction *prediction, const Expr *where) {
  Arena *arena = prediction->subject->arena;
  Core *core = core_from(arena, source_named(arena, prediction->model.table, ""));
  core->where = (Expr *)where;
  return select_of(arena, core);
}

static Expr *is_touched(const Prediction *prediction) {
  return expr_column(prediction->subject->arena, "", prediction->model.marker);
}

static bool agree_on_count(Prediction *prediction) {
  Arena *arena = prediction->subject->arena;
  Select *count = model_rows(prediction, is_touched(prediction));
  core_add_result(arena, count->cores[0], expr_call(arena, FN__count, NULL), "");
  if (prediction->model.covers_conflicts) {
    count = select_of(arena, NODE(arena, core));
    core_add_result(arena, count->cores[0],
                    expr_integer(arena, (int64_t)prediction->model.rows_touched), "");
  }
  return agree(prediction, "SELECT changes()", count,
               "A write changes as many rows as the query that predicts it returns.");
}

// A key that SQLite chooses cannot be predicted, nor what is computed from it.
static bool agree_on_rows(Prediction *prediction) {
  const Subject *subject = prediction->subject;
  Arena *arena = subject->arena;
  const Object *target = write_target(subject);
  bool deletes = subject->statement->verb == VERB__DELETE;
  Select *expected =
      model_rows(prediction, deletes ? expr_unary(arena, OP__NOT, is_touched(prediction)) : NULL);
  Core *columns = expected->cores[0];
  FOR_EACH(column, target->columns.items, target->columns.n_items) {
    bool unknown =
        prediction->model.has_automatic_keys && (column->is_rowid || column->is_generated);
    core_add_result(arena, columns,
                    unknown ? expr_of(arena, OP__NULL) : expr_column(arena, "", column->name), "");
  }
  Core *actual = core_from(arena, source_named(arena, target->name, ""));
  actual->results = columns->results;
  actual->n_results = columns->n_results;
  return agree(prediction, print_select(arena, select_of(arena, actual)), expected,
               "After a write, the table holds the rows that queries predicted.");
}

// The model has no rowids, and a subquery may run before or after any of the changes.
static bool find_unpredictable(void *node, void *found) {
  const Expr *expr = node;
  *(bool *)found |= IS_NODE(node, expr) && (expr->select || yields_json(expr) ||
                                            (expr->op == OP__COLUMN && !typed(expr)->column));
  return true;
}

static void agree_on_returning(Prediction *prediction) {
  const Write *write = prediction->subject->bound->statement->write;
  bool unpredictable = !write->n_returning || prediction->model.has_automatic_keys ||
                       prediction->model.covers_conflicts;
  for (size_t i = 0; i < write->n_returning; i++)
    tree_walk(write->returning[i], find_unpredictable, &unpredictable);
  if (unpredictable)
    return;
  Select *returned = model_rows(prediction, is_touched(prediction));
  returned->cores[0]->from[0]->alias = write->alias;
  returned->cores[0]->results = write->returning;
  returned->cores[0]->n_results = write->n_returning;
  agree(prediction, NULL, returned, "RETURNING gives the rows that were written.");
}

// Whether the model may be off because of what it does not cover: a conflict that was resolved,
// or UPDATE FROM matching a row twice.
static bool outruns_model(const Subject *subject, const WriteModel *model, size_t rows_before) {
  if (subject->statement->verb != VERB__INSERT &&
      model->rows_left_alone + model->rows_touched != rows_before)
    return subject->statement->write->n_from > 0;
  return !model->covers_conflicts && resolves_conflicts(subject);
}

static void check_failure(const Subject *subject, const Side *before) {
  keep_steps(subject, 0);
  add_step(subject, (Step){STEP_FIRST_QUERY, before->sql, 0});
  add_step(subject, (Step){STEP_WRITE, subject->sql, 0});
  Side after = ask_contents(subject, STEP_SECOND_QUERY);
  judge(subject, before, &after, FAILURE_CHANGES_NOTHING);
}

static void check_outcome(const Subject *subject, Site site) {
  const Database *database = subject_database(subject);
  bool was_in_transaction = database_in_transaction(database);
  Side before = ask_contents(subject, STEP_FIRST_QUERY);
  keep_steps(subject, 0);
  Prediction prediction = {subject, predict_write(subject), REASON_NONE};
  if (prediction.model.status == STATUS_OK)
    prediction.doubt = outruns_model(subject, &prediction.model, before.answer.rows.count)
                           ? REASON_WRITE_ORDER
                           : doubt_of_write(subject, &prediction.model);
  add_step(subject, (Step){STEP_WRITE, subject->sql, 0});
  Status status = subject_answer(subject)->status;
  bool rolled_back = was_in_transaction && !database_in_transaction(database);
  if (status == STATUS_FAILED && !rolled_back && !may_act_on_conflict(subject, CONFLICT__OR_FAIL)) {
    check_failure(subject, &before);
    run_aside(subject, drop_scratch_sql(subject->arena, prediction.model.table));
    return;
  }
  if (status == STATUS_OK && prediction.model.status != STATUS_OK)
    record_failure(subject, prediction.model.status);
  else if (status == STATUS_OK && agree_on_count(&prediction) && agree_on_rows(&prediction))
    agree_on_returning(&prediction);
  drop_scratch(subject, prediction.model.table);
}

// ---- Integrity ----

static bool is_explanation(const char *sql) {
  Token first = lex_significant_token(sql);
  return token_is(&first, "EXPLAIN");
}

static bool may_break_integrity(const Subject *subject, Site site) {
  const Statement *statement = subject->statement;
  Verb verb = statement->verb;
  if (verb == VERB__RAW)
    return !is_explanation(subject->sql) && !subject_is_query(subject);
  if (verb == VERB__PRAGMA)
    return pragma_traits(statement->pragma)->checks_integrity;
  return is_write(verb) || verb == VERB__CREATE_INDEX || verb == VERB__REINDEX ||
         verb == VERB__VACUUM || verb == VERB__DROP_COLUMN || verb == VERB__ROLLBACK_TO;
}

// Why every line of the report may be the script's own doing, or REASON_NONE.
static Reason doubt_of_report(const Subject *subject, const Rows *report) {
  Reason reason = REASON_NONE;
  for (size_t i = 0; i < report->count; i++) {
    const Value *line = rows_at(report, i);
    if (line->type != VALUE_TEXT || !(reason = doubt_of_complaint(subject, line->bytes)))
      return REASON_NONE;
  }
  return reason;
}

static void check_integrity(const Subject *subject, Site site) {
  add_step(subject, (Step){STEP_WRITE, subject->sql, 0});
  subject_answer(subject);
  Side report = ask_sql(subject, STEP_FIRST_QUERY, "PRAGMA integrity_check", NULL);
  Side healthy = ask_sql(subject, STEP_SECOND_QUERY, "SELECT 'ok'", NULL);
  healthy.is_right = true;
  Reason doubt = answers_differ(subject, &report, &healthy)
                     ? doubt_of_report(subject, &report.answer.rows)
                     : REASON_NONE;
  if (doubt)
    record_inconclusive(subject, doubt);
  else
    judge(subject, &report, &healthy,
          "Every index agrees with its table, and every row with its constraints.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__DML_ROLLBACK, 4, AT_STATEMENT, 1, can_rehearse, check_rollback, FROM_TEXT},
    {VARIANT__DML_OUTCOME, 100, AT_STATEMENT, 1, can_predict, check_outcome},
    {VARIANT__DML_INTEGRITY, 40, AT_STATEMENT, 1, may_break_integrity, check_integrity, FROM_TEXT},
};

const Oracle DML_ORACLE = {ORACLE_ID__DML, "dml", PHASE_BEFORE_RUN, NEEDS_NO_SET_UP,
                           VARIANTS_OF(VARIANTS)};
