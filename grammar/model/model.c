// The model's way in and out: what it covers, its budget, and what it borrows from its host.
#include "grammar/model/model_parts.h"
#include "grammar/tree/collations.h"

// Asking the host is like compiling a query.
enum { STEPS_OF_LOAN = 100 };

_Noreturn void model_stop(Model *model, ModelEnd end) {
  longjmp(model->escape, (int)end);
}

void spend(Model *model, size_t steps) {
  if ((model->steps += steps) > model->host->most_steps)
    model_stop(model, MODEL_OVER_BUDGET);
}

void allow(Model *model, Leeway leeway) {
  model->leeway = model->leeway ? model->leeway : leeway;
}

Rows rows_of_table(Model *model, const Object *table) {
  FOR_EACH(read, model->tables, model->n_tables) {
    if (read->table == table)
      return read->rows;
  }
  ReadTable read = {table};
  if (!model->host->read_table(model->host->context, table, &read.rows))
    model_stop(model, MODEL_OVER_BUDGET);
  PUSH(model->arena, model, tables, read);
  return read.rows;
}

// ---- Borrowing ----

Expr *parameter_for(Model *model, Rows *parameters, Value value) {
  // Whether a blob's bytes are read in the database's encoding depends on where it came from.
  if (value.type == VALUE_BLOB && model->host->encoding != ENCODING_UTF8)
    allow(model, LEEWAY_MALFORMED_TEXT);
  parameters->values =
      arena_grow(model->arena, parameters->values, parameters->width, sizeof value);
  parameters->values[parameters->width++] = value;
  parameters->count = 1;
  Expr *parameter = expr_of(model->arena, OP__PARAMETER);
  parameter->name = arena_numbered(model->arena, "?", parameters->width);
  return parameter;
}

Value borrow(Model *model, const Expr *expr, Rows parameters) {
  spend(model, 1 + model->n_loans / 4);
  FOR_EACH(loan, model->loans, model->n_loans) {
    if (rows_same_sequence(&loan->parameters, &parameters) && tree_equal(loan->expr, expr))
      return loan->value;
  }
  spend(model, STEPS_OF_LOAN);
  Loan loan = {expr, parameters};
  if (!model->host->evaluate(model->host->context, expr, &parameters, &loan.value))
    model_stop(model, MODEL_MEETS_ERROR);
  PUSH(model->arena, model, loans, loan);
  return noting_odd_text(model, loan.value);
}

Value borrow_cast(Model *model, Value value, const char *type) {
  Rows parameters = {0};
  const Expr *cast = expr_cast(model->arena, parameter_for(model, &parameters, value), type);
  return borrow(model, cast, parameters);
}

Value borrow_with(Model *model, const Expr *expr, const Value *values) {
  Rows parameters = {0};
  Expr *copy = tree_shallow(model->arena, expr);
  copy->args = NEW_ARRAY(model->arena, Expr *, expr->n_args);
  for (size_t i = 0; i < expr->n_args; i++)
    copy->args[i] = parameter_for(model, &parameters, values[i]);
  return borrow(model, copy, parameters);
}

// ---- The whole query ----

static bool covers_expr(const Typed *node) {
  const Expr *expr = &node->expr;
  bool is_unknown_aggregate = expr->op == OP__CALL && expr->fn == FN__unlisted_aggregate;
  return !is_volatile_call(expr) && !is_unknown_aggregate &&
         !(expr->op == OP__COLUMN && !node->range) && !is_unlisted_collation(node->type.collation);
}

static bool covers_range(const Range *range) {
  FOR_EACH(column, range->columns.items, range->columns.n_items) {
    if (is_unlisted_collation(column->type.collation))
      return false;
  }
  return !range->table ||
         (is_table(range->table) && !range->table->is_reflective && !range->source->n_arguments);
}

bool model_covers(const Bound *bound) {
  bool covers = bound->query && !bound->has_table_arguments;
  for (size_t i = 0; covers && i < bound->n_exprs; i++)
    covers = covers_expr(bound->exprs[i]);
  for (size_t i = 0; covers && i < bound->n_ranges; i++)
    covers = covers_range(bound->ranges[i]);
  for (size_t i = 0; i < bound->n_scopes; i++) {
    FOR_EACH(term, bound->scopes[i]->using_terms, bound->scopes[i]->n_using_terms) {
      covers = covers && term->left && term->right;
    }
  }
  return covers;
}

ModelAnswer model_answer(Arena *arena, const ModelHost *host, const Bound *bound) {
  Model *model = NEW(arena, Model);
  model->arena = arena;
  model->host = host;
  switch (setjmp(model->escape)) {
  case MODEL_MEETS_ERROR: return (ModelAnswer){MODEL_MEETS_ERROR, .borrowed = model->n_loans};
  case MODEL_OVER_BUDGET: return (ModelAnswer){MODEL_OVER_BUDGET, .borrowed = model->n_loans};
  default: break;
  }
  Rows rows = rows_of_query(model, bound->query, NULL);
  return (ModelAnswer){MODEL_ANSWERS, rows, model->leeway, model->n_loans};
}
