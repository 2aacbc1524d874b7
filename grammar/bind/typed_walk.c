#include "grammar/bind/typed_walk.h"

#include "grammar/bind/bind.h"

typedef struct {
  TreeVisitor *visit;
  void *context;
  // A chain of CTEs that each use the next twice would otherwise take exponential time.
  const Query *latest;
} Walk;

static bool visit_node(void *node, void *context);

static void enter_correlated_ctes(Walk *walk, const Query *query) {
  for (size_t i = 0; query->reads && i < query->n_arms; i++) {
    FOR_EACH(range, query->arms[i]->ranges, query->arms[i]->n_ranges) {
      const Query *source = (*range)->query;
      if (!source || !source->reads || source == query || source == walk->latest)
        continue;
      if (!(*range)->source->select)
        tree_walk(source->select, visit_node, walk);
      enter_correlated_ctes(walk, source);
      walk->latest = source;
    }
  }
}

static bool visit_node(void *node, void *context) {
  Walk *walk = context;
  if (!walk->visit(node, walk->context))
    return false;
  if (IS_NODE(node, expr) && typed(node)->query)
    enter_correlated_ctes(walk, typed(node)->query);
  return true;
}

void typed_walk(const void *node, TreeVisitor *visit, void *context) {
  tree_walk(node, visit_node, &(Walk){visit, context});
}

static bool look_for_part(void *node, void *context) {
  const void **wanted = context;
  *wanted = *wanted == node ? NULL : *wanted;
  return *wanted;
}

bool typed_contains(const void *node, const void *part) {
  typed_walk(node, look_for_part, &part);
  return !part;
}
