// Expressions, with the parentheses that PostgreSQL's levels need.
#include "grammar/dialects/postgres/syntax/rules.h"
#include "grammar/tree/operators.h"

#include <string.h>

void write_postgres_type(Text *out, const char *type) {
  static const char allowed[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ (),[]";
  text_add(out, *type && !type[strspn(type, allowed)] ? type : "text");
}

// The oracles write these two to take away an affinity, or to restate a value's own collation.
// Here they stand for nothing.
static const Expr *as_printed(const Expr *expr) {
  while (expr->op == OP__PLUS || (expr->op == OP__COLLATE && expr->collation == COLLATION__BINARY))
    expr = expr->args[0];
  return expr;
}

static bool is_negative_number(const Expr *expr) {
  return expr->op == OP__INTEGER ? expr->integer < 0 : expr->op == OP__REAL && *expr->name == '-';
}

static Level level_of(const Expr *expr) {
  const Operator *syntax = operator_of(expr->op);
  if (operator_has(expr->op, OP_IS_NULL_SAFE) || syntax->form == FORM_POSTFIX)
    return LEVEL_IS;
  if (operator_has(expr->op, OP_NAMES_OPERATOR))
    return expr->op == OP__OTHER_OPERATOR && expr->n_args == 1 ? LEVEL_OTHER
                                                               : level_of_spelling(expr->name);
  switch (expr->op) {
  case OP__NOT: return LEVEL_NOT;
  case OP__NEGATE: return LEVEL_SIGN;
  case OP__BIT_NOT: return LEVEL_OTHER;
  case OP__COLLATE: return LEVEL_COLLATE;
  case OP__BETWEEN:
  case OP__IN_LIST:
  case OP__IN_SELECT: return LEVEL_MEMBERSHIP;
  default:
    return syntax->form == FORM_INFIX ? level_of_spelling(syntax->spelling)
           : is_negative_number(expr) ? LEVEL_SIGN
                                      : LEVEL_ATOM;
  }
}

static void write_in_parentheses(Text *out, const Expr *expr) {
  write_clause(out, "(", expr);
  text_add(out, ")");
}

static void write_above(Text *out, const Expr *expr, Level level) {
  (level_of(as_printed(expr)) > level ? write_postgres_expr : write_in_parentheses)(out, expr);
}

// left [NOT] OPERATOR, and a space
static void write_left(Text *out, const Expr *expr, const char *spelling) {
  Level level = level_of(expr);
  bool associates = level < LEVEL_IS || level > LEVEL_OTHER;
  write_above(out, expr->args[0], associates ? level - 1 : level);
  text_add(out, expr->negated ? " NOT " : " ");
  text_add(out, spelling);
  text_add(out, " ");
}

static void write_infix(Text *out, const Expr *expr, const char *spelling) {
  write_left(out, expr, spelling);
  write_above(out, expr->args[1], level_of(expr));
  if (expr->n_args < 3)
    return;
  text_add(out, expr->op == OP__BETWEEN ? " AND " : " ESCAPE ");
  write_above(out, expr->args[2], level_of(expr));
}

static void write_is(Text *out, const Expr *expr) {
  Op right = expr->args[1]->op;
  bool is_same = expr->op == OP__IS || expr->op == OP__IS_NOT_DISTINCT;
  if ((expr->op != OP__IS && expr->op != OP__IS_NOT) ||
      (right != OP__NULL && right != OP__TRUE && right != OP__FALSE)) {
    write_infix(out, expr, is_same ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM");
    return;
  }
  write_left(out, expr, is_same ? "IS" : "IS NOT");
  text_add(out, right == OP__NULL ? "UNKNOWN" : operator_of(right)->spelling);
}

// The space keeps two operators from becoming one.
static void write_prefix(Text *out, const Expr *expr, const char *spelling) {
  const Expr *operand = as_printed(expr->args[0]);
  bool is_number = operand->op == OP__INTEGER || operand->op == OP__REAL;
  text_add(out, spelling);
  text_add(out, expr->op == OP__NEGATE ? "" : " ");
  write_above(out, operand, expr->op == OP__NOT ? LEVEL_AND : is_number ? LEVEL_ATOM : LEVEL_SIGN);
}

static void write_cast(Text *out, const Expr *cast) {
  write_above(out, cast->args[0], LEVEL_SIGN);
  text_add(out, "::");
  write_postgres_type(out, cast->name);
}

// engines/postgres/backend/ defines the two in the schema planfuzz. No text is malformed.
static void write_call(Text *out, const Expr *call) {
  const char *name = call->fn == FN__planfuzz_fingerprint ? "planfuzz.fingerprint"
                     : call->fn == FN__planfuzz_magnitude ? "planfuzz.magnitude"
                     : call->fn == FN__total              ? "sum"
                     : call->fn == FN__typeof             ? "pg_typeof"
                                                          : NULL;
  if (call->fn == FN__planfuzz_malformed) {
    text_add(out, "FALSE");
  } else if (name) {
    text_add(out, name);
    write_enclosed(
        out, call->n_args ? call : expr_unary(out->arena, OP__ROW, expr_integer(out->arena, 0)), 0);
  } else {
    write_own_form(out, call);
  }
}

static void write_subscript(Text *out, const Expr *element) {
  const Expr *array = as_printed(element->args[0]);
  (array->op == OP__COLUMN ? write_postgres_expr : write_in_parentheses)(out, array);
  write_clause(out, "[", element->args[1]);
  text_add(out, "]");
}

// Those that have a keyword or a symbol of their own.
static void write_by_form(Text *out, const Expr *expr) {
  const Operator *syntax = operator_of(expr->op);
  if (operator_has(expr->op, OP_IS_NULL_SAFE)) {
    write_is(out, expr);
  } else if (syntax->form == FORM_INFIX || expr->op == OP__BETWEEN) {
    write_infix(out, expr, syntax->spelling);
  } else if (syntax->form == FORM_PREFIX) {
    write_prefix(out, expr, syntax->spelling);
  } else if (syntax->form == FORM_POSTFIX) {
    write_left(out, expr, expr->op == OP__ISNULL ? "IS" : "IS NOT");
    text_add(out, "NULL");
  } else if (operator_has(expr->op, OP_NAMES_OPERATOR)) {
    write_left(out, expr, expr->name);
    text_format(out, "%s ", syntax->spelling);
    write_enclosed(out, expr, 1);
  } else if (operator_has(expr->op, OP_LISTS_KEYS) || expr->op == OP__GROUPING) {
    text_add(out, syntax->spelling);
    write_enclosed(out, expr, 0);
  } else if (syntax->form == FORM_KEYWORD || expr->op == OP__MINVALUE || expr->op == OP__MAXVALUE) {
    text_add(out, syntax->spelling);
  } else {
    write_own_form(out, expr);
  }
}

void write_postgres_expr(Text *out, const Expr *expr) {
  expr = as_printed(expr);
  switch (expr->op) {
  case OP__CAST: write_cast(out, expr); break;
  case OP__CALL: write_call(out, expr); break;
  case OP__SUBSCRIPT: write_subscript(out, expr); break;
  case OP__OTHER_OPERATOR:
    (expr->n_args == 1 ? write_prefix : write_infix)(out, expr, expr->name);
    break;
  case OP__IN_LIST:
  case OP__IN_SELECT:
    write_left(out, expr, "IN");
    write_enclosed(out, expr, 1);
    break;
  case OP__COLLATE:
    write_above(out, expr->args[0], LEVEL_ZONE);
    text_add(out, " COLLATE");
    write_collation(out, expr->collation, expr->name);
    break;
  case OP__ARRAY:
    text_add(out, "ARRAY[");
    WRITE_LIST(out, "", expr, args, write_postgres_expr)
    text_add(out, "]");
    break;
  default: write_by_form(out, expr); break;
  }
}
