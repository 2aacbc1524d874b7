// Expressions, by precedence climbing over the table in operators.h.
#include "grammar/syntax/print.h"
#include "grammar/syntax/spelling.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

static Expr *parse_at_level(Parser *parser, Precedence loosest);

Expr *parse_expr(Parser *parser) {
  return own_syntax() ? own_syntax()->parse_expr(parser) : parse_at_level(parser, PRECEDENCE_OR);
}

Expr *parse_optional_clause(Parser *parser, const char *keyword) {
  return accept_phrase(parser, keyword) ? parse_expr(parser) : NULL;
}

void parse_exprs(Parser *parser, Expr ***exprs, size_t *count) {
  do {
    *exprs = arena_grow(parser->arena, *exprs, *count, sizeof(Expr *));
    (*exprs)[(*count)++] = parse_expr(parser);
  } while (accept_phrase(parser, ","));
}

// [+ | -] number
static void skip_signed_number(Parser *parser) {
  if (!accept_phrase(parser, "+"))
    accept_phrase(parser, "-");
  if (parser->token->kind != TOKEN_INTEGER && parser->token->kind != TOKEN_REAL)
    give_up(parser);
  parser->token++;
}

// [word ... [( number [, number] )]]
char *parse_type(Parser *parser) {
  const Token *first = parser->token;
  while (is_plain_name_token(parser->token) && !at_phrase(parser, "GENERATED ALWAYS"))
    parser->token++;
  if (parser->token == first)
    return "";
  if (accept_phrase(parser, "(")) {
    skip_signed_number(parser);
    if (accept_phrase(parser, ","))
      skip_signed_number(parser);
    expect_phrase(parser, ")");
  }
  const Token *last = parser->token - 1;
  if (first->kind == TOKEN_WORD)
    return arena_text(parser->arena, first->text,
                      (size_t)(last->text - first->text) + last->length);
  // Of a type that starts with a quote, SQLite keeps only what is inside that pair of quotes.
  char *type = token_unquoted(parser->arena, first);
  if (!*type)
    cannot_hold(parser, first, "an empty name");
  return type;
}

Collation parse_collation(Parser *parser) {
  if (!is_plain_name_token(parser->token))
    give_up(parser);
  return collation_named(parse_name(parser));
}

// ---- Operands ----

// select ), as the operand of `op`
Expr *finish_subquery(Parser *parser, Op op, Expr *left) {
  Expr *expr = parsed_expr(parser, op, left, NULL);
  expr->select = parse_select(parser);
  expect_phrase(parser, ")");
  return expr;
}

// ( select ) | ( expr ) | ( expr, expr, ... )
static Expr *finish_parentheses(Parser *parser) {
  if (at_select(parser))
    return finish_subquery(parser, OP__SUBQUERY, NULL);
  Expr *expr = parse_expr(parser);
  if (accept_phrase(parser, ",")) {
    expr = parsed_expr(parser, OP__ROW, expr, NULL);
    parse_exprs(parser, &expr->args, &expr->n_args);
  }
  expect_phrase(parser, ")");
  return expr;
}

// CASE [expr] WHEN expr THEN expr ... [ELSE expr] END
Expr *finish_case(Parser *parser) {
  Expr *operand = at_phrase(parser, "WHEN") ? NULL : parse_expr(parser);
  Expr *expr = parsed_expr(parser, operand ? OP__CASE_OF : OP__CASE, operand, NULL);
  expect_phrase(parser, "WHEN");
  do {
    PUSH(parser->arena, expr, args, parse_expr(parser));
    expect_phrase(parser, "THEN");
    PUSH(parser->arena, expr, args, parse_expr(parser));
  } while (accept_phrase(parser, "WHEN"));
  if (accept_phrase(parser, "ELSE"))
    PUSH(parser->arena, expr, args, parse_expr(parser));
  expect_phrase(parser, "END");
  return expr;
}

// CAST ( expr AS type )
static Expr *finish_cast(Parser *parser) {
  expect_phrase(parser, "(");
  Expr *cast = parsed_expr(parser, OP__CAST, parse_expr(parser), NULL);
  expect_phrase(parser, "AS");
  cast->name = parse_type(parser);
  expect_phrase(parser, ")");
  return cast;
}

// RAISE ( IGNORE ) | RAISE ( action, message )
static Expr *finish_raise(Parser *parser) {
  Expr *raise = parsed_expr(parser, OP__RAISE, NULL, NULL);
  expect_phrase(parser, "(");
  if (at_phrase(parser, "REPLACE"))
    give_up(parser);
  raise->conflict = parse_conflict_action(parser);
  if (raise->conflict != CONFLICT__OR_IGNORE) {
    expect_phrase(parser, ",");
    const Token *start = parser->token;
    Expr *message = parse_expr(parser);
    if (message->op != OP__TEXT)
      cannot_hold(parser, start, "a message of RAISE that is not a string");
    raise->data = message->data;
  }
  expect_phrase(parser, ")");
  return raise;
}

static void parse_function_name(Parser *parser, Expr *call) {
  char *name = parse_name(parser);
  call->fn = function_named(name);
  call->name = call->fn == FN__unlisted_function ? name : "";
}

// ( * ) | ( [DISTINCT | ALL] [expr, ...] [ORDER BY ...] )
static void parse_arguments(Parser *parser, Expr *expr, Call *call) {
  expect_phrase(parser, "(");
  if (!accept_phrase(parser, "*")) {
    call->distinct = !accept_phrase(parser, "ALL") && accept_phrase(parser, "DISTINCT");
    if (!at_phrase(parser, ")") && !at_phrase(parser, "ORDER"))
      parse_exprs(parser, &expr->args, &expr->n_args);
    if (accept_phrase(parser, "ORDER BY"))
      parse_orderings(parser, &call->order_by, &call->n_order_by);
  }
  expect_phrase(parser, ")");
}

// [OVER name | OVER ( window )]. With anything else after it, OVER is an alias.
static Window *parse_optional_over(Parser *parser) {
  if (!at_phrase(parser, "OVER (") &&
      !(at_phrase(parser, "OVER") && is_window_name_token(parser->token + 1)))
    return NULL;
  parser->token++;
  if (at_phrase(parser, "("))
    return parse_window(parser);
  Window *window = NODE(parser->arena, window);
  window->name = parse_name(parser);
  return window;
}

// name arguments [FILTER ( WHERE expr )] [OVER ...]
Expr *parse_call(Parser *parser) {
  Expr *expr = parsed_expr(parser, OP__CALL, NULL, NULL);
  Call *call = NODE(parser->arena, call);
  parse_function_name(parser, expr);
  parse_arguments(parser, expr, call);
  if (at_phrase(parser, "FILTER (")) {
    expect_phrase(parser, "FILTER ( WHERE");
    call->filter = parse_expr(parser);
    expect_phrase(parser, ")");
  }
  call->over = parse_optional_over(parser);
  if (call->distinct || call->n_order_by || call->filter || call->over)
    expr->call = call;
  return expr;
}

// [[schema .] table .] column
static Expr *parse_column(Parser *parser) {
  const Token *start = parser->token;
  Expr *column = parsed_expr(parser, OP__COLUMN, NULL, NULL);
  parse_qualified_name(parser, &column->table, &column->name);
  if (accept_phrase(parser, ".")) {
    column->schema = column->table;
    column->table = column->name;
    column->name = parse_name(parser);
  }
  // A name that is printed in double quotes must read back as the same tree.
  column->may_be_string =
      !*column->table && (*start->text == '"' || *print_name(parser->arena, column->name) == '"');
  return column;
}

static Expr *parse_named_operand(Parser *parser) {
  // The tree has no empty names, and "" is far more often meant as a string.
  if (parser->token->length == 2 && *parser->token->text == '"')
    return expr_text(parser->arena, token_unquoted(parser->arena, parser->token++));
  if (!is_name_token(parser->token))
    give_up(parser);
  const Token *following = parser->token + 1;
  if (token_is(following, "("))
    return parse_call(parser);
  if (!token_is(following, ".") && accept_phrase(parser, "TRUE"))
    return parsed_expr(parser, OP__TRUE, NULL, NULL);
  if (!token_is(following, ".") && accept_phrase(parser, "FALSE"))
    return parsed_expr(parser, OP__FALSE, NULL, NULL);
  return parse_column(parser);
}

static const char *spelling_before_operand(int op) {
  const Operator *syntax = operator_of((Op)op);
  return syntax->form == FORM_PREFIX ? syntax->spelling : NULL;
}

// A prefix operator takes all that binds more tightly than itself, even where it is the operand
// of a tighter one: 1 + NOT 0 = 1 is 1 + (NOT (0 = 1)).
static Expr *accept_prefix_operation(Parser *parser) {
  int op = accept_enum_value(parser, &op__descriptor, spelling_before_operand);
  if (op < 0)
    return NULL;
  return parsed_expr(parser, (Op)op, parse_at_level(parser, operator_of((Op)op)->precedence), NULL);
}

static Expr *parse_operand(Parser *parser) {
  Expr *expr = accept_literal(parser);
  if (!expr)
    expr = accept_prefix_operation(parser);
  if (expr)
    return expr;
  if (parser->token->kind == TOKEN_PARAMETER) {
    expr = parsed_expr(parser, OP__PARAMETER, NULL, NULL);
    expr->name = token_unquoted(parser->arena, parser->token++);
    return expr;
  }
  if (accept_phrase(parser, "("))
    return finish_parentheses(parser);
  if (accept_phrase(parser, "EXISTS")) {
    expect_phrase(parser, "(");
    return finish_subquery(parser, OP__EXISTS, NULL);
  }
  if (accept_phrase(parser, "CASE"))
    return finish_case(parser);
  if (accept_phrase(parser, "CAST"))
    return finish_cast(parser);
  if (accept_phrase(parser, "RAISE"))
    return finish_raise(parser);
  return parse_named_operand(parser);
}

// ---- Operators that follow an operand ----

// Those that operators.h does not list.
static const struct {
  const char *spelling;
  Op op;
} OTHER_SPELLINGS[] = {
    {"==", OP__EQ}, {"!=", OP__NE}, {"NOT NULL", OP__NOTNULL}, {"REGEXP", OP__MATCH}};

static const char *spelling_after_operand(int op) {
  const Operator *syntax = operator_of((Op)op);
  return syntax->form != FORM_PREFIX && syntax->precedence != PRECEDENCE_ATOM ? syntax->spelling
                                                                              : NULL;
}

// Consumes an operator and returns it, or returns OP__NULL.
static Op accept_operator(Parser *parser) {
  // Most of a dump is lists of values.
  if (at_phrase(parser, ",") || at_phrase(parser, ")"))
    return OP__NULL;
  for (size_t i = 0; i < COUNT_OF(OTHER_SPELLINGS); i++) {
    if (accept_phrase(parser, OTHER_SPELLINGS[i].spelling))
      return OTHER_SPELLINGS[i].op;
  }
  int op = accept_enum_value(parser, &op__descriptor, spelling_after_operand);
  return op < 0 ? OP__NULL : (Op)op;
}

// IN ( select ) | IN ( [expr, ...] ) | IN table
static Expr *finish_in(Parser *parser, Expr *left) {
  if (!accept_phrase(parser, "(")) {
    Expr *in = parsed_expr(parser, OP__IN_SELECT, left, NULL);
    in->select = parse_table_as_select(parser);
    return in;
  }
  if (at_select(parser))
    return finish_subquery(parser, OP__IN_SELECT, left);
  Expr *in = parsed_expr(parser, OP__IN_LIST, left, NULL);
  if (!at_phrase(parser, ")"))
    parse_exprs(parser, &in->args, &in->n_args);
  expect_phrase(parser, ")");
  return in;
}

// BETWEEN expr AND expr. The lower bound runs up to the AND, whatever is in it.
static Expr *finish_between(Parser *parser, Expr *left) {
  Expr *between = parsed_expr(parser, OP__BETWEEN, left, parse_at_level(parser, PRECEDENCE_NOT));
  expect_phrase(parser, "AND");
  PUSH(parser->arena, between, args, parse_at_level(parser, PRECEDENCE_ORDER));
  return between;
}

// operand [ESCAPE operand]
static Expr *finish_binary(Parser *parser, Op op, Expr *left) {
  Precedence tighter = operator_of(op)->precedence + 1;
  Expr *expr = parsed_expr(parser, op, left, parse_at_level(parser, tighter));
  const Token *escape = parser->token;
  if (is_negatable(op) && accept_phrase(parser, "ESCAPE")) {
    if (op != OP__LIKE)
      cannot_hold(parser, escape, "ESCAPE without LIKE");
    PUSH(parser->arena, expr, args, parse_at_level(parser, tighter));
  }
  return expr;
}

static Expr *finish_operation(Parser *parser, Op op, Expr *left) {
  if (operator_of(op)->form == FORM_POSTFIX)
    return parsed_expr(parser, op, left, NULL);
  switch (op) {
  case OP__IN_LIST:
  case OP__IN_SELECT: return finish_in(parser, left);
  case OP__BETWEEN: return finish_between(parser, left);
  case OP__COLLATE: {
    Expr *collate = parsed_expr(parser, op, left, NULL);
    collate->collation = collation_as_written(parse_collation(parser), &collate->name);
    return collate;
  }
  default: return finish_binary(parser, op, left);
  }
}

// x REGEXP y is regexp(y, x), which only an extension defines.
static Expr *as_regexp_call(Parser *parser, const Expr *test) {
  Expr *call = parsed_expr(parser, OP__CALL, test->args[1], test->args[0]);
  call->fn = FN__unlisted_function;
  call->name = "regexp";
  return test->negated ? parsed_expr(parser, OP__NOT, call, NULL) : call;
}

// An operand, and each following operator that binds at least as tightly as `loosest`.
static Expr *parse_at_level(Parser *parser, Precedence loosest) {
  enter_nesting(parser);
  Expr *expr = parse_operand(parser);
  for (;;) {
    const Token *start = parser->token;
    bool negated = !at_phrase(parser, "NOT NULL") && accept_phrase(parser, "NOT");
    Op op = accept_operator(parser);
    if (op == OP__NULL || operator_of(op)->precedence < loosest || (negated && !is_negatable(op))) {
      parser->token = start;
      break;
    }
    expr = finish_operation(parser, op, expr);
    expr->negated = negated;
    expr = token_is(start + negated, "REGEXP") ? as_regexp_call(parser, expr) : expr;
  }
  leave_nesting(parser);
  return expr;
}
