// datatype3.html, "Comparison Expressions" and "Collating Sequences", and rowvalue.html.
#include "grammar/model/model_parts.h"

// BINARY compares the bytes that the database holds.
int order_of_values(Model *model, Value left, Value right, Collation collation) {
  spend(model, 1);
  if (left.type == VALUE_TEXT && right.type == VALUE_TEXT) {
    left = collation == COLLATION__BINARY ? encoded(model, left) : noting_nul(model, left);
    right = collation == COLLATION__BINARY ? encoded(model, right) : noting_nul(model, right);
  }
  return value_compare(&left, &right, collation);
}

static bool is_numeric(Affinity affinity) {
  return affinity == AFFINITY_NUMERIC || affinity == AFFINITY_INTEGER || affinity == AFFINITY_REAL;
}

static Value converted_for(Model *model, Operand operand, Affinity other) {
  if (is_numeric(other) && !is_numeric(operand.type.affinity))
    return with_numeric_affinity(model, operand.value);
  if (other == AFFINITY_TEXT && operand.type.affinity == AFFINITY_NONE && is_number(operand.value))
    return as_text(model, operand.value);
  return operand.value;
}

static int sign_of_order(Model *model, Value left, Value right, Collation collation) {
  int order = order_of_values(model, left, right, collation);
  return (order > 0) - (order < 0);
}

// Whether every affinity and collation that the two might have gives that order.
static bool is_order_anyway(Model *model, Value left, Value right, int order) {
  static const Collation collations[] = {COLLATION__BINARY, COLLATION__NOCASE, COLLATION__RTRIM};
  const Value lefts[] = {left, with_numeric_affinity(model, left),
                         with_affinity(model, left, AFFINITY_TEXT)};
  const Value rights[] = {right, with_numeric_affinity(model, right),
                          with_affinity(model, right, AFFINITY_TEXT)};
  for (size_t i = 0; i < COUNT_OF(lefts); i++) {
    FOR_EACH(collation, collations, COUNT_OF(collations)) {
      if (sign_of_order(model, lefts[i], rights[i], *collation) != order)
        return false;
    }
  }
  return true;
}

static int order_of_operands(Model *model, Operand left, Operand right) {
  int order = sign_of_order(model, converted_for(model, left, right.type.affinity),
                            converted_for(model, right, left.type.affinity),
                            comparison_collation(left.type, right.type));
  if ((left.type.affinity == AFFINITY_UNKNOWN || right.type.affinity == AFFINITY_UNKNOWN ||
       model->doubts_affinities) &&
      !is_order_anyway(model, left.value, right.value, order))
    allow(model, REASON_MIXED_AFFINITY);
  return order;
}

Value logical_not(Value truth) {
  return is_null(truth) ? truth : integer_value(!truth.integer);
}

Value logical_and(Value left, Value right) {
  if ((!is_null(left) && !left.integer) || (!is_null(right) && !right.integer))
    return integer_value(0);
  return is_null(left) ? left : right;
}

Value logical_or(Value left, Value right) {
  return logical_not(logical_and(logical_not(left), logical_not(right)));
}

static Value are_equal(Model *model, const Operand *left, const Operand *right, size_t width,
                       bool is_null_safe) {
  Value all = integer_value(1);
  for (size_t i = 0; i < width; i++) {
    bool has_null = is_null(left[i].value) || is_null(right[i].value);
    all = logical_and(all, !has_null ? integer_value(!order_of_operands(model, left[i], right[i]))
                           : is_null_safe ? integer_value(left[i].value.type == right[i].value.type)
                                          : NULL_VALUE);
  }
  return all;
}

// The first pair that is not equal decides.
static Value are_in_order(Model *model, Op op, const Operand *left, const Operand *right,
                          size_t width) {
  int order = 0;
  for (size_t i = 0; i < width && !order; i++) {
    if (is_null(left[i].value) || is_null(right[i].value))
      return NULL_VALUE;
    order = order_of_operands(model, left[i], right[i]);
  }
  return integer_value(order == 0  ? op == OP__LE || op == OP__GE
                       : order < 0 ? op == OP__LE || op == OP__LT
                                   : op == OP__GE || op == OP__GT);
}

Value compare_operands(Model *model, Op op, const Operand *left, const Operand *right,
                       size_t width) {
  if (operator_has(op, OP_COMPARES_ORDER))
    return are_in_order(model, op, left, right, width);
  Value equal = are_equal(model, left, right, width, operator_has(op, OP_IS_NULL_SAFE));
  return op == OP__NE || op == OP__IS_NOT || op == OP__IS_DISTINCT ? logical_not(equal) : equal;
}
