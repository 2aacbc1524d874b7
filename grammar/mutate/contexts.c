// The table of contexts, and the choice of a part for one.
#include "grammar/bind/repair.h"
#include "grammar/mutate/context_parts.h"
#include "grammar/tree/operators.h"

const Context CONTEXTS[] = {
    // Each of the first five mostly correlates the query, so that it runs again for each row.
    {"in EXISTS", TAKES_WHOLE_QUERY, in_exists},
    {"in IN", TAKES_WHOLE_QUERY, in_in},
    {"in a scalar subquery", TAKES_WHOLE_QUERY, in_scalar_subquery},
    {"in a subquery of an aggregate query", TAKES_WHOLE_QUERY, in_subquery_of_aggregate},
    {"in the filter of a write", TAKES_WHOLE_QUERY, in_filter_of_write},
    {"under count(*)", TAKES_WHOLE_QUERY, under_count},
    {"with unused columns", TAKES_WHOLE_QUERY, with_unused_columns},
    {"in INSERT", TAKES_WHOLE_QUERY, in_insert},
    {"in CREATE TABLE AS", TAKES_WHOLE_QUERY, in_create_table},
    {"in a trigger that runs several times", TAKES_STATEMENT, in_trigger},

    {"in FROM", TAKES_QUERY, in_from},
    {"ordered, in FROM", TAKES_QUERY, ordered_in_from},
    {"under a filter", TAKES_QUERY, under_filter},
    {"under DISTINCT", TAKES_QUERY, under_distinct},
    {"under GROUP BY", TAKES_QUERY, under_grouping},
    {"under a window", TAKES_QUERY, under_window},
    {"as a compound's first arm", TAKES_QUERY, as_first_arm},
    {"as a compound's later arm", TAKES_QUERY, as_later_arm},
    {"on the right of an outer join", TAKES_QUERY, right_of_outer_join},
    {"on the left of an outer join", TAKES_QUERY, left_of_outer_join},
    {"in the inner loop of a join", TAKES_QUERY, in_inner_loop},
    {"in a view", TAKES_QUERY, in_view},
    {"in a CTE", TAKES_QUERY, in_cte},
    {"in a CTE that is used twice", TAKES_QUERY, in_cte_used_twice},
    {"at the start of a recursion", TAKES_QUERY, starting_recursion},
    {"in the step of a recursion", TAKES_QUERY, in_recursive_step},

    {"out of its view", TAKES_STATEMENT, out_of_view},
    {"by itself", TAKES_WRITTEN_ARM, by_itself},
    {"with ORDER BY", TAKES_ARM, with_order},
    {"with LIMIT", TAKES_ARM, with_limit},
    {"with OFFSET", TAKES_ARM, with_offset},
    {"with DISTINCT", TAKES_ARM, with_distinct},
    {"with GROUP BY", TAKES_ARM, with_grouping},
    {"with an aggregate", TAKES_ARM, with_aggregate},
    {"with a window", TAKES_ARM, with_window},
    {"with an outer join", TAKES_ARM, with_outer_join},
    {"with IN", TAKES_ARM, with_in_subquery},
    {"with EXISTS", TAKES_ARM, with_exists},
    {"with OR", TAKES_ARM, with_or},
    {"with a constant condition", TAKES_ARM, with_constant_condition},

    {"as a result", TAKES_EXPRESSION, as_result},
    {"as a filter", TAKES_EXPRESSION, as_filter},
    {"as the key of a lookup", TAKES_EXPRESSION, as_lookup_key},
    {"as the condition of a join", TAKES_EXPRESSION, as_join_condition},
    {"as a key of GROUP BY", TAKES_EXPRESSION, as_group_key},
    {"as a key of ORDER BY", TAKES_EXPRESSION, as_order_key},
    {"as an aggregate's argument", TAKES_EXPRESSION, as_aggregate_argument},
    {"as a function's argument", TAKES_EXPRESSION, as_function_argument},
    {"as a subquery's result", TAKES_EXPRESSION, as_subquery},
    {"in AND, OR or NOT", TAKES_EXPRESSION, in_logic},
    {"in CASE", TAKES_EXPRESSION, in_case},
    {"with a literal read from a table", TAKES_STATEMENT, as_stored_value},

    {"in an index's key", TAKES_TABLE_EXPRESSION, in_index_key},
    {"in a partial index", TAKES_TABLE_EXPRESSION, in_index_condition},
    {"in a generated column", TAKES_TABLE_EXPRESSION, in_generated_column},
    {"in a CHECK", TAKES_TABLE_EXPRESSION, in_check},
    {"in an assignment", TAKES_TABLE_EXPRESSION, in_assignment},
};

const size_t CONTEXT_COUNT = COUNT_OF(CONTEXTS);

// ---- What contexts build with ----

char *unused_alias(const Part *part) {
  char *alias;
  do
    alias = arena_numbered(part->g->arena, "q", part->g->aliases++);
  while (mentions(part->statement, alias));
  return alias;
}

static char *unused_column_name(Generator *g, Columns first, Columns second) {
  for (size_t i = 0;; i++) {
    char *name = column_name_at(g, i);
    if (!find_column(first, name) && !find_column(second, name))
      return name;
  }
}

// Under a star, a column that repeats another's name stays without one.
static Columns name_columns(Generator *g, const Query *query) {
  const Core *first = query->origin->cores[0];
  Columns named = {0};
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Column column = query->columns.items[i];
    if (column.is_nameless && first->n_results == query->columns.n_items && first->results[i]->expr)
      column = (Column){first->results[i]->alias = unused_column_name(g, query->columns, named),
                        column.type};
    if (!column.is_nameless)
      PUSH(g->arena, &named, items, column);
  }
  return named;
}

Wrapper wrapper_around(const Part *part) {
  Generator *g = part->g;
  Columns columns = name_columns(g, part->query);
  char *alias = unused_alias(part);
  Wrapper wrapper = {.source =
                         source_of(g->arena, tree_shallow(g->arena, part->query->origin), alias),
                     .sight = sight_within(g, sight_at(g, part->query->outer)),
                     .lists_columns = columns.n_items == part->query->columns.n_items};
  wrapper.core = core_from(g->arena, wrapper.source);
  wrapper.select = select_of(g->arena, wrapper.core);
  add_visible(g, &wrapper.sight, alias, NULL, columns);
  for (size_t i = 0; wrapper.lists_columns && i < columns.n_items; i++)
    core_add_result(g->arena, wrapper.core, expr_column(g->arena, alias, columns.items[i].name),
                    columns.items[i].name);
  if (!wrapper.lists_columns) {
    core_add_result(g->arena, wrapper.core, NULL, "");
    wrapper.core->results[0]->star_of = alias;
  }
  return wrapper;
}

void spell_out_results(Generator *g, const Scope *arm) {
  Core spelt = CORE__INIT;
  size_t stars = 0;
  FOR_EACH(result, arm->origin->results, arm->origin->n_results) {
    stars += !(*result)->expr;
  }
  FOR_EACH(result, arm->core->results, stars ? arm->core->n_results : 0) {
    const Typed *node = typed((*result)->expr);
    if (!node->origin && node->column && node->column->is_nameless)
      return;
    const Expr *column =
        expr_column(g->arena, node->range ? node->range->name : "", node->expr.name);
    core_add_result(g->arena, &spelt, node->origin ? node->origin : column,
                    node->origin ? (*result)->alias : "");
  }
  if (stars) {
    arm->origin->results = spelt.results;
    arm->origin->n_results = spelt.n_results;
  }
}

void prepare_for_new_source(const Part *part, const Scope *arm) {
  FOR_EACH(node, part->bound->exprs, part->bound->n_exprs) {
    Expr *column = (*node)->origin;
    const Range *range = (*node)->range;
    if (column && range && range->scope == arm && column->op == OP__COLUMN && !*column->table &&
        same_name(column->name, (*node)->expr.name))
      column->table = range->name;
  }
  spell_out_results(part->g, arm);
}

bool replace_query(const Part *part, const Select *select) {
  tree_overwrite(part->query->origin, select);
  return true;
}

bool replace_statement(const Part *part, const Statement *statement) {
  tree_overwrite(part->statement, statement);
  return true;
}

const Object *emit_creation(Generator *g, Statement *create) {
  const Object *newest = g->catalog.newest;
  emit(g, create);
  return g->catalog.newest == newest ? NULL : g->catalog.newest;
}

const Object *emit_plain_table(Generator *g, size_t width) {
  if (has_static_types(g))
    return NULL;
  Statement *create = statement_of(g->arena, VERB__CREATE_TABLE, fresh_name(g, "t"));
  create->table = NODE(g->arena, table_def);
  for (size_t i = 0; i < width; i++) {
    APPEND(g->arena, create->table, columns, NODE(g->arena, column_def));
    create->table->columns[i]->name = column_name_at(g, i);
  }
  return emit_creation(g, create);
}

Statement *insert_around(Generator *g, const Object *table, const Expr *literal) {
  Core *values = NODE(g->arena, core);
  for (size_t i = 0, count = 2 + below(g, 3); i < count; i++) {
    Row *row = NODE(g->arena, row);
    APPEND(g->arena, row, values,
           !i || !below(g, 3) ? tree_clone(g->arena, literal)
           : below(g, 2)      ? g->make->lookalike(g, literal)
                              : g->make->value(g, AFFINITY_NONE));
    INSERT_AT(g->arena, values, rows, below(g, i + 1), row);
  }
  Statement *insert = statement_on(g, VERB__INSERT, table);
  insert->select = select_of(g->arena, values);
  return insert;
}

static bool is_movable(const Typed *node) {
  return node->origin && node->width == 1 && node->place.scope && !node->literal_is_syntax &&
         node->place.clause != CLAUSE_COUNT;
}

const Typed *some_literal(const Part *part) {
  const Typed *chosen = NULL;
  size_t seen = 0;
  FOR_EACH(node, part->bound->exprs, part->bound->n_exprs) {
    if (is_movable(*node) && is_literal((*node)->origin->op) && !below(part->g, ++seen))
      chosen = *node;
  }
  return chosen;
}

void assign(Generator *g, Statement *update, char *column, Expr *value) {
  Assignment *assignment = NODE(g->arena, assignment);
  APPEND(g->arena, assignment, columns, column);
  assignment->value = value;
  APPEND(g->arena, update->write, assignments, assignment);
}

char *some_written_column(Generator *g, const Object *table) {
  char *chosen = NULL;
  size_t seen = 0;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->is_generated && !column->hidden && !below(g, ++seen))
      chosen = column->name;
  }
  return chosen;
}

void add_filter(Generator *g, Expr **where, Op op, const Expr *test) {
  *where = below(g, 2) ? expr_joined(g->arena, op, *where, test)
                       : expr_joined(g->arena, op, test, *where);
}

Expr *aggregate_of(Generator *g, const Expr *argument) {
  static const Fn functions[] = {FN__min, FN__max, FN__count, FN__sum};
  Expr *call = expr_call(g->arena, functions[below(g, COUNT_OF(functions))], argument);
  call->call = NODE(g->arena, call);
  call->call->distinct = chance(g, CONTEXT_AGGREGATE_IS_DISTINCT);
  return call;
}

// ---- Choosing a part ----

// A table that is read is a query too, once it is written as one. Returns that query, or mostly
// NULL.
static const Select *maybe_query_of_table(Part *part) {
  Generator *g = part->g;
  Source *source = some_node(g, part->statement, &source__descriptor);
  if (!source || !chance(g, CONTEXT_AROUND_A_TABLE) || !read_through_subquery(g->arena, source))
    return NULL;
  part->bound = bind_next(g, part->statement);
  return source->select;
}

static bool choose_query(Part *part) {
  Generator *g = part->g;
  const Select *wanted = maybe_query_of_table(part);
  size_t seen = 0;
  FOR_EACH(query, part->bound->queries, part->bound->error.kind ? 0 : part->bound->n_queries) {
    if (!(*query)->is_from_view && !(*query)->is_recursive &&
        (!wanted || (*query)->origin == wanted) && !below(g, ++seen))
      part->query = *query;
  }
  return part->query;
}

static bool is_written_arm(const Scope *scope) {
  return scope->query && scope->origin && !scope->query->is_from_view && !scope->origin->n_rows &&
         !scope->query->is_recursive;
}

static bool choose_arm(Part *part, const Select *wanted) {
  size_t seen = 0;
  FOR_EACH(scope, part->bound->scopes, part->bound->error.kind ? 0 : part->bound->n_scopes) {
    if (is_written_arm(*scope) && (!wanted || (*scope)->query->origin == wanted) &&
        !below(part->g, ++seen))
      part->arm = *scope;
  }
  part->query = part->arm ? part->arm->query : NULL;
  return part->arm;
}

static const Object *table_of_expression(const Typed *node) {
  const Scope *scope = node->place.scope;
  FOR_EACH(range, scope->ranges, scope->n_ranges) {
    if ((*range)->table && (*range)->table->kind == OBJECT_TABLE && is_indexable(node, *range))
      return (*range)->table;
  }
  return NULL;
}

// An operation is likelier than a column or a literal to be what the statement is kept for.
static bool choose_expression(Part *part, bool needs_table) {
  enum { WEIGHT_OF_OPERATION = 5 };
  size_t total = 0;
  FOR_EACH(node, part->bound->exprs, part->bound->n_exprs) {
    size_t weight = (*node)->expr.n_args || (*node)->query ? WEIGHT_OF_OPERATION : 1;
    if (is_movable(*node) && (!needs_table || table_of_expression(*node)) &&
        below(part->g, total += weight) < weight)
      part->expr = *node;
  }
  if (!part->expr)
    return false;
  part->arm = is_written_arm(part->expr->place.scope) ? part->expr->place.scope : NULL;
  part->table = needs_table ? table_of_expression(part->expr) : NULL;
  return true;
}

static bool choose_part(Part *part, PartKind kind) {
  switch (kind) {
  case TAKES_WHOLE_QUERY:
    part->query = part->bound->query;
    return part->statement->verb == VERB__SELECT;
  case TAKES_STATEMENT: return true;
  case TAKES_QUERY: return choose_query(part);
  case TAKES_ARM: return choose_arm(part, below(part->g, 2) ? maybe_query_of_table(part) : NULL);
  case TAKES_WRITTEN_ARM: return choose_arm(part, NULL);
  default: return choose_expression(part, kind == TAKES_TABLE_EXPRESSION);
  }
}

// ---- Applying one ----

static bool binds(Generator *g, Statement *statement) {
  Catalog untouched = g->catalog;
  return settle_statement(g->arena, &untouched, g->dialect, statement) &&
         is_well_typed(g, statement);
}

bool put_in_context(Generator *g, Statement *statement, const Context *context) {
  Statement *copy = tree_clone(g->arena, statement);
  Part part = {g, copy, bind_next(g, copy)};
  if (part.bound->error.kind || !is_query_or_write(copy->verb))
    return false;
  Checkpoint before = generator_checkpoint(g);
  g->subqueries_left = 0;
  if (!choose_part(&part, context->takes) || !context->apply(&part) || !binds(g, copy)) {
    generator_roll_back(g, before);
    return false;
  }
  tree_overwrite(statement, copy);
  return true;
}

bool put_in_some_context(Generator *g, Statement *statement) {
  for (int tries = 0; tries < 4; tries++) {
    if (put_in_context(g, statement, &CONTEXTS[below(g, CONTEXT_COUNT)]))
      return true;
  }
  return false;
}
