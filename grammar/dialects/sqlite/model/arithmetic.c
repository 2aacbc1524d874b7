// lang_expr.html, "Operators", and datatype3.html, "Operators".
#include "grammar/dialects/sqlite/model/model_parts.h"

// A negative count shifts the other way, and a shift to the right keeps the sign.
static int64_t shifted(int64_t bits, int64_t count, bool to_left) {
  enum { WIDTH = 64 };
  to_left = to_left == (count >= 0);
  if (count <= -WIDTH || count >= WIDTH)
    return !to_left && bits < 0 ? -1 : 0;
  int distance = (int)(count < 0 ? -count : count);
  return to_left ? (int64_t)((uint64_t)bits << distance) : bits >> distance;
}

// Both operands are cast to INTEGER, but the result is a real if either was one.
static Value remainder_of(Model *model, Value left, Value right) {
  int64_t divisor = as_integer(model, right);
  if (divisor == 0)
    return NULL_VALUE;
  int64_t rest = divisor == -1 ? 0 : as_integer(model, left) % divisor;
  return as_number(model, left).type == VALUE_REAL || as_number(model, right).type == VALUE_REAL
             ? real_value((double)rest)
             : integer_value(rest);
}

// False if the result does not fit, or there is none.
static bool integer_arithmetic(Op op, int64_t left, int64_t right, int64_t *result) {
  switch (op) {
  case OP__ADD: return !__builtin_add_overflow(left, right, result);
  case OP__SUBTRACT: return !__builtin_sub_overflow(left, right, result);
  case OP__MULTIPLY: return !__builtin_mul_overflow(left, right, result);
  default:
    if (right == 0 || (left == INT64_MIN && right == -1))
      return false;
    *result = left / right;
    return true;
  }
}

static Value real_arithmetic(Op op, double left, double right) {
  switch (op) {
  case OP__ADD: return real_value(left + right);
  case OP__SUBTRACT: return real_value(left - right);
  case OP__MULTIPLY: return real_value(left * right);
  default: return right == 0 ? NULL_VALUE : real_value(left / right);
  }
}

Value arithmetic(Model *model, Op op, Value left, Value right) {
  if (is_null(left) || is_null(right))
    return NULL_VALUE;
  switch (op) {
  case OP__BIT_AND: return integer_value(as_integer(model, left) & as_integer(model, right));
  case OP__BIT_OR: return integer_value(as_integer(model, left) | as_integer(model, right));
  case OP__SHIFT_LEFT:
  case OP__SHIFT_RIGHT:
    return integer_value(
        shifted(as_integer(model, left), as_integer(model, right), op == OP__SHIFT_LEFT));
  case OP__REMAINDER: return remainder_of(model, left, right);
  default: break;
  }
  Value a = as_number(model, left);
  Value b = as_number(model, right);
  int64_t result = 0;
  if (a.type == VALUE_INTEGER && b.type == VALUE_INTEGER &&
      integer_arithmetic(op, a.integer, b.integer, &result))
    return integer_value(result);
  return real_arithmetic(op, as_real(model, left), as_real(model, right));
}
