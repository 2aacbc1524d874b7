#include "grammar/tree/operators.h"

#define ATOM(spelling, min, max)                                                                   \
  { spelling, FORM_OWN, PRECEDENCE_ATOM, min, max }
#define KEYWORD(spelling)                                                                          \
  { spelling, FORM_KEYWORD, PRECEDENCE_ATOM, 0, 0 }
#define INFIX(spelling, level)                                                                     \
  { spelling, FORM_INFIX, PRECEDENCE_##level, 2, 2 }

static const Operator OPERATORS[] = {
    [OP__NULL] = KEYWORD("NULL"),
    [OP__INTEGER] = ATOM("", 0, 0),
    [OP__REAL] = ATOM("", 0, 0),
    [OP__TEXT] = ATOM("", 0, 0),
    [OP__BLOB] = ATOM("", 0, 0),
    [OP__TRUE] = KEYWORD("TRUE"),
    [OP__FALSE] = KEYWORD("FALSE"),
    [OP__CURRENT_TIME] = KEYWORD("CURRENT_TIME"),
    [OP__CURRENT_DATE] = KEYWORD("CURRENT_DATE"),
    [OP__CURRENT_TIMESTAMP] = KEYWORD("CURRENT_TIMESTAMP"),
    [OP__PARAMETER] = ATOM("", 0, 0),
    [OP__COLUMN] = ATOM("", 0, 0),
    [OP__NEGATE] = {"-", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1},
    [OP__PLUS] = {"+", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1},
    [OP__BIT_NOT] = {"~", FORM_PREFIX, PRECEDENCE_PREFIX, 1, 1},
    [OP__NOT] = {"NOT ", FORM_PREFIX, PRECEDENCE_NOT, 1, 1},
    [OP__ISNULL] = {"ISNULL", FORM_POSTFIX, PRECEDENCE_EQUALITY, 1, 1},
    [OP__NOTNULL] = {"NOTNULL", FORM_POSTFIX, PRECEDENCE_EQUALITY, 1, 1},
    [OP__CONCAT] = INFIX("||", CONCAT),
    [OP__JSON_ARROW] = INFIX("->", CONCAT),
    [OP__JSON_DOUBLE_ARROW] = INFIX("->>", CONCAT),
    [OP__MULTIPLY] = INFIX("*", PRODUCT),
    [OP__DIVIDE] = INFIX("/", PRODUCT),
    [OP__REMAINDER] = INFIX("%", PRODUCT),
    [OP__ADD] = INFIX("+", SUM),
    [OP__SUBTRACT] = INFIX("-", SUM),
    [OP__BIT_AND] = INFIX("&", BITS),
    [OP__BIT_OR] = INFIX("|", BITS),
    [OP__SHIFT_LEFT] = INFIX("<<", BITS),
    [OP__SHIFT_RIGHT] = INFIX(">>", BITS),
    [OP__LT] = INFIX("<", ORDER),
    [OP__LE] = INFIX("<=", ORDER),
    [OP__GT] = INFIX(">", ORDER),
    [OP__GE] = INFIX(">=", ORDER),
    [OP__EQ] = INFIX("=", EQUALITY),
    [OP__NE] = INFIX("<>", EQUALITY),
    [OP__IS] = INFIX("IS", EQUALITY),
    [OP__IS_NOT] = INFIX("IS NOT", EQUALITY),
    [OP__IS_DISTINCT] = INFIX("IS DISTINCT FROM", EQUALITY),
    [OP__IS_NOT_DISTINCT] = INFIX("IS NOT DISTINCT FROM", EQUALITY),
    [OP__AND] = INFIX("AND", AND),
    [OP__OR] = INFIX("OR", OR),
    [OP__LIKE] = {"LIKE", FORM_INFIX, PRECEDENCE_EQUALITY, 2, 3},
    [OP__GLOB] = INFIX("GLOB", EQUALITY),
    [OP__MATCH] = INFIX("MATCH", EQUALITY),
    [OP__BETWEEN] = {"BETWEEN", FORM_OWN, PRECEDENCE_EQUALITY, 3, 3},
    [OP__IN_LIST] = {"IN", FORM_OWN, PRECEDENCE_EQUALITY, 1, ANY_NUMBER},
    [OP__IN_SELECT] = {"IN", FORM_OWN, PRECEDENCE_EQUALITY, 1, 1},
    [OP__EXISTS] = ATOM("EXISTS", 0, 0),
    [OP__SUBQUERY] = ATOM("", 0, 0),
    [OP__CASE] = ATOM("CASE", 2, ANY_NUMBER),
    [OP__CASE_OF] = ATOM("CASE", 3, ANY_NUMBER),
    [OP__CAST] = ATOM("CAST", 1, 1),
    [OP__COLLATE] = {"COLLATE", FORM_OWN, PRECEDENCE_COLLATE, 1, 1},
    [OP__ROW] = ATOM("", 2, ANY_NUMBER),
    [OP__CALL] = ATOM("", 0, ANY_NUMBER),
    [OP__RAISE] = ATOM("RAISE", 0, 0),
};

const Operator *operator_of(Op op) {
  return &OPERATORS[op];
}

bool is_comparison(Op op) {
  return op >= OP__LT && op <= OP__IS_NOT_DISTINCT;
}

bool is_test(Op op) {
  return (op >= OP__LT && op <= OP__EXISTS) || (op >= OP__NOT && op <= OP__NOTNULL);
}

bool is_literal(Op op) {
  return op <= OP__BLOB;
}

bool is_negatable(Op op) {
  return op >= OP__LIKE && op <= OP__IN_SELECT;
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
