// SELECT and its clauses, other than FROM.
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/tree/operators.h"

// ---- One arm ----

static void generate_filter(Generator *g, const Sight *sight, Core *core, QueryUse use) {
  bool correlates = sight->outer && sight->outer->n_sources && !sight->outer->is_grouped &&
                    sight->n_sources &&
                    chance(g, use == USE_IN ? CORRELATED_IN : CORRELATED_SUBQUERY);
  if (correlates || (core->n_from > 1 && core->from[core->n_from - 1]->join == JOIN__COMMA &&
                     chance(g, COMMA_JOIN_IS_LINKED)))
    core->where = generate_join_condition(g, sight);
  Alternative filters = core->where            ? WHERE_BEYOND_LINK
                        : use == USE_STATEMENT ? WHERE_IN_STATEMENT
                        : use == USE_SOURCE    ? WHERE_IN_SOURCE
                                               : WHERE_IN_SUBQUERY;
  if (chance(g, filters))
    core->where = expr_joined(g->arena, OP__AND, core->where,
                              generate_predicate(g, sight, 1 + chance(g, DEEPER_WHERE)));
}

// Where the keys start in an index: often the one that the filter uses, at its first term or after
// those that the filter has dealt with.
static Walk walk_for_keys(Generator *g, const Sight *sight) {
  Walk walk = sight->seen->walk;
  if (sight->is_grouped)
    return (Walk){0};
  if (walk.index && chance(g, KEYS_FOLLOW_THE_FILTER)) {
    walk.next = chance(g, KEYS_START_AT_FIRST_TERM) ? 0 : below(g, walk.index->n_key);
    return walk;
  }
  walk = chance(g, KEYS_FROM_INDEX) ? some_walk(g, sight) : (Walk){0};
  walk.next = walk.index && walk.index->n_key > 1 && chance(g, KEYS_SKIP_FIRST_TERM);
  return walk;
}

// Terms of the walk, in its order, and any operands. `*walked` is how many are of the first kind.
static ExprList keys_along(Generator *g, const Sight *sight, Walk walk, size_t *walked) {
  enum { MOST_KEYS = 4 };
  ExprList keys = {0};
  for (size_t i = walk.next;
       walk.index && i < walk.index->n_key && (!keys.n_items || chance(g, ANOTHER_KEY_FROM_INDEX));
       i++)
    PUSH(g->arena, &keys, items, walked_term(g, walk, i));
  *walked = keys.n_items;
  while (!keys.n_items || (keys.n_items < MOST_KEYS && chance(g, ANOTHER_KEY)))
    PUSH(g->arena, &keys, items,
         chance(g, COMPUTED_KEY) ? generate_expr(g, sight, 1) : generate_operand(g, sight));
  // A bare number would be read as the position of a result.
  for (size_t i = 0; i < keys.n_items; i++) {
    int64_t number;
    if (is_ordinal(keys.items[i], &number))
      keys.items[i] = expr_cast(g->arena, keys.items[i], "INT");
  }
  return keys;
}

static ExprList generate_keys(Generator *g, const Sight *sight) {
  size_t walked;
  return keys_along(g, sight, walk_for_keys(g, sight), &walked);
}

static void generate_grouping(Generator *g, Sight *sight, Core *core, bool has_keys) {
  if (has_keys)
    sight->keys = generate_keys(g, sight);
  for (size_t i = 0; i < sight->keys.n_items; i++)
    APPEND(g->arena, core, group_by, reused(g, sight->keys.items[i]));
  sight->is_grouped = true;
  if (chance(g, has_keys ? HAVING_WITH_KEYS : HAVING_WITHOUT_KEYS))
    core->having = generate_predicate(g, sight, chance(g, COMPOUND_HAVING));
}

static void generate_results(Generator *g, const Sight *sight, Core *core, size_t width,
                             QueryUse use) {
  // An index that holds the results in order, or uniquely, may be used to make them distinct.
  ExprList keys =
      core->distinct && chance(g, DISTINCT_OVER_KEYS) ? generate_keys(g, sight) : (ExprList){0};
  bool has_windows = chance(g, use == USE_EXISTS ? WINDOWS_IN_EXISTS : WINDOWS);
  for (size_t i = 0; i < width; i++) {
    bool is_window = has_windows && (i + 1 == width || chance(g, ANOTHER_WINDOW_CALL));
    Expr *expr = is_window          ? generate_window_call(g, sight, core)
                 : i < keys.n_items ? keys.items[i]
                                    : generate_expr(g, sight, chance(g, COMPUTED_RESULT));
    core_add_result(g->arena, core, expr,
                    use == USE_SOURCE || chance(g, ALIASED_RESULT) ? column_name_at(g, i) : "");
    if (use == USE_SOURCE)
      remember_result(g, core->results[i]);
  }
}

// Every column is a witness, and a star the shortest way to ask for them all.
static void select_everything(Generator *g, const Sight *sight, Core *core) {
  core_add_result(g->arena, core, NULL, "");
  if (chance(g, STAR_OF_ONE_SOURCE))
    core->results[0]->star_of = (char *)sight->sources[below(g, sight->n_sources)].qualifier;
  if (chance(g, RESULT_BESIDE_STAR))
    INSERT_AT(g->arena, core, results, below(g, 2),
              result_of(g->arena, generate_expr(g, sight, 1), ""));
}

static Core *generate_values(Generator *g, const Sight *sight, size_t width) {
  Core *core = NODE(g->arena, core);
  for (size_t rows = choose_count(g, HOW_MANY_VALUES_ROWS); rows; rows--) {
    Row *row = NODE(g->arena, row);
    while (row->n_values < width)
      PUSH(g->arena, row, values,
           chance(g, COMPUTED_VALUES_CELL) ? generate_expr(g, sight, 1)
                                           : generate_value(g, AFFINITY_NONE));
    PUSH(g->arena, core, rows, row);
  }
  return core;
}

// count(*), min() or max() and nothing else, each of which has shortcuts of its own.
static void select_lone_aggregate(Generator *g, Sight *sight, Core *core, QueryUse use) {
  Fn fn = (Fn)choose_value(g, WHICH_LONE_AGGREGATE);
  if (fn == FN__count && chance(g, COUNT_OF_ALL_ROWS))
    core->where = NULL;
  Expr *call =
      expr_call(g->arena, fn, fn == FN__count ? NULL : generate_aggregate_argument(g, sight));
  core_add_result(g->arena, core, call, use == USE_SOURCE ? column_name_at(g, 0) : "");
  sight->is_grouped = true;
}

// `sight` starts empty, and ends as what ORDER BY would see. `width` 0 allows a star.
static Core *generate_core(Generator *g, Sight *sight, size_t width, QueryUse use) {
  bool is_top = use == USE_STATEMENT;
  Core *core = NODE(g->arena, core);
  size_t sources = choose_count(g, is_top ? HOW_MANY_SOURCES : HOW_MANY_INNER_SOURCES);
  generate_from(g, sight, core, sources);
  generate_filter(g, sight, core, use);
  Alternative shape = use == USE_SCALAR && chance(g, SCALAR_IS_AGGREGATE) ? SHAPE_ONE_GROUP
                                                                          : choose(g, WHICH_SHAPE);
  core->distinct = shape == SHAPE_DISTINCT || (shape == SHAPE_GROUPS && chance(g, DISTINCT_GROUPS));
  if (shape == SHAPE_ONE_GROUP && width <= 1 && chance(g, LONE_AGGREGATE)) {
    select_lone_aggregate(g, sight, core, use);
    return core;
  }
  if (shape == SHAPE_GROUPS || shape == SHAPE_ONE_GROUP)
    generate_grouping(g, sight, core, shape == SHAPE_GROUPS);
  if (!width && !sight->is_grouped && sight->n_sources && chance(g, STAR_RESULT))
    select_everything(g, sight, core);
  else
    generate_results(g, sight, core, width ? width : choose_count(g, HOW_MANY_RESULTS), use);
  return core;
}

// ---- The whole query ----

Ordering *generate_ordering(Generator *g, Expr *expr) {
  Ordering *ordering = ordering_of(
      g->arena, chance(g, COLLATED_ORDER) ? expr_collate(g->arena, expr, some_collation(g)) : expr);
  ordering->descending = chance(g, DESCENDING_ORDER);
  ordering->nulls = (Ordering__Nulls)choose_value(g, WHICH_NULLS_ORDER);
  return ordering;
}

// An index saves the sort only if all its terms run its own way, or all the other way.
static void order_by_keys(Generator *g, const Sight *sight, Select *select) {
  Walk walk = walk_for_keys(g, sight);
  size_t walked;
  ExprList keys = keys_along(g, sight, walk, &walked);
  bool suits_index = walked && chance(g, ORDER_SUITS_THE_INDEX);
  bool is_reversed = suits_index && chance(g, DESCENDING_ORDER);
  for (size_t i = 0; i < keys.n_items; i++) {
    Ordering *ordering = generate_ordering(g, keys.items[i]);
    if (suits_index && i < walked)
      ordering->descending = walk.index->key[walk.next + i]->descending != is_reversed;
    APPEND(g->arena, select, order_by, ordering);
  }
}

// The engine knows the value of a plain number as it compiles, and takes other paths for the rest.
static Expr *generate_count(Generator *g, Choice choice) {
  Arena *arena = g->arena;
  int count = choose_value(g, choice);
  if (!chance(g, COMPUTED_COUNT))
    return expr_integer(arena, count);
  switch (choose(g, WHICH_COMPUTED_COUNT)) {
  case COUNT_AS_TEXT: return expr_text(arena, arena_format(arena, "%d", count));
  case COUNT_AS_REAL: return expr_real(arena, arena_format(arena, "%d.0", count));
  case COUNT_AS_SUM:
    return expr_binary(arena, OP__ADD, expr_integer(arena, count - 1), expr_integer(arena, 1));
  default:
    return expr_select(arena, OP__SUBQUERY, select_value(arena, expr_integer(arena, count), ""));
  }
}

void generate_limit(Generator *g, Select *select) {
  select->limit = generate_count(g, WHICH_LIMIT);
  if (chance(g, LIMIT_WITH_OFFSET))
    select->offset = generate_count(g, WHICH_OFFSET);
}

// Under a LIMIT the order ends in the results, so that the rows which are kept are determined.
void generate_order(Generator *g, const Sight *sight, Select *select, bool with_limit) {
  const Core *first = select->cores[0];
  size_t width = core_width(first);
  select->n_order_by = 0;
  select->limit = select->offset = NULL;
  if (select->n_cores == 1 && !first->distinct && chance(g, ORDER_BY_KEYS))
    order_by_keys(g, sight, select);
  if (select->n_cores == 1 && first->n_from && !first->distinct && chance(g, WINDOW_IN_ORDER))
    APPEND(g->arena, select, order_by, generate_ordering(g, generate_window_call(g, sight, NULL)));
  size_t numbers = chance(g, with_limit ? LIMIT_ON_TOTAL_ORDER : TOTAL_ORDER) ? width
                   : select->n_order_by                                       ? 0
                                                                              : 1 + below(g, width);
  for (size_t i = 0, start = below(g, width); i < numbers; i++)
    APPEND(g->arena, select, order_by,
           generate_ordering(g, expr_integer(g->arena, (int64_t)((start + i) % width) + 1)));
  if (with_limit)
    generate_limit(g, select);
}

// An arm like the first keeps the affinities the same, without which SQLite promises little.
static Core *generate_arm(Generator *g, const Sight *outer, const Sight *first_sight,
                          const Core *first, size_t width, QueryUse use) {
  Core *arm;
  if (!first->n_rows && chance(g, ARM_LIKE_THE_FIRST)) {
    Sight rows = *first_sight;
    rows.is_grouped = false;
    arm = tree_clone(g->arena, first);
    arm->where = chance(g, COPIED_ARM_HAS_WHERE) ? generate_predicate(g, &rows, 0) : NULL;
    arm->distinct ^= chance(g, COPIED_ARM_FLIPS_DISTINCT);
  } else {
    Sight sight = sight_within(g, outer);
    arm = chance(g, ARM_OF_VALUES)
              ? generate_values(g, &sight, width)
              : generate_core(g, &sight, width, use == USE_STATEMENT ? USE_IN : use);
  }
  arm->compound = (Compound)choose_value(g, WHICH_COMPOUND);
  return arm;
}

static bool may_have_affinity(Op op) {
  return op == OP__COLUMN || op == OP__SUBQUERY ||
         (op != OP__PLUS && operator_has(op, OP_PASSES_VALUES_ON));
}

static void drop_affinities(Generator *g, const Select *select) {
  for (size_t i = 0; i < select->n_cores; i++) {
    for (size_t j = 0; j < select->cores[i]->n_results; j++) {
      Result *result = select->cores[i]->results[j];
      if (may_have_affinity(result->expr->op))
        result->expr = expr_unary(g->arena, OP__PLUS, result->expr);
    }
  }
}

Select *generate_select(Generator *g, const Sight *outer, size_t width, QueryUse use) {
  bool is_top = use == USE_STATEMENT;
  g->subqueries_left -= !is_top;
  Select *select = NODE(g->arena, select);
  Sight around = sight_within(g, outer);
  if (g->subqueries_left > 0 && chance(g, is_top ? WITH_CLAUSE : INNER_WITH_CLAUSE)) {
    select->with = generate_with(g, &around);
    outer = &around;
  }
  size_t arms = use == USE_SCALAR && chance(g, SCALAR_HAS_ONE_ARM)
                    ? 1
                    : choose_count(g, is_top ? HOW_MANY_ARMS : HOW_MANY_INNER_ARMS);
  if (!width && (arms > 1 || !is_top))
    width = use == USE_SOURCE ? choose_count(g, HOW_WIDE_A_SOURCE) : 1 + chance(g, SECOND_RESULT);
  Sight sight = sight_within(g, outer);
  bool is_values = !is_top && chance(g, VALUES_SUBQUERY);
  APPEND(g->arena, select, cores,
         is_values ? generate_values(g, &sight, width) : generate_core(g, &sight, width, use));
  while (select->n_cores < arms)
    APPEND(g->arena, select, cores, generate_arm(g, outer, &sight, select->cores[0], width, use));
  if (arms > 1 && use == USE_SOURCE && chance(g, ARMS_WITHOUT_AFFINITY))
    drop_affinities(g, select);
  bool many_for_scalar = use == USE_SCALAR && (!sight.is_grouped || sight.keys.n_items);
  if (chance(g, many_for_scalar ? ORDERED_SCALAR : is_top ? ORDERED_QUERY : ORDERED_SUBQUERY))
    generate_order(g, &sight, select, chance(g, is_top ? LIMITED_QUERY : LIMITED_SUBQUERY));
  if (chance(g, RESULT_REFERRED_TO))
    refer_to_a_result(g, select);
  return select;
}

// Its columns are those of its sources, under the names that the first of each has.
Select *generate_star_source(Generator *g, const Sight *outer, Columns *columns) {
  g->subqueries_left--;
  Sight sight = sight_within(g, outer);
  Core *core = NODE(g->arena, core);
  generate_from(g, &sight, core, 1 + below(g, 2));
  generate_filter(g, &sight, core, USE_SOURCE);
  core->distinct = choose(g, WHICH_SHAPE) == SHAPE_DISTINCT;
  core_add_result(g->arena, core, NULL, "");
  FOR_EACH(source, sight.sources, sight.n_sources) {
    FOR_EACH(column, source->columns.items, source->columns.n_items) {
      if (!column->hidden && !find_column(*columns, column->name))
        PUSH(g->arena, columns, items, ((Column){.name = column->name}));
    }
  }
  return select_of(g->arena, core);
}

Statement *generate_query(Generator *g) {
  Statement *statement = statement_of(g->arena, VERB__SELECT, "");
  // A large query costs more to compile, and more of it hides what the rest got wrong.
  g->subqueries_left = choose_value(g, HOW_MANY_SUBQUERIES);
  statement->select = generate_select(g, NULL, 0, USE_STATEMENT);
  return statement;
}
