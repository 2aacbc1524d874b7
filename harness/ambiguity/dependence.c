#include "harness/ambiguity/dependence.h"

#include "grammar/bind/group_reads.h"
#include "grammar/tree/functions.h"

#define FIRST_OF(reason, other) ((reason) = (reason) ? (reason) : (other))

Dependence begin_dependence(Prober prober) {
  return (Dependence){prober,
                      .queries = NEW_ARRAY(prober.arena, QueryDependence, prober.bound->n_queries)};
}

Reason any_column_of(const QueryDependence *dependence, const Query *query) {
  Reason reason = REASON_NONE;
  for (size_t i = 0; i < query->columns.n_items; i++)
    FIRST_OF(reason, dependence->columns[i].reason);
  return reason;
}

// ---- Expressions ----

static Reason of_range_column(Dependence *all, const Range *range, const Column *column) {
  if (!range->query || !column)
    return REASON_NONE;
  QueryDependence source = dependence_of_query(all, range->query);
  return source.cut ? source.cut : source.columns[column - range->columns.items].reason;
}

// For a column that a join shares between sources.
static Reason of_named_columns(Dependence *all, const Scope *scope, const char *name) {
  Reason reason = REASON_NONE;
  for (; scope && !reason; scope = scope->outer.scope) {
    FOR_EACH(range, scope->ranges, scope->n_ranges) {
      FIRST_OF(reason, of_range_column(all, *range, find_column((*range)->columns, name)));
    }
  }
  return reason;
}

static Reason of_subquery(Dependence *all, const Query *query) {
  QueryDependence inner = dependence_of_query(all, query);
  if (inner.rows || query->use == USE_EXISTS)
    return inner.rows;
  return inner.cut ? inner.cut : any_column_of(&inner, query);
}

typedef struct {
  Dependence *all;
  // The node whose own choice does not count, or NULL.
  const void *spared;
  Reason reason;
} Walk;

static bool visit(void *node, void *context) {
  Walk *walk = context;
  if (walk->reason || !IS_NODE(node, expr))
    return !walk->reason;
  const Typed *expr = node;
  if (node != walk->spared)
    walk->reason = reason_of_site(&walk->all->sites, node);
  if (expr->expr.op == OP__COLUMN)
    FIRST_OF(walk->reason, expr->range
                               ? of_range_column(walk->all, expr->range, expr->column)
                               : of_named_columns(walk->all, expr->place.scope, expr->expr.name));
  if (expr->query)
    FIRST_OF(walk->reason, of_subquery(walk->all, expr->query));
  FIRST_OF(walk->reason, choice_in_expr(&walk->all->prober, expr));
  return true;
}

static Reason of_tree(Dependence *all, const void *node, const void *spared) {
  Walk walk = {all, spared};
  tree_walk(node, visit, &walk);
  return walk.reason;
}

Reason dependence_of_expr(Dependence *all, const void *node) {
  return of_tree(all, node, NULL);
}

static Reason of_list(Dependence *all, Expr *const *exprs, size_t count) {
  Reason reason = REASON_NONE;
  for (size_t i = 0; i < count; i++)
    FIRST_OF(reason, dependence_of_expr(all, exprs[i]));
  return reason;
}

// ---- Arms ----

static Reason of_conditions(Dependence *all, Source *const *sources, size_t count) {
  Reason reason = REASON_NONE;
  FOR_EACH(source, sources, count) {
    FIRST_OF(reason, dependence_of_expr(all, (*source)->on));
    FIRST_OF(reason, of_list(all, (*source)->arguments, (*source)->n_arguments));
    FIRST_OF(reason, of_conditions(all, (*source)->nested, (*source)->n_nested));
  }
  return reason;
}

Reason dependence_of_input(Dependence *all, const Scope *scope, const Expr *where) {
  Reason reason = REASON_NONE;
  FOR_EACH(range, scope->ranges, scope->n_ranges) {
    FIRST_OF(reason, (*range)->query ? dependence_of_query(all, (*range)->query).rows
                                     : choice_in_table(&all->prober, *range));
  }
  FOR_EACH(term, scope->using_terms, scope->n_using_terms) {
    FIRST_OF(reason, of_named_columns(all, scope, term->name));
  }
  FIRST_OF(reason, of_conditions(all, scope->core->from, scope->core->n_from));
  return reason ? reason : dependence_of_expr(all, where);
}

static ColumnDependence of_result(Dependence *all, const Scope *arm, size_t column) {
  const Core *core = arm->core;
  Reason reason = REASON_NONE;
  FOR_EACH(row, core->rows, core->n_rows) {
    FIRST_OF(reason, dependence_of_expr(all, (*row)->values[column]));
  }
  if (core->n_rows)
    return (ColumnDependence){reason};
  const Expr *result = core->results[column]->expr;
  reason = of_tree(all, result, result);
  return reason ? (ColumnDependence){reason}
                : (ColumnDependence){reason_of_site(&all->sites, result), true};
}

static void add_to_column(ColumnDependence *column, ColumnDependence more) {
  if (more.reason)
    *column = column->reason ? (ColumnDependence){column->reason} : more;
}

static void add_choice_of_equals(QueryDependence *into, const Query *query, Reason reason) {
  for (size_t i = 0; i < query->columns.n_items; i++)
    add_to_column(&into->columns[i], (ColumnDependence){reason, reason == REASON_CHOSEN_TWIN});
}

// Whatever orders the rows of one key bears on every result.
static void add_distinct_on(Dependence *all, const Scope *arm, QueryDependence *into) {
  const Query *query = arm->query;
  Reason order = REASON_NONE;
  FIRST_OF(into->rows, of_list(all, arm->core->distinct_on, arm->core->n_distinct_on));
  for (size_t i = 0; query->n_arms == 1 && i < query->select->n_order_by; i++) {
    const Expr *term = query->select->order_by[i]->expr;
    int result = ordered_result(query, term);
    FIRST_OF(order, result < 0 ? dependence_of_expr(all, term) : into->columns[result].reason);
  }
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Reason choice = order ? order : choice_in_distinct_on(&all->prober, arm, i);
    add_to_column(&into->columns[i], (ColumnDependence){choice});
    const Expr *result = arm->core->results[i]->expr;
    FIRST_OF(into->rows, calls_set_function(result) && typed(result)->reads ? choice : REASON_NONE);
  }
}

static void add_arm(Dependence *all, const Scope *arm, QueryDependence *into) {
  const Core *core = arm->core;
  const Query *query = arm->query;
  Reason input = dependence_of_input(all, arm, core->where);
  FIRST_OF(input, of_list(all, core->group_by, core->n_group_by));
  bool gives_one_row = is_grouped(arm) && !core->n_group_by;
  FIRST_OF(into->rows, gives_one_row && !core->having ? REASON_NONE : input);
  if (into->rows)
    return;
  if (!input)
    find_choices_in_arm(&all->prober, arm, &all->sites);
  into->rows = dependence_of_expr(all, core->having);
  for (size_t i = 0; i < query->columns.n_items; i++) {
    ColumnDependence column = input ? (ColumnDependence){input} : of_result(all, arm, i);
    column.is_own_choice &= query->n_arms == 1;
    add_to_column(&into->columns[i], column);
    bool makes_rows = core->n_results && calls_set_function(core->results[i]);
    FIRST_OF(into->rows, core->distinct || makes_rows ? column.reason : REASON_NONE);
  }
  if (core->n_distinct_on)
    add_distinct_on(all, arm, into);
  if (core->distinct && !into->rows)
    add_choice_of_equals(into, query, choice_in_distinct(&all->prober, arm));
}

// ---- Queries ----

static bool first_arms_lose_duplicates(const Select *select, size_t count) {
  for (size_t i = 1; i < count; i++) {
    if (select->cores[i]->compound != COMPOUND__UNION_ALL)
      return true;
  }
  return false;
}

static bool removes_duplicates(const Select *select) {
  return first_arms_lose_duplicates(select, select->n_cores);
}

Collation lookalike_collation(const Query *query, size_t column) {
  const Scope *arm = query->arms[0];
  const Expr *result = arm->core->n_rows ? NULL : arm->core->results[column]->expr;
  Collation collation = COLLATION__UNCOLLATED;
  // The values say what they equal under the last operator's collation, and under no other's.
  if (DIALECT_KIND->semantics.derives_collations &&
      first_arms_lose_duplicates(query->select, query->n_arms - 1))
    return collation;
  if (query->n_arms > 1 ? removes_duplicates(query->select) : arm->core->distinct)
    collation = result_collation(query, column);
  else if (query->n_arms == 1 && result && is_group_key(arm, result))
    collation = own_collation(typed(result)->type);
  else if (query->n_arms == 1 && result && typed(result)->aggregates == arm &&
           is_min_or_max(result) && !typed(result)->literal_is_syntax)
    collation = own_collation(typed(result->args[0])->type);
  // Only the engine can say what is equal under it.
  return is_unlisted_collation(collation) ? COLLATION__UNCOLLATED : collation;
}

Reason dependence_of_sort_key(Dependence *all, const Query *query, const Expr *term) {
  int column = ordered_result(query, term);
  if (column < 0)
    return query->n_arms == 1 && is_group_key(query->arms[0], term) ? REASON_NONE
                                                                    : dependence_of_expr(all, term);
  ColumnDependence result = dependence_of_query(all, query).columns[column];
  bool is_sorted_alike = result.reason == REASON_CHOSEN_TWIN && result.is_own_choice &&
                         lookalike_collation(query, (size_t)column) == order_collation(query, term);
  return is_sorted_alike ? REASON_NONE : result.reason;
}

Reason dependence_of_order(Dependence *all, const Query *query) {
  Reason reason = REASON_NONE;
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    FIRST_OF(reason, dependence_of_sort_key(all, query, (*term)->expr));
  }
  return reason ? reason : choice_in_order(&all->prober, query);
}

static void add_operators(Dependence *all, const Query *query, QueryDependence *into) {
  Reason unsure = choice_in_types(query);
  for (size_t i = 0; i < query->columns.n_items; i++)
    add_to_column(&into->columns[i], (ColumnDependence){unsure});
  if (removes_duplicates(query->select) || query->is_recursive)
    FIRST_OF(into->rows, any_column_of(into, query));
  if (removes_duplicates(query->select) && !into->rows)
    add_choice_of_equals(into, query, choice_in_compound(&all->prober, query));
}

// A recursive query that reads itself meanwhile finds nothing open, and its rows then take up all.
QueryDependence dependence_of_query(Dependence *all, const Query *query) {
  size_t index = 0;
  while (all->prober.bound->queries[index] != query)
    index++;
  QueryDependence *result = &all->queries[index];
  if (result->columns)
    return *result;
  result->columns = NEW_ARRAY(all->prober.arena, ColumnDependence, query->columns.n_items);
  FOR_EACH(arm, query->arms, query->n_arms) {
    add_arm(all, *arm, result);
  }
  add_operators(all, query, result);
  FIRST_OF(result->rows, dependence_of_expr(all, query->select->limit));
  FIRST_OF(result->rows, dependence_of_expr(all, query->select->offset));
  if (!result->rows && may_drop_rows(&all->prober, query))
    result->cut = dependence_of_order(all, query);
  if (query->is_recursive)
    FIRST_OF(result->rows, result->cut ? result->cut : any_column_of(result, query));
  return *result;
}
