#include "harness/script/sqltest_tokens.h"

#include "grammar/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";
static const char ESCAPED[] = "{}\\";

static void move_to(SqltestLexer *lexer, const char *place) {
  lexer->position = position_after(lexer->position, lexer->rest, place);
  lexer->rest = place;
}

static SqltestToken malformed(SqltestToken token, const char *why) {
  return (SqltestToken){SQLTEST_MALFORMED, why, token.at};
}

// ---- Blocks ----

// The macro is `repeat:COUNT:TEXT` or a count alone. Returns what is wrong with it, or NULL.
static const char *expand_macro(SqltestLexer *lexer, const char *macro, Text *out,
                                SqltestToken *token) {
  static const char repeat[] = "repeat:", limit[] = "expr_depth_limit";
  macro += strspn(macro, BLANKS);
  bool repeats = strncmp(macro, repeat, strlen(repeat)) == 0;
  const char *number = repeats ? macro + strlen(repeat) : macro;
  number += strspn(number, BLANKS);
  if (strncmp(number, limit, strlen(limit)) == 0) {
    token->names_limit = true;
    return NULL;
  }
  char *end = NULL;
  size_t count = strtoull(number, &end, 10);
  end += strspn(end, BLANKS);
  if (!strspn(number, "0123456789") || *end != (repeats ? ':' : '\0'))
    return "in this block, {{ must start {{repeat:COUNT:TEXT}}";
  if (!repeats) {
    text_format(out, "%zu", count);
    return NULL;
  }
  size_t length = strlen(++end);
  while (length && strchr(BLANKS, end[length - 1]))
    length--;
  if (length && count > (MAX_SCRIPT_BYTES - lexer->repeated_bytes) / length)
    return "with this block's repeats, the file is past the limit on its size";
  lexer->repeated_bytes += count * length;
  for (size_t i = 0; length && i < count; i++)
    text_add_bytes(out, end, length);
  return NULL;
}

static SqltestToken with_macros_expanded(SqltestLexer *lexer, SqltestToken token) {
  Text out = {.arena = lexer->arena};
  const char *rest = token.text;
  for (const char *start; (start = strstr(rest, "{{"));) {
    const char *end = strstr(start, "}}");
    text_add_bytes(&out, rest, (size_t)(start - rest));
    const char *error =
        end ? expand_macro(lexer, arena_text(lexer->arena, start + 2, (size_t)(end - start - 2)),
                           &out, &token)
            : "in this block, {{ is never closed";
    if (error)
      return malformed(token, error);
    rest = end + 2;
  }
  text_add(&out, rest);
  token.text = text_string(&out);
  return token;
}

// Braces nest, even inside a string of SQL's.
static SqltestToken read_block(SqltestLexer *lexer, SqltestToken token) {
  Text content = {.arena = lexer->arena};
  const char *at = lexer->rest + 1;
  for (size_t depth = 1; *at; at++) {
    if (*at == '\\' && at[1] && strchr(ESCAPED, at[1]))
      at++;
    else if (*at == '{')
      depth++;
    else if (*at == '}' && --depth == 0)
      break;
    text_add_bytes(&content, at, 1);
  }
  move_to(lexer, at + (*at != '\0'));
  if (!*at)
    return malformed(token, "this block is never closed; write a lone brace in it as \\{ or \\}");
  return with_macros_expanded(lexer,
                              (SqltestToken){SQLTEST_BLOCK, text_string(&content), token.at});
}

// Escapes are replaced before macros are, so only a macro can give two opening braces in a row.
const char *sqltest_escaped(Arena *arena, const char *text) {
  Text out = {.arena = arena};
  for (size_t length; *text; text += length) {
    length = strspn(text, "{");
    if (length > 1) {
      text_format(&out, "{{repeat:%zu:\\{}}", length);
    } else {
      length = 1;
      text_format(&out, strchr(ESCAPED, *text) ? "\\%c" : "%c", *text);
    }
  }
  return text_string(&out);
}

// ---- Other tokens ----

static SqltestToken read_string(SqltestLexer *lexer, SqltestToken token) {
  const char *start = lexer->rest + 1, *end = start;
  while (*end && *end != '"')
    end += *end == '\\' && end[1] ? 2 : 1;
  move_to(lexer, end + (*end != '\0'));
  if (!*end)
    return malformed(token, "this string is never closed");
  return (SqltestToken){SQLTEST_STRING, arena_text(lexer->arena, start, (size_t)(end - start)),
                        token.at};
}

SqltestToken sqltest_next_token(SqltestLexer *lexer) {
  const char *at = lexer->rest + strspn(lexer->rest, BLANKS);
  while (*at == '#') {
    at += strcspn(at, "\n");
    at += strspn(at, BLANKS);
  }
  move_to(lexer, at);
  SqltestToken token = {SQLTEST_END, "", lexer->position};
  if (!*at)
    return token;
  if (*at == '{')
    return read_block(lexer, token);
  if (*at == '"')
    return read_string(lexer, token);
  size_t length = strcspn(at, " \t\r\n{\"#");
  move_to(lexer, at + length);
  return (SqltestToken){SQLTEST_WORD, arena_text(lexer->arena, at, length), token.at};
}
