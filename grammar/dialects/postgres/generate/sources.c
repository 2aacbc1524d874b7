// What stands in FROM, and how it is joined.
#include "grammar/dialects/postgres/generate/productions.h"

static bool is_partition(const Object *object) {
  return object->kind == OBJECT_TABLE && object->definition->table->bound;
}

static bool is_whole_table(const Object *object) {
  return object->kind == OBJECT_TABLE && !is_partition(object);
}

static bool is_whole_table_or_view(const Object *object) {
  return is_whole_table(object) || object->kind == OBJECT_VIEW;
}

const Object *pg_some_table(Generator *g) {
  return some_object_that(g, is_whole_table);
}

static char *next_alias(Generator *g) {
  return arena_numbered(g->arena, "q", g->aliases++);
}

static Source *subquery_source(Generator *g, Sight *sight, bool is_lateral) {
  DataTypes types = pg_any_types(g, choose_count(g, PG_HOW_WIDE));
  Sight beside = {sight->outer, .ctes = sight->ctes, .n_ctes = sight->n_ctes};
  Select *select = pg_select(g, is_lateral ? sight : &beside, types, USE_SOURCE);
  Source *source = source_of(g->arena, select, next_alias(g));
  source->lateral = is_lateral;
  add_visible(g, sight, source->alias, NULL, pg_columns_of(g, types));
  return source;
}

static Source *function_source(Generator *g, Sight *sight, bool may_look_left) {
  DataType type = DATA_INTEGER;
  Columns columns = pg_columns_of(g, (DataTypes){&type, 1});
  Expr *call = pg_set_function(g, may_look_left ? sight : &(Sight){sight->outer});
  Source *source =
      source_of(g->arena, select_value(g->arena, call, columns.items->name), next_alias(g));
  source->lateral = source->as_function = true;
  add_visible(g, sight, source->alias, NULL, columns);
  return source;
}

static Source *values_source(Generator *g, Sight *sight, bool is_lateral) {
  DataType type = is_lateral ? pg_type_in(sight, pg_operand(g, sight, DATA_UNKNOWN)) : DATA_UNKNOWN;
  type = type ? type : pg_some_type(g);
  Core *values = NODE(g->arena, core);
  for (size_t left = 1 + below(g, 3); left; left--) {
    Row *row = NODE(g->arena, row);
    PUSH(g->arena, row, values,
         is_lateral && below(g, 3) ? pg_term(g, sight, type) : pg_constant(g, type));
    PUSH(g->arena, values, rows, row);
  }
  Source *source = source_of(g->arena, select_of(g->arena, values), next_alias(g));
  Columns columns = pg_columns_of(g, (DataTypes){&type, 1});
  columns.items->name = "column1";
  source->lateral = is_lateral;
  add_visible(g, sight, source->alias, NULL, columns);
  return source;
}

// Its conditions see only its own sources.
static Source *nested_source(Generator *g, Sight *sight) {
  Sight inside = {sight->outer, .ctes = sight->ctes, .n_ctes = sight->n_ctes};
  Core list = CORE__INIT;
  g->subqueries_left--;
  while (list.n_from < 2)
    pg_add_source(g, &inside, &list);
  FOR_EACH(visible, inside.sources, inside.n_sources) {
    PUSH(g->arena, sight, sources, *visible);
  }
  Source *source = NODE(g->arena, source);
  source->nested = list.from;
  source->n_nested = list.n_from;
  return source;
}

static Source *named_source(Generator *g, Sight *sight, const Object *table) {
  const Visible *cte = sight->n_ctes && below(g, 2) ? &sight->ctes[below(g, sight->n_ctes)] : NULL;
  if (!cte && !table)
    return values_source(g, sight, false);
  Source *source = source_named(g->arena, cte ? cte->qualifier : table->name, next_alias(g));
  add_visible(g, sight, source->alias, cte ? NULL : table, cte ? cte->columns : table->columns);
  return source;
}

static Source *some_source(Generator *g, Sight *sight, Join join) {
  Alternative kind = g->subqueries_left > 0 ? choose(g, PG_WHICH_SOURCE) : PG_TABLE;
  bool may_look_left = sight->n_sources && !join_traits(join)->keeps_right;
  if (kind == PG_SUBQUERY || kind == PG_LATERAL)
    return subquery_source(g, sight, kind == PG_LATERAL && may_look_left);
  if (kind == PG_VALUES)
    return values_source(g, sight, may_look_left && below(g, 2));
  if (kind == PG_FUNCTION)
    return function_source(g, sight, may_look_left);
  if (kind == PG_NESTED_JOIN && sight->n_sources)
    return nested_source(g, sight);
  const Object *partition = kind == PG_PARTITION ? some_object_that(g, is_partition) : NULL;
  return named_source(g, sight,
                      partition ? partition : some_object_that(g, is_whole_table_or_view));
}

// Only two lone sources are sure to have the name once each.
static bool join_by_name(Generator *g, const Sight *sight, Source *source) {
  FOR_EACH(column, sight->sources[1].columns.items, sight->sources[1].columns.n_items) {
    const Column *namesake = find_column(sight->sources[0].columns, column->name);
    if (namesake && namesake->type.data_type == column->type.data_type && !source->n_using_columns)
      PUSH(g->arena, source, using_columns, column->name);
  }
  return source->n_using_columns;
}

// A FULL JOIN must have an equality of its two sides, or a constant.
static void add_condition(Generator *g, const Sight *sight, Source *source, size_t n_left) {
  Alternative kind = choose(g, PG_WHICH_JOIN_CONDITION);
  if (kind == PG_USING && sight->n_sources == 2 && join_by_name(g, sight, source))
    return;
  Sight pair = {.sources = arena_copy(g->arena, sight->sources, (n_left + 1) * sizeof(Visible)),
                .n_sources = n_left + 1};
  pair.sources[n_left] = sight->sources[n_left + below(g, sight->n_sources - n_left)];
  bool is_full = source->join == JOIN__FULL;
  Expr *link = kind != PG_ON_ANYTHING || is_full ? pg_link(g, &pair) : NULL;
  if (!link && is_full)
    source->on = expr_boolean(g->arena, below(g, 2));
  else
    source->on = expr_joined(g->arena, OP__AND, link,
                             !link || kind == PG_ON_MORE ? pg_condition(g, sight, 1) : NULL);
}

void pg_add_source(Generator *g, Sight *sight, Core *list) {
  size_t n_left = sight->n_sources;
  Join join = list->n_from ? (Join)choose_value(g, PG_WHICH_JOIN) : JOIN__COMMA;
  Source *source = some_source(g, sight, join);
  source->join = join;
  if (join != JOIN__COMMA && n_left && sight->n_sources > n_left)
    add_condition(g, sight, source, n_left);
  APPEND(g->arena, list, from, source);
}
