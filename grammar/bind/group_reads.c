#include "grammar/bind/group_reads.h"

#include "grammar/bind/typed_walk.h"
#include "grammar/tree/functions.h"

typedef struct {
  Arena *arena;
  const Scope *arm;
  GroupReads reads;
} Search;

// A column that FULL JOIN has merged has no qualifier, so a subquery's own may look like a key.
bool is_group_key(const Scope *arm, const Expr *expr) {
  for (size_t i = 0; i < arm->core->n_group_by; i++) {
    const Expr *key = arm->core->group_by[i];
    if (tree_equal(key, expr) && typed(key)->reads == typed(expr)->reads)
      return true;
  }
  return false;
}

static bool collect(void *node, void *context) {
  Search *search = context;
  const Typed *expr = node;
  if (!IS_NODE(node, expr))
    return true;
  if (expr->aggregates == search->arm)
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
