// SELECT and its clauses.
#include "grammar/generator.h"
#include "grammar/text.h"

enum { MOST_SUBQUERIES = 3 };

Sight sight_within(Generator *g, const Sight *outer) {
  Sight sight = {.outer = outer, .seen = NEW(g->arena, ExprList)};
  for (size_t i = 0; outer && i < outer->n_ctes; i++)
    PUSH(g->arena, &sight, ctes, outer->ctes[i]);
  return sight;
}

void add_visible(Generator *g, Sight *sight, const char *qualifier, const Object *table,
                 Columns columns) {
  if (columns.n_items)
    PUSH(g->arena, sight, sources, ((Visible){qualifier, table, columns, below(g, 60)}));
}

// ---- FROM ----

static char *fresh_alias(Generator *g) {
  return arena_format(g->arena, "s%u", g->aliases++ % 10);
}

static bool is_in_sight(const Sight *sight, const char *qualifier) {
  for (; sight; sight = sight->outer) {
    for (size_t i = 0; i < sight->n_sources; i++) {
      if (same_name(sight->sources[i].qualifier, qualifier))
        return true;
    }
  }
  return false;
}

static Columns columns_of(Generator *g, const Select *select) {
  const Core *first = select->cores[0];
  Columns columns = {0};
  for (size_t i = 0; i < first->n_results; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = first->results[i]->alias}));
  for (size_t i = 0; first->n_rows && i < first->rows[0]->n_values; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = arena_format(g->arena, "column%zu", i + 1)}));
  return columns;
}

static Source *named_source(Generator *g, Sight *sight, const char *name, const Object *table,
                            Columns columns) {
  Source *source = source_named(g->arena, name, is_in_sight(sight, name) ? fresh_alias(g) : "");
  add_visible(g, sight, *source->alias ? source->alias : name, table, columns);
  return source;
}

static Source *table_source(Generator *g, Sight *sight, const Object *table) {
  Source *source = named_source(g, sight, table->name, table, table->columns);
  if (table->kind != OBJECT_TABLE)
    return source;
  const Object *index =
      sometimes(g, "index hint", 3) ? some_object(g, OBJECT_INDEX, OBJECT_INDEX) : NULL;
  if (index && !index->definition->index->where)
    source->indexed_by = index->name;
  source->not_indexed = sometimes(g, "not indexed", 1);
  source->schema = !table->definition->temporary && sometimes(g, "schema name", 1) ? "main" : "";
  return source;
}

// A subquery in FROM sees the CTEs and the outer queries, but not its neighbours.
static Source *subquery_source(Generator *g, Sight *sight) {
  Sight around = *sight;
  around.n_sources = 0;
  Source *source = source_of(g->arena, generate_select(g, &around, 0, USE_SOURCE), "");
  source->alias = fresh_alias(g);
  add_visible(g, sight, source->alias, NULL, columns_of(g, source->select));
  return source;
}

static Source *function_source(Generator *g, Sight *sight) {
  Expr *document = expr_text(g->arena, dictionary_word(g, DICTIONARY_JSON));
  if (sight->n_sources && percent(g, 50))
    document = expr_call(g->arena, FN__json_array,
                         expr_call(g->arena, FN__quote, generate_operand(g, sight)));
  const Object *function =
      catalog_relation(&g->catalog, percent(g, 70) ? "json_each" : "json_tree");
  Source *source =
      named_source(g, sight, function->name, NULL, (Columns){function->columns.items, 2});
  APPEND(g->arena, source, arguments, document);
  return source;
}

static Source *nested_source(Generator *g, Sight *sight) {
  Sight inside = *sight;
  inside.n_sources = 0;
  inside.seen = NEW(g->arena, ExprList);
  Core list = CORE__INIT;
  g->subqueries_left--;
  add_source(g, &inside, &list);
  add_source(g, &inside, &list);
  // Two sources of one name would be ambiguous outside.
  for (size_t i = 0; i < inside.n_sources; i++) {
    if (is_in_sight(sight, inside.sources[i].qualifier))
      return NULL;
  }
  for (size_t i = 0; i < inside.n_sources; i++)
    PUSH(g->arena, sight, sources, inside.sources[i]);
  Source *source = NODE(g->arena, source);
  source->nested = list.from;
  source->n_nested = list.n_from;
  return source;
}

static Source *generate_source(Generator *g, Sight *sight) {
  enum { TABLE, VIEW, SUBQUERY, NESTED, FUNCTION };
  if (sight->n_ctes && percent(g, 55)) {
    const Visible *cte = &sight->ctes[below(g, sight->n_ctes)];
    return named_source(g, sight, cte->qualifier, NULL, cte->columns);
  }
  size_t kind = CHOOSE(g, "source", 66, 16, 16, 3, 1);
  const Object *table = kind == VIEW ? some_object(g, OBJECT_VIEW, OBJECT_VIEW) : NULL;
  Source *nested =
      kind == NESTED && g->subqueries_left > 0 && sight->n_sources ? nested_source(g, sight) : NULL;
  if (nested)
    return nested;
  if (kind == FUNCTION && g->dialect.has_json)
    return function_source(g, sight);
  table = table ? table : some_object(g, OBJECT_TABLE, OBJECT_FTS5);
  if (table && (kind != SUBQUERY || g->subqueries_left <= 0))
    return table_source(g, sight, table);
  return subquery_source(g, sight);
}

static Join some_join(Generator *g) {
  Join join = (Join)CHOOSE(g, "join", 14, 24, 6, 30, 16, 10);
  return join >= JOIN__RIGHT && g->dialect.version < SINCE_RIGHT_JOIN ? JOIN__LEFT : join;
}

void add_source(Generator *g, Sight *sight, Core *list) {
  Source *source = generate_source(g, sight);
  APPEND(g->arena, list, from, source);
  if (list->n_from == 1 || !sight->n_sources)
    return;
  source->join = some_join(g);
  if (source->join == JOIN__COMMA || percent(g, 8))
    return;
  if (!sometimes(g, "using", 12))
    source->on = generate_join_condition(g, sight);
  else if (percent(g, 30))
    source->natural = true;
  else
    APPEND(g->arena, source, using_columns, column_name_at(g, percent(g, 30)));
}

// ---- One arm ----

static void generate_filter(Generator *g, const Sight *sight, Core *core, QueryUse use) {
  bool correlates = sight->outer && sight->outer->n_sources && !sight->outer->is_grouped &&
                    sight->n_sources && percent(g, use == USE_IN ? 20 : 60);
  if (correlates ||
      (core->n_from > 1 && core->from[core->n_from - 1]->join == JOIN__COMMA && percent(g, 55)))
    core->where = generate_join_condition(g, sight);
  if (percent(g, core->where ? 25 : use == USE_STATEMENT ? 72 : 35))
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
  while (core->n_from < sources &&
         (g->subqueries_left > 0 || some_object(g, OBJECT_TABLE, OBJECT_FTS5)))
    add_source(g, sight, core);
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
