#include "grammar/syntax/lex.h"

#include "grammar/syntax/spelling.h"

#include <string.h>

static const char SPACES[] = " \t\n\f\r";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
// Each comes before its own prefixes.
static const char *const SYMBOLS[] = {",",  "(",  ")",  ";",  ".", "->>", "->", "-",  "+",
                                      "*",  "/",  "%",  "~",  "&", "||",  "|",  "==", "=",
                                      "!=", "<>", "<=", "<<", "<", ">=",  ">>", ">"};

// Not <ctype.h>, whose answers depend on the locale.
static int upper_case(char c) {
  return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_hex_digit(char c) {
  return is_digit(c) || (upper_case(c) >= 'A' && upper_case(c) <= 'F');
}

static bool starts_word(char c) {
  return (upper_case(c) >= 'A' && upper_case(c) <= 'Z') || c == '_' || (unsigned char)c >= 0x80;
}

static bool continues_word(char c) {
  return starts_word(c) || is_digit(c) || c == '$';
}

// Not strncmp, which the sanitizers make slow.
static bool starts_with(const char *text, const char *prefix) {
  while (*prefix && *text == *prefix) {
    text++;
    prefix++;
  }
  return !*prefix;
}

static const char *skip_while(const char *at, bool (*belongs)(char)) {
  while (belongs(*at))
    at++;
  return at;
}

static Token token_up_to(TokenKind kind, const char *text, const char *end) {
  return (Token){kind, text, (size_t)(end - text)};
}

// The end of the text closes a comment too.
static Token lex_block_comment(const char *text) {
  const char *at = text + 2;
  while (*at && !starts_with(at, "*/"))
    at++;
  return token_up_to(TOKEN_COMMENT, text, *at ? at + 2 : at);
}

// A closing quote that is doubled stands for itself, except in brackets.
static Token lex_quoted(TokenKind kind, const char *text, char closing) {
  const char *at = text + 1;
  for (; *at; at++) {
    if (*at != closing)
      continue;
    if (closing == ']' || at[1] != closing)
      return token_up_to(kind, text, at + 1);
    at++;
  }
  return token_up_to(TOKEN_ILLEGAL, text, at);
}

static Token lex_blob(const char *text) {
  const char *at = skip_while(text + 2, is_hex_digit);
  if (*at == '\'' && (at - text) % 2 == 0)
    return token_up_to(TOKEN_BLOB, text, at + 1);
  at += strcspn(at, "'");
  return token_up_to(TOKEN_ILLEGAL, text, *at ? at + 1 : at);
}

// An underscore may stand between two digits.
static const char *skip_digits(const char *at, bool (*is_valid_digit)(char)) {
  while (is_valid_digit(*at))
    at += at[1] == '_' && is_valid_digit(at[2]) ? 2 : 1;
  return at;
}

static const char *skip_fraction_and_exponent(const char *at) {
  if (*at == '.')
    at = skip_digits(at + 1, is_digit);
  if (upper_case(*at) != 'E')
    return at;
  const char *exponent = at[1] == '+' || at[1] == '-' ? at + 2 : at + 1;
  return is_digit(*exponent) ? skip_digits(exponent, is_digit) : at;
}

static Token lex_number(const char *text) {
  bool hex = text[0] == '0' && upper_case(text[1]) == 'X' && is_hex_digit(text[2]);
  const char *whole_end = hex ? skip_digits(text + 2, is_hex_digit) : skip_digits(text, is_digit);
  const char *end = hex ? whole_end : skip_fraction_and_exponent(whole_end);
  if (continues_word(*end))
    return token_up_to(TOKEN_ILLEGAL, text, skip_while(end, continues_word));
  return token_up_to(end == whole_end ? TOKEN_INTEGER : TOKEN_REAL, text, end);
}

// As in Tcl, a name may hold "::" and end in "(index)".
static Token lex_named_parameter(const char *text) {
  const char *at = text + 1;
  bool named = false;
  while (continues_word(*at) || starts_with(at, "::")) {
    named |= *at != ':';
    at += *at == ':' ? 2 : 1;
  }
  if (!named || *at != '(')
    return token_up_to(named ? TOKEN_PARAMETER : TOKEN_ILLEGAL, text, at);
  at += strcspn(at, ") \t\n\v\f\r");
  return *at == ')' ? token_up_to(TOKEN_PARAMETER, text, at + 1)
                    : token_up_to(TOKEN_ILLEGAL, text, at);
}

static Token lex_symbol(const char *text) {
  for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++) {
    if (starts_with(text, SYMBOLS[i]))
      return (Token){TOKEN_SYMBOL, text, strlen(SYMBOLS[i])};
  }
  return (Token){TOKEN_ILLEGAL, text, 1};
}

Token lex_token(const char *text) {
  Token own = own_syntax() ? own_syntax()->lex_token(text) : (Token){TOKEN_END};
  if (own.kind != TOKEN_END)
    return own;
  switch (*text) {
  case '\0': return (Token){TOKEN_END, text, 0};
  case '\'': return lex_quoted(TOKEN_STRING, text, '\'');
  case '"':
  case '`': return lex_quoted(TOKEN_QUOTED_NAME, text, *text);
  case '[': return lex_quoted(TOKEN_QUOTED_NAME, text, ']');
  case '?': return token_up_to(TOKEN_PARAMETER, text, skip_while(text + 1, is_digit));
  case '$':
  case '@':
  case ':': return lex_named_parameter(text);
  default: break;
  }
  if (strchr(SPACES, *text))
    return (Token){TOKEN_SPACE, text, strspn(text, SPACES)};
  if (starts_with(text, BYTE_ORDER_MARK))
    return (Token){TOKEN_SPACE, text, strlen(BYTE_ORDER_MARK)};
  if (starts_with(text, "--"))
    return (Token){TOKEN_COMMENT, text, strcspn(text, "\n")};
  if (starts_with(text, "/*"))
    return lex_block_comment(text);
  if (upper_case(*text) == 'X' && text[1] == '\'')
    return lex_blob(text);
  if (starts_word(*text))
    return token_up_to(TOKEN_WORD, text, skip_while(text, continues_word));
  if (is_digit(*text) || (*text == '.' && is_digit(text[1])))
    return lex_number(text);
  return lex_symbol(text);
}

Token lex_significant_token(const char *text) {
  Token token = lex_token(text);
  while (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT)
    token = lex_token(token.text + token.length);
  return token;
}

bool token_is(const Token *token, const char *spelling) {
  if (token->kind != TOKEN_WORD && token->kind != TOKEN_SYMBOL)
    return false;
  for (size_t i = 0; i < token->length; i++) {
    if (upper_case(token->text[i]) != spelling[i])
      return false;
  }
  return spelling[token->length] == '\0' || spelling[token->length] == ' ';
}

char *token_unquoted(Arena *arena, const Token *token) {
  if (token->kind != TOKEN_STRING && token->kind != TOKEN_QUOTED_NAME)
    return arena_text(arena, token->text, token->length);
  const char *closing = token->text + token->length - 1;
  char *unquoted = arena_alloc(arena, token->length);
  char *out = unquoted;
  for (const char *at = token->text + 1; at < closing; at += *at == *closing ? 2 : 1)
    *out++ = *at;
  return unquoted;
}

size_t lex_parenthesised(const char *text) {
  size_t depth = 0;
  for (Token token = lex_token(text); *text == '(' && token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    if (token.kind == TOKEN_ILLEGAL || token_is(&token, ";"))
      break;
    depth += token_is(&token, "(");
    if (token_is(&token, ")") && --depth == 0)
      return (size_t)(token.text - text) + token.length;
  }
  return 0;
}

bool starts_with_keyword(const char *sql, const char *const *keywords) {
  Token first = lex_significant_token(sql);
  while (*keywords && !token_is(&first, *keywords))
    keywords++;
  return *keywords != NULL;
}
