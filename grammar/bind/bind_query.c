// Binds SELECT: its arms, results, grouping and order, and the columns that it yields.
#include "grammar/bind/bind_parts.h"
#include "grammar/bind/compound_rules.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

#include <assert.h>

Place place_in(OpenScope *open, Clause clause) {
  return (Place){&open->scope, clause, 0, false, false};
}

OpenScope *open_scope(Binder *binder, Place outer, Query *query) {
  OpenScope *open = NEW(binder->arena, OpenScope);
  open->scope.outer = outer;
  open->scope.depth = outer.scope ? outer.scope->depth + 1 : 0;
  open->scope.query = query;
  open->scope.core = NODE(binder->arena, core);
  return open;
}

bool is_grouped(const Scope *scope) {
  return scope->n_aggregates || (scope->origin && scope->origin->n_group_by);
}

// ---- Results ----

static void add_result(Binder *binder, OpenScope *open, Expr *expr, const char *label) {
  PUSH(binder->arena, open->scope.core, results, result_of(binder->arena, expr, label));
}

static bool name_is_shared(const Range *range) {
  for (size_t i = 0; range && *range->name && i < range->scope->n_ranges; i++) {
    if (range->scope->ranges[i] != range && same_name(range->scope->ranges[i]->name, range->name))
      return true;
  }
  return false;
}

// SQLite spells a star out by name, and may then find the wrong one of two sources.
static void add_starred(Binder *binder, OpenScope *open, Place place, const Result *star,
                        Reachable target) {
  if (name_is_shared(target.range))
    bind_fail_at(binder, BIND_ERROR_STAR, star, "* over two sources of one name");
  if (!target.column->hidden)
    add_result(binder, open, &typed_column(binder, place, target, NULL)->expr,
               target.column->is_nameless ? "" : target.column->name);
}

static void expand_star(Binder *binder, OpenScope *open, Place place, const Result *star) {
  const Scope *scope = &open->scope;
  size_t before = scope->core->n_results;
  // In these, releases differ on which column of a pair is meant, or on the order.
  bool has_own_columns =
      DIALECT_KIND->semantics.using_makes_columns && scope->n_using_terms && !*star->star_of;
  if (has_own_columns || open->has_nested_using ||
      (*star->star_of && scope->n_using_terms && open->has_right_join))
    bind_fail_at(binder, BIND_ERROR_STAR, star, "* over USING in a right or parenthesised join");
  for (size_t i = 0; !*star->star_of && i < open->reachable.n_items; i++)
    add_starred(binder, open, place, star, open->reachable.items[i]);
  for (size_t i = 0; *star->star_of && i < scope->n_ranges; i++) {
    const Range *range = scope->ranges[i];
    for (size_t j = 0; same_name(range->name, star->star_of) && j < range->columns.n_items; j++)
      add_starred(binder, open, place, star, (Reachable){range, &range->columns.items[j]});
  }
  if (scope->core->n_results == before)
    bind_fail_at(binder, BIND_ERROR_STAR, star, "* matches no table");
}

// Each typed result gets the name that it would have as a column of a subquery, for now.
void bind_results(Binder *binder, OpenScope *open, Clause clause, Result *const *results,
                  size_t count) {
  const Core *core = open->scope.core;
  for (size_t i = 0; i < count; i++) {
    const Result *result = results[i];
    if (result->expr) {
      const Expr *bare = without_collate(result->expr);
      const char *label = *result->alias ? result->alias : bare->op == OP__COLUMN ? bare->name : "";
      add_result(binder, open, bind_value(binder, place_in(open, clause), result->expr), label);
    } else {
      expand_star(binder, open, place_in(open, clause), result);
    }
    while (open->n_aliases < core->n_results)
      PUSH(binder->arena, open, aliases,
           result->expr ? result->alias : core->results[open->n_aliases]->alias);
  }
}

size_t query_width(const Query *query) {
  return core_width(query->arms[0]->core);
}

// ---- GROUP BY and ORDER BY ----

// The result that a bare name is the alias of, counted from 1, or 0.
static size_t aliased_position(const OpenScope *open, const Expr *term) {
  for (size_t i = 0; term->op == OP__COLUMN && !*term->table && i < open->n_aliases; i++) {
    if (*open->aliases[i] && same_name(open->aliases[i], term->name))
      return i + 1;
  }
  return 0;
}

static size_t numbered_position(Binder *binder, const Scope *arm, const Expr *term) {
  int64_t number;
  if (!is_ordinal(term, &number))
    return 0;
  if (number < 1 || (size_t)number > core_width(arm->core))
    bind_fail_at(binder, BIND_ERROR_ORDINAL, term, "a column number is out of range");
  return (size_t)number;
}

static Expr *under_collate_of(Binder *binder, const Expr *term, Expr *expr) {
  return term->op == OP__COLLATE ? typed_collate(binder, expr, collation_of_expr(term)) : expr;
}

// Keeps a term that is not a column number from looking like one, now or after a rewrite.
static Expr *as_plain_term(Binder *binder, Expr *term) {
  int64_t number;
  if (is_ordinal(term, &number)) {
    Typed *cast = new_typed(binder, typed(term)->place, OP__CAST, NULL);
    cast->expr = *expr_cast(binder->arena, term, "INT");
    cast->type.affinity = AFFINITY_INTEGER;
    cast->type.data_type = typed(term)->type.data_type;
    term = &cast->expr;
  }
  for (Expr *part = term;; part = part->args[0]) {
    ((Typed *)part)->literal_is_syntax = true;
    if (part->op != OP__COLLATE && part->op != OP__PLUS && part->op != OP__NEGATE)
      return term;
  }
}

static bool names_input_column(const OpenScope *open, const Expr *term) {
  FOR_EACH(one, open->reachable.items, open->reachable.n_items) {
    if (same_name(one->column->name, term->name))
      return true;
  }
  return false;
}

// Only a number or an alias can tell such results apart, and the typed tree keeps neither.
static bool is_repeated_result(const Core *core, size_t index) {
  for (size_t i = 0; i < core->n_results; i++) {
    if (i != index && tree_equal(core->results[i]->expr, core->results[index]->expr))
      return true;
  }
  return false;
}

static bool is_select(const void *node) {
  return IS_NODE(node, select);
}

static Expr *bind_group_term(Binder *binder, OpenScope *open, const Expr *term);

static Expr *bind_grouping_sets(Binder *binder, OpenScope *open, const Expr *sets) {
  Typed *node = new_typed(binder, place_in(open, CLAUSE_GROUP), sets->op, sets);
  FOR_EACH(term, sets->args, sets->n_args) {
    PUSH(binder->arena, &node->expr, args, bind_group_term(binder, open, *term));
  }
  return &node->expr;
}

static Expr *bind_group_term(Binder *binder, OpenScope *open, const Expr *term) {
  if (operator_has(term->op, OP_LISTS_KEYS))
    return bind_grouping_sets(binder, open, term);
  size_t position = numbered_position(binder, &open->scope, term);
  if (!position && !DIALECT_KIND->semantics.has_aliases_in_expressions &&
      !names_input_column(open, term))
    position = aliased_position(open, term);
  if (!position)
    return as_plain_term(binder, bind_value(binder, place_in(open, CLAUSE_GROUP), term));
  Expr *result = open->scope.core->results[position - 1]->expr;
  if (typed(result)->has_aggregate || typed(result)->has_window)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, term, "GROUP BY names an aggregate");
  if (has_grouping_sets(open->scope.origin) && is_repeated_result(open->scope.core, position - 1))
    bind_fail_at(binder, BIND_ERROR_ORDINAL, term, "a grouping set names one of two equal results");
  count_expansion(binder, result);
  return as_plain_term(binder, under_collate_of(binder, term, result));
}

static bool resembles(Arena *arena, const Expr *result, const Expr *term) {
  result = without_collate(result);
  return result->op == OP__COLUMN && term->op == OP__COLUMN
             ? same_name(result->name, term->name)
             : same_but_for_qualifiers(arena, result, term);
}

// The result that the term must mean if it is tried against this arm, counted from 1, or 0.
static size_t certain_position(Arena *arena, const OpenScope *open, const Expr *term) {
  const Core *origin = open->scope.origin;
  Result *const *results = open->scope.core->results;
  bool is_unambiguous = term->op == OP__COLUMN && !*term->table && open->scope.n_ranges == 1;
  size_t position = aliased_position(open, term);
  for (size_t i = 0; !position && i < open->n_aliases; i++) {
    bool is_copy =
        origin->n_results == open->n_aliases && tree_equal(origin->results[i]->expr, term);
    if (!is_copy && !(is_unambiguous && resembles(arena, results[i]->expr, term)))
      continue;
    // The same result may have come earlier in another spelling.
    while (!tree_equal(without_collate(results[position]->expr), without_collate(results[i]->expr)))
      position++;
    position++;
  }
  return position;
}

static size_t agreed_position(Binder *binder, const Expr *term, size_t earlier, size_t position) {
  if (earlier && earlier != position)
    bind_fail_at(binder, BIND_ERROR_ORDINAL, term,
                 "an ORDER BY term may mean two results of the compound");
  return position;
}

// In a compound, a term means the first result that it matches, arm by arm. One that merely looks
// like it may not match, as when the name is ambiguous there, so all such must be in one position.
static size_t compound_position(Binder *binder, const Query *query, const Expr *term) {
  size_t position = 0;
  for (size_t i = 0; i < query->n_arms; i++) {
    const OpenScope *open = (const OpenScope *)query->arms[i];
    size_t certain = certain_position(binder->arena, open, term);
    if (certain)
      return agreed_position(binder, term, position, certain);
    for (size_t j = 0; j < open->n_aliases; j++) {
      if (resembles(binder->arena, open->scope.core->results[j]->expr, term))
        position = agreed_position(binder, term, position, j + 1);
    }
  }
  if (!position)
    bind_fail_at(binder, BIND_ERROR_ORDINAL, term,
                 "an ORDER BY term matches no result of the compound");
  binder->bound->has_uncertain_name = true;
  return position;
}

static Ordering *bind_order_term(Binder *binder, Query *query, const Ordering *origin) {
  OpenScope *open = (OpenScope *)query->arms[0];
  Place place = place_in(open, CLAUSE_ORDER);
  const Expr *bare = DIALECT_KIND->semantics.has_aliases_in_expressions
                         ? without_collate(origin->expr)
                         : origin->expr;
  size_t position = numbered_position(binder, &open->scope, origin->expr);
  if (!position)
    position =
        query->n_arms > 1 ? compound_position(binder, query, bare) : aliased_position(open, bare);
  Ordering *ordering = tree_shallow(binder->arena, origin);
  if (position) {
    Typed *number = new_typed(binder, place, OP__INTEGER, NULL);
    number->expr.integer = (int64_t)position;
    number->literal_is_syntax = true;
    ordering->expr = under_collate_of(binder, origin->expr, &number->expr);
  } else {
    ordering->expr = as_plain_term(binder, bind_value(binder, place, origin->expr));
  }
  return ordering;
}

// Its terms are read as those of ORDER BY are.
static Expr *bind_distinct_term(Binder *binder, OpenScope *open, const Expr *term) {
  size_t position = numbered_position(binder, &open->scope, term);
  position = position ? position : aliased_position(open, term);
  return as_plain_term(binder, position ? open->scope.core->results[position - 1]->expr
                                        : bind_value(binder, place_in(open, CLAUSE_ORDER), term));
}

// ---- Arms ----

static void bind_values(Binder *binder, OpenScope *open, const Select *select) {
  const Core *origin = open->scope.origin;
  for (size_t i = 0; i < origin->n_rows; i++) {
    Row *row = NODE(binder->arena, row);
    for (size_t j = 0; j < origin->rows[i]->n_values; j++)
      PUSH(binder->arena, row, values,
           bind_value(binder, place_in(open, CLAUSE_VALUE), origin->rows[i]->values[j]));
    PUSH(binder->arena, open->scope.core, rows, row);
    if (row->n_values != core_width(open->scope.core))
      bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "VALUES has rows of different lengths",
                                    (void *)select, .wanted = core_width(open->scope.core)});
  }
}

static bool is_cast_of_bare_text_result(const Core *origin, const Expr *key) {
  key = without_collate(key);
  if (key->op != OP__CAST || without_collate(key->args[0])->op != OP__TEXT)
    return false;
  FOR_EACH(result, origin->results, origin->n_results) {
    if ((*result)->expr &&
        tree_equal(without_collate((*result)->expr), without_collate(key->args[0])))
      return true;
  }
  return false;
}

// Grouping sets go by how a key is spelt, so a copy of it must still be that key. One of a subquery
// gets other aliases, and a literal under COLLATE gets its type only once it is taken for a key.
// The result 'a' is the key 'a'::text, except in a compound, which gives it its type too late.
static void require_repeatable_key(Binder *binder, const Core *origin, const Expr *key) {
  if (operator_has(key->op, OP_LISTS_KEYS)) {
    FOR_EACH(member, key->args, key->n_args) {
      require_repeatable_key(binder, origin, *member);
    }
  } else if (tree_any(key, is_select)) {
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "a key of grouping sets has a subquery");
  } else if (without_collate(key)->op == OP__TEXT || without_collate(key)->op == OP__NULL) {
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "a key of grouping sets has no type");
  } else if (is_cast_of_bare_text_result(origin, key)) {
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "a result without a type spells a key");
  }
}

static void bind_clauses(Binder *binder, OpenScope *open) {
  const Core *origin = open->scope.origin;
  Core *core = open->scope.core;
  core->distinct = origin->distinct;
  bind_sources(binder, open, origin->from, origin->n_from);
  bind_results(binder, open, CLAUSE_RESULT, origin->results, origin->n_results);
  bind_on_clauses(binder, open);
  core->where = bind_value(binder, place_in(open, CLAUSE_WHERE), origin->where);
  for (size_t i = 0; i < origin->n_group_by; i++) {
    PUSH(binder->arena, core, group_by, bind_group_term(binder, open, origin->group_by[i]));
    if (has_grouping_sets(origin))
      require_repeatable_key(binder, origin, core->group_by[i]);
  }
  bool having_fits = core->n_group_by || (is_grouped(&open->scope) &&
                                          dialect_has(&binder->dialect, FEATURE_HAVING_ALONE));
  if (origin->having && !having_fits)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "HAVING without groups");
  core->having = bind_value(binder, place_in(open, CLAUSE_HAVING), origin->having);
  FOR_EACH(term, origin->distinct_on, origin->n_distinct_on) {
    PUSH(binder->arena, core, distinct_on, bind_distinct_term(binder, open, *term));
  }
}

static void bind_arm(Binder *binder, Query *query, const Select *select, const Core *origin) {
  OpenScope *open = open_scope(binder, query->outer, query);
  open->scope.origin = (Core *)origin;
  open->scope.core->compound = origin->compound;
  if (origin->n_rows)
    bind_values(binder, open, select);
  else
    bind_clauses(binder, open);
  PUSH(binder->arena, query, arms, &open->scope);
  PUSH(binder->arena, query->select, cores, open->scope.core);
  PUSH(binder->arena, binder->bound, scopes, &open->scope);
  if (core_width(open->scope.core) != query_width(query))
    bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "the arms of a compound differ in width",
                                  (void *)select, .wanted = query_width(query)});
}

// ---- The columns of a query ----

// Runs the statement after it with `cell` set to the column's expression in each arm and row.
#define FOR_EACH_CELL(cell, query, column)                                                         \
  for (size_t arm_ = 0; arm_ < (query)->n_arms; arm_++)                                            \
    for (size_t row_ = 0; ((cell) = cell_of_arm((query)->arms[arm_]->core, row_, (column))); row_++)

static Type first_type(const Query *query, size_t column) {
  return typed(cell_of_arm(query->arms[0]->core, 0, column))->type;
}

Type uniform_type(const Query *query, size_t column) {
  const Expr *cell;
  FOR_EACH_CELL(cell, query, column) {
    if (!same_type(typed(cell)->type, first_type(query, column)))
      return (Type){.affinity = AFFINITY_UNKNOWN};
  }
  return first_type(query, column);
}

Collation result_collation(const Query *query, size_t column) {
  return collation_of_arms(query, query->n_arms, column, VALUES_AS_SUBQUERY);
}

int ordered_result(const Query *query, const Expr *term) {
  int64_t number;
  if (is_ordinal(term, &number))
    return (int)number - 1;
  const Core *core = query->arms[0]->core;
  for (size_t i = 0; i < core->n_results; i++) {
    const Expr *result = core->results[i]->expr;
    if (DIALECT_KIND->semantics.derives_collations
            ? tree_equal(term, result)
            : tree_equal(without_collate(term), without_collate(result)))
      return (int)i;
  }
  return -1;
}

Collation order_collation(const Query *query, const Expr *term) {
  int64_t number;
  if (term->op != OP__COLLATE && is_ordinal(term, &number))
    return result_collation(query, (size_t)number - 1);
  return own_collation(typed(term)->type);
}

static Affinity coarse_affinity(const Expr *cell) {
  Affinity affinity = typed(cell)->type.affinity;
  return affinity == AFFINITY_INTEGER ? AFFINITY_NUMERIC : affinity;
}

// A NULL literal suits any affinity, unless it is in an arm that is VALUES with several rows.
static bool suits_any_affinity(const Query *query, const Expr *cell) {
  return cell->op == OP__NULL && (query->n_arms == 1 || typed(cell)->place.scope->core->n_rows < 2);
}

// Only newer releases pass over a NULL in the first arm.
static Type column_type(const Binder *binder, Query *query, size_t column) {
  const Expr *first = cell_of_arm(query->arms[0]->core, 0, column);
  const Expr *model = first;
  const Expr *cell;
  Type type = {typed(first)->type.affinity, own_collation(typed(first)->type), false};
  FOR_EACH_CELL(cell, query, column) {
    type.data_type = type.data_type ? type.data_type : typed(cell)->type.data_type;
    if (suits_any_affinity(query, model) && dialect_has(&binder->dialect, FEATURE_TYPED_NULL_ARMS))
      model = cell;
    bool unknown = cell != first && coarse_affinity(cell) == AFFINITY_UNKNOWN;
    bool differs = unknown || (!suits_any_affinity(query, cell) &&
                               coarse_affinity(cell) != coarse_affinity(model));
    query->mixes_affinities |= differs;
    // In a compound, some releases take a CAST to REAL for NUMERIC.
    bool is_loose = cell != first && first->op == OP__CAST && type.affinity == AFFINITY_REAL;
    if (differs || is_loose || coarse_affinity(model) != coarse_affinity(first))
      type.affinity = AFFINITY_UNKNOWN;
  }
  return type;
}

static bool is_merged_column(const Expr *expr) {
  while (expr->op == OP__PLUS || expr->op == OP__CAST)
    expr = expr->args[0];
  return expr->op == OP__COLUMN && !typed(expr)->range;
}

static bool has_uncertain_collation(const Query *query, size_t column) {
  const Expr *cell;
  FOR_EACH_CELL(cell, query, column) {
    if (typed(cell)->type.collation || is_merged_column(cell))
      return is_merged_column(cell) && result_collation(query, column) != COLLATION__BINARY;
  }
  return false;
}

// lang_select.html: VALUES is a SELECT, so a value that is an outer column lends its name.
static char *name_in_values(Binder *binder, const Query *query, size_t column) {
  if (!DIALECT_KIND->semantics.values_take_names)
    return arena_numbered(binder->arena, "column", column + 1);
  const Expr *cell = without_collate(cell_of_arm(query->arms[0]->core, 0, column));
  while (cell->op == OP__CALL && function_has(cell->fn, FN_IS_HINT))
    cell = without_collate(cell->args[0]);
  return cell->op == OP__COLUMN && !find_column(query->columns, cell->name)
             ? cell->name
             : arena_numbered(binder->arena, cell->op == OP__COLUMN ? ":" : "column", column + 1);
}

// A nameless column is given a name for the typed tree's own use.
static char *column_name(Binder *binder, const Query *query, size_t column) {
  const Core *first = query->arms[0]->core;
  if (first->n_rows)
    return name_in_values(binder, query, column);
  char *name = first->results[column]->alias;
  if (*name && !find_column(query->columns, name) && !same_name(name, "true") &&
      !same_name(name, "false"))
    return name;
  return arena_numbered(binder->arena, ":", column + 1);
}

static void describe_columns(Binder *binder, Query *query, CteEntry *cte) {
  query->columns = (Columns){0};
  for (size_t i = 0; i < query_width(query); i++) {
    Column column = {.name = column_name(binder, query, i), .type = column_type(binder, query, i)};
    const Core *first = query->arms[0]->core;
    query->has_uncertain_collation |= query->n_arms > 1 && has_uncertain_collation(query, i);
    column.is_nameless = !first->n_rows && column.name != first->results[i]->alias;
    PUSH(binder->arena, &query->columns, items, column);
  }
  if (cte) {
    cte->query = query;
    cte->columns = listed_columns(binder, query, cte->origin->columns, cte->origin->n_columns);
  }
}

// Only a subquery in FROM needs names for its results.
static void settle_aliases(const Query *query) {
  for (size_t i = 0; i < query->n_arms; i++) {
    const Core *core = query->arms[i]->core;
    for (size_t j = 0; j < core->n_results; j++)
      core->results[j]->alias =
          i == 0 && query->use == USE_SOURCE ? query->columns.items[j].name : "";
  }
}

static void check_recursive_arms(Binder *binder, const Query *query) {
  for (size_t i = 1; query->is_recursive && i < query->n_arms; i++) {
    if (is_grouped(query->arms[i]) || query->arms[i]->n_windows)
      bind_fail_at(binder, BIND_ERROR_STATEMENT, NULL, "a recursive query has an aggregate");
  }
}

Query *bind_query(Binder *binder, Place outer, const Select *select, QueryUse use, CteEntry *cte) {
  // Each level takes a bit of a ScopeSet.
  enum { MAX_NESTING = 60 };
  if (++binder->nesting > MAX_NESTING)
    bind_fail_at(binder, BIND_ERROR_STATEMENT, NULL, "queries are nested too deeply");
  Query *query = NEW(binder->arena, Query);
  *query = (Query){.select = NODE(binder->arena, select),
                   .origin = (Select *)select,
                   .use = use,
                   .outer = outer};
  CteEntry *ctes_before = enter_with(binder, select->with);
  assert(select->n_cores > 0);
  for (size_t i = 0; i < select->n_cores; i++) {
    bind_arm(binder, query, select, select->cores[i]);
    if (i + 1 == select->n_cores || (i == 0 && cte))
      describe_columns(binder, query, cte);
  }
  check_recursive_arms(binder, query);
  for (size_t i = 0; i < select->n_order_by; i++)
    PUSH(binder->arena, query->select, order_by,
         bind_order_term(binder, query, select->order_by[i]));
  Place constant = place_in((OpenScope *)query->arms[0], CLAUSE_COUNT);
  query->select->limit = bind_value(binder, constant, select->limit);
  query->select->offset = bind_value(binder, constant, select->offset);
  settle_aliases(query);
  for (size_t i = 0; i < query->n_arms; i++)
    query->reads |= query->arms[i]->reads &= scope_bit(query->arms[i]) - 1;
  query->is_from_view = binder->view_use != NULL;
  binder->ctes = ctes_before;
  binder->nesting--;
  PUSH(binder->arena, binder->bound, queries, query);
  return query;
}
