// SELECT and its clauses, other than FROM.
#include "grammar/base/text.h"
#include "grammar/generate/generator.h"

enum { MOST_SUBQUERIES = 3 };

// ---- One arm ----

static void generate_filter(Generator *g, const Sight *sight, Core *core, QueryUse use) {
  bool correlates = sight->outer && sight->outer->n_sources && !sight->outer->is_grouped &&
                    sight->n_sources && percent(g, use == USE_IN ? 20 : 60);
  if (correlates ||
      (core->n_from > 1 && core->from[core->n_from - 1]->join == JOIN__COMMA && percent(g, 55)))
    core->where = generate_join_condition(g, sight);
  if (percent(g, core->where ? 25 : use == USE_STATEMENT ? 72 : use == USE_SOURCE ? 27 : 35))
    core->where = expr_joined(g->arena, OP__AND, core->where,
                              generate_predicate(g, sight, 1 + percent(g, 12)));
}

// The terms of an index, in its order, or any operands.
static ExprList generate_keys(Generator *g, const Sight *sight) {
  ExprList keys = {0};
  const Visible *source = sight->is_grouped ? NULL : some_field(g, sight).source;
  const IndexDef *index = percent(g, 40) ? some_index(g, source) : NULL;
  for (size_t i = index && index->n_key > 1 && percent(g, 20);
       index && i < index->n_key && (!keys.n_items || percent(g, 70)); i++)
    PUSH(g->arena, &keys, items, borrowed(g, source, index->key[i]->expr));
  while (!keys.n_items || (keys.n_items < 3 && percent(g, 25)))
    PUSH(g->arena, &keys, items,
         percent(g, 18) ? generate_expr(g, sight, 1) : generate_operand(g, sight));
  // A bare number would be read as the position of a result.
  for (size_t i = 0; i < keys.n_items; i++) {
    int64_t number;
    if (is_ordinal(keys.items[i], &number))
      keys.items[i] = expr_cast(g->arena, keys.items[i], "INT");
  }
  return keys;
}

static void generate_grouping(Generator *g, Sight *sight, Core *core, bool has_keys) {
  if (has_keys)
    sight->keys = generate_keys(g, sight);
  for (size_t i = 0; i < sight->keys.n_items; i++)
    APPEND(g->arena, core, group_by, tree_clone(g->arena, sight->keys.items[i]));
  sight->is_grouped = true;
  if (percent(g, has_keys ? 30 : 5))
    core->having = generate_predicate(g, sight, percent(g, 30));
}

static void generate_results(Generator *g, const Sight *sight, Core *core, size_t width,
                             QueryUse use) {
  // An index that holds the results in order, or uniquely, may be used to make them distinct.
  ExprList keys = core->distinct && percent(g, 50) ? generate_keys(g, sight) : (ExprList){0};
  bool has_windows = sometimes(g, "window", use == USE_EXISTS ? 2 : 9);
  for (size_t i = 0; i < width; i++) {
    bool is_window = has_windows && (i + 1 == width || percent(g, 25));
    Expr *expr = is_window          ? generate_window_call(g, sight, core)
                 : i < keys.n_items ? keys.items[i]
                                    : generate_expr(g, sight, sometimes(g, "computed result", 28));
    core_add_result(g->arena, core, expr,
                    use == USE_SOURCE || percent(g, 3) ? column_name_at(g, i) : "");
    if (use == USE_SOURCE)
      remember_result(g, core->results[i]);
  }
}

// Every column is a witness, and a star the shortest way to ask for them all.
static void select_everything(Generator *g, const Sight *sight, Core *core) {
  core_add_result(g->arena, core, NULL, "");
  if (percent(g, 20))
    core->results[0]->star_of = (char *)sight->sources[below(g, sight->n_sources)].qualifier;
}

static Core *generate_values(Generator *g, const Sight *sight, size_t width) {
  Core *core = NODE(g->arena, core);
  for (size_t rows = 1 + below(g, 3); rows; rows--) {
    Row *row = NODE(g->arena, row);
    while (row->n_values < width)
      PUSH(g->arena, row, values,
           percent(g, 12) ? generate_expr(g, sight, 1) : generate_value(g, AFFINITY_NONE));
    PUSH(g->arena, core, rows, row);
  }
  return core;
}

// `sight` starts empty, and ends as what ORDER BY would see. `width` 0 allows a star.
static Core *generate_core(Generator *g, Sight *sight, size_t width, QueryUse use) {
  enum { ROWS, DISTINCT, GROUPS, ONE_GROUP };
  static const size_t source_counts[] = {1, 2, 3, 4, 0};
  bool is_top = use == USE_STATEMENT;
  Core *core = NODE(g->arena, core);
  size_t sources = source_counts[is_top ? CHOOSE(g, "sources", 38, 38, 18, 4, 2)
                                        : CHOOSE(g, "inner sources", 70, 19, 3, 0, 8)];
  generate_from(g, sight, core, sources);
  generate_filter(g, sight, core, use);
  size_t shape =
      use == USE_SCALAR && percent(g, 45) ? ONE_GROUP : CHOOSE(g, "shape", 66, 13, 13, 8);
  core->distinct = shape == DISTINCT || (shape == GROUPS && percent(g, 8));
  if (shape >= GROUPS)
    generate_grouping(g, sight, core, shape == GROUPS);
  if (!width && shape < GROUPS && sight->n_sources && percent(g, 25))
    select_everything(g, sight, core);
  else
    generate_results(g, sight, core, width ? width : 1 + below(g, 3), use);
  return core;
}

// ---- The whole query ----

Ordering *generate_ordering(Generator *g, Expr *expr) {
  Ordering *ordering = ordering_of(g->arena, sometimes(g, "collated order", 6)
                                                 ? expr_collate(g->arena, expr, some_collation(g))
                                                 : expr);
  ordering->descending = percent(g, 35);
  ordering->nulls = (Ordering__Nulls)CHOOSE(g, "nulls", 20, 1, 2);
  return ordering;
}

// Under a LIMIT the order ends in the results, so that the rows which are kept are determined.
void generate_order(Generator *g, const Sight *sight, Select *select, bool with_limit) {
  const Core *first = select->cores[0];
  size_t width = first->n_rows ? first->rows[0]->n_values : first->n_results;
  ExprList keys = select->n_cores == 1 && !first->distinct && percent(g, 65)
                      ? generate_keys(g, sight)
                      : (ExprList){0};
  select->n_order_by = 0;
  for (size_t i = 0; i < keys.n_items; i++)
    APPEND(g->arena, select, order_by, generate_ordering(g, keys.items[i]));
  size_t numbers = with_limit && percent(g, 75) ? width : keys.n_items ? 0 : 1 + below(g, width);
  for (size_t i = 0, start = below(g, width); i < numbers; i++)
    APPEND(g->arena, select, order_by,
           generate_ordering(g, expr_integer(g->arena, (int64_t)((start + i) % width) + 1)));
  select->limit = with_limit ? expr_integer(g->arena, percent(g, 8) ? -(int64_t)below(g, 2)
                                                                    : 1 + (int64_t)below(g, 4))
                             : NULL;
  select->offset =
      with_limit && percent(g, 25) ? expr_integer(g->arena, (int64_t)below(g, 3)) : NULL;
}

// An arm like the first keeps the affinities the same, without which SQLite promises little.
static Core *generate_arm(Generator *g, const Sight *outer, const Sight *first_sight,
                          const Core *first, size_t width, QueryUse use) {
  Core *arm;
  if (!first->n_rows && percent(g, 40)) {
    Sight rows = *first_sight;
    rows.is_grouped = false;
    arm = tree_clone(g->arena, first);
    arm->where = percent(g, 70) ? generate_predicate(g, &rows, 0) : NULL;
  } else {
    Sight sight = sight_within(g, outer);
    arm = percent(g, 8) ? generate_values(g, &sight, width)
                        : generate_core(g, &sight, width, use == USE_STATEMENT ? USE_IN : use);
  }
  arm->compound = (Compound)CHOOSE(g, "compound operator", 50, 26, 12, 12);
  return arm;
}

static void drop_affinities(Generator *g, const Select *select) {
  for (size_t i = 0; i < select->n_cores; i++) {
    for (size_t j = 0; j < select->cores[i]->n_results; j++) {
      Result *result = select->cores[i]->results[j];
      if (result->expr->op == OP__COLUMN || result->expr->op >= OP__SUBQUERY)
        result->expr = expr_unary(g->arena, OP__PLUS, result->expr);
    }
  }
}

// WITH name(a) AS (SELECT start UNION ALL SELECT a + 1 FROM name WHERE a < end)
static Select *generate_recursion(Generator *g, const Sight *around, const char *name) {
  Arena *arena = g->arena;
  Core *start = NODE(arena, core);
  core_add_result(arena, start, expr_integer(arena, (int64_t)below(g, 2)), "a");
  Core *step = core_from(arena, source_named(arena, name, ""));
  Sight sight = sight_within(g, around);
  add_visible(g, &sight, name, NULL, columns_of(g, select_of(arena, start)));
  sight.n_ctes = 0;
  if (percent(g, 25))
    add_source(g, &sight, step);
  core_add_result(
      arena, step,
      expr_binary(arena, OP__ADD, expr_column(arena, name, "a"), expr_integer(arena, 1)), "");
  step->where = expr_binary(arena, OP__LT, expr_column(arena, name, "a"),
                            expr_integer(arena, 2 + (int64_t)below(g, 3)));
  step->compound = percent(g, 60) ? COMPOUND__UNION_ALL : COMPOUND__UNION;
  Select *select = select_of(arena, start);
  APPEND(arena, select, cores, step);
  if (percent(g, 15))
    APPEND(arena, select, order_by, generate_ordering(g, expr_integer(arena, 1)));
  return select;
}

With *generate_with(Generator *g, Sight *sight) {
  With *with = NODE(g->arena, with);
  do {
    Sight around = *sight;
    around.outer = NULL;
    around.n_sources = 0;
    Cte *cte = NODE(g->arena, cte);
    cte->name = arena_format(g->arena, "w%u", g->aliases++ % 10);
    cte->hint = (Cte__Hint)CHOOSE(g, "cte hint", 6, 2, 2);
    bool recurses = percent(g, 15);
    with->recursive |= recurses;
    cte->select = recurses ? generate_recursion(g, &around, cte->name)
                           : generate_select(g, &around, 0, USE_SOURCE);
    Columns columns = columns_of(g, cte->select);
    for (size_t i = 0; cte->select->cores[0]->n_rows && i < columns.n_items; i++)
      APPEND(g->arena, cte, columns, columns.items[i].name = column_name_at(g, i));
    APPEND(g->arena, with, tables, cte);
    PUSH(g->arena, sight, ctes, ((Visible){cte->name, NULL, columns, 0}));
  } while (g->subqueries_left > 0 && percent(g, 30));
  return with;
}

Select *generate_select(Generator *g, const Sight *outer, size_t width, QueryUse use) {
  bool is_top = use == USE_STATEMENT;
  g->subqueries_left -= !is_top;
  Select *select = NODE(g->arena, select);
  Sight around = sight_within(g, outer);
  if (g->subqueries_left > 0 && sometimes(g, "with", is_top ? 8 : 1)) {
    select->with = generate_with(g, &around);
    outer = &around;
  }
  size_t arms =
      1 + (use == USE_SCALAR && percent(g, 70) ? 0 : CHOOSE(g, "arms", is_top ? 180 : 80, 15, 3));
  if (!width && (arms > 1 || !is_top))
    width = 1 + below(g, 2 + (use == USE_SOURCE)) + (use == USE_SOURCE && percent(g, 30));
  Sight sight = sight_within(g, outer);
  bool is_values = !is_top && sometimes(g, "values", 4);
  APPEND(g->arena, select, cores,
         is_values ? generate_values(g, &sight, width) : generate_core(g, &sight, width, use));
  while (select->n_cores < arms)
    APPEND(g->arena, select, cores, generate_arm(g, outer, &sight, select->cores[0], width, use));
  if (arms > 1 && use == USE_SOURCE && percent(g, 35))
    drop_affinities(g, select);
  bool many_for_scalar = use == USE_SCALAR && (!sight.is_grouped || sight.keys.n_items);
  if (many_for_scalar ? percent(g, 65) : sometimes(g, "order", is_top ? 27 : 16))
    generate_order(g, &sight, select, percent(g, is_top ? 35 : 55));
  return select;
}

Statement *generate_query(Generator *g) {
  Statement *statement = statement_of(g->arena, VERB__SELECT, "");
  // A large query costs more to compile, and more of it hides what the rest got wrong.
  g->subqueries_left = percent(g, 25) ? MOST_SUBQUERIES : 1 + percent(g, 40);
  statement->select = generate_select(g, NULL, 0, USE_STATEMENT);
  return statement;
}
