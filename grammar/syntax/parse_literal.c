// Literals: from tokens to the values that SQLite gives them.
#include "grammar/syntax/parse_rules.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

Expr *parsed_expr(Parser *parser, Op op, Expr *first, Expr *second) {
  Expr *expr = NODE(parser->arena, expr);
  expr->op = op;
  if (first)
    PUSH(parser->arena, expr, args, first);
  if (second)
    PUSH(parser->arena, expr, args, second);
  return expr;
}

static Expr *parse_blob(Parser *parser) {
  const Token *token = parser->token++;
  const char *digits = token->text + strlen("x'");
  size_t size = (token->length - strlen("x''")) / 2;
  uint8_t *bytes = arena_alloc(parser->arena, size);
  for (size_t i = 0; i < size; i++)
    bytes[i] = (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
  return expr_bytes(parser->arena, OP__BLOB, bytes, size);
}

static char *signed_digits(Arena *arena, const Token *number, bool negative) {
  char *digits = arena_alloc(arena, number->length + 2);
  char *out = digits;
  if (negative)
    *out++ = '-';
  for (size_t i = 0; i < number->length; i++) {
    if (number->text[i] != '_')
      *out++ = number->text[i];
  }
  return digits;
}

// Sixty-four bits in two's complement. strtoull applies the minus sign in the same way.
static int64_t hex_value(Parser *parser, const Token *number, const char *digits) {
  errno = 0;
  int64_t value = (int64_t)strtoull(digits, NULL, 16);
  if (errno || (*digits == '-' && value == INT64_MIN))
    cannot_hold(parser, number, "a hexadecimal literal this large");
  return value;
}

static Expr *parse_number(Parser *parser) {
  bool negative = accept_phrase(parser, "-");
  const Token *number = parser->token++;
  char *digits = signed_digits(parser->arena, number, negative);
  Expr *literal = parsed_expr(parser, OP__INTEGER, NULL, NULL);
  if (strpbrk(digits, "xX")) {
    literal->integer = hex_value(parser, number, digits);
    return literal;
  }
  errno = 0;
  int64_t value = strtoll(digits, NULL, 10);
  if (number->kind == TOKEN_INTEGER && !errno) {
    literal->integer = value;
  } else {
    literal->op = OP__REAL;
    literal->name = digits;
  }
  return literal;
}

static bool is_number(const Token *token) {
  return token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL;
}

// TRUE and FALSE are left out, since they may be names.
static const char *keyword_spelling(int op) {
  const Operator *syntax = operator_of((Op)op);
  return syntax->form == FORM_KEYWORD && op != OP__TRUE && op != OP__FALSE ? syntax->spelling
                                                                           : NULL;
}

Expr *accept_literal(Parser *parser) {
  const Token *token = parser->token;
  if (is_number(token) || (token_is(token, "-") && is_number(token + 1)))
    return parse_number(parser);
  if (token->kind == TOKEN_BLOB)
    return parse_blob(parser);
  // Before a dot, a string names a table.
  if (token->kind == TOKEN_STRING && !token_is(token + 1, "."))
    return expr_text(parser->arena, token_unquoted(parser->arena, parser->token++));
  // Most of a dump's keywords are this one.
  if (accept_phrase(parser, "NULL"))
    return parsed_expr(parser, OP__NULL, NULL, NULL);
  int op = accept_enum_value(parser, &op__descriptor, keyword_spelling);
  return op < 0 ? NULL : parsed_expr(parser, (Op)op, NULL, NULL);
}
