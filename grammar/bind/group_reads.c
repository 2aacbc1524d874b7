#include "grammar/bind/group_reads.h"

#include "grammar/bind/typed_walk.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

typedef struct {
  Arena *arena;
  const Scope *arm;
  GroupReads reads;
} Search;

// A column that FULL JOIN has merged has no qualifier, so a subquery's own may look like a key.
static bool is_among_keys(Expr *const *keys, size_t count, const Expr *expr) {
  FOR_EACH(key, keys, count) {
    if (operator_has((*key)->op, OP_LISTS_KEYS)
            ? is_among_keys((*key)->args, (*key)->n_args, expr)
            : tree_equal(*key, expr) && typed(*key)->reads == typed(expr)->reads)
      return true;
  }
  return false;
}

bool is_group_key(const Scope *arm, const Expr *expr) {
  return is_among_keys(arm->core->group_by, arm->core->n_group_by, expr);
}

static bool any_may_be_condition(Expr *const *keys, size_t count) {
  FOR_EACH(key, keys, count) {
    if (operator_has((*key)->op, OP_LISTS_KEYS) ? any_may_be_condition((*key)->args, (*key)->n_args)
                                                : typed(*key)->type.data_type <= BOOLEAN_DATA)
      return true;
  }
  return false;
}

bool has_condition_as_key_of_sets(const Core *arm) {
  return has_grouping_sets(arm) && any_may_be_condition(arm->group_by, arm->n_group_by);
}

static bool collect(void *node, void *context) {
  Search *search = context;
  const Typed *expr = node;
  if (!IS_NODE(node, expr))
    return true;
  if (expr->aggregates == search->arm || expr->expr.op == OP__GROUPING)
    return false;
  bool is_key = is_group_key(search->arm, node);
  if (is_key)
    PUSH(search->arena, &search->reads.keys, items, node);
  else if (expr->expr.op == OP__COLUMN &&
           (expr->range ? expr->range->scope : expr->place.scope) == search->arm)
    PUSH(search->arena, &search->reads.bare, items, node);
  return !is_key;
}

GroupReads group_reads(Arena *arena, const Scope *arm) {
  Search search = {arena, arm};
  for (size_t i = 0; i < arm->core->n_results; i++)
    typed_walk(arm->core->results[i], collect, &search);
  typed_walk(arm->core->having, collect, &search);
  FOR_EACH(term, arm->core->distinct_on, arm->core->n_distinct_on) {
    typed_walk(*term, collect, &search);
  }
  for (size_t i = 0; arm->query->n_arms == 1 && i < arm->query->select->n_order_by; i++) {
    const Expr *term = arm->query->select->order_by[i]->expr;
    if (!is_group_key(arm, term))
      typed_walk(term, collect, &search);
  }
  return search.reads;
}

// One that stands in a subquery may never be computed, as in the results of an EXISTS.
const Expr *sole_extreme(const Scope *arm) {
  const Expr *extreme = NULL;
  for (size_t i = 0; i < arm->n_aggregates; i++) {
    const Expr *call = &arm->aggregates[i]->expr;
    if (is_min_or_max(call) && (extreme || call->call || arm->aggregates[i]->place.scope != arm))
      return NULL;
    extreme = is_min_or_max(call) ? call : extreme;
  }
  return extreme;
}
