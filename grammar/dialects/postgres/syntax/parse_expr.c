// Names, types and expressions.
#include "grammar/dialects/postgres/syntax/rules.h"
#include "grammar/tree/operators.h"

#include <string.h>

// ---- Names and types ----

static char *folded(Arena *arena, const Token *token) {
  char *word = token_unquoted(arena, token);
  for (char *c = word; token->kind == TOKEN_WORD && *c; c++)
    *c = (char)(*c >= 'A' && *c <= 'Z' ? *c | ' ' : *c);
  return word;
}

// After AS or a dot, even a reserved word is a name.
char *postgres_name(Parser *parser) {
  const Token *token = parser->token;
  bool is_name = token->kind == TOKEN_QUOTED_NAME ? token->length > 2 : token->kind == TOKEN_WORD;
  if (!is_name ||
      (!is_name_token(token) && !token_is(token - 1, "AS") && !token_is(token - 1, ".")))
    give_up(parser);
  return folded(parser->arena, parser->token++);
}

static bool accept_usual_schema(Parser *parser) {
  return accept_phrase(parser, "PUBLIC .") || accept_phrase(parser, "PG_CATALOG .");
}

char *postgres_object_name(Parser *parser) {
  accept_usual_schema(parser);
  char *name = postgres_name(parser);
  if (!at_phrase(parser, "."))
    return name;
  cannot_hold(parser, parser->token++ - 1, "a schema other than public");
  return postgres_name(parser);
}

// [( number, ... )]
static void add_modifiers(Parser *parser, Text *type) {
  if (!at_phrase(parser, "("))
    return;
  do {
    if (parser->token[1].kind != TOKEN_INTEGER)
      give_up(parser);
    text_format(type, "%c%.*s", *parser->token->text, (int)parser->token[1].length,
                parser->token[1].text);
    parser->token += 2;
  } while (at_phrase(parser, ","));
  expect_phrase(parser, ")");
  text_add(type, ")");
}

char *postgres_type(Parser *parser) {
  static const char *const endings[] = {"PRECISION", "VARYING", "WITH TIME ZONE",
                                        "WITHOUT TIME ZONE"};
  Text type = {.arena = parser->arena};
  accept_usual_schema(parser);
  if (parser->token->kind != TOKEN_WORD)
    give_up(parser);
  text_add(&type, postgres_name(parser));
  add_modifiers(parser, &type);
  const Token *word = parser->token;
  ACCEPT_ONE_OF(parser, endings);
  for (; word < parser->token; word++)
    text_format(&type, " %s", folded(parser->arena, word));
  add_modifiers(parser, &type);
  while (accept_phrase(parser, "[ ]"))
    text_add(&type, "[]");
  return type.bytes;
}

// To the oracles, BINARY is whichever collation a value has already.
Collation postgres_collation(Parser *parser, char **name) {
  const Token *start = parser->token;
  Collation collation = collation_named(postgres_object_name(parser));
  if (collation == COLLATION__BINARY)
    cannot_hold(parser, start, "a collation of that name");
  return collation_as_written(collation, name);
}

// ---- Operands ----

static Expr *cast_of(Parser *parser, Expr *operand, char *type) {
  Expr *cast = parsed_expr(parser, OP__CAST, operand, NULL);
  cast->name = type;
  return cast;
}

static Expr *parse_string(Parser *parser) {
  const Token *token = parser->token++;
  if (*token->text == '$') {
    size_t tag = strcspn(token->text + 1, "$") + 2;
    return expr_bytes(parser->arena, OP__TEXT, token->text + tag, token->length - 2 * tag);
  }
  if (*token->text != '\'' && memchr(token->text, '\\', token->length))
    cannot_hold(parser, token, "a string with escapes");
  size_t prefix = *token->text != '\'';
  Token quoted = {TOKEN_STRING, token->text + prefix, token->length - prefix};
  return expr_text(parser->arena, parser->why_raw ? "" : token_unquoted(parser->arena, &quoted));
}

// [expr, ...] and then the closing bracket.
static Expr *finish_list(Parser *parser, Op op, const char *closing) {
  Expr *list = parsed_expr(parser, op, NULL, NULL);
  if (!at_phrase(parser, closing))
    parse_exprs(parser, &list->args, &list->n_args);
  expect_phrase(parser, closing);
  return list;
}

static Expr *finish_parentheses(Parser *parser) {
  if (at_query(parser))
    return finish_subquery(parser, OP__SUBQUERY, NULL);
  Expr *list = finish_list(parser, OP__ROW, ")");
  if (!list->n_args)
    give_up(parser);
  return list->n_args == 1 ? list->args[0] : list;
}

static Expr *finish_cast(Parser *parser) {
  Expr *operand = parse_expr(parser);
  expect_phrase(parser, "AS");
  Expr *cast = cast_of(parser, operand, postgres_type(parser));
  expect_phrase(parser, ")");
  return cast;
}

// type 'string' | call | [table .] column
static Expr *parse_named_operand(Parser *parser) {
  if (parser->token[1].kind == TOKEN_STRING) {
    char *type = postgres_name(parser);
    return cast_of(parser, parse_string(parser), type);
  }
  if (token_is(parser->token + 1, ".") && parser->token[2].kind == TOKEN_WORD &&
      token_is(parser->token + 3, "("))
    accept_usual_schema(parser);
  if (token_is(parser->token + 1, "("))
    return parse_call(parser);
  Expr *column = expr_column(parser->arena, "", postgres_name(parser));
  if (accept_phrase(parser, ".")) {
    column->table = column->name;
    column->name = postgres_name(parser);
  }
  return column;
}

static bool is_number(const Token *token) {
  return token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL;
}

// A cast binds more tightly than a minus sign.
static Expr *accept_constant(Parser *parser) {
  static const char *const words[] = {[OP__TRUE] = "TRUE", [OP__FALSE] = "FALSE"};
  const Token *token = parser->token;
  if (token->kind == TOKEN_STRING)
    return parse_string(parser);
  int word = ACCEPT_ONE_OF(parser, words);
  if (word >= 0)
    return parsed_expr(parser, (Op)word, NULL, NULL);
  if (token->kind == TOKEN_BLOB || token->kind == TOKEN_END)
    give_up(parser);
  bool is_negated_cast = token_is(token, "-") && is_number(token + 1) && token_is(token + 2, "::");
  return is_negated_cast ? NULL : accept_literal(parser);
}

static Expr *named_operation(Parser *parser, Op op, char *name, Expr *first, Expr *second) {
  Expr *operation = parsed_expr(parser, op, first, second);
  operation->name = name;
  return operation;
}

static Expr *accept_prefix_operation(Parser *parser) {
  if (accept_phrase(parser, "NOT"))
    return parsed_expr(parser, OP__NOT, postgres_expr_above(parser, LEVEL_NOT), NULL);
  if (accept_phrase(parser, "-"))
    return parsed_expr(parser, OP__NEGATE, postgres_expr_above(parser, LEVEL_SIGN), NULL);
  if (!is_operator_token(parser->token))
    return NULL;
  Level level = at_phrase(parser, "+") ? LEVEL_SIGN : LEVEL_SUM;
  char *name = token_unquoted(parser->arena, parser->token++);
  return named_operation(parser, OP__OTHER_OPERATOR, name, postgres_expr_above(parser, level),
                         NULL);
}

static Expr *parse_operand(Parser *parser) {
  Expr *expr = accept_constant(parser);
  if (expr || (expr = accept_prefix_operation(parser)))
    return expr;
  if (accept_phrase(parser, "("))
    return finish_parentheses(parser);
  if (accept_phrase(parser, "EXISTS ("))
    return finish_subquery(parser, OP__EXISTS, NULL);
  if (accept_phrase(parser, "CASE"))
    return finish_case(parser);
  if (accept_phrase(parser, "CAST ("))
    return finish_cast(parser);
  if (accept_phrase(parser, "ARRAY ["))
    return finish_list(parser, OP__ARRAY, "]");
  if (accept_phrase(parser, "ROW ("))
    return finish_list(parser, OP__ROW, ")");
  if (accept_phrase(parser, "GROUPING ("))
    return finish_list(parser, OP__GROUPING, ")");
  return parse_named_operand(parser);
}

// ---- Operators that follow an operand ----

// [NOT] (NULL | TRUE | FALSE | UNKNOWN | DISTINCT FROM expr)
static Expr *finish_is(Parser *parser, Expr *left) {
  static const char *const truths[] = {
      [OP__NULL] = "UNKNOWN", [OP__TRUE] = "TRUE", [OP__FALSE] = "FALSE"};
  bool negated = accept_phrase(parser, "NOT");
  if (accept_phrase(parser, "NULL"))
    return parsed_expr(parser, negated ? OP__NOTNULL : OP__ISNULL, left, NULL);
  if (accept_phrase(parser, "DISTINCT FROM"))
    return parsed_expr(parser, negated ? OP__IS_NOT_DISTINCT : OP__IS_DISTINCT, left,
                       postgres_expr_above(parser, LEVEL_COMPARISON));
  Op truth = (Op)EXPECT_ONE_OF(parser, truths);
  return parsed_expr(parser, negated ? OP__IS_NOT : OP__IS, left, expr_of(parser->arena, truth));
}

// (array) | (select), after ANY or ALL
static Expr *finish_quantified(Parser *parser, bool is_all, char *name, Expr *left) {
  if (at_query(parser)) {
    Expr *test = finish_subquery(parser, is_all ? OP__ALL_SELECT : OP__ANY_SELECT, left);
    test->name = name;
    return test;
  }
  Expr *array = parse_expr(parser);
  expect_phrase(parser, ")");
  return named_operation(parser, is_all ? OP__ALL_OF : OP__ANY_OF, name, left, array);
}

// OP__OTHER_OPERATOR if the tree has none of its own.
static Op operator_spelt(const char *name) {
  FOR_EACH(value, op__descriptor.values, op__descriptor.n_values) {
    const Operator *syntax = operator_of((Op)value->value);
    if (syntax->form == FORM_INFIX && DIALECT_KIND->has_operator((Op)value->value) &&
        strcmp(syntax->spelling, name) == 0)
      return (Op)value->value;
  }
  return OP__OTHER_OPERATOR;
}

static Expr *finish_binary(Parser *parser, char *name, Expr *left) {
  static const char *const quantifiers[] = {"ALL (", "ANY (", "SOME ("};
  name = strcmp(name, "!=") == 0 ? "<>" : name;
  int quantifier = ACCEPT_ONE_OF(parser, quantifiers);
  if (quantifier >= 0)
    return finish_quantified(parser, quantifier == 0, name, left);
  Expr *right = postgres_expr_above(parser, level_of_spelling(name) + 1);
  bool is_not_like = strcmp(name, "NOT LIKE") == 0;
  Op op = is_not_like ? OP__LIKE : operator_spelt(name);
  Expr *operation = named_operation(parser, op, op == OP__OTHER_OPERATOR ? name : "", left, right);
  operation->negated = is_not_like;
  if (op == OP__LIKE && accept_phrase(parser, "ESCAPE"))
    PUSH(parser->arena, operation, args, postgres_expr_above(parser, LEVEL_OTHER));
  return operation;
}

// BETWEEN expr AND expr | IN (select) | IN (expr, ...). NULL if none is next.
static Expr *accept_membership(Parser *parser, Expr *left) {
  enum { BETWEEN, NOT_BETWEEN, IN, NOT_IN };
  static const char *const phrases[] = {"BETWEEN", "NOT BETWEEN", "IN (", "NOT IN ("};
  int phrase = ACCEPT_ONE_OF(parser, phrases);
  if (phrase < 0)
    return NULL;
  Expr *test = NULL;
  if (phrase < IN) {
    test = parsed_expr(parser, OP__BETWEEN, left, postgres_expr_above(parser, LEVEL_OTHER));
    expect_phrase(parser, "AND");
    PUSH(parser->arena, test, args, postgres_expr_above(parser, LEVEL_OTHER));
  } else if (at_query(parser)) {
    test = finish_subquery(parser, OP__IN_SELECT, left);
  } else {
    test = parsed_expr(parser, OP__IN_LIST, left, NULL);
    parse_exprs(parser, &test->args, &test->n_args);
    expect_phrase(parser, ")");
  }
  test->negated = phrase == NOT_BETWEEN || phrase == NOT_IN;
  return test;
}

static Expr *accept_binary(Parser *parser, Expr *left, Level loosest) {
  static const char *const words[] = {"AND",         "OR",        "LIKE",       "NOT LIKE",
                                      "ILIKE",       "NOT ILIKE", "SIMILAR TO", "NOT SIMILAR TO",
                                      "AT TIME ZONE"};
  const Token *start = parser->token;
  int word = ACCEPT_ONE_OF(parser, words);
  char *name = word >= 0                  ? (char *)words[word]
               : is_operator_token(start) ? token_unquoted(parser->arena, parser->token++)
                                          : NULL;
  if (name && level_of_spelling(name) >= loosest)
    return finish_binary(parser, name, left);
  parser->token = start;
  return NULL;
}

// NULL if what follows is no operator, or binds less tightly.
static Expr *accept_operation(Parser *parser, Expr *left, Level loosest) {
  if (at_phrase(parser, ",") || at_phrase(parser, ")"))
    return NULL;
  if (accept_phrase(parser, "::"))
    return cast_of(parser, left, postgres_type(parser));
  if (accept_phrase(parser, "[")) {
    Expr *element = parsed_expr(parser, OP__SUBSCRIPT, left, parse_expr(parser));
    expect_phrase(parser, "]");
    if (at_phrase(parser, "["))
      cannot_hold(parser, parser->token, "a second subscript");
    return element;
  }
  if (loosest <= LEVEL_COLLATE && accept_phrase(parser, "COLLATE")) {
    Expr *collate = parsed_expr(parser, OP__COLLATE, left, NULL);
    collate->collation = postgres_collation(parser, &collate->name);
    return collate;
  }
  if (loosest <= LEVEL_IS && accept_phrase(parser, "IS"))
    return finish_is(parser, left);
  if (loosest <= LEVEL_IS && (at_phrase(parser, "ISNULL") || at_phrase(parser, "NOTNULL")))
    return parsed_expr(parser, token_is(parser->token++, "ISNULL") ? OP__ISNULL : OP__NOTNULL, left,
                       NULL);
  Expr *test = loosest <= LEVEL_MEMBERSHIP ? accept_membership(parser, left) : NULL;
  return test ? test : accept_binary(parser, left, loosest);
}

Expr *postgres_expr_above(Parser *parser, Level loosest) {
  enter_nesting(parser);
  Expr *expr = parse_operand(parser);
  for (Expr *larger = NULL; (larger = accept_operation(parser, expr, loosest));)
    expr = larger;
  leave_nesting(parser);
  return expr;
}

Expr *postgres_expr(Parser *parser) {
  return postgres_expr_above(parser, LEVEL_OR);
}
