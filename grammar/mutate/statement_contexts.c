// Contexts that make the whole statement a part of another.
#include "grammar/mutate/context_parts.h"

// ---- In a subquery ----

// The statement around it reads one table.
typedef struct {
  const Object *table;
  char *alias;
  Sight sight;
} Outer;

// Its table is NULL if there is none.
static Outer some_outer(const Part *part) {
  Generator *g = part->g;
  Outer outer = {some_object(g, OBJECT_TABLE), unused_alias(part), sight_within(g, NULL)};
  if (outer.table)
    add_visible(g, &outer.sight, outer.alias, outer.table, outer.table->columns);
  return outer;
}

// A literal that gives way to an outer column leaves the plan much as it was.
static void correlate(const Part *part, const Outer *outer) {
  Generator *g = part->g;
  const Typed *literal = chance(g, CORRELATION_REPLACES_A_LITERAL) ? some_literal(part) : NULL;
  const Scope *arm = part->query->arms[below(g, part->query->n_arms)];
  if (literal) {
    *literal->origin = *g->make->operand(g, &outer->sight);
  } else if (arm->n_ranges) {
    const Range *range = arm->ranges[below(g, arm->n_ranges)];
    Sight inner = sight_within(g, &outer->sight);
    add_visible(g, &inner, range->name, range->table, range->columns);
    add_filter(g, &arm->origin->where, OP__AND, g->make->join_condition(g, &inner));
  }
}

// SELECT some of its columns FROM (the query), or NULL.
static Select *narrowed(const Part *part, size_t width) {
  Wrapper wrapper = wrapper_around(part);
  if (!wrapper.sight.n_sources)
    return NULL;
  Columns columns = wrapper.sight.sources->columns;
  wrapper.core->n_results = 0;
  for (size_t i = 0, start = below(part->g, columns.n_items); i < width; i++)
    core_add_result(part->g->arena, wrapper.core,
                    expr_column(part->g->arena, wrapper.source->alias,
                                columns.items[(start + i) % columns.n_items].name),
                    "");
  return wrapper.select;
}

// `op` is OP__EXISTS, OP__IN_SELECT or OP__SUBQUERY. It may return NULL.
static Expr *as_expression(const Part *part, const Outer *outer, Op op) {
  enum { WIDEST_ROW = 3 };
  Generator *g = part->g;
  if (chance(g, CONTEXT_IS_CORRELATED))
    correlate(part, outer);
  size_t width = part->query->columns.n_items;
  bool fits = op == OP__EXISTS || width <= (op == OP__IN_SELECT ? WIDEST_ROW : 1);
  Select *select = fits ? part->statement->select : narrowed(part, width = 1);
  if (!select)
    return NULL;
  Expr *expr = expr_select(g->arena, op, select);
  if (op == OP__IN_SELECT) {
    Expr *row = expr_of(g->arena, OP__ROW);
    while (row->n_args < width)
      APPEND(g->arena, row, args, g->make->expr(g, &outer->sight, 0));
    APPEND(g->arena, expr, args, width == 1 ? row->args[0] : row);
  }
  return op != OP__SUBQUERY && chance(g, CONTEXT_IS_NEGATED) ? expr_unary(g->arena, OP__NOT, expr)
                                                             : expr;
}

static Expr *as_condition(const Part *part, const Outer *outer, Op op) {
  Generator *g = part->g;
  Expr *expr = as_expression(part, outer, op);
  return expr && op == OP__SUBQUERY
             ? expr_binary(g->arena, (Op)choose_value(g, WHICH_NEW_COMPARATOR),
                           g->make->operand(g, &outer->sight), expr)
             : expr;
}

static Op some_subquery_operator(Generator *g) {
  static const Op operators[] = {OP__EXISTS, OP__IN_SELECT, OP__SUBQUERY};
  return operators[below(g, COUNT_OF(operators))];
}

static bool in_query_of_table(const Part *part, Op op, bool aggregates) {
  Generator *g = part->g;
  Outer outer = some_outer(part);
  if (!outer.table)
    return false;
  bool filters = chance(g, SUBQUERY_IS_A_FILTER);
  Expr *expr = filters ? as_condition(part, &outer, op) : as_expression(part, &outer, op);
  if (!expr)
    return false;
  Core *core = core_from(g->arena, source_of_table(g->arena, &g->catalog, outer.table));
  core->from[0]->alias = outer.alias;
  Expr *shown = g->make->operand(g, &outer.sight);
  core_add_result(g->arena, core, aggregates ? aggregate_of(g, shown) : shown, "");
  if (aggregates && below(g, 2))
    APPEND(g->arena, core, group_by, g->make->operand(g, &outer.sight));
  if (filters)
    core->where = expr;
  else
    core_add_result(g->arena, core, expr, "");
  part->statement->select = select_of(g->arena, core);
  return true;
}

bool in_exists(const Part *part) {
  return in_query_of_table(part, OP__EXISTS, false);
}

bool in_in(const Part *part) {
  return in_query_of_table(part, OP__IN_SELECT, false);
}

bool in_scalar_subquery(const Part *part) {
  return in_query_of_table(part, OP__SUBQUERY, false);
}

bool in_subquery_of_aggregate(const Part *part) {
  return in_query_of_table(part, some_subquery_operator(part->g), true);
}

bool in_filter_of_write(const Part *part) {
  Generator *g = part->g;
  Outer outer = some_outer(part);
  char *column = outer.table ? some_written_column(g, outer.table) : NULL;
  if (!column)
    return false;
  Statement *write = statement_on(g, below(g, 2) ? VERB__UPDATE : VERB__DELETE, outer.table);
  write->write->alias = outer.alias;
  write->write->where = as_condition(part, &outer, some_subquery_operator(g));
  if (write->verb == VERB__UPDATE)
    assign(g, write, column, g->make->expr(g, &outer.sight, 0));
  return write->write->where && replace_statement(part, write);
}

// ---- With fewer columns in use ----

bool under_count(const Part *part) {
  Wrapper wrapper = wrapper_around(part);
  wrapper.core->n_results = 0;
  core_add_result(part->g->arena, wrapper.core, expr_call(part->g->arena, FN__count, NULL), "");
  return replace_query(part, wrapper.select);
}

bool with_unused_columns(const Part *part) {
  size_t width = part->query->columns.n_items;
  Select *select = width > 1 ? narrowed(part, 1 + below(part->g, width - 1)) : NULL;
  return select && replace_query(part, select);
}

// ---- With its rows stored ----

// INSERT INTO a new table the query, or NULL.
static Statement *storing_rows(const Part *part) {
  const Object *table = emit_plain_table(part->g, part->bound->query->columns.n_items);
  Statement *insert = table ? statement_on(part->g, VERB__INSERT, table) : NULL;
  if (insert)
    insert->select = part->statement->select;
  return insert;
}

bool in_insert(const Part *part) {
  Statement *insert = storing_rows(part);
  return insert && replace_statement(part, insert);
}

// The new table has the query's rows, and also its types.
bool in_create_table(const Part *part) {
  Generator *g = part->g;
  Statement *create = statement_of(g->arena, VERB__CREATE_TABLE_AS, fresh_name(g, "t"));
  create->select = wrapper_around(part).source->select;
  set_checked(g, create, true);
  const Object *table = emit_creation(g, create);
  if (!table)
    return false;
  part->statement->select =
      below(g, 2) ? g->make->describe(g, table)
                  : select_all_from(g->arena, source_of_table(g->arena, &g->catalog, table));
  return true;
}

// Each row that is inserted into a new table runs it again, in the same registers and cursors.
bool in_trigger(const Part *part) {
  Generator *g = part->g;
  const Typed *literal = chance(g, CONTEXT_IS_CORRELATED) ? some_literal(part) : NULL;
  const Expr *value =
      literal ? tree_shallow(g->arena, literal->origin) : g->make->value(g, AFFINITY_NONE);
  if (literal)
    *literal->origin = *expr_column(g->arena, "new", column_name_at(g, 0));
  Statement *body = part->statement->verb == VERB__SELECT ? storing_rows(part)
                                                          : tree_shallow(g->arena, part->statement);
  const Object *table = emit_plain_table(g, 1);
  if (!body || !table)
    return false;
  Statement *create = statement_of(g->arena, VERB__CREATE_TRIGGER, fresh_name(g, "r"));
  create->trigger = NODE(g->arena, trigger_def);
  create->trigger->table = table->name;
  create->trigger->time = below(g, 2) ? TRIGGER_DEF__TIME__BEFORE : TRIGGER_DEF__TIME__AFTER;
  APPEND(g->arena, create->trigger, body, body);
  return emit_creation(g, create) && replace_statement(part, insert_around(g, table, value));
}
