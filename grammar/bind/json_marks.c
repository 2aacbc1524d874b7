#include "grammar/bind/json_marks.h"

#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

// A row that is being written is read from where it was computed, and not from its table.
static bool is_stored_column(const Typed *node) {
  const Range *range = node->range;
  return range && range->table && is_table(range->table) && !range->needs_qualifier &&
         (range->scope->query || node->place.clause != CLAUSE_VALUE) &&
         !(node->column && node->column->is_generated);
}

static bool may_return_argument(Fn fn) {
  switch (fn) {
  case FN__coalesce:
  case FN__ifnull:
  case FN__iif:
  case FN__nullif:
  case FN__min:
  case FN__max:
  case FN__replace:
  case FN__lag:
  case FN__lead: return true;
  default: return function_has(fn, FN_IS_HINT | FN_PICKS_FROM_FRAME | FN_IS_UNLISTED);
  }
}

bool may_carry_json(const Expr *expr) {
  if (yields_json(expr) || expr->op == OP__SUBQUERY || expr->fn == FN__unlisted_aggregate)
    return true;
  if (expr->op == OP__COLUMN)
    return !is_stored_column(typed(expr));
  bool passes_values_on = expr->op == OP__CALL ? may_return_argument(expr->fn)
                                               : operator_has(expr->op, OP_PASSES_VALUES_ON);
  for (size_t i = 0; passes_values_on && i < expr->n_args; i++) {
    if (may_carry_json(expr->args[i]))
      return true;
  }
  return false;
}
