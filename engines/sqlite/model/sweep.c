// The model's `sweep`: a literal that is compared with a column gives way to a parameter, which
// takes in turn the values at which the answer may change. The query is compiled once for them all.
#include "engines/sqlite/model/checks.h"
#include "engines/sqlite/model/host.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/operators.h"
#include "harness/oracles/prepared.h"
#include "harness/subject/derive.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_VALUES = 24, MOST_ROWS_READ = 32, MOST_BYTES = 100, MOST_STEPS = 500 };

// ---- Where ----

static bool is_test_of_value(Op op) {
  return is_comparison(op) || op == OP__BETWEEN || op == OP__IN_LIST;
}

// The last one among the operands, or among the fields of those that are rows.
static const Expr *literal_in(const Expr *test) {
  for (size_t i = test->n_args; i-- > 0;) {
    const Expr *operand = test->args[i];
    const Expr *literal = operand->op == OP__ROW ? literal_in(operand) : NULL;
    if (literal)
      return literal;
    if (is_literal(operand->op) && typed(operand)->origin && !typed(operand)->literal_is_syntax)
      return operand;
  }
  return NULL;
}

static bool has_parameter(const Bound *bound) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if ((*node)->expr.op == OP__PARAMETER)
      return true;
  }
  return false;
}

// Each value costs a run and an evaluation, and each borrowed call would cost it a compile too.
static bool is_cheap_to_model(const Subject *subject) {
  if (subject->is_throttled || query_has_side_effects(subject) ||
      subject_answer(subject)->status != STATUS_OK)
    return false;
  ModelAnswer modelled = model_answer_to(subject, subject->bound);
  return !reason_of_model(&modelled) && !modelled.n_borrowed_calls && modelled.steps <= MOST_STEPS;
}

bool can_be_swept(const Subject *subject, Site site) {
  return subject->statement->verb == VERB__SELECT && is_test_of_value(site.expr->expr.op) &&
         site.expr->reads && literal_in(&site.expr->expr) && !subject->bound->has_table_arguments &&
         !has_parameter(subject->bound) && is_cheap_to_model(subject);
}

// ---- With what ----

typedef struct {
  const Subject *subject;
  Value items[MOST_VALUES];
  size_t count;
} Values;

static void add_value(Values *values, Value value) {
  bool is_long =
      (value.type == VALUE_TEXT || value.type == VALUE_BLOB) && value.length > MOST_BYTES;
  if (value.type == VALUE_NULL || is_long || values->count == MOST_VALUES)
    return;
  FOR_EACH(earlier, values->items, values->count) {
    if (earlier->type == value.type && !value_compare(earlier, &value, COLLATION__BINARY))
      return;
  }
  values->items[values->count++] = value;
}

// Values that sort beside it, or that an affinity or a collation may make equal to it.
static Value neighbour(Arena *arena, Value value, size_t which) {
  enum { WAYS = 4 };
  which %= WAYS;
  if (value.type == VALUE_INTEGER && which == 0)
    return (Value){VALUE_INTEGER, .integer = value.integer ^ 1};
  if (value.type == VALUE_INTEGER && which == 1)
    return value_of_text(arena_format(arena, "%" PRId64, value.integer));
  if (value.type == VALUE_INTEGER)
    return (Value){VALUE_REAL, .real = (double)value.integer - (which == 2 ? 0 : 0.5)};
  if (value.type == VALUE_REAL && value.real >= -0x1p63 && value.real < 0x1p63)
    return (Value){VALUE_INTEGER, .integer = (int64_t)value.real};
  if (value.type != VALUE_TEXT)
    return value;
  char *text = arena_format(arena, which % 2 ? "%s " : "%s", value.bytes);
  for (char *c = text; which % 2 == 0 && *c; c++)
    *c = (char)(isalpha((unsigned char)*c) ? *c ^ ('a' - 'A') : *c);
  return value_of_text(text);
}

static void add_column(Values *values, const Object *table, size_t place) {
  const Contents *contents = stored_contents(values->subject, table);
  for (size_t i = 0; contents && i < contents->n_rows && i < MOST_ROWS_READ; i++) {
    Value value = contents->rows[i].values[place];
    add_value(values, value);
    add_value(values, neighbour(values->subject->arena, value, 2 * i));
    add_value(values, neighbour(values->subject->arena, value, 2 * i + 1));
  }
}

// A column of a subquery may hold anything that the statement reads.
static Values values_to_try(const Subject *subject, const Expr *test) {
  const Bound *bound = subject->bound;
  Values values = {subject};
  for (int pass = 0; pass < 2 && !values.count; pass++) {
    FOR_EACH(node, bound->exprs, bound->n_exprs) {
      const Object *table = (*node)->range ? (*node)->range->table : NULL;
      if (!table || (pass == 0 && !tree_contains(test, *node)))
        continue;
      const Column *column =
          (*node)->column ? find_column(table->columns, (*node)->column->name) : NULL;
      add_column(&values, table,
                 column ? (size_t)(column - table->columns.items) : table->columns.n_items);
    }
  }
  return values;
}

// ---- The check ----

typedef struct {
  const Expr *literal;
  // The query with ?1 in its place.
  const Select *select;
  const char *sql;
  Values values;
  Answer answers[MOST_VALUES];
} Sweep;

static RunOptions with_value(const Sweep *sweep, size_t index, Keeping keeping) {
  return (RunOptions){&sweep->values.items[index], 1, keeping};
}

// It stops early where the value makes no difference, as beside a term that is false.
static void run_with_each_value(const Subject *subject, Sweep *sweep) {
  enum { PATIENCE = 4 };
  bool has_mattered = false;
  for (size_t i = 0; i < sweep->values.count; i++) {
    if (i == PATIENCE && !has_mattered)
      sweep->values.count = i + 1;
    bool is_last = i + 1 == sweep->values.count;
    Keeping keeping = is_last ? RESUME_KEPT : i ? REPEAT_KEPT : KEEP_AFTER_RUN;
    RunOptions options = with_value(sweep, i, keeping);
    sweep->answers[i] = ask_sql(subject, REPRO_SECOND_QUERY, sweep->sql, &options).answer;
    has_mattered |= !rows_same_sequence(&sweep->answers[i].rows, &subject_answer(subject)->rows);
    // The other values would mostly take as long. A kept statement has to be finished first.
    if (sweep->answers[i].status == STATUS_OVER_BUDGET &&
        !engine_can(subject->options->engine, CAN_KEEP_STATEMENTS))
      sweep->values.count = i + 1;
  }
  truncate_repro(subject, 0);
}

// The bug is in the parameter, or in what an earlier binding has left behind.
static void judge_parameter(const Subject *subject, const Sweep *sweep, size_t index,
                            const Side *written_out) {
  RunOptions options = with_value(sweep, index, KEEP_NOTHING);
  add_bindings_to_repro(subject, &options);
  Side second = ask_sql(subject, REPRO_SECOND_QUERY, sweep->sql, &options);
  if (index && !answers_differ(subject, written_out, &second)) {
    truncate_repro(subject, 1);
    keep_prepared(subject, sweep->sql, with_value(sweep, index - 1, KEEP_AFTER_RUN));
    second = resume_kept(subject, sweep->sql, NULL, options);
  }
  judge(subject, written_out, &second, "A parameter stands for the value last bound to it.");
}

// The finding is about the query with that value written out. The model must give it the same
// rows, which it may not where the value takes a CAST or many digits to write.
static void judge_written_out(const Subject *subject, const Sweep *sweep, size_t index,
                              Rows right) {
  Arena *arena = subject->arena;
  const Expr *value = value_to_expr(arena, &sweep->values.items[index]);
  Side first = ask_first(subject, statement_with(arena, subject->bound, sweep->literal, value));
  ModelAnswer written = model_answer_to(
      subject, bind_select(arena, subject->catalog, subject->dialect, first.select));
  if (written.end || !rows_same_bag(arena, &written.rows, &right))
    record_inconclusive(subject, REASON_NOT_MODELLED);
  else if (first.answer.status != STATUS_OK)
    judge(subject, &first, &first, "");
  else if (rows_same_bag(arena, &first.answer.rows, &right))
    judge_parameter(subject, sweep, index, &first);
  else
    judge_by_model(subject, &first);
}

// A sweep is one check. It agrees if some value could be compared, and none differs.
static void judge_values(const Subject *subject, const Sweep *sweep, const Bound *bound) {
  const Rows *longest = NULL;
  Reason reason = REASON_ERROR;
  for (size_t i = 0; i < sweep->values.count; i++) {
    const Answer *answer = &sweep->answers[i];
    if (answer->status != STATUS_OK) {
      reason = answer->status == STATUS_OVER_BUDGET ? REASON_BUDGET : REASON_ERROR;
      continue;
    }
    ModelAnswer right =
        model_answer_with(subject, bound, (Rows){1, 1, (Value *)&sweep->values.items[i]});
    if (right.end) {
      reason = reason_of_model(&right);
    } else if (!rows_same_bag(subject->arena, &answer->rows, &right.rows)) {
      judge_written_out(subject, sweep, i, right.rows);
      return;
    } else if (!longest || answer->rows.count > longest->count) {
      longest = &answer->rows;
    }
  }
  if (longest)
    record_agreement_on(subject, longest);
  else
    record_inconclusive(subject, reason);
}

void check_sweep(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *test = &site.expr->expr;
  Sweep sweep = {literal_in(test), .values = values_to_try(subject, test)};
  if (!sweep.values.count)
    return;
  Expr *parameter = expr_of(arena, OP__PARAMETER);
  parameter->name = "?1";
  sweep.select = statement_with(arena, subject->bound, sweep.literal, parameter);
  sweep.sql = print_select(arena, sweep.select);
  const Bound *bound = bind_select(arena, subject->catalog, subject->dialect, sweep.select);
  run_with_each_value(subject, &sweep);
  judge_values(subject, &sweep, bound);
}
