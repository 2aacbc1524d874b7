// Queries: the shapes of an arm, compounds, order and CTEs.
#include "grammar/dialects/postgres/generate/productions.h"

DataTypes pg_any_types(Generator *g, size_t width) {
  return (DataTypes){NEW_ARRAY(g->arena, DataType, width), width};
}

Columns pg_columns_of(Generator *g, DataTypes types) {
  Columns columns = {0};
  for (size_t i = 0; i < types.n_items; i++)
    PUSH(g->arena, &columns, items,
         ((Column){column_name_at(g, i), {.data_type = types.items[i]}}));
  return columns;
}

// ---- Groups ----

// A constant would be taken for the number of a result.
static Expr *some_key(Generator *g, const Sight *sight) {
  Sight own = {.sources = sight->sources,
               .n_sources = sight->n_sources,
               .seen = sight->seen,
               .is_schema = true};
  Expr *key = pg_term(g, &own, DATA_UNKNOWN);
  DataType type = pg_type_in(sight, key);
  return key->n_args || key->op == OP__COLUMN
             ? pg_perhaps_collated(g, key, type)
             : expr_cast(g->arena, key, name_of_data_type(type ? type : DATA_INTEGER));
}

static ExprList some_keys(Generator *g, const Sight *sight) {
  ExprList keys = {0};
  do
    PUSH(g->arena, &keys, items, some_key(g, sight));
  while (keys.n_items < 3 && chance(g, PG_ANOTHER_KEY));
  return keys;
}

// The first set has all the keys, so that each can be read.
static Expr *grouping_sets_of(Generator *g, ExprList keys) {
  Op op = (Op)choose_value(g, PG_WHICH_SETS);
  Expr *all =
      tree_clone(g->arena, expr_list(g->arena, op == OP__GROUPING_SETS ? OP__GROUPING_SET : op,
                                     keys.items, keys.n_items));
  if (op != OP__GROUPING_SETS)
    return all;
  Expr *sets = expr_unary(g->arena, op, all->n_args == 1 ? all->args[0] : all);
  for (size_t left = below(g, 3); left; left--)
    APPEND(g->arena, sets, args,
           below(g, 2) ? reused(g, keys.items[below(g, keys.n_items)])
                       : expr_of(g->arena, OP__GROUPING_SET));
  return sets;
}

static void add_groups(Generator *g, Sight *sight, Core *core, Alternative shape) {
  ExprList keys = shape == PG_ONE_GROUP ? (ExprList){0} : some_keys(g, sight);
  size_t n_plain = shape == PG_GROUPS ? keys.n_items : keys.n_items > 1 && !below(g, 3);
  for (size_t i = 0; i < n_plain; i++)
    PUSH(g->arena, core, group_by, reused(g, keys.items[i]));
  if (n_plain < keys.n_items)
    PUSH(g->arena, core, group_by,
         grouping_sets_of(g, (ExprList){keys.items + n_plain, keys.n_items - n_plain}));
  sight->is_grouped = true;
  sight->keys = keys;
  if (chance(g, PG_HAVING))
    core->having = pg_condition(g, sight, 1);
}

// ---- One arm ----

static void add_from_and_where(Generator *g, Sight *sight, Core *core, QueryUse use) {
  bool is_small = use != USE_STATEMENT && !chance(g, PG_INNER_JOINS);
  size_t count = is_small ? !chance(g, PG_WITHOUT_FROM) : choose_count(g, PG_HOW_MANY_SOURCES);
  while (core->n_from < count)
    pg_add_source(g, sight, core);
  bool is_correlated = sight->outer && sight->outer->n_sources && use != USE_IN;
  if (count && (is_correlated || core->from[count - 1]->join == JOIN__COMMA))
    core->where = pg_link(g, sight);
  if (chance(g, use == USE_STATEMENT ? PG_WHERE : PG_INNER_WHERE))
    core->where = expr_joined(g->arena, OP__AND, core->where, pg_condition(g, sight, 2));
}

// The keys of a query come first, since those are what it is joined on.
static Expr *some_result(Generator *g, const Sight *sight, Core *core, Alternative shape,
                         DataType type) {
  size_t index = core->n_results;
  ExprList keys =
      core->n_distinct_on ? (ExprList){core->distinct_on, core->n_distinct_on} : sight->keys;
  if (shape == PG_ONE_GROUP && !index)
    return pg_aggregate(g, sight, type);
  if (!type && index < keys.n_items && below(g, 8))
    return reused(g, keys.items[index]);
  if (!type && shape == PG_GROUPING_SETS && !below(g, 4))
    return expr_unary(g->arena, OP__GROUPING, reused(g, keys.items[below(g, keys.n_items)]));
  bool wants_window = shape == PG_WINDOWS ? !index || below(g, 2)
                                          : sight->is_grouped && chance(g, PG_WINDOW_OF_GROUPS);
  Expr *window_call = wants_window ? pg_window_call(g, sight, core) : NULL;
  if (window_call && (!type || type == pg_type_in(sight, window_call)))
    return window_call;
  if (type <= DATA_INTEGER && type != DATA_BOOLEAN && chance(g, PG_SET_FUNCTION))
    return pg_set_function(g, sight);
  Expr *term = pg_term(g, sight, type);
  return sight->is_grouped ? term : pg_perhaps_collated(g, term, pg_type_in(sight, term));
}

static Core *some_arm(Generator *g, Sight *sight, DataTypes types, QueryUse use) {
  Core *core = NODE(g->arena, core);
  add_from_and_where(g, sight, core, use);
  Alternative shape = !core->n_from && below(g, 4)       ? PG_ROWS
                      : use == USE_SCALAR && below(g, 3) ? PG_ONE_GROUP
                                                         : choose(g, PG_WHICH_SHAPE);
  // A source that nothing reads may be taken out of its join.
  Sight shown = *sight;
  if (shown.n_sources > 1 && chance(g, PG_READS_ONLY_FIRST)) {
    shown.n_sources = 1;
    shown.seen = NULL;
  }
  if (shape == PG_GROUPS || shape == PG_GROUPING_SETS || shape == PG_ONE_GROUP)
    add_groups(g, &shown, core, shape);
  ExprList on = shape == PG_DISTINCT_ON ? some_keys(g, &shown) : (ExprList){0};
  core->distinct_on = on.items;
  core->n_distinct_on = on.n_items;
  core->distinct = shape == PG_DISTINCT;
  for (size_t i = 0; i < types.n_items; i++) {
    Expr *result = some_result(g, &shown, core, shape, types.items[i]);
    types.items[i] = types.items[i] ? types.items[i] : pg_type_in(sight, result);
    core_add_result(g->arena, core, result, column_name_at(g, i));
  }
  return core;
}

// ---- Whole queries ----

// By the results, from any of them on. Mostly by all, so that a LIMIT seldom has a choice.
void pg_order(Generator *g, const Sight *sight, Select *select, bool with_limit) {
  const Core *core = select->cores[0];
  size_t width = core_width(core), first = below(g, width);
  select->n_order_by = 0;
  FOR_EACH(key, core->distinct_on, select->n_cores == 1 ? core->n_distinct_on : 0) {
    APPEND(g->arena, select, order_by, pg_ordering(g, reused(g, *key)));
  }
  size_t count = !with_limit && chance(g, PG_PARTLY_ORDERED) ? below(g, width) : width;
  for (size_t i = 0; i < count; i++)
    APPEND(g->arena, select, order_by,
           pg_ordering(g, expr_integer(g->arena, (int64_t)((first + i) % width + 1))));
  if (!with_limit)
    return;
  select->limit = expr_integer(g->arena, 1 + (int64_t)below(g, 3));
  select->offset = below(g, 3) ? NULL : expr_integer(g->arena, (int64_t)below(g, 3));
}

static bool are_known(DataTypes types) {
  FOR_EACH(type, types.items, types.n_items) {
    if (!*type)
      return false;
  }
  return true;
}

Select *pg_select(Generator *g, const Sight *outer, DataTypes types, QueryUse use) {
  Select *select = NODE(g->arena, select);
  g->subqueries_left -= use != USE_STATEMENT;
  do {
    Sight sight = sight_within(g, outer);
    Core *arm = some_arm(g, &sight, types, select->n_cores ? USE_IN : use);
    arm->compound = select->n_cores ? (Compound)choose_value(g, PG_WHICH_COMPOUND) : 0;
    PUSH(g->arena, select, cores, arm);
  } while (select->n_cores < 3 && use != USE_SCALAR && are_known(types) &&
           chance(g, PG_ANOTHER_ARM));
  if (use == USE_SCALAR || select->cores[0]->n_distinct_on ||
      (chance(g, PG_ORDERED) && (use == USE_STATEMENT || below(g, 2))))
    pg_order(g, NULL, select, chance(g, PG_LIMITED));
  if (use == USE_SCALAR)
    select->limit = expr_integer(g->arena, 1);
  return select;
}

// SELECT n AS a UNION SELECT a + 1 FROM name WHERE a < 3
static Select *counting_recursion(Generator *g, const char *name) {
  Arena *arena = g->arena;
  Select *select = select_value(arena, pg_constant(g, DATA_INTEGER), "a");
  Core *step = core_from(arena, source_named(arena, name, ""));
  core_add_result(arena, step,
                  expr_binary(arena, OP__ADD, expr_column(arena, "", "a"), expr_integer(arena, 1)),
                  "");
  step->where = expr_binary(arena, OP__LT, expr_column(arena, "", "a"), expr_integer(arena, 3));
  step->compound = below(g, 2) ? COMPOUND__UNION : COMPOUND__UNION_ALL;
  APPEND(arena, select, cores, step);
  return select;
}

static With *some_with(Generator *g, Sight *sight) {
  With *with = NODE(g->arena, with);
  Cte *cte = NODE(g->arena, cte);
  with->recursive = chance(g, PG_RECURSIVE);
  DataTypes types = pg_any_types(g, with->recursive ? 1 : choose_count(g, PG_HOW_WIDE));
  types.items[0] = with->recursive ? DATA_INTEGER : DATA_UNKNOWN;
  cte->name = arena_numbered(g->arena, "w", g->aliases++);
  cte->hint = (Cte__Hint)below(g, 3);
  cte->select =
      with->recursive ? counting_recursion(g, cte->name) : pg_select(g, NULL, types, USE_SOURCE);
  PUSH(g->arena, with, tables, cte);
  PUSH(g->arena, sight, ctes, ((Visible){cte->name, NULL, pg_columns_of(g, types)}));
  return with;
}

Select *pg_whole_query(Generator *g, QueryUse use) {
  enum { MOST_SUBQUERIES = 3 };
  Sight sight = {0};
  g->aliases = 0;
  g->subqueries_left = 1 + (int)below(g, MOST_SUBQUERIES);
  With *with = chance(g, PG_WITH) ? some_with(g, &sight) : NULL;
  Select *select = pg_select(g, &sight, pg_any_types(g, choose_count(g, PG_HOW_WIDE)), use);
  select->with = with;
  return select;
}
