// Binds FROM clauses: tables, views, CTEs, subqueries and the joins between them.
#include "grammar/base/string_list.h"
#include "grammar/bind/bind_parts.h"

static bool alias_is_taken(const Binder *binder, const char *alias) {
  for (size_t i = 0; i < binder->bound->n_ranges; i++) {
    if (same_name(binder->bound->ranges[i]->alias, alias))
      return true;
  }
  return false;
}

static bool cte_name_is_taken(const Binder *binder, const char *name) {
  const With *with = binder->bound->with;
  for (size_t i = 0; with && i < with->n_tables; i++) {
    if (same_name(with->tables[i]->name, name))
      return true;
  }
  return catalog_relation(binder->catalog, name) != NULL;
}

static char *unique_name(Binder *binder, const char *wish,
                         bool (*is_taken)(const Binder *, const char *)) {
  char *name = (char *)wish;
  char *prefix = NULL;
  for (size_t number = 2; is_taken(binder, name); number++) {
    if (!prefix) {
      size_t length = strlen(wish);
      prefix = arena_text(binder->arena, wish, length + 1);
      prefix[length] = '_';
    }
    name = arena_numbered(binder->arena, prefix, number);
  }
  return name;
}

static Range *add_range(Binder *binder, OpenScope *open, const char *name, Columns columns) {
  enum { MAX_RANGES = 500 };
  if (binder->bound->n_ranges == MAX_RANGES)
    bind_fail_at(binder, BIND_ERROR_STATEMENT, NULL, "too many tables in one statement");
  Range *range = NEW(binder->arena, Range);
  range->name = (char *)name;
  range->alias = unique_name(binder, *name ? name : "sub", alias_is_taken);
  range->scope = &open->scope;
  range->columns = columns;
  range->position = open->scope.core->n_from;
  PUSH(binder->arena, &open->scope, ranges, range);
  PUSH(binder->arena, binder->bound, ranges, range);
  return range;
}

static Reachables columns_of(Arena *arena, const Range *range) {
  Reachables reachable = {0};
  for (size_t i = 0; i < range->columns.n_items; i++)
    PUSH(arena, &reachable, items, ((Reachable){range, &range->columns.items[i]}));
  return reachable;
}

Range *add_table_range(Binder *binder, OpenScope *open, const Object *table, const char *name) {
  Range *range = add_range(binder, open, name, table->columns);
  range->table = table;
  if (open->scope.n_ranges == 1)
    open->reachable = columns_of(binder->arena, range);
  return range;
}

void check_index_name(Binder *binder, const Object *table, char *const *name) {
  const Object *index = **name && table && table->schema
                            ? catalog_find_in(binder->catalog, OBJECT_INDEX, table->schema, *name)
                            : NULL;
  if (**name && (!index || !belongs_to(index, OBJECT_INDEX, table)))
    bind_fail(binder, (BindError){BIND_ERROR_NO_INDEX, "no such index", .slot = (char **)name});
}

// ---- CTEs and views ----

CteEntry *enter_with(Binder *binder, const With *with) {
  CteEntry *before = binder->ctes;
  for (size_t i = 0; with && i < with->n_tables; i++) {
    for (const CteEntry *other = binder->ctes; other != before; other = other->older) {
      if (same_name(other->origin->name, with->tables[i]->name))
        bind_fail(binder, (BindError){BIND_ERROR_NAME_TAKEN, "duplicate CTE name",
                                      .slot = &with->tables[i]->name});
    }
    CteEntry *entry = NEW(binder->arena, CteEntry);
    *entry = (CteEntry){.older = binder->ctes, .origin = with->tables[i]};
    binder->ctes = entry;
  }
  for (CteEntry *entry = binder->ctes; entry != before; entry = entry->older)
    entry->visible = binder->ctes;
  return before;
}

Columns listed_columns(Binder *binder, const Query *query, char *const *names, size_t count) {
  if (!count)
    return query->columns;
  if (count != query->columns.n_items)
    bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "the list of column names has the wrong length",
                                  query->origin, .wanted = count});
  Columns columns = {0};
  for (size_t i = 0; i < count; i++) {
    if (find_column(columns, names[i]))
      bind_fail(binder, (BindError){BIND_ERROR_NAME_TAKEN, "duplicate column name",
                                    .slot = (char **)&names[i]});
    PUSH(binder->arena, &columns, items,
         ((Column){.name = names[i], .type = query->columns.items[i].type}));
  }
  return columns;
}

// VALUES has no aliases, and takes a name from each outer column in its first row. A rewrite of
// that row would rename them, so the typed tree lists the names in a CTE.
static bool may_borrow_names(const Query *query) {
  return query->reads && query->arms[0]->core->n_rows;
}

static void list_names(Binder *binder, Cte *cte, Columns columns) {
  FOR_EACH(column, columns.items, columns.n_items) {
    PUSH(binder->arena, cte, columns, column->name);
  }
}

static void bind_cte(Binder *binder, Place outer, CteEntry *entry) {
  Bound *bound = binder->bound;
  entry->cte = tree_shallow(binder->arena, entry->origin);
  entry->cte->name = unique_name(binder, entry->origin->name, cte_name_is_taken);
  if (!bound->with)
    bound->with = NODE(binder->arena, with);
  PUSH(binder->arena, bound->with, tables, entry->cte);
  CteEntry *at_use = binder->ctes;
  binder->ctes = entry->visible;
  entry->in_progress = true;
  entry->cte->select = bind_query(binder, outer, entry->origin->select, USE_SOURCE, entry)->select;
  entry->in_progress = false;
  binder->ctes = at_use;
  if (!entry->cte->n_columns && may_borrow_names(entry->query))
    list_names(binder, entry->cte, entry->columns);
}

// A CTE may name itself once in the FROM of each arm after the first.
static bool may_recurse(const CteEntry *entry, const Scope *scope) {
  for (size_t i = 0; i < scope->n_ranges; i++) {
    if (scope->ranges[i]->query == entry->query)
      return false;
  }
  return entry->query && scope->query == entry->query &&
         (scope->origin->compound == COMPOUND__UNION ||
          scope->origin->compound == COMPOUND__UNION_ALL);
}

static Range *use_cte(Binder *binder, OpenScope *open, const Source *origin, CteEntry *entry,
                      const char *name) {
  Scope *scope = &open->scope;
  if (!entry->cte)
    bind_cte(binder, scope->outer, entry);
  if (entry->in_progress && !may_recurse(entry, scope))
    bind_fail_at(binder, BIND_ERROR_NO_SOURCE, origin, "circular reference");
  if (entry->query->reads && entry->query->outer.scope != scope->outer.scope)
    bind_fail_at(binder, BIND_ERROR_NO_SOURCE, origin, "a correlated CTE is used at two levels");
  if (entry->in_progress)
    entry->query->is_recursive = binder->bound->with->recursive = true;
  Range *range = add_range(binder, open, name, entry->columns);
  range->query = entry->query;
  range->source = source_named(binder->arena, entry->cte->name, "");
  return range;
}

// WITH listed(names) AS (query) SELECT * FROM listed
static Select *with_listed_names(Binder *binder, const Query *query) {
  Arena *arena = binder->arena;
  Cte *cte = NODE(arena, cte);
  cte->name = unique_name(binder, "listed", cte_name_is_taken);
  cte->select = query->select;
  list_names(binder, cte, query->columns);
  Select *select = select_all_from(arena, source_named(arena, cte->name, ""));
  select->with = NODE(arena, with);
  PUSH(arena, select->with, tables, cte);
  return select;
}

static Range *use_subquery(Binder *binder, OpenScope *open, Place outer, const Select *select,
                           const char *name) {
  Query *query = bind_query(binder, outer, select, USE_SOURCE, NULL);
  Range *range = add_range(binder, open, name, query->columns);
  range->query = query;
  const Select *named = may_borrow_names(query) ? with_listed_names(binder, query) : query->select;
  range->source = source_of(binder->arena, named, "");
  return range;
}

// It sees the sources before it, as the arguments of a table-valued function do.
static Range *use_lateral(Binder *binder, OpenScope *open, const Source *origin) {
  Place place = {&open->scope, CLAUSE_VALUE, open->scope.core->n_from, false, false};
  open->is_in_arguments = true;
  Range *range = use_subquery(binder, open, place, origin->select, origin->alias);
  open->is_in_arguments = false;
  range->source->lateral = true;
  range->source->as_function = origin->as_function;
  return range;
}

// A view becomes a subquery, or a CTE if it lists the names of its columns.
static Range *use_view(Binder *binder, OpenScope *open, const Source *origin, const Object *object,
                       const char *name) {
  const Statement *view = object->definition;
  const char *outer_home = binder->home;
  binder->home = object->schema;
  const Source *outer_use = binder->view_use;
  CteEntry *at_use = binder->ctes;
  binder->view_use = outer_use ? outer_use : origin;
  binder->ctes = NULL;
  count_expansion(binder, view->select);
  Range *range;
  if (view->n_columns) {
    Cte *cte = NODE(binder->arena, cte);
    cte->name = view->name;
    cte->columns = view->columns;
    cte->n_columns = view->n_columns;
    cte->select = view->select;
    CteEntry entry = {.origin = cte};
    bind_cte(binder, (Place){0}, &entry);
    range = use_cte(binder, open, origin, &entry, name);
  } else {
    range = use_subquery(binder, open, (Place){0}, view->select, name);
  }
  binder->view_use = outer_use;
  binder->home = outer_home;
  binder->ctes = at_use;
  return range;
}

// ---- Sources ----

const Object *known_relation(Binder *binder, const char *schema, const char *name) {
  bool stays_home = !*schema && binder->home && !same_name(binder->home, "temp");
  const Object *table =
      stays_home ? catalog_relation_in(binder->catalog, binder->home, name) : NULL;
  binder->bound->has_uncertain_name |= stays_home && !table;
  table = table ? table : catalog_relation_in(binder->catalog, schema, name);
  if (table && table->kind != OBJECT_UNKNOWN)
    return table;
  if (!binder->bound->unknown_table)
    binder->bound->unknown_table = name;
  return NULL;
}

// Arguments go to the hidden columns, which a note does not list.
static size_t most_arguments(const Object *table) {
  return table->kind == OBJECT_OPAQUE     ? SIZE_MAX
         : table->kind == OBJECT_FUNCTION ? 2
                                          : table->kind == OBJECT_FTS5;
}

static Range *use_table(Binder *binder, OpenScope *open, const Source *origin, const Object *table,
                        const char *name) {
  Source *source = source_of_table(binder->arena, binder->catalog, table);
  source->schema = table->schema ? source->schema : origin->schema;
  if (origin->n_arguments > most_arguments(table))
    bind_fail_at(binder, BIND_ERROR_NO_SOURCE, origin, "too many arguments");
  Place place = {&open->scope, CLAUSE_VALUE, open->scope.core->n_from, false, false};
  open->is_in_arguments = true;
  for (size_t i = 0; i < origin->n_arguments; i++)
    PUSH(binder->arena, source, arguments, bind_value(binder, place, origin->arguments[i]));
  open->is_in_arguments = false;
  Range *range = add_range(binder, open, name, table->columns);
  range->table = table;
  range->source = source;
  return range;
}

static Range *use_name(Binder *binder, OpenScope *open, const Source *origin) {
  const char *name = *origin->alias ? origin->alias : origin->name;
  for (CteEntry *entry = binder->ctes; entry && !*origin->schema && !origin->n_arguments;
       entry = entry->older) {
    if (same_name(entry->origin->name, origin->name))
      return use_cte(binder, open, origin, entry, name);
  }
  const Object *table = known_relation(binder, origin->schema, origin->name);
  if (!table && origin->n_columns) {
    Object noted = noted_table(binder->arena, origin->name, origin->columns, origin->n_columns);
    table = arena_copy(binder->arena, &noted, sizeof noted);
  }
  if (!table || (table->kind == OBJECT_VIEW && origin->n_arguments))
    bind_fail_at(binder, BIND_ERROR_NO_SOURCE, origin,
                 arena_format(binder->arena, "the columns of %s are not known", origin->name));
  if (table->kind == OBJECT_VIEW)
    return use_view(binder, open, origin, table, name);
  return use_table(binder, open, origin, table, name);
}

static Reachable *find_reachable(Reachables list, const char *name) {
  for (size_t i = 0; i < list.n_items; i++) {
    const Column *column = list.items[i].column;
    if (same_name(column->name, name) && !column->hidden && !column->is_nameless)
      return &list.items[i];
  }
  return NULL;
}

static bool is_repeated(Reachables list, Reachable *first) {
  Reachables rest = {first + 1, (size_t)(list.items + list.n_items - first - 1)};
  return find_reachable(rest, first->column->name) != NULL;
}

// USING leaves one column of each pair in reach: the left, the right after RIGHT JOIN, and after
// FULL JOIN whichever is not NULL.
static UsingTerm merge_column(Binder *binder, const OpenScope *open, const Source *origin,
                              Reachables left, Reachables right, const char *name) {
  Reachable *kept = find_reachable(left, name);
  Reachable *dropped = find_reachable(right, name);
  if (!kept || !dropped)
    bind_fail_at(binder, BIND_ERROR_JOIN, origin, "USING names a column that is not on both sides");
  if (is_repeated(right, dropped) || (open->has_right_join && is_repeated(left, kept)))
    bind_fail_at(binder, BIND_ERROR_JOIN, origin, "USING names a column that is ambiguous");
  UsingTerm term = {NULL, kept->range, dropped->range, name};
  if (origin->join == JOIN__RIGHT)
    *kept = *dropped;
  if (origin->join == JOIN__FULL || DIALECT_KIND->semantics.using_makes_columns) {
    // Whether the merged column keeps a collation is not documented, and releases differ.
    if (own_collation(kept->column->type) != COLLATION__BINARY ||
        own_collation(dropped->column->type) != COLLATION__BINARY)
      bind_fail_at(binder, BIND_ERROR_JOIN, origin,
                   "FULL JOIN merges a column that has a collation");
    Column merged = {
        .name = kept->column->name,
        .type = {.affinity = AFFINITY_UNKNOWN, .data_type = kept->column->type.data_type}};
    *kept = (Reachable){NULL, arena_copy(binder->arena, &merged, sizeof merged)};
  }
  return term;
}

bool has_nameless_column(Reachables list) {
  for (size_t i = 0; i < list.n_items; i++) {
    if (list.items[i].column->is_nameless)
      return true;
  }
  return false;
}

static void join_columns(Binder *binder, OpenScope *open, const Source *origin, Source *source,
                         Reachables *left, Reachables right) {
  // SQLite names such a column as it pleases, so what it would be joined to is unknown.
  if (origin->natural && (has_nameless_column(*left) || has_nameless_column(right)))
    bind_fail_at(binder, BIND_ERROR_JOIN, origin, "NATURAL JOIN on a result that has no alias");
  source->join = origin->join;
  source->using_columns = origin->using_columns;
  source->n_using_columns = origin->n_using_columns;
  for (size_t i = 0; origin->natural && i < right.n_items; i++) {
    const Column *column = right.items[i].column;
    if (!column->hidden && find_reachable(*left, column->name) &&
        !LISTS_NAME(source, using_columns, column->name))
      APPEND(binder->arena, source, using_columns, column->name);
  }
  for (size_t i = 0; i < source->n_using_columns; i++) {
    UsingTerm term = merge_column(binder, open, origin, *left, right, source->using_columns[i]);
    term.source = source;
    PUSH(binder->arena, &open->scope, using_terms, term);
  }
  for (size_t i = 0; i < right.n_items; i++) {
    if (!LISTS_NAME(source, using_columns, right.items[i].column->name))
      PUSH(binder->arena, left, items, right.items[i]);
  }
}

static void bind_source_list(Binder *binder, OpenScope *open, Source *const *origins, size_t count,
                             Core *list, Reachables *reachable);

// Returns the typed source, and sets `*columns` to what it brings into reach.
static Source *bind_source(Binder *binder, OpenScope *open, const Source *origin,
                           Reachables *columns) {
  if (origin->n_nested) {
    if (*origin->alias)
      bind_fail_at(binder, BIND_ERROR_NO_SOURCE, origin, "a parenthesised join has an alias");
    Core list = CORE__INIT;
    bind_source_list(binder, open, origin->nested, origin->n_nested, &list, columns);
    Source *source = NODE(binder->arena, source);
    source->nested = list.from;
    source->n_nested = list.n_from;
    return source;
  }
  Range *range = origin->lateral ? use_lateral(binder, open, origin)
                 : origin->select
                     ? use_subquery(binder, open, open->scope.outer, origin->select, origin->alias)
                     : use_name(binder, open, origin);
  check_index_name(binder, range->table, &origin->indexed_by);
  if (range->query)
    open->scope.reads |= range->query->reads;
  if (!same_name(range->alias, range->source->name))
    range->source->alias = range->alias;
  *columns = columns_of(binder->arena, range);
  return range->source;
}

static void bind_source_list(Binder *binder, OpenScope *open, Source *const *origins, size_t count,
                             Core *list, Reachables *reachable) {
  Scope *scope = &open->scope;
  size_t first_range = scope->n_ranges;
  size_t first_pending = open->n_pending;
  for (size_t i = 0; i < count; i++)
    open->has_right_join |= join_traits(origins[i]->join)->keeps_right;
  for (size_t i = 0; i < count; i++) {
    Reachables columns = {0};
    Source *source = bind_source(binder, open, origins[i], &columns);
    join_columns(binder, open, origins[i], source, reachable, columns);

    open->has_nested_using |= source->n_using_columns > 0 && list != scope->core;
    if (origins[i]->on)
      PUSH(binder->arena, open, pending,
           ((PendingOn){
               origins[i], source, scope->core->n_from, first_range, 0, scope->n_ranges, {0}}));
    PUSH(binder->arena, list, from, source);
  }
  for (size_t i = first_pending; i < open->n_pending; i++) {
    if (!open->pending[i].end_range) {
      open->pending[i].end_range = scope->n_ranges;
      open->pending[i].reachable = *reachable;
    }
  }
}

// The target of an UPDATE is in reach already, but USING and NATURAL do not see it.
void bind_sources(Binder *binder, OpenScope *open, Source *const *sources, size_t count) {
  Reachables joined = {0};
  bind_source_list(binder, open, sources, count, open->scope.core,
                   open->reachable.n_items ? &joined : &open->reachable);
  for (size_t i = 0; i < joined.n_items; i++)
    PUSH(binder->arena, &open->reachable, items, joined.items[i]);
  check_argument_names(binder, open);
}

void bind_on_clauses(Binder *binder, OpenScope *open) {
  for (size_t i = 0; i < open->n_pending; i++) {
    const PendingOn *on = open->on = &open->pending[i];
    Place place = {&open->scope, CLAUSE_ON, on->position, false, false};
    on->source->on = bind_value(binder, place, on->origin->on);
  }
  open->on = NULL;
}
