#include "grammar/dialects/sqlite/validity/query_rules.h"

#include "grammar/bind/repair.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"

// ---- What the binder passes over ----

typedef struct {
  const Bound *bound;
  // The binder notes no origins in a view.
  bool is_view;
  bool found;
} Search;

static bool was_bound(const Bound *bound, const Expr *call) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if ((*node)->origin == call)
      return true;
  }
  return false;
}

// SQLite's parser rejects some calls even in a CTE or a window that nothing uses.
static bool is_unchecked_expr(const Search *search, const Expr *expr) {
  if (expr->op == OP__CALL)
    return !search->is_view && !was_bound(search->bound, expr);
  return *expr->schema ||
         (expr->op == OP__COLLATE && is_unlisted_collation(collation_of_expr(expr)));
}

// lang_returning.html has a plain star only.
static bool returns_qualified_star(const Write *write) {
  FOR_EACH(result, write->returning, write->n_returning) {
    if (!(*result)->expr && *(*result)->star_of)
      return true;
  }
  return false;
}

// lang_createindex.html: a key has no NULLS FIRST or LAST, and a conflict target names a key.
static bool orders_nulls(const Upsert *upsert) {
  FOR_EACH(term, upsert->target, upsert->n_target) {
    if ((*term)->nulls)
      return true;
  }
  return false;
}

// An index that is forced may give no plan.
static bool find_unchecked_part(void *node, void *context) {
  Search *search = context;
  if (IS_NODE(node, expr))
    search->found |= is_unchecked_expr(search, node);
  else if (IS_NODE(node, constraint) && ((Constraint *)node)->kind == CONSTRAINT__KIND__COLLATE)
    search->found |= is_unlisted_collation(collation_of_constraint(node));
  else if (IS_NODE(node, source))
    search->found |= *((Source *)node)->indexed_by != '\0';
  else if (IS_NODE(node, write))
    search->found |= *((Write *)node)->indexed_by != '\0' || returns_qualified_star(node);
  else if (IS_NODE(node, upsert))
    search->found |= orders_nulls(node);
  else if (IS_NODE(node, window))
    search->found |= *((Window *)node)->name && *((Window *)node)->inherits;
  return !search->found;
}

static bool has_unchecked_part(const Bound *bound, const void *node, bool is_view) {
  Search search = {bound, is_view};
  tree_walk(node, find_unchecked_part, &search);
  return search.found;
}

// ---- Expressions ----

// Whether the column is looked up past the GROUP BY or the ORDER BY of a subquery.
static bool is_outer_name_in_order(const Typed *column) {
  for (Place at = column->place; at.scope && at.scope != column->range->scope;
       at = at.scope->outer) {
    if (at.clause == CLAUSE_GROUP || at.clause == CLAUSE_ORDER)
      return true;
  }
  return false;
}

// A join in parentheses is a subquery, which has no rowid.
static bool is_valid_column(const Compilation *compilation, const Typed *node) {
  const Core *core = node->range->scope->core;
  bool is_nested =
      node->range->position < core->n_from && core->from[node->range->position]->n_nested;
  return (node->column || !is_nested) &&
         (dialect_has(&compilation->dialect, FEATURE_OUTER_NAMES_IN_ORDER) ||
          !is_outer_name_in_order(node));
}

// SQLite's own tests have it refuse an outer query's aggregate beside a window function. And no
// aggregate may stand in another of the same query, even by way of a subquery.
static bool is_valid_outer_aggregate(const Bound *bound, const Typed *node) {
  FOR_EACH(scope, bound->scopes, bound->n_scopes) {
    if ((*scope)->n_windows)
      return false;
  }
  FOR_EACH(other, node->aggregates->aggregates, node->aggregates->n_aggregates) {
    if (*other != node && tree_contains(*other, node))
      return false;
  }
  return true;
}

static bool takes_so_many_arguments(const Expr *call, const Dialect *dialect) {
  if (call->fn == FN__iif)
    return call->n_args == 3 || dialect_has(dialect, FEATURE_VARIADIC_IIF);
  return call->fn != FN__json_valid || call->n_args == 1 ||
         dialect_has(dialect, FEATURE_JSON_VALID_FLAGS);
}

// Only the engine knows how an unlisted function may be used.
static bool is_valid_expr(const Compilation *compilation, const Bound *bound, const Typed *node) {
  const Expr *expr = &node->expr;
  bool is_like = expr->op == OP__LIKE || (expr->op == OP__CALL && expr->fn == FN__like);
  if (talks_to_virtual_table(node) ||
      (is_like && compilation->has_redefined_like && node->place.clause == CLAUSE_SCHEMA))
    return false;
  if (node->aggregates && node->aggregates != node->place.scope &&
      !is_valid_outer_aggregate(bound, node))
    return false;
  if (expr->op == OP__CALL)
    return !function_has(expr->fn, FN_IS_UNLISTED) &&
           function_of(expr->fn)->family != FAMILY_PROBE &&
           dialect_has(&compilation->dialect, FEATURE_FUNCTION + expr->fn) &&
           takes_so_many_arguments(expr, &compilation->dialect);
  return !node->range || is_valid_column(compilation, node);
}

// ---- Queries ----

static bool reads_own_query(const Scope *arm) {
  FOR_EACH(range, arm->ranges, arm->n_ranges) {
    if ((*range)->query == arm->query)
      return true;
  }
  return false;
}

// lang_with.html: the recursive arms come last, and are joined by one and the same operator.
static bool recurses_at_its_end(const Compilation *compilation, const Query *query) {
  for (size_t i = 1; i + 1 < query->n_arms; i++) {
    const Scope *arm = query->arms[i], *next = query->arms[i + 1];
    if (reads_own_query(arm) &&
        (!reads_own_query(next) || next->core->compound != arm->core->compound ||
         !dialect_has(&compilation->dialect, FEATURE_SEVERAL_RECURSIVE_ARMS)))
      return false;
  }
  return true;
}

// SQLite numbers the names that a join in parentheses repeats, and a star hands those on.
static bool has_reliable_names(const Query *query) {
  const Core *first = query->arms[0]->origin;
  bool has_star = false, has_nested_join = false;
  FOR_EACH(result, first->results, first->n_results) {
    has_star |= !(*result)->expr;
  }
  FOR_EACH(source, first->from, first->n_from) {
    has_nested_join |= (*source)->n_nested > 0;
  }
  return query->use != USE_SOURCE || !has_star || !has_nested_join;
}

// lang_update.html: the FROM of an UPDATE may name its target only under another alias.
static bool has_target_once(const Scope *target) {
  for (size_t i = 1; target && i < target->n_ranges; i++) {
    if (same_name(target->ranges[i]->name, target->ranges[0]->name))
      return false;
  }
  return true;
}

bool keeps_query_rules(const Compilation *compilation, const Statement *statement,
                       const Bound *bound) {
  if (bound->error.kind || bound->has_uncertain_name || !has_target_once(bound->target) ||
      has_unchecked_part(bound, statement, false) ||
      !dialect_has_syntax_of(compilation->arena, compilation->catalog, compilation->dialect,
                             statement))
    return false;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if (!is_valid_expr(compilation, bound, *node))
      return false;
  }
  FOR_EACH(query, bound->queries, bound->n_queries) {
    if (!recurses_at_its_end(compilation, *query) || !has_reliable_names(*query) ||
        ((*query)->is_from_view && has_unchecked_part(bound, (*query)->origin, true)))
      return false;
  }
  FOR_EACH(part, bound->body, bound->n_body) {
    if (!has_target_once(part->target))
      return false;
  }
  return true;
}
