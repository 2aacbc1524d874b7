// FROM lists, and what they bring into sight.
#include "grammar/bind/repair.h"
#include "grammar/dialects/sqlite/generate/productions.h"

// ---- One source ----

static char *fresh_alias(Generator *g) {
  return arena_numbered(g->arena, "s", g->aliases++ % 10);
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

Columns columns_of(Generator *g, const Select *select) {
  const Core *first = select->cores[0];
  Columns columns = {0};
  for (size_t i = 0; i < first->n_results; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = first->results[i]->alias}));
  for (size_t i = 0; first->n_rows && i < first->rows[0]->n_values; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = arena_numbered(g->arena, "column", i + 1)}));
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
  source->schema = needed_schema(&g->catalog, table);
  if (table->kind != OBJECT_TABLE)
    return source;
  const Object *index = chance(g, INDEX_HINT) ? some_object(g, OBJECT_INDEX) : NULL;
  if (index && !index->definition->index->where)
    source->indexed_by = index->name;
  source->not_indexed = chance(g, SOURCE_NOT_INDEXED);
  source->schema = table->schema && chance(g, SCHEMA_NAME) ? table->schema : source->schema;
  return source;
}

// A subquery in FROM sees the CTEs and the outer queries, but not its neighbours.
static Source *subquery_source(Generator *g, Sight *sight) {
  Sight around = *sight;
  around.n_sources = 0;
  Columns columns = {0};
  bool has_star = chance(g, STAR_IN_SOURCE) && some_table(g);
  Select *select = has_star ? generate_star_source(g, &around, &columns)
                            : generate_select(g, &around, 0, USE_SOURCE);
  Source *source = source_of(g->arena, select, fresh_alias(g));
  add_visible(g, sight, source->alias, NULL, has_star ? columns : columns_of(g, select));
  return source;
}

static Source *function_source(Generator *g, Sight *sight) {
  Expr *document = expr_text(g->arena, dictionary_word(g, DICTIONARY_JSON));
  if (sight->n_sources && chance(g, JSON_TABLE_OF_OPERAND))
    document = expr_call(g->arena, FN__json_array,
                         expr_call(g->arena, FN__quote, generate_operand(g, sight)));
  const Object *function =
      catalog_relation(&g->catalog, chance(g, JSON_TABLE_IS_FLAT) ? "json_each" : "json_tree");
  Columns columns = function->columns;
  columns.n_items = chance(g, ALL_JSON_COLUMNS) ? columns.n_items : 2;
  Source *source = named_source(g, sight, function->name, NULL, columns);
  APPEND(g->arena, source, arguments, document);
  if (chance(g, JSON_TABLE_FROM_A_PATH))
    APPEND(g->arena, source, arguments,
           expr_text(g->arena, dictionary_word(g, DICTIONARY_JSON_PATHS)));
  return source;
}

// The catalog does not know it, so the source carries a note of its columns.
static Source *unlisted_source(Generator *g, Sight *sight, const Vocabulary *vocabulary) {
  const UnlistedTable *table = &vocabulary->tables[below(g, vocabulary->n_tables)];
  // All of its arguments are likelier than a few, without which it may never end.
  size_t count = table->n_args - below(g, below(g, table->n_args + 1) + 1);
  Expr **arguments = NEW_ARRAY(g->arena, Expr *, count);
  for (size_t i = 0; i < count; i++)
    arguments[i] = sight->n_sources && chance(g, JSON_TABLE_OF_OPERAND)
                       ? generate_operand(g, sight)
                       : generate_value(g, AFFINITY_BLOB);
  Columns columns = {0};
  for (size_t i = 0; i < table->n_columns; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = (char *)table->columns[i]}));
  Source *source = named_source(g, sight, table->name, NULL, columns);
  for (size_t i = 0; i < count; i++)
    APPEND(g->arena, source, arguments, arguments[i]);
  for (size_t i = 0; i < table->n_columns; i++)
    APPEND(g->arena, source, columns, columns.items[i].name);
  return source;
}

static Source *nested_source(Generator *g, Sight *sight) {
  Sight inside = *sight;
  inside.n_sources = 0;
  inside.seen = NEW(g->arena, Seen);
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
  if (sight->n_ctes && chance(g, CTE_AS_SOURCE)) {
    const Visible *cte = &sight->ctes[below(g, sight->n_ctes)];
    return named_source(g, sight, cte->qualifier, NULL, cte->columns);
  }
  const Object *first = sight->n_sources ? sight->sources[sight->n_sources - 1].table : NULL;
  if (first && first->kind == OBJECT_VIEW && chance(g, VIEW_JOINS_ITSELF))
    return table_source(g, sight, first);
  Alternative kind = choose(g, WHICH_SOURCE);
  const Object *table = kind == SOURCE_VIEW ? some_object(g, OBJECT_VIEW) : NULL;
  Source *nested = kind == SOURCE_NESTED && g->subqueries_left > 0 &&
                           (sight->n_sources || chance(g, NESTED_JOIN_COMES_FIRST))
                       ? nested_source(g, sight)
                       : NULL;
  if (nested)
    return nested;
  const Vocabulary *vocabulary = g->dialect.vocabulary;
  if (kind == SOURCE_FUNCTION && vocabulary && vocabulary->n_tables)
    return unlisted_source(g, sight, vocabulary);
  if (kind == SOURCE_FUNCTION && dialect_has(&g->dialect, FEATURE_JSON_TABLES))
    return function_source(g, sight);
  table = table ? table : some_table(g);
  if (table && (kind != SOURCE_SUBQUERY || g->subqueries_left <= 0))
    return table_source(g, sight, table);
  return subquery_source(g, sight);
}

// ---- Joins ----

static bool merges_columns(const Source *source) {
  return source->natural || source->n_using_columns;
}

// Names a column that the newest source shares with some earlier one, though perhaps not with the
// first. Without a qualifier, that name then means the merged column.
static void generate_using(Generator *g, Sight *sight, Source *source) {
  Columns own = sight->sources[sight->n_sources - 1].columns;
  Column *shared = own.items;
  Column *drawn = &own.items[below(g, own.n_items)];
  FOR_EACH(earlier, sight->sources, sight->n_sources - 1) {
    if (find_column(earlier->columns, drawn->name))
      shared = drawn;
  }
  source->natural = chance(g, NATURAL_JOIN);
  if (!source->natural)
    APPEND(g->arena, source, using_columns, shared->name);
  if (!source->natural && shared != own.items && chance(g, ANOTHER_USING_COLUMN))
    APPEND(g->arena, source, using_columns, own.items->name);
  PUSH(g->arena, &sight->seen->bare_names, items, expr_column(g->arena, "", shared->name));
}

void add_source(Generator *g, Sight *sight, Core *list) {
  Source *source = generate_source(g, sight);
  APPEND(g->arena, list, from, source);
  if (list->n_from == 1 || !sight->n_sources)
    return;
  source->join = join_in_dialect((Join)choose_value(g, WHICH_JOIN), &g->dialect);
  if (source->join == JOIN__COMMA || chance(g, JOIN_WITHOUT_CONDITION))
    return;
  if (chance(g, merges_columns(list->from[list->n_from - 2]) ? USING_AFTER_USING : JOIN_USING))
    generate_using(g, sight, source);
  else
    source->on = generate_join_condition(g, sight);
}

static bool is_empty_table(const Generator *g, const Source *source) {
  const Object *table = catalog_relation(&g->catalog, source->name);
  return table && stores_rows(table) && !table->definition->select && !has_samples(g, table);
}

static bool is_never_true(const Expr *on) {
  return on && (on->op == OP__NULL || (on->op == OP__INTEGER && !on->integer));
}

// Whether the list has no rows, for a reason that can be seen without running it.
static bool is_barren(const Generator *g, const Core *list) {
  bool has_rows = true;
  for (size_t i = 0; i < list->n_from; i++) {
    const Source *source = list->from[i];
    bool right_has_rows = !is_empty_table(g, source);
    bool keeps_left = join_traits(source->join)->keeps_left;
    has_rows = (has_rows && (keeps_left || (right_has_rows && !is_never_true(source->on)))) ||
               (right_has_rows && join_traits(source->join)->keeps_right);
  }
  return !has_rows;
}

// An empty table or a false ON is worth having where an outer join makes up for it. Elsewhere it
// leaves the rest of the query nothing to get wrong, so such a list is mostly drawn again.
void generate_from(Generator *g, Sight *sight, Core *list, size_t count) {
  int subqueries = g->subqueries_left;
  do {
    g->subqueries_left = subqueries;
    list->n_from = sight->n_sources = 0;
    *sight->seen = (Seen){0};
    while (list->n_from < count && (g->subqueries_left > 0 || some_table(g)))
      add_source(g, sight, list);
  } while (is_barren(g, list) && chance(g, REDRAW_BARREN_FROM));
}
