#include "harness/oracles/model/check_write.h"

#include "grammar/syntax/print.h"
#include "harness/session/modelling.h"

// One thing that can be asked after the statement, with what the model expects.
typedef struct {
  const char *rule;
  // NULL for the statement's own answer.
  const char *sql;
  Rows rows;
} Expectation;

typedef struct {
  Expectation *items;
  size_t n_items;
} Expectations;

static bool has_predicted_fate(const Subject *subject, const Prediction *prediction) {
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
  if (!prediction->answer.end && !has_predicted_fate(subject, prediction))
    return true;
  bool has_rows = verb != VERB__CREATE_TABLE && verb != VERB__CREATE_VIRTUAL_TABLE &&
                  (prediction->n_tables || takes_rows_back(verb));
  return !subject->only_sets_up &&
         (is_write(verb) || prediction->failure || (has_rows && status == STATUS_OK));
}

// ---- What to expect ----

static Rows one_integer(Arena *arena, int64_t integer) {
  return (Rows){1, 1,
                arena_copy(arena, &(Value){VALUE_INTEGER, .integer = integer}, sizeof(Value))};
}

static Value text_of(const char *text) {
  return (Value){VALUE_TEXT, .bytes = text, .length = strlen(text)};
}

static Expectation expected_columns(Arena *arena, const Object *table) {
  Rows rows = {2, table->columns.n_items, NEW_ARRAY(arena, Value, 2 * table->columns.n_items)};
  for (size_t i = 0; i < rows.count; i++) {
    rows.values[2 * i] = *one_integer(arena, (int64_t)i).values;
    rows.values[2 * i + 1] = text_of(table->columns.items[i].name);
  }
  return (Expectation){"A table has the columns that it was given.",
                       arena_format(arena, "SELECT cid, name FROM pragma_table_xinfo(%s, %s)",
                                    print_expr(arena, expr_text(arena, table->name)),
                                    print_expr(arena, expr_text(arena, table->schema))),
                       rows};
}

// Indexes and triggers, since a missing table or view shows as soon as it is used.
static Expectation expected_parts(const Subject *subject) {
  Arena *arena = subject->arena;
  Rows rows = {1};
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (is_relation(object))
      continue;
    rows.values = arena_grow(arena, rows.values, rows.count, sizeof(Value));
    rows.values[rows.count++] = text_of(object->name);
  }
  return (Expectation){
      "A file that is opened again has the schema that it was closed with.",
      "SELECT name FROM sqlite_master WHERE type IN ('index', 'trigger') AND sql NOTNULL", rows};
}

// A trigger or a foreign key might also write a table that it should leave alone.
static const Contents *expected_contents(const Subject *subject, const Prediction *prediction,
                                         const Object *table, bool reaches_far) {
  FOR_EACH(contents, prediction->tables, prediction->n_tables) {
    if (is_modelled_table(table) && are_contents_of(*contents, table))
      return *contents;
  }
  return reaches_far ? stored_contents(subject, table) : NULL;
}

static void expect_tables(const Subject *subject, const Prediction *prediction, bool with_rowids,
                          Expectations *all) {
  Arena *arena = subject->arena;
  bool reaches_far = prediction->rolls_back || takes_rows_back(subject->statement->verb) ||
                     prediction->n_tables > 1 || catalog_has_kind(subject->catalog, OBJECT_TRIGGER);
  FOR_EACH_OBJECT(table, subject->catalog) {
    const Contents *contents = expected_contents(subject, prediction, table, reaches_far);
    if (!contents)
      continue;
    PUSH(arena, all, items,
         ((Expectation){"A table holds the rows that SQLite's documentation calls for.",
                        contents_sql(subject, table, with_rowids),
                        shown_rows(arena, table, contents, with_rowids)}));
    if (is_alter(subject->statement->verb))
      PUSH(arena, all, items, expected_columns(arena, table));
    if (has_autoincrement(table))
      PUSH(arena, all, items,
           ((Expectation){"AUTOINCREMENT notes the largest rowid that it has seen.",
                          sequence_sql(arena, table), one_integer(arena, contents->sequence)}));
  }
}

static Expectations expectations_of(const Subject *subject, const Prediction *prediction,
                                    bool with_rowids) {
  Expectations all = {0};
  if (subject->statement->verb == VERB__OPEN)
    PUSH(subject->arena, &all, items, expected_parts(subject));
  expect_tables(subject, prediction, with_rowids, &all);
  if (prediction->failure || prediction->changes < 0)
    return all;
  if (subject->statement->write->n_returning)
    PUSH(subject->arena, &all, items,
         ((Expectation){"RETURNING gives the rows that were written.", NULL,
                        prediction->answer.rows}));
  PUSH(subject->arena, &all, items,
       ((Expectation){"changes() counts the rows that were written.", "SELECT changes()",
                      one_integer(subject->arena, prediction->changes)}));
  return all;
}

// ---- Comparing ----

static Answer answer_for(const Subject *subject, const Expectation *expected) {
  return expected->sql ? run_aside(subject, expected->sql) : *subject_answer(subject);
}

// NULL if all are met.
static const Expectation *first_unmet(const Subject *subject, const Prediction *prediction,
                                      bool with_rowids) {
  Expectations all = expectations_of(subject, prediction, with_rowids);
  FOR_EACH(expected, all.items, all.n_items) {
    Answer answer = answer_for(subject, expected);
    if (answer.status != STATUS_OK || !rows_same_bag(subject->arena, &answer.rows, &expected->rows))
      return expected;
  }
  return NULL;
}

static bool are_alike(const Subject *subject, const Prediction *a, const Prediction *b) {
  Expectations of_a = expectations_of(subject, a, false);
  Expectations of_b = expectations_of(subject, b, false);
  bool alike =
      !a->failure == !b->failure && a->rolls_back == b->rolls_back && of_a.n_items == of_b.n_items;
  for (size_t i = 0; alike && i < of_a.n_items; i++)
    alike = rows_same_bag(subject->arena, &of_a.items[i].rows, &of_b.items[i].rows);
  return alike;
}

static bool differs_in_orders(const Subject *subject, const Prediction *prediction, unsigned first,
                              size_t count) {
  for (unsigned order = first; order < first + count; order++) {
    Prediction other = predict_again(subject, order);
    if (doubt_of_model(&other.answer) || !are_alike(subject, prediction, &other))
      return true;
  }
  return false;
}

// Whether the order that SQL leaves open changes more than rowids. A failure cuts a prediction
// short, before the rows that might have removed the one that failed.
static bool order_matters(const Subject *subject, const Prediction *prediction) {
  // The outcome of a few rows may hang on the order of three or four of them.
  enum { ORDERS = 60, FEW_ROWS = 12, ORDERS_OF_FEW = 600 };
  unsigned orders = prediction->most_ordered <= FEW_ROWS ? ORDERS_OF_FEW : ORDERS;
  // Too many rows for each to be tried first.
  if (prediction->failure && prediction->depends_on_order && prediction->most_ordered > ORDERS - 2)
    return true;
  // Even without `depends_on_order`, which is judged from the one order that was predicted.
  return prediction->most_ordered > 1 &&
         (differs_in_orders(subject, prediction, 1, orders - 1) ||
          differs_in_orders(subject, prediction, ORDER_BY_COLUMN, 2 * prediction->widest_ordered));
}

static void report_fate(const Subject *subject, const Prediction *prediction) {
  Side first = ask_first(subject, NULL);
  first.select = NULL;
  bool must_fail = prediction->failure;
  Side second = {
      .answer = {must_fail ? STATUS_FAILED : STATUS_OK, must_fail ? prediction->failure : ""},
      .is_right = true};
  record_mismatch(subject, &first, &second,
                  must_fail ? "A statement that breaks a rule fails."
                            : "A statement that breaks no rule succeeds.");
}

static void report_unmet(const Subject *subject, const Expectation *expected) {
  if (expected->sql)
    add_step(subject, (Step){STEP_WRITE, subject->sql});
  Side first = expected->sql ? ask_sql(subject, STEP_FIRST_QUERY, expected->sql, NULL)
                             : ask_first(subject, NULL);
  first.select = NULL;
  Side second = right_side(subject, expected->rows);
  judge(subject, &first, &second, expected->rule);
}

static void check_difference(const Subject *subject, const Prediction *prediction,
                             const Expectation *with_rowids) {
  const Expectation *unmet = with_rowids ? first_unmet(subject, prediction, false) : NULL;
  Reason doubt = doubt_of_model(&prediction->answer);
  if (with_rowids && !unmet && (doubt || prediction->depends_on_order))
    record_agreement(subject);
  else if (doubt)
    record_inconclusive(subject, doubt);
  else if (order_matters(subject, prediction))
    record_inconclusive(subject, REASON_WRITE_ORDER);
  else if (with_rowids)
    report_unmet(subject, unmet ? unmet : with_rowids);
  else
    report_fate(subject, prediction);
}

void check_prediction(const Subject *subject, Site site) {
  static const Prediction no_change = {.changes = -1};
  const Prediction *prediction =
      subject->statement->verb == VERB__OPEN ? &no_change : prediction_of_statement(subject);
  Status status = subject_answer(subject)->status;
  if (prediction->answer.end) {
    record_inconclusive(subject, doubt_of_model(&prediction->answer));
  } else if (!is_foreseeable(subject) || (status != STATUS_OK && prediction->may_fail_otherwise)) {
    record_failure(subject, status);
  } else if (!has_predicted_fate(subject, prediction)) {
    check_difference(subject, prediction, NULL);
  } else if (prediction->changes < 0 && !prediction->n_tables &&
             is_write(subject->statement->verb)) {
    record_inconclusive(subject, REASON_NOT_MODELLED);
  } else {
    const Expectation *unmet = first_unmet(subject, prediction, true);
    if (unmet)
      check_difference(subject, prediction, unmet);
    else
      record_agreement(subject);
  }
}
