// Scalar functions: lang_corefunc.html. Those on text are in text_functions.c.
#include "grammar/model/model_parts.h"

#include <math.h>

// ---- Those that the host evaluates ----

static bool is_stored_column(const Typed *node) {
  const Range *range = node->range;
  return range && range->table && is_table(range->table) && !range->needs_qualifier &&
         node->place.clause != CLAUSE_VALUE && !(node->column && node->column->is_generated);
}

static bool has_json_below(void *node, void *found) {
  const Expr *expr = node;
  *(bool *)found |=
      IS_NODE(node, expr) &&
      (yields_json(expr) || (expr->op == OP__COLUMN && !is_stored_column(typed(expr))));
  return true;
}

// json1.html, "VALUE arguments": only a value that comes straight from a JSON function surely
// counts as JSON. A subquery's column may have come from one.
void note_json_argument(Model *model, const Expr *call, size_t index, Value value) {
  bool found = false;
  if (call->op == OP__CALL && argument_role(call->fn, index) == ROLE_JSON_VALUE &&
      (value.type == VALUE_TEXT || value.type == VALUE_BLOB))
    tree_walk(call->args[index], has_json_below, &found);
  if (found)
    allow(model, REASON_JSON_SUBTYPE);
}

static bool is_scalar_json_call(const Expr *expr) {
  return yields_json(expr) && !calls_aggregate_function(expr);
}

// A JSON call inside another goes along with it, so that its value still counts as JSON.
static Expr *with_values(Model *model, const Expr *call, const Context *context, Rows *parameters) {
  Expr *copy = tree_shallow(model->arena, call);
  copy->args = NEW_ARRAY(model->arena, Expr *, call->n_args);
  for (size_t i = 0; i < call->n_args; i++) {
    if (is_scalar_json_call(call->args[i])) {
      copy->args[i] = with_values(model, call->args[i], context, parameters);
      continue;
    }
    Value value = evaluate(model, call->args[i], context);
    note_json_argument(model, call, i, value);
    copy->args[i] = parameter_for(model, parameters, value);
  }
  return copy;
}

static Value borrow_call(Model *model, const Expr *call, const Context *context) {
  Rows parameters = {0};
  const Expr *copy = with_values(model, call, context, &parameters);
  return borrow(model, copy, parameters);
}

// ---- Those that choose among their arguments ----

// That of the first argument that has one.
static Collation collation_of_call(Model *model, const Expr *call) {
  for (size_t i = 0; i < call->n_args; i++) {
    Type type = typed(call->args[i])->type;
    if (type.affinity == AFFINITY_UNKNOWN)
      allow(model, REASON_MIXED_AFFINITY);
    if (type.collation)
      return type.collation;
  }
  return COLLATION__BINARY;
}

static Value extreme(Model *model, const Expr *call, const Value *args) {
  Value best = args[0];
  for (size_t i = 1; i < call->n_args && !is_null(best); i++) {
    int order = order_of_values(model, args[i], best, collation_of_call(model, call));
    if (!order && !are_identical(&best, &args[i], 1))
      allow(model, REASON_UNDOCUMENTED);
    best = is_null(args[i]) || (call->fn == FN__min ? order < 0 : order > 0) ? args[i] : best;
  }
  return best;
}

static Value first_not_null(Model *model, const Expr *call, const Context *context) {
  Value value = NULL_VALUE;
  for (size_t i = 0; i < call->n_args && is_null(value); i++)
    value = evaluate(model, call->args[i], context);
  return value;
}

static Value first_true(Model *model, const Expr *call, const Context *context) {
  size_t at = 0;
  for (; at + 1 < call->n_args; at += 2) {
    if (keeps(model, call->args[at], context))
      return evaluate(model, call->args[at + 1], context);
  }
  return at < call->n_args ? evaluate(model, call->args[at], context) : NULL_VALUE;
}

// ---- Those on numbers ----

static Value absolute(Model *model, Value value) {
  if (value.type == VALUE_INTEGER && value.integer == INT64_MIN)
    model_stop(model, MODEL_MEETS_ERROR);
  if (value.type == VALUE_INTEGER)
    return integer_value(value.integer < 0 ? -value.integer : value.integer);
  double real = as_real(model, value);
  if (real == 0 && signbit(real))
    allow(model, REASON_UNDOCUMENTED);
  return is_null(value) ? value : real_value(fabs(real));
}

static Value sign_of(Model *model, Value value) {
  Value number = with_numeric_affinity(model, value);
  double real = is_number(number) ? as_real(model, number) : 0;
  return is_number(number) ? integer_value((real > 0) - (real < 0)) : NULL_VALUE;
}

static Value call_on_values(Model *model, const Expr *call, const Value *args) {
  static const char *const type_names[] = {"null", "integer", "real", "text", "blob"};
  Value result;
  switch (call->fn) {
  case FN__abs: return absolute(model, args[0]);
  case FN__sign: return sign_of(model, args[0]);
  case FN__typeof: return text_value(model, type_names[args[0].type]);
  case FN__min:
  case FN__max: return extreme(model, call, args);
  case FN__nullif:
    return order_of_values(model, args[0], args[1], collation_of_call(model, call)) ? args[0]
                                                                                    : NULL_VALUE;
  case FN__like:
  case FN__glob:
    return match_pattern(model, call->fn == FN__glob, args[0], args[1],
                         call->n_args > 2 ? &args[2] : NULL, &result)
               ? result
               : borrow_with(model, call, args);
  default:
    return call_text_function(model, call->fn, args, call->n_args, &result)
               ? result
               : borrow_with(model, call, args);
  }
}

Value call_function(Model *model, const Expr *call, const Context *context) {
  if (call->op != OP__CALL || function_of(call->fn)->family != FAMILY_CORE)
    return borrow_call(model, call, context);
  if (function_has(call->fn, FN_IS_HINT))
    return evaluate(model, call->args[0], context);
  if (has_own_functions(model))
    allow(model, REASON_UNDOCUMENTED);
  if (call->fn == FN__coalesce || call->fn == FN__ifnull)
    return first_not_null(model, call, context);
  if (call->fn == FN__iif)
    return first_true(model, call, context);
  return call_on_values(model, call, evaluate_all(model, call->args, call->n_args, context));
}
