// Expressions, as lang_expr.html has them.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

const Context *context_of(const Scope *scope, const Context *context) {
  while (context->scope != scope)
    context = context->outer;
  return context;
}

Value column_value(const Range *range, const Column *column, const Context *context) {
  const Value *row = context_of(range->scope, context)->rows[index_of_range(range)];
  return row ? row[column ? (size_t)(column - range->columns.items) : range->columns.n_items]
             : NULL_VALUE;
}

bool is_summary_call(const Expr *expr) {
  return expr->op == OP__CALL && (is_window_call(expr) || typed(expr)->aggregates);
}

// ---- Comparisons ----

static const Value *first_row(Model *model, const Query *query, const Context *context) {
  LegalRows rows = rows_of_query(model, query, context);
  if (rows.n_rows == 1 && rows.count.least)
    return rows.rows->values;
  Value *fields = NEW_ARRAY(model->arena, Value, rows.width);
  for (size_t i = 0; rows.n_rows && i < rows.width; i++) {
    Candidates all = rows.count.least ? (Candidates){0} : candidates_of(model->arena, NULL_VALUE);
    FOR_EACH(row, rows.rows, rows.n_rows) {
      add_candidates(model->arena, &all, row->values[i]);
    }
    fields[i] = one_of(all);
  }
  return fields;
}

const Value *fields_of(Model *model, const Expr *expr, const Context *context) {
  if (expr->op == OP__ROW)
    return evaluate_all_open(model, expr->args, expr->n_args, context);
  return expr->op == OP__SUBQUERY && typed(expr)->width > 1
             ? first_row(model, typed(expr)->query, context)
             : evaluate_all_open(model, (Expr *const *)&expr, 1, context);
}

// datatype3.html: each use of a compound's column may see another arm's affinity. So its value may
// be converted by one, and compared under another.
static Value used_from(Model *model, const Query *query, Value value) {
  value = settled(model, value);
  return query && query->mixes_affinities ? with_some_affinity(model, value, ANY_AFFINITY) : value;
}

// Of NEW, OLD or `excluded`.
static const Column *origin_of(const Typed *node) {
  const Range *range = node->expr.op == OP__COLUMN ? node->range : NULL;
  return range && range->needs_qualifier && range->table && node->column
             ? find_column(range->table->columns, node->column->name)
             : NULL;
}

static Operand *operands_of(Model *model, const Expr *expr, const Context *context) {
  const Value *values = fields_of(model, expr, context);
  const Expr *bare = without_collate(expr);
  const Query *query = bare->op == OP__SUBQUERY ? typed(bare)->query : NULL;
  Operand *operands = arena_take(model->arena, typed(expr)->width * sizeof(Operand));
  for (size_t i = 0; i < typed(expr)->width; i++) {
    operands[i] = (Operand){used_from(model, query, values[i]), field_type(expr, i),
                            origin_of(typed(expr->op == OP__ROW ? expr->args[i] : expr))};
    // No page says whether a collation comes out of a subquery that gives a row value.
    if (expr->op == OP__SUBQUERY && typed(expr)->width > 1 && operands[i].type.collation &&
        operands[i].value.type == VALUE_TEXT)
      leave_open(model, REASON_UNDOCUMENTED);
  }
  return operands;
}

static Value compare_with(Model *model, Op op, const Operand *left, const Expr *right,
                          const Context *context) {
  return compare_operands(model, op, left, operands_of(model, right, context), typed(right)->width);
}

// After IS, the keywords TRUE and FALSE test the truth of the left side.
static Value comparison(Model *model, const Expr *expr, const Context *context) {
  const Operand *left = operands_of(model, expr->args[0], context);
  Op right = without_collate(expr->args[1])->op;
  if (!operator_has(expr->op, OP_IS_NULL_SAFE) || (right != OP__TRUE && right != OP__FALSE))
    return compare_with(model, expr->op, left, expr->args[1], context);
  bool holds = right == OP__TRUE ? is_true(model, left->value) : is_false(model, left->value);
  return integer_value(holds == (expr->op == OP__IS || expr->op == OP__IS_NOT_DISTINCT));
}

static Value between(Model *model, const Expr *expr, const Context *context) {
  const Operand *left = operands_of(model, expr->args[0], context);
  return logical_and(compare_with(model, OP__GE, left, expr->args[1], context),
                     compare_with(model, OP__LE, left, expr->args[2], context));
}

// datatype3.html: the values of a list have no affinity, and the collation is the left side's. It
// does not say that of a list of row values, which is a subquery.
static Value in_list(Model *model, const Expr *expr, const Context *context) {
  const Operand *left = operands_of(model, expr->args[0], context);
  size_t width = typed(expr->args[0])->width;
  Value any = integer_value(0);
  for (size_t i = 1; i < expr->n_args; i++) {
    Operand *right = operands_of(model, expr->args[i], context);
    for (size_t j = 0; j < width; j++) {
      if (width > 1 && !same_type(right[j].type, (Type){0}))
        leave_open(model, REASON_UNDOCUMENTED);
      right[j] = (Operand){right[j].value};
    }
    any = logical_or(any, compare_operands(model, OP__EQ, left, right, width));
  }
  return any;
}

static Value equals_row(Model *model, const Query *query, const Operand *left, Operand *right,
                        const LegalRow *row) {
  size_t width = query->columns.n_items;
  for (size_t i = 0; i < width; i++)
    right[i].value = used_from(model, query, row->values[i]);
  return compare_operands(model, OP__EQ, left, right, width);
}

static bool is_uncertain(const LegalRow *row, size_t width) {
  return row->is_optional || holds_open_value(row->values, width);
}

// Of the rows that are uncertain, only the one that comes nearest to a match has any effect. So it
// is enough to choose one of them, or none.
static Value in_subquery(Model *model, const Expr *expr, const Context *context) {
  const Query *query = typed(expr)->query;
  const Operand *left = operands_of(model, expr->args[0], context);
  LegalRows rows = rows_of_query(model, query, context);
  Operand *right = NEW_ARRAY(model->arena, Operand, rows.width);
  for (size_t i = 0; i < rows.width; i++)
    right[i].type = uniform_type(query, i);
  size_t uncertain = 0;
  FOR_EACH(row, rows.rows, rows.n_rows) {
    uncertain += is_uncertain(row, rows.width);
  }
  size_t chosen = make_choice(model, REASON_NONE, uncertain + 1);
  Value any = integer_value(0);
  FOR_EACH(row, rows.rows, rows.n_rows) {
    if (!is_uncertain(row, rows.width) || chosen-- == 0)
      any = logical_or(any, equals_row(model, query, left, right, row));
  }
  return any;
}

static Value exists(Model *model, const Query *query, const Context *context) {
  Bounds count = rows_of_query(model, query, context).count;
  return integer_value(count.most && is_chosen_to_stay(model, !count.least));
}

static Value case_value(Model *model, const Expr *expr, const Context *context) {
  const Operand *base = expr->op == OP__CASE_OF ? operands_of(model, expr->args[0], context) : NULL;
  size_t at = base != NULL;
  for (; at + 1 < expr->n_args; at += 2) {
    if (is_true(model, base ? compare_with(model, OP__EQ, base, expr->args[at], context)
                            : evaluate(model, expr->args[at], context)))
      return evaluate_open(model, expr->args[at + 1], context);
  }
  return at < expr->n_args ? evaluate_open(model, expr->args[at], context) : NULL_VALUE;
}

// ---- Other operators ----

static Value pattern_test(Model *model, const Expr *expr, const Context *context) {
  const Value *args = evaluate_all(model, expr->args, expr->n_args, context);
  Value result;
  if (has_own_functions(model) || !match_pattern(model, expr->op == OP__GLOB, args[1], args[0],
                                                 expr->n_args > 2 ? &args[2] : NULL, &result))
    return borrow_with(model, expr, args);
  return expr->negated ? logical_not(result) : result;
}

static Value concatenation(Model *model, Value left, Value right) {
  if (is_null(left) || is_null(right))
    return NULL_VALUE;
  Text joined = {.arena = model->arena};
  const Value parts[] = {as_text(model, left), as_text(model, right)};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    text_add_bytes(&joined, parts[i].bytes, parts[i].length);
  return bytes_value(model, VALUE_TEXT, text_string(&joined), joined.length);
}

// A minus sign before a real is part of the literal. Otherwise it subtracts from 0, and no page
// says what sign that gives a zero.
static Value negation(Model *model, const Expr *expr, const Context *context) {
  Value operand = evaluate(model, expr->args[0], context);
  Value result = arithmetic(model, OP__SUBTRACT, integer_value(0), operand);
  if (result.type != VALUE_REAL || result.real != 0)
    return result;
  return expr->args[0]->op == OP__REAL
             ? chosen_value(model, REASON_UNDOCUMENTED, real_value(-operand.real), operand)
             : zero_of_either_sign(model, result);
}

static Value unary(Model *model, const Expr *expr, Value operand) {
  switch (expr->op) {
  case OP__BIT_NOT: return is_null(operand) ? operand : integer_value(~as_integer(model, operand));
  case OP__NOT: return logical_not(as_truth(model, operand));
  case OP__ISNULL: return integer_value(is_null(operand));
  case OP__NOTNULL: return integer_value(!is_null(operand));
  case OP__CAST: return cast_value(model, operand, affinity_of_cast(expr->name));
  default: return operand;
  }
}

static Value binary(Model *model, Op op, const Value *operands) {
  switch (op) {
  case OP__CONCAT: return concatenation(model, operands[0], operands[1]);
  case OP__AND: return logical_and(as_truth(model, operands[0]), as_truth(model, operands[1]));
  case OP__OR: return logical_or(as_truth(model, operands[0]), as_truth(model, operands[1]));
  default: return arithmetic(model, op, operands[0], operands[1]);
  }
}

static Value window_value(const Expr *call, const Context *context) {
  context = context_of(typed(call)->place.scope, context);
  size_t index = 0;
  while (context->scope->windows[index] != typed(call))
    index++;
  return context->window_values[index];
}

static Value call_value(Model *model, const Expr *call, const Context *context) {
  if (function_has(call->fn, FN_IS_UNLISTED) && is_modelled_search(call))
    return highlighted(model, call, context);
  if (is_window_call(call))
    return window_value(call, context);
  if (typed(call)->aggregates)
    return aggregate_over(
        model, &(Aggregation){call, context_of(typed(call)->aggregates, context)->group});
  return call_function(model, call, context);
}

static Value parameter_value(const Model *model, const Expr *parameter) {
  const Rows *given = &model->host->parameters;
  size_t number = parameter_number(parameter);
  return number && number <= given->width ? given->values[number - 1] : NULL_VALUE;
}

// In ON, the name may stand for what only some of the joins have merged.
static Value merged_column(Model *model, const Typed *column, const Context *context) {
  require_cover(model, column->place.clause != CLAUSE_ON && column->place.clause != CLAUSE_VALUE);
  context = context_of(column->place.scope, context);
  return merged_value(model, column->expr.name, context->scope->n_using_terms, context);
}

static Value leaf(Model *model, const Expr *expr, const Context *context);

static bool is_same_column(const Typed *a, const Typed *b) {
  bool are_rowids = (!a->column || a->column->is_rowid) && (!b->column || b->column->is_rowid);
  return b->expr.op == OP__COLUMN && a->range == b->range && (a->column == b->column || are_rowids);
}

// The value, or any literal that the filter equates with the column.
static Value or_equated(Model *model, Value value, const Typed *column, const Expr *filter) {
  for (size_t i = 0; filter && filter->op == OP__AND && i < filter->n_args; i++)
    value = or_equated(model, value, column, filter->args[i]);
  for (size_t i = 0; filter && filter->op == OP__EQ && i < 2; i++) {
    if (is_same_column(column, typed(filter->args[i])) && is_literal(filter->args[1 - i]->op))
      value = either(model->arena, value, leaf(model, filter->args[1 - i], NULL));
  }
  return value;
}

// optoverview.html: a plan may put a constant in the place of a column that must equal it, and then
// evaluate what has become constant before it has read any row.
static Value value_of_column(Model *model, const Typed *column, const Context *context) {
  Value value = column_value(column->range, column->column, context);
  const Core *core = takes_any_row(model) ? column->range->scope->core : NULL;
  for (size_t i = 0; core && i < core->n_from; i++)
    value = or_equated(model, value, column, core->from[i]->on);
  return core ? or_equated(model, value, column, core->where) : value;
}

static Value leaf(Model *model, const Expr *expr, const Context *context) {
  const char *bytes = (const char *)expr->data.data;
  switch (expr->op) {
  case OP__NULL: return NULL_VALUE;
  case OP__INTEGER: return integer_value(expr->integer);
  case OP__REAL: return real_value(as_real(model, text_value(model, expr->name)));
  case OP__TEXT: return bytes_value(model, VALUE_TEXT, bytes, expr->data.len);
  case OP__BLOB: return bytes_value(model, VALUE_BLOB, bytes, expr->data.len);
  case OP__TRUE: return integer_value(1);
  case OP__FALSE: return integer_value(0);
  case OP__PARAMETER: return parameter_value(model, expr);
  case OP__COLUMN:
    return typed(expr)->range ? value_of_column(model, typed(expr), context)
                              : merged_column(model, typed(expr), context);
  case OP__RAISE: raise_from_trigger(model, expr);
  case OP__EXISTS: return exists(model, typed(expr)->query, context);
  case OP__SUBQUERY: return *first_row(model, typed(expr)->query, context);
  default: return call_function(model, expr, context);
  }
}

static Value negated_if(const Expr *expr, Value truth) {
  return expr->negated ? logical_not(truth) : truth;
}

Value evaluate_node(Model *model, const Expr *expr, const Context *context) {
  spend(model, 1);
  switch (expr->op) {
  case OP__COLLATE:
  case OP__PLUS: return evaluate_open(model, expr->args[0], context);
  case OP__NEGATE: return negation(model, expr, context);
  case OP__LIKE:
  case OP__GLOB: return pattern_test(model, expr, context);
  case OP__MATCH: return search_row(model, expr, context);
  case OP__BETWEEN: return negated_if(expr, between(model, expr, context));
  case OP__IN_LIST: return negated_if(expr, in_list(model, expr, context));
  case OP__IN_SELECT: return negated_if(expr, in_subquery(model, expr, context));
  case OP__CASE:
  case OP__CASE_OF: return case_value(model, expr, context);
  case OP__CALL: return call_value(model, expr, context);
  case OP__JSON_ARROW:
  case OP__JSON_DOUBLE_ARROW: return call_function(model, expr, context);
  default: break;
  }
  if (is_comparison(expr->op))
    return comparison(model, expr, context);
  if (expr->n_args == 0)
    return passing_invalid_text(model, leaf(model, expr, context));
  const Value *operands = evaluate_all(model, expr->args, expr->n_args, context);
  return expr->n_args == 1 ? unary(model, expr, *operands) : binary(model, expr->op, operands);
}
