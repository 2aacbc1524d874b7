// datatype3.html, "Comparison Expressions" and "Collating Sequences", and rowvalue.html.
#include "grammar/model/model_parts.h"

// The text's bytes in a UTF-16 database.
static Value in_utf16(Model *model, Value text) {
  enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00 };
  bool is_little = model->host->encoding == ENCODING_UTF16LE;
  char *bytes = arena_alloc(model->arena, 4 * text.length + 1);
  size_t length = 0;
  spend(model, text.length / 16);
  for (const char *at = text.bytes, *end = at + text.length; at < end;) {
    uint32_t code = take_character(&at, end);
    uint32_t units[] = {code < FIRST_PAIRED ? code : HIGH_SURROGATE + ((code - FIRST_PAIRED) >> 10),
                        LOW_SURROGATE + (code & 0x3ff)};
    for (size_t i = 0; i < 1U + (code >= FIRST_PAIRED); i++, length += 2) {
      bytes[length + is_little] = (char)(units[i] >> 8);
      bytes[length + !is_little] = (char)units[i];
    }
  }
  return (Value){VALUE_BLOB, .bytes = bytes, .length = length};
}

// BINARY compares the bytes that the database holds.
int order_of_values(Model *model, Value left, Value right, Collation collation) {
  spend(model, 1);
  if (left.type == VALUE_TEXT && right.type == VALUE_TEXT && collation == COLLATION__BINARY &&
      model->host->encoding != ENCODING_UTF8) {
    left = in_utf16(model, left);
    right = in_utf16(model, right);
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

static int order_of_operands(Model *model, Operand left, Operand right) {
  if (left.type.affinity == AFFINITY_UNKNOWN || right.type.affinity == AFFINITY_UNKNOWN)
    allow(model, LEEWAY_MIXED_AFFINITY);
  return order_of_values(model, converted_for(model, left, right.type.affinity),
                         converted_for(model, right, left.type.affinity),
                         comparison_collation(left.type, right.type));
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
