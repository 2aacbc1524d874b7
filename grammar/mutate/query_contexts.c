// Contexts around a query, which leave it its columns, and clauses that one of its arms gains.
#include "grammar/bind/repair.h"
#include "grammar/mutate/context_parts.h"

// ---- In the FROM of another ----

bool in_from(const Part *part) {
  return replace_query(part, wrapper_around(part).select);
}

bool ordered_in_from(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  Sight sight = sight_in_arm(part->g, part->query->arms[0], CLAUSE_RESULT);
  part->g->make->order(part->g, &sight, wrapper.source->select, chance(part->g, CONTEXT_HAS_LIMIT));
  return replace_query(part, wrapper.select);
}

bool under_filter(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  wrapper.core->where = part->g->make->predicate(part->g, &wrapper.sight, 0);
  return replace_query(part, wrapper.select);
}

bool under_distinct(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  wrapper.core->distinct = true;
  return replace_query(part, wrapper.select);
}

// Each result becomes a key or an aggregate. There may be a further key, which is no result.
static bool group_results(Generator *g, Core *core, const Sight *rows, bool has_keys) {
  Sight groups = *rows;
  groups.is_grouped = true;
  for (size_t i = 0; i < core->n_results; i++) {
    Result *result = core->results[i];
    int64_t number;
    if (!result->expr)
      return false;
    if (!*result->alias && result->expr->op == OP__COLUMN)
      result->alias = result->expr->name;
    if (has_keys && below(g, 2) && !is_ordinal(result->expr, &number))
      PUSH(g->arena, &groups.keys, items, result->expr);
    else
      result->expr = aggregate_of(g, result->expr);
  }
  if (has_keys && (!groups.keys.n_items || !below(g, 4)))
    PUSH(g->arena, &groups.keys, items, g->make->expr(g, rows, !below(g, 3)));
  FOR_EACH(key, groups.keys.items, groups.keys.n_items) {
    APPEND(g->arena, core, group_by, tree_clone(g->arena, *key));
  }
  if (has_keys && !below(g, 4))
    core->having = g->make->predicate(g, &groups, 0);
  return true;
}

bool under_grouping(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  return group_results(part->g, wrapper.core, &wrapper.sight, true) &&
         replace_query(part, wrapper.select);
}

// At the top, a query may gain a result. Elsewhere it has to lose one for it.
static bool show_window(const Part *part, Core *core, const Sight *sight) {
  Generator *g = part->g;
  Result *result = core->results[below(g, core->n_results)];
  Expr *call = g->make->window_call(g, sight, core);
  if (part->query->use == USE_STATEMENT && part->query->n_arms == 1 &&
      part->statement->verb == VERB__SELECT)
    core_add_result(g->arena, core, call, "");
  else if (result->expr)
    result->expr = call;
  else
    return false;
  return true;
}

bool under_window(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  return show_window(part, wrapper.core, &wrapper.sight) && replace_query(part, wrapper.select);
}

// ---- In a compound ----

// A copy of the query's first arm under another filter or the same, or a simple one of its width.
static Core *other_arm(const Part *part, const Wrapper *wrapper) {
  Generator *g = part->g;
  Sight sight = sight_within(g, wrapper->sight.outer);
  Core *arm = NODE(g->arena, core);
  if (!wrapper->lists_columns || chance(g, OTHER_ARM_IS_A_COPY)) {
    arm = tree_clone(g->arena, wrapper->source->select->with ? wrapper->core
                                                             : wrapper->source->select->cores[0]);
    if (wrapper->source->select->with || arm->n_rows)
      return arm;
    sight = sight_in_arm(g, part->query->arms[0], CLAUSE_WHERE);
  } else {
    if (below(g, 4) && some_table(g))
      g->make->source(g, &sight, arm);
    FOR_EACH(result, wrapper->core->results, wrapper->core->n_results) {
      core_add_result(g->arena, arm, g->make->expr(g, &sight, 0), (*result)->alias);
    }
  }
  if (below(g, 2))
    arm->where = below(g, 3) ? g->make->predicate(g, &sight, 0) : NULL;
  return arm;
}

static bool as_arm(const Part *part, bool is_first) {
  static const Compound operators[] = {COMPOUND__UNION_ALL, COMPOUND__UNION_ALL,
                                       COMPOUND__UNION_ALL, COMPOUND__UNION,
                                       COMPOUND__INTERSECT, COMPOUND__EXCEPT};
  Generator *g = part->g;
  Wrapper wrapper = wrapper_around(part);
  Core *other = other_arm(part, &wrapper);
  Select *own = wrapper.source->select;
  Select *compound = own->n_order_by || own->limit ? wrapper.select : own;
  INSERT_AT(g->arena, compound, cores, is_first ? compound->n_cores : 0, other);
  compound->cores[is_first ? compound->n_cores - 1 : 1]->compound =
      operators[below(g, COUNT_OF(operators))];
  return replace_query(part, compound);
}

bool as_first_arm(const Part *part) {
  return as_arm(part, true);
}

bool as_later_arm(const Part *part) {
  return as_arm(part, false);
}

// ---- In a join ----

static Join some_outer_join(Generator *g) {
  static const Join joins[] = {JOIN__LEFT, JOIN__LEFT, JOIN__RIGHT, JOIN__FULL};
  return join_in_dialect(joins[below(g, COUNT_OF(joins))], &g->dialect);
}

// Appends a source that is joined in that way.
static bool join_source(Generator *g, Sight *sight, Core *core, Join join) {
  if (!sight->n_sources || !some_table(g))
    return false;
  g->make->source(g, sight, core);
  Source *source = core->from[core->n_from - 1];
  source->join = join;
  if (!source->on && !source->natural && !source->n_using_columns)
    source->on = g->make->join_condition(g, sight);
  return true;
}

static bool in_join(const Part *part, Join join, bool is_on_right) {
  Generator *g = part->g;
  Wrapper wrapper = wrapper_around(part);
  if (!join_source(g, &wrapper.sight, wrapper.core, join))
    return false;
  Source *own = wrapper.source, *other = wrapper.core->from[1];
  if (is_on_right) {
    own->join = join;
    own->on = other->on;
    own->natural = other->natural;
    own->using_columns = other->using_columns;
    own->n_using_columns = other->n_using_columns;
    wrapper.core->from[0] = other;
    wrapper.core->from[1] = own;
  }
  if (!below(g, 4))
    wrapper.core->where = g->make->predicate(g, &wrapper.sight, 0);
  return replace_query(part, wrapper.select);
}

bool right_of_outer_join(const Part *part) {
  return in_join(part, some_outer_join(part->g), true);
}

bool left_of_outer_join(const Part *part) {
  return in_join(part, some_outer_join(part->g), false);
}

bool in_inner_loop(const Part *part) {
  return in_join(part, below(part->g, 2) ? JOIN__CROSS : JOIN__INNER, true);
}

// ---- Under a name ----

bool in_view(const Part *part) {
  Generator *g = part->g;
  if (part->query->reads || (part->bound->with && part->query->use != USE_STATEMENT))
    return false;
  Wrapper wrapper = wrapper_around(part);
  Statement *create = statement_of(g->arena, VERB__CREATE_VIEW, fresh_name(g, "v"));
  create->select = wrapper.source->select;
  *wrapper.source = *source_named(g->arena, create->name, wrapper.source->alias);
  return emit_creation(g, create) && replace_query(part, wrapper.select);
}

// The view's query takes its place, where other contexts can get at it.
bool out_of_view(const Part *part) {
  Generator *g = part->g;
  Source *source = some_node(g, part->statement, &source__descriptor);
  const Object *view = source ? catalog_relation(&g->catalog, source->name) : NULL;
  if (!view || view->kind != OBJECT_VIEW)
    return false;
  source->alias = *source->alias ? source->alias : source->name;
  source->select = tree_clone(g->arena, view->definition->select);
  const Core *first = source->select->cores[0];
  for (size_t i = 0; i < view->definition->n_columns && i < first->n_results; i++)
    first->results[i]->alias = view->definition->columns[i];
  return true;
}

// Moves the wrapper's subquery into a WITH.
static Cte *move_to_cte(const Part *part, const Wrapper *wrapper) {
  Arena *arena = part->g->arena;
  Cte *cte = NODE(arena, cte);
  cte->name = unused_alias(part);
  cte->hint = (Cte__Hint)below(part->g, cte__hint__descriptor.n_values);
  cte->select = wrapper->source->select;
  *wrapper->source = *source_named(arena, cte->name, wrapper->source->alias);
  wrapper->select->with = NODE(arena, with);
  APPEND(arena, wrapper->select->with, tables, cte);
  return cte;
}

bool in_cte(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  move_to_cte(part, &wrapper);
  return replace_query(part, wrapper.select);
}

bool in_cte_used_twice(const Part *part) {
  Generator *g = part->g;
  Wrapper wrapper = wrapper_around(part);
  if (!wrapper.sight.n_sources)
    return false;
  Source *again = source_named(g->arena, move_to_cte(part, &wrapper)->name, unused_alias(part));
  add_visible(g, &wrapper.sight, again->alias, NULL, wrapper.sight.sources->columns);
  INSERT_AT(g->arena, wrapper.core, from, below(g, 2), again);
  wrapper.core->from[1]->join = (Join)choose_value(g, WHICH_NEW_JOIN);
  if (below(g, 2))
    wrapper.core->from[1]->on = g->make->join_condition(g, &wrapper.sight);
  if (below(g, 2))
    wrapper.core->where = g->make->predicate(g, &wrapper.sight, 0);
  return replace_query(part, wrapper.select);
}

// WITH RECURSIVE w AS (the query UNION SELECT * FROM w), which adds no row and so ends.
bool starting_recursion(const Part *part) {
  Arena *arena = part->g->arena;
  Wrapper wrapper = wrapper_around(part);
  Select *own = wrapper.source->select;
  Select *start = own->n_order_by || own->limit || own->with || own->n_cores > 1
                      ? select_all_from(arena, source_of(arena, own, unused_alias(part)))
                      : own;
  Cte *cte = move_to_cte(part, &wrapper);
  cte->select = start;
  APPEND(arena, start, cores, tree_clone(arena, wrapper.core));
  start->cores[1]->compound = COMPOUND__UNION;
  wrapper.select->with->recursive = true;
  return replace_query(part, wrapper.select);
}

// WITH RECURSIVE w AS (SELECT NULL, ... UNION SELECT q.* FROM w, (the query) AS q). The step runs
// once for each row that the query has.
bool in_recursive_step(const Part *part) {
  Arena *arena = part->g->arena;
  Wrapper wrapper = wrapper_around(part);
  if (!wrapper.lists_columns || has_static_types(part->g))
    return false;
  Core *step = tree_clone(arena, wrapper.core);
  Cte *cte = move_to_cte(part, &wrapper);
  cte->select = select_of(arena, NODE(arena, core));
  FOR_EACH(result, step->results, step->n_results) {
    core_add_result(arena, cte->select->cores[0], expr_of(arena, OP__NULL), (*result)->alias);
  }
  INSERT_AT(arena, step, from, 0, source_named(arena, cte->name, ""));
  step->compound = COMPOUND__UNION;
  APPEND(arena, cte->select, cores, step);
  wrapper.select->with->recursive = true;
  return replace_query(part, wrapper.select);
}

// ---- Clauses of an arm ----

// It leaves the context that it was in, and so is ready for others.
bool by_itself(const Part *part) {
  Arena *arena = part->g->arena;
  bool is_whole = part->query->use == USE_STATEMENT && part->query->n_arms == 1;
  if (is_whole || part->query->reads || part->bound->with)
    return false;
  Statement *query = statement_of(arena, VERB__SELECT, "");
  query->select = select_of(arena, part->arm->origin);
  return replace_statement(part, query);
}

bool with_order(const Part *part) {
  Generator *g = part->g;
  Select *select = part->query->origin;
  Sight sight = sight_in_arm(g, part->query->arms[0], CLAUSE_RESULT);
  g->make->order(g, &sight, select, chance(g, CONTEXT_HAS_LIMIT));
  // The generator knows of no index that the arm's filter has used, so any column may come next.
  if (select->n_cores == 1 && below(g, 3)) {
    select->n_order_by *= below(g, 3) == 0;
    INSERT_AT(g->arena, select, order_by, 0, ordering_of(g->arena, g->make->operand(g, &sight)));
    select->order_by[0]->descending = below(g, 2) == 1;
  }
  if (select->n_order_by)
    select->order_by[0]->nulls = (Ordering__Nulls)below(g, ordering__nulls__descriptor.n_values);
  return select->n_order_by;
}

bool with_limit(const Part *part) {
  part->query->origin->limit = expr_integer(part->g->arena, (int64_t)below(part->g, 5) - 1);
  return true;
}

bool with_offset(const Part *part) {
  part->query->origin->offset = expr_integer(part->g->arena, 1 + (int64_t)below(part->g, 3));
  return with_limit(part);
}

bool with_distinct(const Part *part) {
  bool was_distinct = part->arm->origin->distinct;
  part->arm->origin->distinct = true;
  return !was_distinct;
}

static bool group_arm(const Part *part, bool has_keys) {
  Core *core = part->arm->origin;
  if (is_grouped(part->arm) || part->arm->n_windows)
    return false;
  spell_out_results(part->g, part->arm);
  Sight sight = sight_in_arm(part->g, part->arm, CLAUSE_WHERE);
  return group_results(part->g, core, &sight, has_keys);
}

bool with_grouping(const Part *part) {
  return group_arm(part, true);
}

bool with_aggregate(const Part *part) {
  return group_arm(part, false);
}

bool with_window(const Part *part) {
  Sight sight = sight_in_arm(part->g, part->arm, CLAUSE_RESULT);
  return show_window(part, part->arm->origin, &sight);
}

bool with_outer_join(const Part *part) {
  Sight sight = sight_in_arm(part->g, part->arm, CLAUSE_WHERE);
  prepare_for_new_source(part, part->arm);
  return join_source(part->g, &sight, part->arm->origin, some_outer_join(part->g));
}

static bool with_subquery(const Part *part, Op op) {
  Generator *g = part->g;
  Sight sight = sight_in_arm(g, part->arm, CLAUSE_WHERE);
  g->subqueries_left = 1;
  Expr *test = expr_select(g->arena, op,
                           g->make->select(g, &sight, 1, op == OP__EXISTS ? USE_EXISTS : USE_IN));
  if (op == OP__IN_SELECT)
    APPEND(g->arena, test, args, g->make->operand(g, &sight));
  add_filter(g, &part->arm->origin->where, OP__AND,
             chance(g, CONTEXT_IS_NEGATED) ? expr_unary(g->arena, OP__NOT, test) : test);
  return true;
}

bool with_in_subquery(const Part *part) {
  return with_subquery(part, OP__IN_SELECT);
}

bool with_exists(const Part *part) {
  return with_subquery(part, OP__EXISTS);
}

bool with_or(const Part *part) {
  Generator *g = part->g;
  Sight sight = sight_in_arm(g, part->arm, CLAUSE_WHERE);
  Expr *either = g->make->predicate(g, &sight, 0);
  add_filter(g, &either, OP__OR, g->make->predicate(g, &sight, 0));
  add_filter(g, &part->arm->origin->where, below(g, 2) ? OP__AND : OP__OR, either);
  return true;
}

// An engine folds it away, and with it whatever it makes needless.
bool with_constant_condition(const Part *part) {
  Generator *g = part->g;
  Core *core = part->arm->origin;
  Source *last = core->n_from > 1 ? core->from[core->n_from - 1] : NULL;
  Expr **clause = core->n_group_by && below(g, 3)   ? &core->having
                  : last && last->on && below(g, 2) ? &last->on
                                                    : &core->where;
  add_filter(g, clause, below(g, 3) ? OP__AND : OP__OR,
             below(g, 5) ? expr_boolean(g->arena, !below(g, 3)) : expr_of(g->arena, OP__NULL));
  return true;
}
