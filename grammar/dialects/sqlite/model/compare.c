// datatype3.html, "Comparison Expressions" and "Collating Sequences", and rowvalue.html.
#include "grammar/dialects/sqlite/model/model_parts.h"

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

static Value converted_for(Model *model, const Operand *operand, Affinity other) {
  Affinity own = operand->type.affinity;
  if (is_numeric(other) && !is_numeric(own))
    return with_numeric_affinity(model, operand->value);
  if (other == AFFINITY_TEXT && own == AFFINITY_NONE && is_number(operand->value))
    return as_text(model, operand->value);
  return operand->value;
}

static int sign_of_order(Model *model, Value left, Value right, Collation collation) {
  int order = order_of_values(model, left, right, collation);
  return (order > 0) - (order < 0);
}

// No page says whether a copy of a column has that column's type, but it has no other.
static Type widest_type(Operand operand) {
  return operand.origin ? operand.origin->type : operand.type;
}

static bool may_have_collation(Type type, Collation collation) {
  return type.affinity == AFFINITY_UNKNOWN || type.collation == collation ||
         collation == COLLATION__BINARY;
}

static bool may_have_affinity(Type type, Affinity affinity) {
  return type.affinity == AFFINITY_UNKNOWN || affinity == AFFINITY_NONE ||
         (affinity == AFFINITY_NUMERIC ? is_numeric(type.affinity) : type.affinity == affinity);
}

static Value converted_to(Model *model, Value value, Affinity affinity) {
  return affinity == AFFINITY_NUMERIC ? with_numeric_affinity(model, value)
                                      : with_affinity(model, value, affinity);
}

// Bit 0, 1 or 2 for each order that some affinity and some collation of theirs give the two.
static unsigned possible_orders(Model *model, Operand left, Operand right) {
  static const Collation collations[] = {COLLATION__BINARY, COLLATION__NOCASE, COLLATION__RTRIM};
  static const Affinity affinities[] = {AFFINITY_NONE, AFFINITY_NUMERIC, AFFINITY_TEXT};
  Type a = model->has_uncertain_affinities ? (Type){AFFINITY_UNKNOWN} : widest_type(left);
  Type b = widest_type(right);
  unsigned orders = 0;
  FOR_EACH(affinity, affinities, COUNT_OF(affinities)) {
    if (!may_have_affinity(a, *affinity) && !may_have_affinity(b, *affinity))
      continue;
    Value x = converted_to(model, left.value, *affinity);
    Value y = converted_to(model, right.value, *affinity);
    FOR_EACH(collation, collations, COUNT_OF(collations)) {
      if (may_have_collation(a, *collation) || may_have_collation(b, *collation))
        orders |= 1U << (1 + sign_of_order(model, x, y, *collation));
    }
  }
  return orders;
}

static int order_of_operands(Model *model, const Operand *left, const Operand *right) {
  int orders[3] = {sign_of_order(model, converted_for(model, left, right->type.affinity),
                                 converted_for(model, right, left->type.affinity),
                                 comparison_collation(left->type, right->type))};
  if (left->type.affinity != AFFINITY_UNKNOWN && right->type.affinity != AFFINITY_UNKNOWN &&
      !model->has_uncertain_affinities)
    return orders[0];
  unsigned possible = possible_orders(model, *left, *right);
  size_t count = 1;
  for (int order = -1; order <= 1; order++) {
    if (order != orders[0] && possible >> (1 + order) & 1)
      orders[count++] = order;
  }
  return orders[make_choice(model, REASON_MIXED_AFFINITY, count)];
}

static Value are_equal(Model *model, const Operand *left, const Operand *right, size_t width,
                       bool is_null_safe) {
  Value all = integer_value(1);
  for (size_t i = 0; i < width; i++) {
    bool has_null = is_null(left[i].value) || is_null(right[i].value);
    all = logical_and(all, !has_null ? integer_value(!order_of_operands(model, &left[i], &right[i]))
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
    order = order_of_operands(model, &left[i], &right[i]);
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
