// All the values that an expression may have, worked out one node at a time.
#include "grammar/dialects/sqlite/model/model_parts.h"

// ---- What a node is like ----

static bool is_call_of(const Expr *expr, Fn fn) {
  return expr->op == OP__CALL && expr->fn == fn;
}

static bool is_arithmetic(Op op) {
  return op == OP__ADD || op == OP__SUBTRACT || op == OP__MULTIPLY || op == OP__NEGATE ||
         op == OP__DIVIDE || op == OP__REMAINDER;
}

static bool compares_as_numbers(const Expr *test) {
  for (size_t i = 0; i < test->n_args; i++) {
    const Typed *operand = typed(test->args[i]);
    if (operand->width > 1 || operand->type.affinity == AFFINITY_TEXT ||
        operand->type.affinity == AFFINITY_UNKNOWN)
      return false;
  }
  return true;
}

// Its least and greatest values over a range of an operand are then at the ends of that range.
static bool is_monotonic(const Expr *expr) {
  if (expr->op == OP__DIVIDE || is_call_of(expr, FN__round))
    return expr->n_args == 1 || is_literal(expr->args[1]->op);
  if (expr->op == OP__CAST)
    return typed(expr)->type.affinity == AFFINITY_INTEGER ||
           typed(expr)->type.affinity == AFFINITY_REAL;
  return operator_has(expr->op, OP_COMPARES_ORDER)
             ? compares_as_numbers(expr)
             : is_arithmetic(expr->op) && expr->op != OP__REMAINDER;
}

// SQLite may skip an operand of a test or a subquery, where the rest decides the value.
static bool needs_all_operands(const Expr *expr) {
  return !typed(expr)->has_subquery &&
         (is_arithmetic(expr->op) || expr->op == OP__CONCAT || expr->op == OP__CAST ||
          (expr->op == OP__CALL && function_of(expr->fn)->family != FAMILY_UNLISTED));
}

// What is known of its value from its operator alone.
static Value any_value_of(const Expr *expr) {
  if (is_test(expr->op))
    return any_truth();
  if (is_arithmetic(expr->op))
    return any_number();
  return expr->op == OP__CONCAT ? any_text() : any_value();
}

// ---- Evaluating ----

static const Value *find_known(const Known *known, size_t count, const Expr *expr) {
  FOR_EACH(item, known, count) {
    if (item->expr == expr)
      return &item->value;
  }
  return NULL;
}

static const Value *known_value(Model *model, const Expr *expr, const Context *context) {
  const Trial *trial = model->trial;
  const Value *value = trial && trial->context == context
                           ? find_known(trial->operands, trial->n_operands, expr)
                           : NULL;
  for (; !value && context; context = context->outer)
    value = find_known(context->group_reads, context->n_group_reads, expr);
  return value;
}

static Value compute_node(Model *model, const void *node, const Context *context) {
  const Expr *expr = node;
  // A constant may be evaluated ahead, whichever branch it stands in.
  for (size_t i = 0; takes_any_row(model) && !is_summary_call(expr) && i < expr->n_args; i++)
    fields_of(model, expr->args[i], context);
  return evaluate_node(model, expr, context);
}

Value evaluate_open(Model *model, const Expr *expr, const Context *context) {
  if (!model->exploration)
    return evaluate_node(model, expr, context);
  const Value *known = known_value(model, expr, context);
  if (known)
    return *known;
  Trial trial = {compute_node,
                 expr,
                 context,
                 .passes_failure_on = needs_all_operands(expr),
                 .is_monotonic = is_monotonic(expr),
                 .reads_only_types = expr->op == OP__ISNULL || expr->op == OP__NOTNULL ||
                                     is_call_of(expr, FN__typeof)};
  Value value;
  if (!try_each_choice(model, &trial, &value)) {
    note_possible_error(model, errors_of_expr(expr));
    value = any_value_of(expr);
  }
  // Each path of the parent would otherwise work it out again.
  if (model->trial && model->trial->context == context && expr->n_args + (expr->select != NULL))
    PUSH(model->arena, model->trial, operands, ((Known){expr, value}));
  return value;
}

Value evaluate(Model *model, const Expr *expr, const Context *context) {
  return model->exploration
             ? noting_invalid_text(model, settled(model, evaluate_open(model, expr, context)))
             : evaluate_node(model, expr, context);
}

Value *evaluate_all(Model *model, Expr *const *exprs, size_t count, const Context *context) {
  Value *values = arena_take(model->arena, count * sizeof(Value));
  for (size_t i = 0; i < count; i++)
    values[i] = evaluate(model, exprs[i], context);
  return values;
}

Value *evaluate_all_open(Model *model, Expr *const *exprs, size_t count, const Context *context) {
  Value *values = arena_take(model->arena, count * sizeof(Value));
  for (size_t i = 0; i < count; i++)
    values[i] = evaluate_open(model, exprs[i], context);
  return values;
}

// ---- Filters ----

bool keeps(Model *model, const Expr *filter, const Context *context) {
  return !filter || is_true(model, evaluate(model, filter, context));
}

static Value compute_truth(Model *model, const void *filter, const Context *context) {
  return integer_value(keeps(model, filter, context));
}

Presence presence_under(Model *model, const Expr *filter, const Context *context) {
  return filter ? presence_by(model, compute_truth, filter, context) : CERTAIN;
}

Contexts filtered(Model *model, Contexts contexts, const Expr *filter) {
  Contexts kept = {0};
  FOR_EACH(context, contexts.items, contexts.n_items) {
    Presence presence = presence_under(model, filter, *context);
    (*context)->is_optional |= presence == OPTIONAL;
    if (presence == ABSENT ||
        (model->settles_at_once && !is_chosen_to_stay(model, (*context)->is_optional)))
      continue;
    (*context)->is_optional &= !model->settles_at_once;
    PUSH(model->arena, &kept, items, *context);
  }
  return kept;
}
