// Small changes to one statement. Those that need to know what is in scope bind it first.
#include "grammar/mutate/mutator.h"
#include "grammar/tree/operators.h"

typedef struct {
  Generator *g;
  Statement *statement;
  const Bound *bound;
  const Case *donor;
} Mutation;

// ---- Changes that need only the descriptors ----

typedef struct {
  Generator *g;
  // NULL for any.
  const ProtobufCMessageDescriptor *type;
  void *chosen;
  size_t seen;
} Draw;

static bool draw_node(void *node, void *context) {
  Draw *draw = context;
  if ((!draw->type || ((ProtobufCMessage *)node)->descriptor == draw->type) &&
      !below(draw->g, ++draw->seen))
    draw->chosen = node;
  return true;
}

void *some_node(Generator *g, const void *root, const ProtobufCMessageDescriptor *type) {
  Draw draw = {g, type, NULL, 0};
  tree_walk(root, draw_node, &draw);
  return draw.chosen;
}

// Any node but an expression, whose operator has a mutation of its own.
static ProtobufCMessage *some_clause(const Mutation *m) {
  ProtobufCMessage *node = some_node(m->g, m->statement, NULL);
  for (int tries = 0; tries < 8 && IS_NODE(node, expr); tries++)
    node = some_node(m->g, m->statement, NULL);
  return node;
}

static bool flip_option(const Mutation *m) {
  ProtobufCMessage *node = some_clause(m);
  const ProtobufCFieldDescriptor *field =
      &node->descriptor->fields[below(m->g, node->descriptor->n_fields)];
  int *value = (int *)((char *)node + field->offset);
  const ProtobufCEnumDescriptor *choices = field->descriptor;
  if (field->type == PROTOBUF_C_TYPE_BOOL)
    *value = !*value;
  else if (field->type == PROTOBUF_C_TYPE_ENUM && !IS_NODE(node, statement))
    *value = choices->values[below(m->g, choices->n_values)].value;
  else
    return false;
  // That one would need a name.
  if (choices == &collation__descriptor && *value == COLLATION__UNLISTED_COLLATION)
    *value = (int)m->g->make->collation(m->g);
  return true;
}

// Removes a child, or moves one to the front.
static bool edit_children(const Mutation *m) {
  Arena *arena = m->g->arena;
  ProtobufCMessage *node = some_clause(m);
  const ProtobufCFieldDescriptor *field =
      &node->descriptor->fields[below(m->g, node->descriptor->n_fields)];
  Slots slots = field->type == PROTOBUF_C_TYPE_MESSAGE ? tree_slots(node, field) : (Slots){0};
  if (!slots.count || IS_NODE(node, statement))
    return false;
  size_t index = below(m->g, slots.count);
  if (field->label != PROTOBUF_C_LABEL_REPEATED || chance(m->g, REMOVE_RATHER_THAN_MOVE)) {
    tree_remove(arena, node, field, index, 1);
  } else {
    void *moved = slots.items[index];
    slots.items[index] = slots.items[0];
    slots.items[0] = moved;
  }
  return true;
}

// Puts in the place of a node one of the same type from the donor. Repair sees to its names.
static bool splice(const Mutation *m) {
  ProtobufCMessage *node = chance(m->g, SPLICE_EXPRESSION)
                               ? some_node(m->g, m->statement, &expr__descriptor)
                               : some_clause(m);
  const Statement *from = m->donor->statements[below(m->g, m->donor->n_statements)];
  const void *part =
      node && !IS_NODE(node, statement) ? some_node(m->g, from, node->descriptor) : NULL;
  if (part)
    tree_overwrite(node, tree_clone(m->g->arena, part));
  return part != NULL;
}

// ---- Changes to expressions ----

const Sight *sight_at(Generator *g, Place place) {
  if (!place.scope)
    return NULL;
  const Scope *scope = place.scope;
  Sight *sight = NEW(g->arena, Sight);
  *sight = sight_within(g, sight_at(g, scope->outer));
  sight->is_schema = place.clause == CLAUSE_SCHEMA;
  for (size_t i = 0; place.clause != CLAUSE_COUNT && i < scope->n_ranges; i++) {
    const Range *range = scope->ranges[i];
    if (place.clause != CLAUSE_ON || range->position <= place.position)
      add_visible(g, sight, sight->is_schema ? "" : range->name, range->table, range->columns);
  }
  sight->is_grouped = clause_sees_groups(place.clause) && !place.in_aggregate && is_grouped(scope);
  for (size_t i = 0; sight->is_grouped && scope->origin && i < scope->origin->n_group_by; i++)
    PUSH(g->arena, &sight->keys, items, scope->origin->group_by[i]);
  return sight;
}

static const Typed *some_expr(const Mutation *m) {
  const Typed *node = m->bound->n_exprs ? m->bound->exprs[below(m->g, m->bound->n_exprs)] : NULL;
  return node && node->origin && node->width == 1 && node->place.clause != CLAUSE_COUNT ? node
                                                                                        : NULL;
}

static Expr *grown(Generator *g, const Sight *sight, Expr *old) {
  if (!is_test(old->op))
    return g->make->disguise(g, old);
  if (chance(g, GROW_BY_NOT))
    return expr_unary(g->arena, OP__NOT, old);
  Op op = chance(g, GROW_BY_AND) ? OP__AND : OP__OR;
  return expr_binary(g->arena, op, old, g->make->predicate(g, sight, 0));
}

static Expr *changed(Generator *g, const Sight *sight, Expr *old) {
  if (chance(g, GROW_EXPRESSION))
    return grown(g, sight, old);
  if (is_literal(old->op))
    return choose(g, WHICH_NEW_LITERAL) == BECOME_LOOKALIKE ? g->make->lookalike(g, old)
                                                            : g->make->value(g, AFFINITY_NONE);
  Alternative change = is_comparison(old->op) ? choose(g, WHICH_CHANGE_OF_COMPARISON)
                       : old->n_args          ? choose(g, WHICH_CHANGE_OF_OPERATION)
                                              : REDRAW_OPERATION;
  if (change == KEEP_ONE_SIDE || change == KEEP_ONE_OPERAND)
    return old->args[below(g, old->n_args)];
  if (change == CHANGE_COMPARATOR) {
    old->op = (Op)choose_value(g, WHICH_NEW_COMPARATOR);
    return old;
  }
  return is_test(old->op) ? g->make->predicate(g, sight, 1)
                          : g->make->expr(g, sight, chance(g, REDRAW_AS_COMPUTED));
}

static bool change_expr(const Mutation *m) {
  const Typed *node = some_expr(m);
  if (!node)
    return false;
  const Sight *sight = sight_at(m->g, node->place);
  *node->origin = *changed(m->g, sight, tree_shallow(m->g->arena, node->origin));
  return true;
}

static Expr *other_operand(Generator *g, const Sight *sight, Expr *old) {
  switch (choose(g, WHICH_OTHER_OPERAND)) {
  case OPERAND_COLLATED: return expr_collate(g->arena, old, g->make->collation(g));
  case OPERAND_DISGUISED: return g->make->disguise(g, old);
  case OPERAND_IN_OTHER_CASE: return expr_call(g->arena, FN__upper, old);
  case OPERAND_WITH_SPACE: return expr_binary(g->arena, OP__CONCAT, old, expr_text(g->arena, " "));
  case OPERAND_CONSTANT: return g->make->value(g, AFFINITY_NONE);
  default: return g->make->operand(g, sight);
  }
}

bool redraw_operand(Generator *g, Statement *statement) {
  Mutation mutation = {g, statement, bind_next(g, statement)};
  g->subqueries_left = 0;
  for (int tries = 0; tries < 8 && !mutation.bound->error.kind; tries++) {
    const Typed *node = some_expr(&mutation);
    if (node && (is_literal(node->origin->op) || node->origin->op == OP__COLUMN)) {
      *node->origin =
          *other_operand(g, sight_at(g, node->place), tree_shallow(g->arena, node->origin));
      return true;
    }
  }
  return false;
}

bool is_scalar_call(const void *node) {
  const Expr *expr = node;
  return IS_NODE(node, expr) &&
         (expr->op == OP__CALL ? !calls_aggregate_function(expr) && !is_window_call(expr)
                               : operator_has(expr->op, OP_READS_JSON));
}

bool redraw_call(Generator *g, Statement *statement) {
  Mutation mutation = {g, statement, bind_next(g, statement)};
  g->subqueries_left = 0;
  for (int tries = 0; tries < 12 && !mutation.bound->error.kind; tries++) {
    const Typed *node = some_expr(&mutation);
    if (!node || !is_scalar_call(node->origin))
      continue;
    const Sight *sight = sight_at(g, node->place);
    Expr *old = tree_shallow(g->arena, node->origin);
    *node->origin =
        *(below(g, 2) ? g->make->similar_call(g, sight, old) : g->make->call_on(g, sight, old));
    return true;
  }
  return false;
}

bool echo_test(Generator *g, Statement *statement) {
  Mutation mutation = {g, statement, bind_next(g, statement)};
  g->subqueries_left = 0;
  for (int tries = 0; tries < 8 && !mutation.bound->error.kind; tries++) {
    const Typed *node = some_expr(&mutation);
    if (!node || !is_comparison(node->origin->op) || node->origin->args[0]->op == OP__ROW)
      continue;
    Expr *echo = tree_clone(g->arena, node->origin);
    Expr **operand = &echo->args[chance(g, ECHO_KEEPS_LEFT_SIDE)];
    *operand = other_operand(g, sight_at(g, node->place), *operand);
    *node->origin = *expr_binary(g->arena, chance(g, ECHO_BY_OR) ? OP__OR : OP__AND,
                                 tree_shallow(g->arena, node->origin), echo);
    return true;
  }
  return false;
}

// ---- Changes to an arm ----

static const Scope *some_arm(const Mutation *m) {
  const Scope *scope =
      m->bound->n_scopes ? m->bound->scopes[below(m->g, m->bound->n_scopes)] : NULL;
  return scope && !scope->query->is_from_view && !scope->origin->n_rows ? scope : NULL;
}

Sight sight_in_arm(Generator *g, const Scope *arm, Clause clause) {
  return *sight_at(g, (Place){(Scope *)arm, clause, 0, false, false});
}

static bool change_arm(const Mutation *m) {
  Generator *g = m->g;
  const Scope *scope = some_arm(m);
  if (!scope)
    return false;
  Core *core = scope->origin;
  Alternative kind = choose(g, WHICH_CHANGE_OF_ARM);
  Sight sight = sight_in_arm(
      g, scope, kind == NEW_ORDER || kind == NEW_RESULT ? CLAUSE_RESULT : CLAUSE_WHERE);
  if (kind == NEW_FILTER)
    core->where = expr_joined(g->arena, OP__AND, chance(g, KEEP_OLD_FILTER) ? core->where : NULL,
                              g->make->predicate(g, &sight, 1));
  else if (kind == NEW_JOIN && core->n_from < 4)
    g->make->source(g, &sight, core);
  else if (kind == NEW_JOIN_KIND && core->n_from > 1)
    core->from[1 + below(g, core->n_from - 1)]->join = (Join)choose_value(g, WHICH_NEW_JOIN);
  else if (kind == NEW_DISTINCT)
    core->distinct = !core->distinct;
  else if (kind == NEW_GROUP && core->results[0]->expr && !core->n_group_by)
    APPEND(g->arena, core, group_by, expr_integer(g->arena, 1));
  else if (kind == NEW_ORDER)
    g->make->order(g, &sight, scope->query->origin, chance(g, LIMIT_ON_NEW_ORDER));
  else if (kind == NEW_RESULT)
    core->results[below(g, core->n_results)]->expr = chance(g, WINDOW_AS_NEW_RESULT)
                                                         ? g->make->window_call(g, &sight, core)
                                                         : g->make->expr(g, &sight, 1);
  else
    return false;
  return true;
}

bool read_through_subquery(Arena *arena, Source *source) {
  if (!*source->name || source->n_arguments)
    return false;
  source->select = select_all_from(arena, source_named(arena, source->name, ""));
  source->alias = *source->alias ? source->alias : source->name;
  return true;
}

// It is for the flattener to undo.
static bool wrap_source(const Mutation *m) {
  Source *source = some_node(m->g, m->statement, &source__descriptor);
  if (!source || !read_through_subquery(m->g->arena, source))
    return false;
  source->select->cores[0]->distinct = chance(m->g, WRAP_WITH_DISTINCT);
  return true;
}

// The query becomes a subquery of a new one, which filters it or joins it.
static bool wrap_query(const Mutation *m) {
  Generator *g = m->g;
  if (m->statement->verb != VERB__SELECT)
    return false;
  const Core *first = m->statement->select->cores[0];
  for (size_t i = 0; i < first->n_results; i++)
    first->results[i]->alias = column_name_at(g, i);
  const Bound *renamed = bind_next(g, m->statement);
  if (renamed->error.kind)
    return true;
  Sight sight = sight_within(g, NULL);
  add_visible(g, &sight, "q", NULL, renamed->query->columns);
  m->statement->select = select_all_from(g->arena, source_of(g->arena, m->statement->select, "q"));
  Core *outer = m->statement->select->cores[0];
  if (chance(g, WRAP_WITH_JOIN))
    g->make->source(g, &sight, outer);
  outer->where = g->make->predicate(g, &sight, 1);
  return true;
}

// ---- Changes to tables and rows ----

static bool change_table(const Mutation *m) {
  TableDef *table = m->statement->verb == VERB__CREATE_TABLE ? m->statement->table : NULL;
  if (!table || table->bound)
    return false;
  size_t index = below(m->g, table->n_columns);
  ColumnDef *old = table->columns[index];
  ColumnDef *column = m->g->make->column(m->g, table, index);
  const Constraint *key = column_constraint(old, CONSTRAINT__KIND__PRIMARY_KEY);
  // The rows that follow have a value for each column that is not generated.
  if (!column_constraint(column, CONSTRAINT__KIND__GENERATED) !=
      !column_constraint(old, CONSTRAINT__KIND__GENERATED))
    return false;
  if (key && !key->autoincrement)
    APPEND(m->g->arena, column, constraints, (Constraint *)key);
  else if (key)
    return false;
  column->name = old->name;
  table->columns[index] = column;
  return true;
}

static bool add_row(const Mutation *m) {
  enum { MOST_ROWS = 8 };
  const Statement *insert = m->statement;
  Core *values = insert->verb == VERB__INSERT && insert->select ? insert->select->cores[0] : NULL;
  if (!values || !values->n_rows || values->n_rows >= MOST_ROWS)
    return false;
  APPEND(m->g->arena, values, rows,
         m->g->make->row(m->g, m->bound->target->ranges[0]->table, insert->columns,
                         insert->n_columns));
  return true;
}

// Rows of plain values stay so: anything else in them would rarely be storable.
static bool change_stored_value(const Mutation *m) {
  Expr *value = some_node(m->g, m->statement->select, &expr__descriptor);
  if (!value || !is_literal(value->op))
    return false;
  *value = *(chance(m->g, STORED_VALUE_BECOMES_LOOKALIKE) ? m->g->make->lookalike(m->g, value)
                                                          : m->g->make->value(m->g, AFFINITY_NONE));
  return true;
}

// Returns whether the mutation found something to change.
static bool apply(const Mutation *m, Alternative mutation) {
  switch (mutation) {
  case MUTATE_EXPRESSION:
  case MUTATE_TABLE_EXPRESSION: return change_expr(m);
  case MUTATE_OPTION:
  case MUTATE_TABLE_OPTION: return flip_option(m);
  case MUTATE_LIST:
  case MUTATE_TABLE_LIST:
  case MUTATE_ROW_LIST: return edit_children(m);
  case MUTATE_ARM: return change_arm(m);
  case MUTATE_BY_SPLICING: return splice(m);
  case MUTATE_BY_WRAPPING_SOURCE: return wrap_source(m);
  case MUTATE_BY_WRAPPING_QUERY: return wrap_query(m);
  case MUTATE_COLUMN: return change_table(m);
  case MUTATE_BY_ADDING_ROW: return add_row(m);
  case MUTATE_STORED_VALUE: return change_stored_value(m);
  default: return false;
  }
}

void mutate_statement(Generator *g, Statement *statement, const Case *donor) {
  bool loads = statement->verb == VERB__INSERT && !statement->is_checked;
  Choice choice = statement->table ? WHICH_MUTATION_OF_TABLE
                  : loads          ? WHICH_MUTATION_OF_ROWS
                                   : WHICH_MUTATION_OF_LOGIC;
  Mutation mutation = {g, statement, bind_next(g, statement), donor};
  g->subqueries_left = 1;
  for (int tries = 0; tries < 20 && !mutation.bound->error.kind; tries++) {
    if (apply(&mutation, choose(g, choice)))
      return;
  }
}
