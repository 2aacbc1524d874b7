// All the values that an expression may have, on any rows that a write can make.
#include "grammar/dialects/sqlite/model/writes/closure.h"

Value *places_of(Closure *closure, const Object *table) {
  Model *model = closure->model;
  Flow *flow = flow_of(closure, table);
  if (flow->places)
    return flow->places;
  const Contents *before =
      table->kind == OBJECT_TABLE ? model->host->contents_of(model->host->context, table) : NULL;
  flow->places = copy_of_row(model, table, NULL);
  for (size_t place = 0; place <= table->columns.n_items; place++) {
    // An outer join or a missing row can always give NULL.
    Candidates all = candidates_of(model->arena, NULL_VALUE);
    for (size_t row = 0; before && row < before->n_rows; row++) {
      spend(model, 1);
      add_candidates(model->arena, &all, before->rows[row].values[place]);
    }
    flow->places[place] = before ? one_of(all) : any_value();
  }
  return flow->places;
}

// A value may pass through several arms' affinities.
static Value under_any_affinities(Model *model, Value value) {
  static const Affinity affinities[] = {AFFINITY_TEXT, AFFINITY_NUMERIC, AFFINITY_REAL,
                                        AFFINITY_TEXT, AFFINITY_NUMERIC};
  FOR_EACH(affinity, affinities, COUNT_OF(affinities)) {
    value = either(model->arena, value, stored_under(model, value, *affinity));
  }
  return value;
}

Value values_of_result(Closure *closure, const Query *query, size_t column) {
  Arena *arena = closure->model->arena;
  if (query->is_recursive)
    return any_value();
  Value all = NULL_VALUE;
  FOR_EACH(arm, query->arms, query->n_arms) {
    const Core *core = (*arm)->core;
    FOR_EACH(row, core->rows, core->n_rows) {
      all = either(arena, all, values_of_expr(closure, (*row)->values[column]));
    }
    if (!core->n_rows)
      all = either(arena, all, values_of_expr(closure, core->results[column]->expr));
  }
  return query->mixes_affinities ? under_any_affinities(closure->model, all) : all;
}

// A BEFORE INSERT trigger sees some number in its place, and generated columns may follow that.
static bool is_undefined_rowid(Closure *closure, const Typed *node) {
  const Range *range = node->range;
  return range && range->needs_qualifier && range->table &&
         flow_of(closure, range->table)->events & INSERTS &&
         (!node->column || node->column->is_rowid ||
          (node->column->is_generated &&
           place_of_rowid(range->table) < range->table->columns.n_items));
}

static Value values_of_column(Closure *closure, const Typed *node) {
  const Range *range = node->range;
  if (is_undefined_rowid(closure, node))
    return node->column && node->column->is_generated ? any_value() : any_number();
  if (range && range->table)
    return places_of(closure,
                     range->table)[node->column ? place_of(range->table, node->column->name)
                                                : place_of_rowid(range->table)];
  return range && range->query && node->column
             ? values_of_result(closure, range->query,
                                (size_t)(node->column - range->columns.items))
             : any_value();
}

// The evaluator takes the operands from the context, and so never looks for a row.
static bool add_operands(Closure *closure, const Expr *expr, Context *context) {
  FOR_EACH(arg, expr->args, expr->n_args) {
    // A JSON call inside another is evaluated along with it.
    if (typed(*arg)->width > 1 ||
        (yields_json(*arg) && !is_summary_call(*arg) && !add_operands(closure, *arg, context)))
      return false;
    PUSH(closure->model->arena, context, group_reads,
         ((Known){*arg, values_of_expr(closure, *arg)}));
  }
  return true;
}

static Value values_of_operation(Closure *closure, const Expr *expr) {
  Model *model = closure->model;
  Context context = {0};
  return add_operands(closure, expr, &context)
             ? either(model->arena, NULL_VALUE, evaluate_open(model, expr, &context))
             : any_value();
}

// Whether its value may be that of this operand, if it only ever picks one of them or NULL.
static bool passes_operand_on(const Expr *expr, size_t index) {
  size_t first_branch = expr->op == OP__CASE_OF ? 2 : 1;
  if (expr->op == OP__CASE || expr->op == OP__CASE_OF)
    return index + 1 == expr->n_args || (index >= first_branch && (index - first_branch) % 2 == 0);
  return expr->op == OP__CALL &&
         (expr->fn == FN__min || expr->fn == FN__max || expr->fn == FN__coalesce ||
          expr->fn == FN__ifnull || expr->fn == FN__nullif || expr->fn == FN__iif);
}

static Value values_of_operands(Closure *closure, const Expr *expr) {
  Value all = NULL_VALUE;
  for (size_t i = 0; i < expr->n_args; i++) {
    if (passes_operand_on(expr, i))
      all = either(closure->model->arena, all, values_of_expr(closure, expr->args[i]));
  }
  return all;
}

Value values_of_expr(Closure *closure, const Expr *expr) {
  spend(closure->model, 1);
  if (expr->op == OP__COLUMN)
    return values_of_column(closure, typed(expr));
  if (expr->op == OP__SUBQUERY)
    return values_of_result(closure, typed(expr)->query, 0);
  if (expr->op == OP__MATCH || expr->op == OP__RAISE || is_modelled_search(expr))
    return any_value();
  if (is_test(expr->op) || expr->select)
    return any_truth();
  if (expr->n_args && passes_operand_on(expr, expr->n_args - 1) &&
      !has_own_functions(closure->model))
    return values_of_operands(closure, expr);
  if (!is_summary_call(expr))
    return values_of_operation(closure, expr);
  if (expr->fn == FN__count && closure->most_rows)
    return number_between(closure->model->arena, integer_value(0),
                          integer_value((int64_t)closure->most_rows));
  return any_value();
}

Value values_of_field(Closure *closure, const Expr *expr, size_t field) {
  if (typed(expr)->width == 1)
    return values_of_expr(closure, expr);
  return expr->op == OP__ROW        ? values_of_expr(closure, expr->args[field])
         : expr->op == OP__SUBQUERY ? values_of_result(closure, typed(expr)->query, field)
                                    : any_value();
}
