// The tokens that PostgreSQL cuts otherwise than SQLite, and its keywords.
#include "grammar/dialects/postgres/syntax/rules.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char OPERATOR_CHARACTERS[] = "+-*/<>=~!@#%^&|`?";

static Token token_up_to(TokenKind kind, const char *text, const char *end) {
  return (Token){kind, text, (size_t)(end - text)};
}

// They nest.
static Token lex_block_comment(const char *text) {
  const char *at = text;
  size_t depth = 0;
  do {
    int step = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
    depth += (size_t)step;
    at += step ? 2 : 1;
  } while (depth && *at);
  return token_up_to(TOKEN_COMMENT, text, at);
}

// E'...', in which a backslash takes the next character.
static Token lex_escaped_string(const char *text) {
  const char *at = text + strlen("E'");
  while (*at && (*at != '\'' || at[1] == '\''))
    at += (*at == '\\' || *at == '\'') && at[1] ? 2 : 1;
  return *at ? token_up_to(TOKEN_STRING, text, at + 1) : token_up_to(TOKEN_ILLEGAL, text, at);
}

static bool continues_tag(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c & 0x80;
}

// $1, or $tag$...$tag$
static Token lex_dollar(const char *text) {
  size_t length = 1 + strspn(text + 1, "0123456789");
  if (length > 1)
    return (Token){TOKEN_PARAMETER, text, length};
  while (continues_tag(text[length]))
    length++;
  if (text[length++] != '$')
    return (Token){TOKEN_ILLEGAL, text, 1};
  const char *end = text + length;
  while ((end = strchr(end, '$')) && strncmp(end, text, length) != 0)
    end++;
  return end ? token_up_to(TOKEN_STRING, text, end + length)
             : (Token){TOKEN_ILLEGAL, text, strlen(text)};
}

// It ends before a comment, and in a sign only if it has one of the rarer characters.
static Token lex_operator(const char *text) {
  size_t length = 0;
  bool is_rare = false;
  while (text[length] && strchr(OPERATOR_CHARACTERS, text[length]) &&
         strncmp(text + length, "--", 2) != 0 && strncmp(text + length, "/*", 2) != 0)
    is_rare |= !strchr("+-*/<>=", text[length++]);
  while (length > 1 && !is_rare && strchr("+-", text[length - 1]))
    length--;
  return (Token){length ? TOKEN_SYMBOL : TOKEN_END, text, length};
}

Token postgres_token(const char *text) {
  switch (*text) {
  case '$': return lex_dollar(text);
  case ':': return (Token){TOKEN_SYMBOL, text, text[1] == ':' ? 2 : 1};
  case '[':
  case ']': return (Token){TOKEN_SYMBOL, text, 1};
  // psql sends the statement at \g and its kin, and takes \; for a semicolon that does not.
  case '\\': return (Token){TOKEN_TERMINATOR, text, text[1] == ';' ? 2 : strcspn(text, "\n")};
  case 'e':
  case 'E': return text[1] == '\'' ? lex_escaped_string(text) : (Token){TOKEN_END};
  default: return text[0] == '/' && text[1] == '*' ? lex_block_comment(text) : lex_operator(text);
  }
}

bool is_operator_token(const Token *token) {
  return token->kind == TOKEN_SYMBOL && strchr(OPERATOR_CHARACTERS, *token->text);
}

Level level_of_spelling(const char *spelling) {
  static const struct {
    const char *spelling;
    Level level;
  } levels[] = {{"=", LEVEL_COMPARISON},     {"<", LEVEL_COMPARISON},  {">", LEVEL_COMPARISON},
                {"<=", LEVEL_COMPARISON},    {">=", LEVEL_COMPARISON}, {"<>", LEVEL_COMPARISON},
                {"!=", LEVEL_COMPARISON},    {"+", LEVEL_SUM},         {"-", LEVEL_SUM},
                {"*", LEVEL_PRODUCT},        {"/", LEVEL_PRODUCT},     {"%", LEVEL_PRODUCT},
                {"^", LEVEL_POWER},          {"AND", LEVEL_AND},       {"OR", LEVEL_OR},
                {"AT TIME ZONE", LEVEL_ZONE}};
  FOR_EACH(row, levels, COUNT_OF(levels)) {
    if (*row->spelling == *spelling && strcmp(row->spelling, spelling) == 0)
      return row->level;
  }
  return strchr(OPERATOR_CHARACTERS, *spelling) ? LEVEL_OTHER : LEVEL_MEMBERSHIP;
}

// ---- Keywords ----

// Those that cannot name a column, in order.
static const char *const RESERVED[] = {"all",
                                       "analyse",
                                       "analyze",
                                       "and",
                                       "any",
                                       "array",
                                       "as",
                                       "asc",
                                       "asymmetric",
                                       "authorization",
                                       "binary",
                                       "both",
                                       "case",
                                       "cast",
                                       "check",
                                       "collate",
                                       "collation",
                                       "column",
                                       "concurrently",
                                       "constraint",
                                       "create",
                                       "cross",
                                       "current_catalog",
                                       "current_date",
                                       "current_role",
                                       "current_schema",
                                       "current_time",
                                       "current_timestamp",
                                       "current_user",
                                       "default",
                                       "deferrable",
                                       "desc",
                                       "distinct",
                                       "do",
                                       "else",
                                       "end",
                                       "except",
                                       "false",
                                       "fetch",
                                       "for",
                                       "foreign",
                                       "freeze",
                                       "from",
                                       "full",
                                       "grant",
                                       "group",
                                       "having",
                                       "ilike",
                                       "in",
                                       "initially",
                                       "inner",
                                       "intersect",
                                       "into",
                                       "is",
                                       "isnull",
                                       "join",
                                       "lateral",
                                       "leading",
                                       "left",
                                       "like",
                                       "limit",
                                       "localtime",
                                       "localtimestamp",
                                       "natural",
                                       "not",
                                       "notnull",
                                       "null",
                                       "offset",
                                       "on",
                                       "only",
                                       "or",
                                       "order",
                                       "outer",
                                       "overlaps",
                                       "placing",
                                       "primary",
                                       "references",
                                       "returning",
                                       "right",
                                       "select",
                                       "session_user",
                                       "similar",
                                       "some",
                                       "symmetric",
                                       "system_user",
                                       "table",
                                       "tablesample",
                                       "then",
                                       "to",
                                       "trailing",
                                       "true",
                                       "union",
                                       "unique",
                                       "user",
                                       "using",
                                       "variadic",
                                       "verbose",
                                       "when",
                                       "where",
                                       "window",
                                       "with"};

static int compare_with_keyword(const void *key, const void *element) {
  const Token *word = key;
  const char *keyword = *(const char *const *)element;
  int order = strncasecmp(word->text, keyword, word->length);
  return order ? order : -(keyword[word->length] != '\0');
}

Keyword postgres_keyword_kind(const char *text, size_t length) {
  return bsearch(&(Token){TOKEN_WORD, text, length}, RESERVED, COUNT_OF(RESERVED), sizeof *RESERVED,
                 compare_with_keyword)
             ? RESERVED_KEYWORD
             : NOT_KEYWORD;
}
