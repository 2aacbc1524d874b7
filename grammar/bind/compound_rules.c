#include "grammar/bind/compound_rules.h"

const Expr *cell_of_arm(const Core *core, size_t row, size_t column) {
  if (core->n_rows)
    return row < core->n_rows ? core->rows[row]->values[column] : NULL;
  return row == 0 ? core->results[column]->expr : NULL;
}

Collation collation_of_arms(const Query *query, size_t count, size_t column, LaterValues values) {
  FOR_EACH(arm, query->arms, count) {
    const Core *core = (*arm)->core;
    const Expr *cell;
    for (size_t row = 0; (cell = cell_of_arm(core, row, column)); row++) {
      if (typed(cell)->type.collation ||
          (values == VALUES_AS_SUBQUERY && arm > query->arms && core->n_rows > 1))
        return own_collation(typed(cell)->type);
    }
  }
  return COLLATION__BINARY;
}

bool is_read_as_view(const Query *query) {
  bool is_wrapped = false;
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    is_wrapped |= (*term)->expr->op == OP__COLLATE;
  }
  FOR_EACH(core, query->select->cores, query->select->n_cores) {
    is_wrapped |= (*core)->n_rows > 1;
  }
  return is_wrapped && (query->n_arms > 1 || query->use != USE_STATEMENT);
}
