#include "grammar/tree/nodes.h"

#include "grammar/tree/dialect_kind.h"
#include "grammar/tree/operators.h"

#include <stdlib.h>

#include <string.h>

Expr *expr_of(Arena *arena, Op op) {
  Expr *expr = arena_take(arena, sizeof *expr);
  *expr = (Expr)EXPR__INIT;
  expr->op = op;
  return expr;
}

Expr *expr_integer(Arena *arena, int64_t integer) {
  Expr *expr = expr_of(arena, OP__INTEGER);
  expr->integer = integer;
  return expr;
}

Expr *expr_real(Arena *arena, const char *digits) {
  Expr *expr = expr_of(arena, OP__REAL);
  expr->name = (char *)digits;
  return expr;
}

Expr *expr_bytes(Arena *arena, Op op, const void *bytes, size_t length) {
  Expr *expr = expr_of(arena, op);
  expr->data = (ProtobufCBinaryData){length, (uint8_t *)bytes};
  return expr;
}

Expr *expr_text(Arena *arena, const char *text) {
  return expr_bytes(arena, OP__TEXT, text, strlen(text));
}

Expr *expr_column(Arena *arena, const char *table, const char *name) {
  Expr *expr = expr_of(arena, OP__COLUMN);
  expr->table = (char *)table;
  expr->name = (char *)name;
  return expr;
}

Expr *expr_list(Arena *arena, Op op, Expr *const *args, size_t count) {
  Expr *expr = expr_of(arena, op);
  expr->args = arena_copy(arena, args, count * sizeof(Expr *));
  expr->n_args = count;
  return expr;
}

Expr *expr_unary(Arena *arena, Op op, const Expr *operand) {
  return expr_list(arena, op, (Expr *[]){(Expr *)operand}, 1);
}

Expr *expr_binary(Arena *arena, Op op, const Expr *left, const Expr *right) {
  return expr_list(arena, op, (Expr *[]){(Expr *)left, (Expr *)right}, 2);
}

Expr *expr_joined(Arena *arena, Op op, const Expr *left, const Expr *right) {
  if (left && right)
    return expr_binary(arena, op, left, right);
  return (Expr *)(left ? left : right);
}

Expr *expr_call(Arena *arena, Fn fn, const Expr *argument) {
  Expr *expr = argument ? expr_unary(arena, OP__CALL, argument) : expr_of(arena, OP__CALL);
  expr->fn = fn;
  return expr;
}

Expr *expr_coalesce(Arena *arena, const Expr *first, const Expr *second) {
  Expr *expr = expr_binary(arena, OP__CALL, first, second);
  expr->fn = FN__coalesce;
  return expr;
}

Expr *expr_collate(Arena *arena, const Expr *operand, Collation collation) {
  Expr *expr = expr_unary(arena, OP__COLLATE, operand);
  expr->collation = collation_as_written(collation, &expr->name);
  return expr;
}

Constraint *constraint_collate(Arena *arena, Collation collation) {
  Constraint *constraint = constraint_of(arena, CONSTRAINT__KIND__COLLATE);
  constraint->collation = collation_as_written(collation, &constraint->collation_name);
  return constraint;
}

Expr *expr_cast(Arena *arena, const Expr *operand, const char *type) {
  Expr *expr = expr_unary(arena, OP__CAST, operand);
  expr->name = (char *)type;
  return expr;
}

Expr *expr_select(Arena *arena, Op op, const Select *select) {
  Expr *expr = expr_of(arena, op);
  expr->select = (Select *)select;
  return expr;
}

Expr *expr_if(Arena *arena, const Expr *condition, const Expr *value, const Expr *otherwise) {
  Expr *args[] = {(Expr *)condition, (Expr *)value, (Expr *)otherwise};
  return expr_list(arena, OP__CASE, args, otherwise ? 3 : 2);
}

Expr *expr_truth(Arena *arena, const Expr *condition) {
  return expr_if(arena, condition, expr_boolean(arena, true), expr_boolean(arena, false));
}

// In SQLite a column can be called "true".
Expr *expr_boolean(Arena *arena, bool truth) {
  return DIALECT_KIND->semantics.has_booleans ? expr_of(arena, truth ? OP__TRUE : OP__FALSE)
                                              : expr_integer(arena, truth);
}

static void add_keys(Arena *arena, ExprList *keys, Expr *const *terms, size_t count) {
  FOR_EACH(term, terms, count) {
    if (operator_has((*term)->op, OP_LISTS_KEYS))
      add_keys(arena, keys, (*term)->args, (*term)->n_args);
    else
      PUSH(arena, keys, items, *term);
  }
}

ExprList group_keys_of(Arena *arena, const Core *core) {
  ExprList keys = {0};
  add_keys(arena, &keys, core->group_by, core->n_group_by);
  return keys;
}

bool has_grouping_sets(const Core *core) {
  FOR_EACH(term, core->group_by, core->n_group_by) {
    if (operator_has((*term)->op, OP_LISTS_KEYS))
      return true;
  }
  return false;
}

Ordering *ordering_of(Arena *arena, const Expr *expr) {
  Ordering *ordering = NODE(arena, ordering);
  ordering->expr = (Expr *)expr;
  return ordering;
}

Result *result_of(Arena *arena, const Expr *expr, const char *alias) {
  Result *result = NODE(arena, result);
  result->expr = (Expr *)expr;
  result->alias = (char *)alias;
  return result;
}

void core_add_result(Arena *arena, Core *core, const Expr *expr, const char *alias) {
  APPEND(arena, core, results, result_of(arena, expr, alias));
}

Core *core_from(Arena *arena, const Source *source) {
  Core *core = NODE(arena, core);
  APPEND(arena, core, from, (Source *)source);
  return core;
}

Source *source_named(Arena *arena, const char *name, const char *alias) {
  Source *source = NODE(arena, source);
  source->name = (char *)name;
  source->alias = (char *)alias;
  return source;
}

Source *source_of(Arena *arena, const Select *select, const char *alias) {
  Source *source = source_named(arena, "", alias);
  source->select = (Select *)select;
  return source;
}

Select *select_of(Arena *arena, const Core *core) {
  Select *select = NODE(arena, select);
  APPEND(arena, select, cores, (Core *)core);
  return select;
}

Select *select_all_from(Arena *arena, const Source *source) {
  Core *core = core_from(arena, source);
  core_add_result(arena, core, NULL, "");
  return select_of(arena, core);
}

Select *select_value(Arena *arena, const Expr *value, const char *alias) {
  Core *core = NODE(arena, core);
  core_add_result(arena, core, value, alias);
  return select_of(arena, core);
}

Statement *statement_of(Arena *arena, Verb verb, const char *name) {
  Statement *statement = NODE(arena, statement);
  statement->verb = verb;
  statement->name = (char *)name;
  statement->disk_edition = verb == VERB__OPEN ? DISK_EDITION : 0;
  if (is_write(verb))
    statement->write = NODE(arena, write);
  return statement;
}

Constraint *constraint_of(Arena *arena, Constraint__Kind kind) {
  Constraint *constraint = NODE(arena, constraint);
  constraint->kind = kind;
  return constraint;
}

static void add_conjuncts(Arena *arena, ExprList *list, const Expr *expr) {
  if (expr->op == OP__AND) {
    add_conjuncts(arena, list, expr->args[0]);
    add_conjuncts(arena, list, expr->args[1]);
  } else {
    PUSH(arena, list, items, (Expr *)expr);
  }
}

ExprList conjuncts_of(Arena *arena, const Expr *expr) {
  ExprList list = {0};
  if (expr)
    add_conjuncts(arena, &list, expr);
  return list;
}

const Expr *without_collate(const Expr *expr) {
  while (expr->op == OP__COLLATE)
    expr = expr->args[0];
  return expr;
}

bool is_ordinal(const Expr *term, int64_t *number) {
  int64_t sign = 1;
  for (term = without_collate(term); term->op == OP__NEGATE || term->op == OP__PLUS;
       term = term->args[0])
    sign = term->op == OP__NEGATE ? -sign : sign;
  if (term->op != OP__INTEGER || term->integer > INT32_MAX || term->integer < -INT32_MAX)
    return false;
  *number = sign * term->integer;
  return true;
}

const Constraint *column_constraint(const ColumnDef *column, Constraint__Kind kind) {
  for (size_t i = column->n_constraints; i > 0; i--) {
    if (column->constraints[i - 1]->kind == kind)
      return column->constraints[i - 1];
  }
  return NULL;
}

typedef struct {
  Arena *arena;
  const char *qualifier;
} Requalifying;

static void *requalify(const void *node, void *context) {
  const Requalifying *to = context;
  const Expr *expr = node;
  return IS_NODE(node, expr) && expr->op == OP__COLUMN
             ? expr_column(to->arena, to->qualifier, expr->name)
             : NULL;
}

Expr *expr_qualified(Arena *arena, const Expr *expr, const char *qualifier) {
  return tree_rewrite(arena, expr, requalify, &(Requalifying){arena, qualifier});
}

bool same_but_for_qualifiers(Arena *arena, const Expr *a, const Expr *b) {
  return a->op == b->op && tree_equal(expr_qualified(arena, a, ""), expr_qualified(arena, b, ""));
}

uint32_t parameter_number(const Expr *parameter) {
  return *parameter->name == '?' ? (uint32_t)strtoul(parameter->name + 1, NULL, 10) : 0;
}

static bool inline_parameter(void *node, void *context) {
  const Statement *statement = context;
  Expr *expr = node;
  if (!IS_NODE(node, expr) || expr->op != OP__PARAMETER)
    return true;
  uint32_t number = parameter_number(expr);
  *expr = (Expr)EXPR__INIT;
  FOR_EACH(given, statement->parameters, statement->n_parameters) {
    if ((*given)->number == number && (*given)->value && is_literal((*given)->value->op))
      *expr = *(*given)->value;
  }
  return false;
}

void inline_parameters(Statement *statement) {
  tree_walk(statement, inline_parameter, statement);
  statement->n_parameters = statement->n_parameter_commands = 0;
}

Conflict conflict_action_of(const void *node) {
  return IS_NODE(node, constraint) ? ((const Constraint *)node)->conflict
         : IS_NODE(node, write)    ? ((const Write *)node)->conflict
         : IS_NODE(node, expr)     ? ((const Expr *)node)->conflict
                                   : CONFLICT__UNSTATED;
}

static bool is_foreign_key(const void *node) {
  return IS_NODE(node, foreign_key);
}

bool has_foreign_key(const Statement *definition) {
  return tree_any(definition, is_foreign_key);
}

const char *object_name_of(const Statement *statement) {
  return statement->index     ? statement->index->table
         : statement->trigger ? statement->trigger->table
                              : statement->name;
}

PlacedConstraints all_constraints(Arena *arena, const TableDef *table) {
  PlacedConstraints all = {0};
  FOR_EACH(column, table->columns, table->n_columns) {
    FOR_EACH(constraint, (*column)->constraints, (*column)->n_constraints) {
      PUSH(arena, &all, items, ((PlacedConstraint){*constraint, *column}));
    }
  }
  FOR_EACH(constraint, table->constraints, table->n_constraints) {
    PUSH(arena, &all, items, ((PlacedConstraint){*constraint, NULL}));
  }
  return all;
}

size_t core_width(const Core *core) {
  return core->n_rows ? core->rows[0]->n_values : core->n_results;
}
