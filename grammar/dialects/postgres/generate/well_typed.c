// Tells the statements that PostgreSQL would surely reject, of those that the mutator makes without
// regard to types. Whatever it does not know passes.
#include "grammar/bind/group_reads.h"
#include "grammar/dialects/postgres/generate/productions.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

static DataType type_of(const Expr *expr) {
  return typed(expr)->type.data_type;
}

// Two types go together if they have the same.
static DataType category_of(DataType type) {
  return is_number_type(type) ? DATA_INTEGER : type == DATA_TIMESTAMP ? DATA_DATE : type;
}

static bool go_together(DataType first, DataType second) {
  return !first || !second || category_of(first) == category_of(second);
}

static bool is_condition(const Expr *expr) {
  return !expr || go_together(type_of(expr), DATA_BOOLEAN);
}

static bool are_alike(const Expr *first, const Expr *second) {
  for (size_t i = 0; first->op == OP__ROW && second->op == OP__ROW && i < first->n_args; i++) {
    if (!are_alike(first->args[i], second->args[i]))
      return false;
  }
  return go_together(type_of(first), type_of(second));
}

static bool all_are_alike(const Expr *expr) {
  for (size_t i = 0; i < expr->n_args; i++) {
    for (size_t j = 0; j < i; j++) {
      if (!are_alike(expr->args[j], expr->args[i]))
        return false;
    }
  }
  return true;
}

static bool all_are(const Expr *expr, DataType type) {
  FOR_EACH(operand, expr->args, expr->n_args) {
    if (!go_together(type_of(*operand), type))
      return false;
  }
  return true;
}

static bool call_fits(const Expr *call) {
  DataType first = call->n_args ? type_of(call->args[0]) : DATA_UNKNOWN;
  switch (call->fn) {
  case FN__coalesce:
  case FN__greatest:
  case FN__least:
  case FN__nullif: return all_are_alike(call);
  case FN__min:
  case FN__max: return first != DATA_BOOLEAN;
  case FN__bool_and:
  case FN__bool_or: return all_are(call, DATA_BOOLEAN);
  case FN__length:
  case FN__lower:
  case FN__string_agg:
  case FN__upper: return all_are(call, DATA_TEXT);
  case FN__cardinality:
  case FN__unnest: return all_are(call, DATA_ARRAY);
  case FN__abs:
  case FN__avg:
  case FN__floor:
  case FN__generate_series:
  case FN__round:
  case FN__scale:
  case FN__sign:
  case FN__sum: return all_are(call, DATA_INTEGER);
  default: return true;
  }
}

static bool case_fits(const Expr *expr) {
  const Expr *last = expr->args[expr->n_args - 1];
  for (size_t i = 0; i + 1 < expr->n_args; i += 2) {
    if (!is_condition(expr->args[i]) || !are_alike(expr->args[i + 1], last))
      return false;
  }
  return true;
}

static bool subquery_fits(const Typed *node) {
  const Expr *left = node->expr.args[0];
  for (size_t i = 0; i < node->query->columns.n_items; i++) {
    if (!go_together(type_of(left->op == OP__ROW ? left->args[i] : left),
                     node->query->columns.items[i].type.data_type))
      return false;
  }
  return true;
}

static bool arithmetic_fits(const Expr *expr) {
  DataType left = category_of(type_of(expr->args[0]));
  return left == DATA_DATE ? expr->op == OP__ADD || expr->op == OP__SUBTRACT
                           : all_are(expr, DATA_INTEGER);
}

static bool operator_fits(const Typed *node) {
  const Expr *expr = &node->expr;
  switch (expr->op) {
  case OP__AND:
  case OP__OR:
  case OP__NOT: return all_are(expr, DATA_BOOLEAN);
  case OP__LIKE:
  case OP__COLLATE: return all_are(expr, DATA_TEXT);
  case OP__CONCAT: return all_are(expr, DATA_TEXT) || type_of(expr->args[0]) == DATA_ARRAY;
  case OP__NEGATE:
  case OP__ADD:
  case OP__SUBTRACT:
  case OP__MULTIPLY:
  case OP__DIVIDE: return arithmetic_fits(expr);
  case OP__ARRAY:
  case OP__BETWEEN:
  case OP__IN_LIST: return all_are_alike(expr);
  case OP__IN_SELECT:
  case OP__ANY_SELECT:
  case OP__ALL_SELECT: return subquery_fits(node);
  case OP__CASE: return case_fits(expr);
  case OP__CALL: return call_fits(expr);
  default: return !is_comparison(expr->op) || all_are_alike(expr);
  }
}

static bool is_result(const Core *arm, const Expr *expr) {
  int64_t number;
  FOR_EACH(result, arm->results, arm->n_results) {
    if (tree_equal((*result)->expr, expr))
      return true;
  }
  return is_ordinal(expr, &number);
}

// Where equal rows are merged, only what they share can order them.
static bool order_fits(const Query *query) {
  const Select *select = query->select;
  const Core *arm = select->cores[0];
  for (size_t i = 0; query->n_arms == 1 && i < select->n_order_by; i++) {
    const Expr *term = select->order_by[i]->expr;
    if ((arm->distinct && !is_result(arm, term)) ||
        (i < arm->n_distinct_on && !tree_equal(arm->distinct_on[i], term)))
      return false;
  }
  return true;
}

static bool arm_fits(Arena *arena, const Scope *arm) {
  const Core *core = arm->core;
  FOR_EACH(source, core->from, core->n_from) {
    if (!is_condition((*source)->on))
      return false;
  }
  for (size_t i = 0; i < core->n_results && i < arm->query->columns.n_items; i++) {
    if (!go_together(type_of(core->results[i]->expr), arm->query->columns.items[i].type.data_type))
      return false;
  }
  return is_condition(core->where) && is_condition(core->having) && order_fits(arm->query) &&
         !(is_grouped(arm) && group_reads(arena, arm).bare.n_items);
}

bool pg_is_well_typed(Arena *arena, const Bound *bound) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if (!operator_fits(*node))
      return false;
  }
  FOR_EACH(arm, bound->scopes, bound->n_scopes) {
    if ((*arm)->query && !arm_fits(arena, *arm))
      return false;
  }
  return true;
}
