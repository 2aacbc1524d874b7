#include "grammar/tree/error_kinds.h"

#include "grammar/tree/dialect_kind.h"

ErrorKinds errors_of_expr(const Expr *expr) {
  return DIALECT_KIND->errors_of_expr(expr);
}

static bool may_be_no_integer(const Expr *count) {
  return count && count->op != OP__INTEGER;
}

static bool collect_errors(void *node, void *context) {
  ErrorKinds *kinds = context;
  const Select *select = node;
  if (IS_NODE(node, expr))
    *kinds |= errors_of_expr(node);
  else if (IS_NODE(node, source) && ((const Source *)node)->n_arguments)
    *kinds |= errors_like(ERROR_JSON);
  else if (IS_NODE(node, select) &&
           (may_be_no_integer(select->limit) || may_be_no_integer(select->offset)))
    *kinds |= errors_like(ERROR_MISMATCH);
  return true;
}

ErrorKinds errors_in_tree(const void *node) {
  ErrorKinds kinds = 0;
  tree_walk(node, collect_errors, &kinds);
  return kinds;
}
