#include "grammar/tree/operators.h"

// The syntax of a row, which its traits follow.
#define ATOM(spelling, min, max) spelling, FORM_OWN, PRECEDENCE_ATOM, min, max
#define KEYWORD(spelling) spelling, FORM_KEYWORD, PRECEDENCE_ATOM, 0, 0
#define INFIX(spelling, level) spelling, FORM_INFIX, PRECEDENCE_##level, 2, 2

enum {
  LITERAL = OP_IS_LITERAL | OP_IS_CONSTANT,
  COMPARISON = OP_IS_TEST | OP_IS_COMPARISON | OP_COMPARES_OPERANDS | OP_HEEDS_TYPES,
  MEMBERSHIP = OP_IS_TEST | OP_IS_NEGATABLE | OP_COMPARES_OPERANDS | OP_HEEDS_TYPES,
  PATTERN_TEST = OP_IS_TEST | OP_IS_NEGATABLE | OP_MATCHES_PATTERN,
  WRAPPER = OP_PASSES_VALUES_ON | OP_HEEDS_TYPES,
};

const Operator OPERATORS[] = {
    [OP__NULL] = {KEYWORD("NULL"), LITERAL},
    [OP__INTEGER] = {ATOM("", 0, 0), LITERAL},
    [OP__REAL] = {ATOM("", 0, 0), LITERAL},
    [OP__TEXT] = {ATOM("", 0, 0), LITERAL},
    [OP__BLOB] = {ATOM("", 0, 0), LITERAL},
    [OP__TRUE] = {KEYWORD("TRUE"), OP_IS_CONSTANT},
    [OP__FALSE] = {KEYWORD("FALSE"), OP_IS_CONSTANT},
    [OP__CURRENT_TIME] = {KEYWORD("CURRENT_TIME"), OP_READS_CLOCK},
    [OP__CURRENT_DATE] = {KEYWORD("CURRENT_DATE"), OP_READS_CLOCK},
    [OP__CURRENT_TIMESTAMP] = {KEYWORD("CURRENT_TIMESTAMP"), OP_READS_CLOCK},
    [OP__PARAMETER] = {ATOM("", 0, 0)},
    [OP__COLUMN] = {ATOM("", 0, 0)},
    [OP__NEGATE] = {"-", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1},
    [OP__PLUS] = {"+", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1, OP_PASSES_VALUES_ON},
    [OP__BIT_NOT] = {"~", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1},
    [OP__NOT] = {"NOT", FORM_PREFIX, PRECEDENCE_NOT, 1, 1, OP_IS_TEST},
    [OP__ISNULL] = {"ISNULL", FORM_POSTFIX, PRECEDENCE_EQUALITY, 1, 1, OP_IS_TEST},
    [OP__NOTNULL] = {"NOTNULL", FORM_POSTFIX, PRECEDENCE_EQUALITY, 1, 1, OP_IS_TEST},
    [OP__CONCAT] = {INFIX("||", CONCAT)},
    [OP__JSON_ARROW] = {INFIX("->", CONCAT), OP_NEEDS_JSON, SINCE_JSON_ARROWS},
    [OP__JSON_DOUBLE_ARROW] = {INFIX("->>", CONCAT), OP_NEEDS_JSON, SINCE_JSON_ARROWS},
    [OP__MULTIPLY] = {INFIX("*", PRODUCT)},
    [OP__DIVIDE] = {INFIX("/", PRODUCT)},
    [OP__REMAINDER] = {INFIX("%", PRODUCT)},
    [OP__ADD] = {INFIX("+", SUM)},
    [OP__SUBTRACT] = {INFIX("-", SUM)},
    [OP__BIT_AND] = {INFIX("&", BITS)},
    [OP__BIT_OR] = {INFIX("|", BITS)},
    [OP__SHIFT_LEFT] = {INFIX("<<", BITS)},
    [OP__SHIFT_RIGHT] = {INFIX(">>", BITS)},
    [OP__LT] = {INFIX("<", ORDER), COMPARISON | OP_COMPARES_ORDER},
    [OP__LE] = {INFIX("<=", ORDER), COMPARISON | OP_COMPARES_ORDER},
    [OP__GT] = {INFIX(">", ORDER), COMPARISON | OP_COMPARES_ORDER},
    [OP__GE] = {INFIX(">=", ORDER), COMPARISON | OP_COMPARES_ORDER},
    [OP__EQ] = {INFIX("=", EQUALITY), COMPARISON},
    [OP__NE] = {INFIX("<>", EQUALITY), COMPARISON},
    [OP__IS] = {INFIX("IS", EQUALITY), COMPARISON | OP_IS_NULL_SAFE},
    [OP__IS_NOT] = {INFIX("IS NOT", EQUALITY), COMPARISON | OP_IS_NULL_SAFE},
    [OP__IS_DISTINCT] = {INFIX("IS DISTINCT FROM", EQUALITY), COMPARISON | OP_IS_NULL_SAFE},
    [OP__IS_NOT_DISTINCT] = {INFIX("IS NOT DISTINCT FROM", EQUALITY), COMPARISON | OP_IS_NULL_SAFE},
    [OP__AND] = {INFIX("AND", AND), OP_IS_TEST},
    [OP__OR] = {INFIX("OR", OR), OP_IS_TEST},
    [OP__LIKE] = {"LIKE", FORM_INFIX, PRECEDENCE_EQUALITY, 2, 3, PATTERN_TEST},
    [OP__GLOB] = {INFIX("GLOB", EQUALITY), PATTERN_TEST},
    [OP__MATCH] = {INFIX("MATCH", EQUALITY), PATTERN_TEST},
    [OP__BETWEEN] = {"BETWEEN", FORM_OWN, PRECEDENCE_EQUALITY, 3, 3, MEMBERSHIP},
    [OP__IN_LIST] = {"IN", FORM_OWN, PRECEDENCE_EQUALITY, 1, ANY_NUMBER, MEMBERSHIP},
    [OP__IN_SELECT] = {"IN", FORM_OWN, PRECEDENCE_EQUALITY, 1, 1, MEMBERSHIP},
    [OP__EXISTS] = {ATOM("EXISTS", 0, 0), OP_IS_TEST | OP_HEEDS_TYPES},
    [OP__SUBQUERY] = {ATOM("", 0, 0), OP_HEEDS_TYPES},
    [OP__CASE] = {ATOM("CASE", 2, ANY_NUMBER), OP_PASSES_VALUES_ON},
    [OP__CASE_OF] = {ATOM("CASE", 3, ANY_NUMBER), WRAPPER},
    [OP__CAST] = {ATOM("CAST", 1, 1), WRAPPER},
    [OP__COLLATE] = {"COLLATE", FORM_OWN, PRECEDENCE_COLLATE, 1, 1, WRAPPER},
    [OP__ROW] = {ATOM("", 2, ANY_NUMBER), WRAPPER},
    [OP__CALL] = {ATOM("", 0, ANY_NUMBER), WRAPPER},
    [OP__RAISE] = {ATOM("RAISE", 0, 0), WRAPPER},
};

const size_t OPERATOR_ROWS = COUNT_OF(OPERATORS);

bool operator_exists_in(Op op, Dialect dialect) {
  return dialect.version >= OPERATORS[op].since &&
         (dialect.has_json || !operator_has(op, OP_NEEDS_JSON));
}

Op commuted_comparison(Op op) {
  switch (op) {
  case OP__LT: return OP__GT;
  case OP__LE: return OP__GE;
  case OP__GT: return OP__LT;
  case OP__GE: return OP__LE;
  default: return op;
  }
}

Op opposite_comparison(Op op) {
  switch (op) {
  case OP__LT: return OP__GE;
  case OP__LE: return OP__GT;
  case OP__GT: return OP__LE;
  case OP__GE: return OP__LT;
  case OP__EQ: return OP__NE;
  case OP__NE: return OP__EQ;
  case OP__IS:
  case OP__IS_NOT_DISTINCT: return OP__IS_NOT;
  default: return OP__IS;
  }
}
