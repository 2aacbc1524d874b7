// Names, literals and expressions.
#include "grammar/syntax/keywords.h"
#include "grammar/syntax/print_parts.h"
#include "grammar/syntax/spelling.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

#include <string.h>

void write_quoted(Text *out, char quote, const void *bytes, size_t length) {
  const char *rest = bytes;
  text_add_bytes(out, &quote, 1);
  while (length) {
    const char *found = memchr(rest, quote, length);
    size_t run = found ? (size_t)(found - rest) + 1 : length;
    text_add_bytes(out, rest, run);
    if (found)
      text_add_bytes(out, &quote, 1);
    rest += run;
    length -= run;
  }
  text_add_bytes(out, &quote, 1);
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// The length of the word at `text` if it can stand unquoted, and otherwise 0.
static size_t plain_word_length(const char *text) {
  size_t length = 0;
  for (char c = *text;
       (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (length && is_digit(c));)
    c = text[++length];
  return keyword_kind(text, length) == NOT_KEYWORD ? length : 0;
}

// Most names are a letter and perhaps a digit, and no keyword is. Returns the length of such a
// name.
static size_t short_name_length(const char *name) {
  if (name[0] < 'a' || name[0] > 'z')
    return 0;
  return !name[1] ? 1 : is_digit(name[1]) && !name[2] ? 2 : 0;
}

void write_name(Text *out, const char *name) {
  size_t short_length = short_name_length(name);
  if (short_length) {
    text_add_bytes(out, name, short_length);
    return;
  }
  size_t length = plain_word_length(name);
  if (length && !name[length] && !same_name(name, "true") && !same_name(name, "false") &&
      !(own_syntax() && own_syntax()->needs_quotes(name)))
    text_add_bytes(out, name, length);
  else
    write_quoted(out, '"', name, strlen(name));
}

void write_qualified_name(Text *out, const char *schema, const char *name) {
  if (*schema) {
    write_name(out, schema);
    text_add(out, ".");
  }
  write_name(out, name);
}

void write_names(Text *out, char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "(");
    write_name(out, names[i]);
  }
  if (count)
    text_add(out, ")");
}

// word... [(digits [, digits])]
static bool is_plain_type(const char *type) {
  do {
    size_t length = plain_word_length(type);
    if (!length)
      return false;
    type += length;
    type += strspn(type, " ");
  } while (*type && *type != '(');
  if (!*type)
    return type[-1] != ' ';
  for (int sizes = 0; sizes == 0 || (sizes == 1 && *type == ','); sizes++) {
    type += 1 + strspn(type + 1, " ");
    if (!is_digit(*type))
      return false;
    type += strspn(type, "0123456789");
  }
  return strcmp(type, ")") == 0;
}

void write_type(Text *out, const char *type) {
  if (!*type || is_plain_type(type))
    text_add(out, type);
  else
    write_quoted(out, '"', type, strlen(type));
}

void write_words(Text *out, const char *enum_name) {
  text_add(out, " ");
  size_t start = out->length;
  text_add(out, enum_name);
  for (char *c = out->bytes + start; *c; c++) {
    if (*c == '_')
      *c = ' ';
  }
}

void write_collation(Text *out, Collation collation, const char *name) {
  text_add(out, " ");
  if (collation == COLLATION__UNLISTED_COLLATION)
    write_name(out, name);
  else
    text_add(out, ENUM_NAME(collation, collation));
}

const char *conflict_word(Conflict conflict) {
  return ENUM_NAME(conflict, conflict) + strlen("OR_");
}

static void write_blob(Text *out, ProtobufCBinaryData data) {
  static const char digits[] = "0123456789abcdef";
  text_add(out, "x'");
  for (size_t i = 0; i < data.len; i++)
    text_add_bytes(out, (char[]){digits[data.data[i] >> 4], digits[data.data[i] & 15]}, 2);
  text_add(out, "'");
}

// The expression, in parentheses unless it binds more tightly than `level`.
static void write_above(Text *out, const Expr *expr, unsigned level) {
  if (operator_of(expr->op)->precedence > level) {
    write_expr(out, expr);
    return;
  }
  text_add(out, "(");
  write_expr(out, expr);
  text_add(out, ")");
}

// left [NOT] OPERATOR
static void write_left_and_operator(Text *out, const Expr *expr) {
  const Operator *syntax = operator_of(expr->op);
  write_above(out, expr->args[0], syntax->precedence - 1);
  text_add(out, expr->negated ? " NOT " : " ");
  text_add(out, syntax->spelling);
}

static void write_prefix(Text *out, const Expr *expr) {
  const Operator *syntax = operator_of(expr->op);
  Op operand = expr->args[0]->op;
  // Two minus signs would start a comment, and one before a number is part of the literal.
  bool clashes = expr->op == OP__NEGATE &&
                 (operand == OP__NEGATE || operand == OP__INTEGER || operand == OP__REAL);
  text_add(out, syntax->spelling);
  if (*syntax->spelling >= 'A' && *syntax->spelling <= 'Z')
    text_add(out, " ");
  write_above(out, expr->args[0], clashes ? PRECEDENCE_ATOM : syntax->precedence - 1);
}

// left OPERATOR right [ESCAPE character]
static void write_infix(Text *out, const Expr *expr) {
  bool escaped = expr->n_args == 3;
  write_left_and_operator(out, expr);
  text_add(out, " ");
  write_above(out, expr->args[1], escaped ? PRECEDENCE_ORDER : operator_of(expr->op)->precedence);
  if (escaped) {
    text_add(out, " ESCAPE ");
    write_above(out, expr->args[2], PRECEDENCE_ORDER);
  }
}

static void write_between(Text *out, const Expr *expr) {
  write_left_and_operator(out, expr);
  text_add(out, " ");
  write_above(out, expr->args[1], PRECEDENCE_EQUALITY);
  text_add(out, " AND ");
  write_above(out, expr->args[2], PRECEDENCE_EQUALITY);
}

void write_enclosed(Text *out, const Expr *expr, size_t first) {
  text_add(out, "(");
  if (expr->select)
    write_select(out, expr->select);
  for (size_t i = first; i < expr->n_args; i++)
    write_clause(out, i > first ? ", " : "", expr->args[i]);
  text_add(out, ")");
}

// CASE [operand] (WHEN test THEN value)... [ELSE value] END
static void write_case(Text *out, const Expr *expr) {
  size_t i = expr->op == OP__CASE_OF;
  text_add(out, "CASE");
  write_clause(out, " ", i ? expr->args[0] : NULL);
  for (; i + 1 < expr->n_args; i += 2) {
    write_clause(out, " WHEN ", expr->args[i]);
    write_clause(out, " THEN ", expr->args[i + 1]);
  }
  write_clause(out, " ELSE ", i < expr->n_args ? expr->args[i] : NULL);
  text_add(out, " END");
}

// name([DISTINCT] arguments [ORDER BY terms]) [FILTER (WHERE test)] [OVER window]
static void write_call(Text *out, const Expr *expr) {
  static const Call plain = CALL__INIT;
  const Call *call = expr->call ? expr->call : &plain;
  if (function_has(expr->fn, FN_IS_UNLISTED))
    write_name(out, expr->name);
  else
    text_add(out, ENUM_NAME(fn, expr->fn));
  text_add(out, call->distinct ? "(DISTINCT " : "(");
  if (expr->fn == FN__count && !expr->n_args)
    text_add(out, "*");
  WRITE_LIST(out, "", expr, args, write_expr)
  WRITE_LIST(out, " ORDER BY ", call, order_by, write_ordering)
  write_clause(out, ") FILTER (WHERE ", call->filter);
  text_add(out, call->over ? ") OVER " : ")");
  if (call->over && *call->over->name)
    write_name(out, call->over->name);
  else if (call->over)
    write_window(out, call->over);
}

// RAISE(IGNORE) | RAISE(action, message)
static void write_raise(Text *out, const Expr *expr) {
  text_format(out, "RAISE(%s", conflict_word(expr->conflict));
  if (expr->conflict != CONFLICT__OR_IGNORE) {
    text_add(out, ", ");
    write_quoted(out, '\'', expr->data.data, expr->data.len);
  }
  text_add(out, ")");
}

// [[schema.]table.]name
static void write_column_name(Text *out, const Expr *column) {
  if (*column->schema) {
    write_name(out, column->schema);
    text_add(out, ".");
  }
  if (column->may_be_string && !*column->table)
    write_quoted(out, '"', column->name, strlen(column->name));
  else
    write_qualified_name(out, column->table, column->name);
}

void write_own_form(Text *out, const Expr *expr) {
  switch (expr->op) {
  case OP__INTEGER: text_add_integer(out, expr->integer); break;
  case OP__TEXT: write_quoted(out, '\'', expr->data.data, expr->data.len); break;
  case OP__BLOB: write_blob(out, expr->data); break;
  case OP__COLUMN: write_column_name(out, expr); break;
  case OP__BETWEEN: write_between(out, expr); break;
  case OP__IN_LIST:
  case OP__IN_SELECT:
    write_left_and_operator(out, expr);
    text_add(out, " ");
    write_enclosed(out, expr, 1);
    break;
  case OP__EXISTS:
    text_add(out, "EXISTS ");
    write_enclosed(out, expr, 0);
    break;
  case OP__SUBQUERY:
  case OP__ROW: write_enclosed(out, expr, 0); break;
  case OP__CASE:
  case OP__CASE_OF: write_case(out, expr); break;
  case OP__CAST:
    write_clause(out, "CAST(", expr->args[0]);
    text_add(out, " AS ");
    write_type(out, expr->name);
    text_add(out, ")");
    break;
  case OP__COLLATE:
    write_left_and_operator(out, expr);
    write_collation(out, expr->collation, expr->name);
    break;
  case OP__CALL: write_call(out, expr); break;
  case OP__RAISE: write_raise(out, expr); break;
  default: text_add(out, expr->name); break; // a real or a parameter
  }
}

void write_expr(Text *out, const Expr *expr) {
  if (own_syntax()) {
    own_syntax()->write_expr(out, expr);
    return;
  }
  switch (operator_of(expr->op)->form) {
  case FORM_KEYWORD: text_add(out, operator_of(expr->op)->spelling); break;
  case FORM_PREFIX: write_prefix(out, expr); break;
  case FORM_POSTFIX: write_left_and_operator(out, expr); break;
  case FORM_INFIX: write_infix(out, expr); break;
  case FORM_OWN: write_own_form(out, expr); break;
  }
}

const char *print_expr(Arena *arena, const Expr *expr) {
  Text out = {.arena = arena};
  write_expr(&out, expr);
  return text_string(&out);
}

const char *print_name(Arena *arena, const char *name) {
  Text out = {.arena = arena};
  write_name(&out, name);
  return text_string(&out);
}
