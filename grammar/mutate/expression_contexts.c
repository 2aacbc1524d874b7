// Contexts for an expression: other clauses, other operators, and the schema.
#include "grammar/mutate/context_parts.h"
#include "grammar/tree/operators.h"

static Expr *copy_of(const Part *part) {
  return tree_clone(part->g->arena, part->expr->origin);
}

static bool replace_expression(const Part *part, const Expr *expr) {
  *part->expr->origin = *expr;
  return true;
}

// ---- In another clause of its arm ----

// Whether it is of an arm, and has a value for each of the rows that the arm's FROM gives.
static bool is_of_rows(const Part *part) {
  return part->arm && !part->expr->has_aggregate && !part->expr->has_window;
}

// SELECT nothing yet FROM its arm's sources, as the whole statement. NULL if it needs more.
static Core *select_from_its_sources(const Part *part) {
  if (!is_of_rows(part) || part->arm->query->reads ||
      (part->bound->with && part->arm->query->use != USE_STATEMENT))
    return NULL;
  Core *core = NODE(part->g->arena, core);
  core->from = part->arm->origin->from;
  core->n_from = part->arm->origin->n_from;
  core->where = below(part->g, 2) ? part->arm->origin->where : NULL;
  Statement *query = statement_of(part->g->arena, VERB__SELECT, "");
  query->select = select_of(part->g->arena, core);
  query->select->with = part->arm->query->origin->with;
  replace_statement(part, query);
  return core;
}

// A filter shows only whether a value is true, and a result all of it.
bool as_result(const Part *part) {
  Core *core = select_from_its_sources(part);
  if (!core)
    return false;
  Sight sight = sight_in_arm(part->g, part->arm, CLAUSE_WHERE);
  core_add_result(part->g->arena, core, copy_of(part), "");
  if (below(part->g, 2))
    core_add_result(part->g->arena, core,
                    below(part->g, 2) ? part->g->make->operand(part->g, &sight)
                                      : part->g->make->call_on(part->g, &sight, copy_of(part)),
                    "");
  return true;
}

bool as_aggregate_argument(const Part *part) {
  Core *core = select_from_its_sources(part);
  if (core)
    core_add_result(part->g->arena, core, aggregate_of(part->g, copy_of(part)), "");
  return core;
}

bool as_group_key(const Part *part) {
  int64_t number;
  Core *core = is_ordinal(part->expr->origin, &number) ? NULL : select_from_its_sources(part);
  if (!core)
    return false;
  Generator *g = part->g;
  Sight sight = sight_in_arm(g, part->arm, CLAUSE_WHERE);
  APPEND(g->arena, core, group_by, copy_of(part));
  if (below(g, 2))
    core_add_result(g->arena, core, copy_of(part), "");
  core_add_result(g->arena, core, aggregate_of(g, g->make->operand(g, &sight)), "");
  return true;
}

bool as_order_key(const Part *part) {
  int64_t number;
  if (!part->arm || part->arm->query->n_arms > 1 || is_ordinal(part->expr->origin, &number))
    return false;
  Ordering *term = ordering_of(part->g->arena, copy_of(part));
  term->descending = below(part->g, 2) == 1;
  term->nulls = (Ordering__Nulls)below(part->g, ordering__nulls__descriptor.n_values);
  INSERT_AT(part->g->arena, part->arm->query->origin, order_by, 0, term);
  return true;
}

bool as_filter(const Part *part) {
  if (is_of_rows(part))
    add_filter(part->g, &part->arm->origin->where, OP__AND, copy_of(part));
  return is_of_rows(part);
}

// column = it, and perhaps a second column = the first, so that its value serves two lookups.
bool as_lookup_key(const Part *part) {
  Generator *g = part->g;
  if (!is_of_rows(part))
    return false;
  Sight sight = sight_in_arm(g, part->arm, CLAUSE_WHERE);
  Expr **where = &part->arm->origin->where;
  Expr *column = g->make->operand(g, &sight);
  Expr *test = expr_binary(g->arena, below(g, 4) ? OP__EQ : OP__IN_LIST, column, copy_of(part));
  *where = below(g, 2) ? *where : NULL;
  add_filter(g, where, OP__AND, test);
  if (below(g, 2))
    add_filter(
        g, where, OP__AND,
        expr_binary(g->arena, OP__EQ, g->make->operand(g, &sight), tree_clone(g->arena, column)));
  return true;
}

bool as_join_condition(const Part *part) {
  Generator *g = part->g;
  if (!is_of_rows(part) || !part->arm->n_ranges || !some_table(g))
    return false;
  Core *core = part->arm->origin;
  prepare_for_new_source(part, part->arm);
  Expr *test = copy_of(part);
  if (core->n_from == 1 || below(g, 2)) {
    Sight sight = sight_in_arm(g, part->arm, CLAUSE_WHERE);
    g->make->source(g, &sight, core);
    sight.sources += sight.n_sources - 1;
    sight.n_sources = 1;
    test = below(g, 2) ? test : expr_binary(g->arena, OP__EQ, g->make->operand(g, &sight), test);
  }
  Source *last = core->from[core->n_from - 1];
  last->join = (Join)choose_value(g, WHICH_NEW_JOIN);
  last->natural = false;
  add_filter(g, &last->on, OP__AND, test);
  return true;
}

// ---- Under another operator ----

bool as_function_argument(const Part *part) {
  const Sight *sight = sight_at(part->g, part->expr->place);
  return replace_expression(part, part->g->make->call_on(part->g, sight, copy_of(part)));
}

bool as_subquery(const Part *part) {
  Arena *arena = part->g->arena;
  return !part->expr->has_window &&
         replace_expression(
             part, expr_select(arena, OP__SUBQUERY, select_value(arena, copy_of(part), "")));
}

bool in_logic(const Part *part) {
  Generator *g = part->g;
  const Sight *sight = sight_at(g, part->expr->place);
  Expr *expr = copy_of(part);
  if (below(g, 4))
    add_filter(g, &expr, below(g, 2) ? OP__AND : OP__OR,
               below(g, 2) ? g->make->predicate(g, sight, 0) : expr_boolean(g->arena, below(g, 2)));
  else
    expr = expr_unary(g->arena, OP__NOT, expr);
  return replace_expression(part, expr);
}

// A branch is not always run, so what it computes cannot be used again elsewhere.
bool in_case(const Part *part) {
  Generator *g = part->g;
  const Sight *sight = sight_at(g, part->expr->place);
  Expr *parts[3];
  parts[0] = g->make->predicate(g, sight, 0);
  parts[1] = g->make->expr(g, sight, 0);
  parts[2] = below(g, 2) ? copy_of(part) : g->make->expr(g, sight, 0);
  parts[below(g, COUNT_OF(parts))] = copy_of(part);
  return replace_expression(part, expr_if(g->arena, parts[0], parts[1], parts[2]));
}

// What was computed once for a constant is then computed for each of a few rows.
bool as_stored_value(const Part *part) {
  Generator *g = part->g;
  const Typed *literal = some_literal(part);
  const Scope *arm = literal ? literal->place.scope : NULL;
  if (!arm || !arm->query || !arm->origin || arm->origin->n_rows ||
      literal->place.clause == CLAUSE_VALUE)
    return false;
  const Object *table = emit_plain_table(g, 1);
  if (!table)
    return false;
  emit(g, insert_around(g, table, literal->origin));
  prepare_for_new_source(part, arm);
  char *alias = unused_alias(part);
  INSERT_AT(g->arena, arm->origin, from, 0, source_named(g->arena, table->name, alias));
  *literal->origin = *expr_column(g->arena, alias, table->columns.items->name);
  return true;
}

// ---- In the schema ----

static Expr *unqualified(const Part *part) {
  return expr_qualified(part->g->arena, &part->expr->expr, "");
}

static Sight sight_of_table(const Part *part) {
  Sight sight = sight_within(part->g, NULL);
  sight.is_schema = true;
  add_visible(part->g, &sight, "", part->table, part->table->columns);
  return sight;
}

static bool emit_index(const Part *part, Expr *key, Expr *where) {
  Generator *g = part->g;
  Sight sight = sight_of_table(part);
  Statement *create = statement_of(g->arena, VERB__CREATE_INDEX, fresh_name(g, "i"));
  create->schema = schema_for_part(g, part->table);
  IndexDef *index = create->index = NODE(g->arena, index_def);
  index->table = part->table->name;
  index->where = where;
  APPEND(g->arena, index, key, ordering_of(g->arena, key ? key : g->make->operand(g, &sight)));
  if (below(g, 2))
    INSERT_AT(g->arena, index, key, !!below(g, 3),
              ordering_of(g->arena, g->make->operand(g, &sight)));
  if (!emit_creation(g, create))
    return false;
  // The planner may have no use for it otherwise.
  Source *source = some_node(g, part->statement, &source__descriptor);
  if (!where && source && same_name(source->name, index->table) && chance(g, NEW_INDEX_IS_FORCED))
    source->indexed_by = create->name;
  return true;
}

bool in_index_key(const Part *part) {
  return emit_index(part, unqualified(part), NULL);
}

bool in_index_condition(const Part *part) {
  return (!has_static_types(part->g) || is_test(part->expr->expr.op)) &&
         emit_index(part, NULL, unqualified(part));
}

static const char *qualifier_of(const Part *part) {
  const Scope *scope = part->expr->place.scope;
  FOR_EACH(range, scope->ranges, scope->n_ranges) {
    if (is_indexable(part->expr, *range))
      return (*range)->name;
  }
  return "";
}

bool in_generated_column(const Part *part) {
  Generator *g = part->g;
  if (!dialect_has(&g->dialect, FEATURE_GENERATED_COLUMNS) || has_static_types(g))
    return false;
  Statement *alter = statement_on(g, VERB__ADD_COLUMN, part->table);
  ColumnDef *column = NODE(g->arena, column_def);
  column->name = arena_numbered(g->arena, "g", part->table->columns.n_items);
  column->type = part->table->definition->table->strict ? "ANY" : "";
  APPEND(g->arena, column, constraints, constraint_of(g->arena, CONSTRAINT__KIND__GENERATED));
  column->constraints[0]->expr = unqualified(part);
  alter->table = NODE(g->arena, table_def);
  APPEND(g->arena, alter->table, columns, column);
  size_t before = g->script->n_statements;
  emit(g, alter);
  return g->script->n_statements > before &&
         replace_expression(part, expr_column(g->arena, qualifier_of(part), column->name));
}

// The statement becomes an UPDATE of one column.
static bool update_table(const Part *part, const Object *table, char *column, Expr *value) {
  Statement *update = statement_on(part->g, VERB__UPDATE, table);
  update->write->conflict = CONFLICT__OR_IGNORE;
  assign(part->g, update, column, value);
  return column && replace_statement(part, update);
}

// A copy of the table has the CHECK, takes the rows that pass it, and is updated.
bool in_check(const Part *part) {
  Generator *g = part->g;
  if (has_static_types(g))
    return false;
  Statement *create = statement_of(g->arena, VERB__CREATE_TABLE, fresh_name(g, "t"));
  create->table = tree_clone(g->arena, part->table->definition->table);
  Constraint *check = constraint_of(g->arena, CONSTRAINT__KIND__CHECK);
  check->expr = unqualified(part);
  APPEND(g->arena, create->table, constraints, check);
  const Object *copy = emit_creation(g, create);
  if (!copy)
    return false;
  Core *rows = core_from(g->arena, source_of_table(g->arena, &g->catalog, part->table));
  FOR_EACH(column, copy->columns.items, copy->columns.n_items) {
    if (!column->is_generated)
      core_add_result(g->arena, rows, expr_column(g->arena, "", column->name), "");
  }
  Statement *insert = statement_on(g, VERB__INSERT, copy);
  insert->write->conflict = CONFLICT__OR_IGNORE;
  insert->select = select_of(g->arena, rows);
  emit(g, insert);
  // An engine may skip a CHECK whose columns stay as they are.
  char *column = some_written_column(g, copy);
  for (int tries = 0; tries < 4 && column && !mentions(check->expr, column); tries++)
    column = some_written_column(g, copy);
  Sight sight = sight_of_table(part);
  return update_table(part, copy, column, g->make->expr(g, &sight, 0));
}

bool in_assignment(const Part *part) {
  return !has_static_types(part->g) &&
         update_table(part, part->table, some_written_column(part->g, part->table),
                      unqualified(part));
}

// ---- Indexed columns that become expressions ----

typedef struct {
  Arena *arena;
  const char *column;
  size_t form;
} Wrapping;

enum { FORM_COUNT = 3 };

// Each form keeps most values as they are, so that the statement still finds its rows.
static bool wrap_column(void *node, void *context) {
  const Wrapping *wrapping = context;
  Arena *arena = wrapping->arena;
  Expr *expr = node;
  if (!IS_NODE(node, expr) || expr->op != OP__COLUMN || !same_name(expr->name, wrapping->column))
    return true;
  Expr *column = tree_shallow(arena, expr);
  *expr = wrapping->form == 0   ? *expr_unary(arena, OP__PLUS, column)
          : wrapping->form == 1 ? *expr_binary(arena, OP__ADD, column, expr_integer(arena, 0))
                                : *expr_coalesce(arena, column, expr_integer(arena, 0));
  return false;
}

// A result keeps the name that its column gave it.
static bool keep_name(void *node, void *context) {
  Result *result = node;
  if (IS_NODE(node, result) && result->expr && result->expr->op == OP__COLUMN && !*result->alias)
    result->alias = result->expr->name;
  return true;
}

void index_an_expression(Generator *g, Case *set_up, Statement *statement) {
  const IndexDef *index = some_node(g, set_up, &index_def__descriptor);
  const Expr *term = index ? without_collate(index->key[below(g, index->n_key)]->expr) : NULL;
  if (!term || term->op != OP__COLUMN)
    return;
  Wrapping wrapping = {g->arena, term->name, below(g, FORM_COUNT)};
  FOR_EACH(other, set_up->statements, set_up->n_statements) {
    tree_walk((*other)->index, wrap_column, &wrapping);
  }
  tree_walk(statement, keep_name, NULL);
  tree_walk(statement, wrap_column, &wrapping);
}
