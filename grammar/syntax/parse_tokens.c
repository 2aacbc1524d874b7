// The parser's cursor: phrases, names and giving up.
#include "grammar/syntax/spelling.h"
#include "grammar/tree/wire.h"

Keyword keyword_kind(const char *text, size_t length) {
  return DIALECT_KIND->spelling->keyword_kind(text, length);
}

_Noreturn void give_up(Parser *parser) {
  parser->stop = parser->token;
  parser->why_raw = "the parser cannot read it";
  parser->unreadable = true;
  longjmp(parser->escape, 1);
}

void cannot_hold(Parser *parser, const Token *where, const char *what) {
  if (parser->why_raw)
    return;
  parser->stop = where;
  parser->why_raw = arena_format(parser->arena, "%s is not in the grammar", what);
}

void cannot_hold_the_rest(Parser *parser, const Token *where, const char *what) {
  cannot_hold(parser, where, what);
  while (parser->token->kind != TOKEN_END)
    parser->token++;
}

void enter_nesting(Parser *parser) {
  if (++parser->nesting <= MAX_TREE_DEPTH)
    return;
  parser->too_deep = true;
  give_up(parser);
}

void leave_nesting(Parser *parser) {
  parser->nesting--;
}

// The number of tokens that the phrase takes, or 0 if it is not next.
static size_t match_phrase(const Token *first, const char *phrase) {
  for (const Token *token = first; token_is(token, phrase); token++) {
    phrase += token->length;
    if (!*phrase++)
      return (size_t)(token - first) + 1;
  }
  return 0;
}

bool at_phrase(const Parser *parser, const char *phrase) {
  return match_phrase(parser->token, phrase) > 0;
}

bool accept_phrase(Parser *parser, const char *phrase) {
  size_t count = match_phrase(parser->token, phrase);
  parser->token += count;
  return count > 0;
}

// Moves up to the word that is wrong, so that an error points at it.
void expect_phrase(Parser *parser, const char *phrase) {
  do {
    if (!token_is(parser->token, phrase))
      give_up(parser);
    phrase += parser->token++->length;
  } while (*phrase++);
}

typedef struct {
  int value;
  size_t tokens;
} Longest;

static void keep_longer(Longest *longest, const Parser *parser, const char *phrase, int value) {
  // Nearly every phrase of a long list differs in its first character, whatever the case.
  const Token *next = parser->token;
  if (!phrase || !next->length || (*phrase | ' ') != (*next->text | ' '))
    return;
  size_t tokens = match_phrase(next, phrase);
  if (tokens > longest->tokens)
    *longest = (Longest){value, tokens};
}

int accept_one_of(Parser *parser, const char *const *phrases, size_t count) {
  Longest longest = {-1, 0};
  for (size_t i = 0; i < count; i++)
    keep_longer(&longest, parser, phrases[i], (int)i);
  parser->token += longest.tokens;
  return longest.value;
}

int accept_enum_value(Parser *parser, const ProtobufCEnumDescriptor *type, Speller *phrase_of) {
  Longest longest = {-1, 0};
  FOR_EACH(candidate, type->values, type->n_values) {
    keep_longer(&longest, parser, phrase_of(candidate->value), candidate->value);
  }
  parser->token += longest.tokens;
  return longest.value;
}

int expect_one_of(Parser *parser, const char *const *phrases, size_t count) {
  int index = accept_one_of(parser, phrases, count);
  if (index < 0)
    give_up(parser);
  return index;
}

// Keywords that may be names, but not where an alias could be left out.
static bool is_join_or_index_word(const Token *token) {
  static const char *const words[] = {"CROSS",   "FULL",  "INNER", "LEFT",
                                      "NATURAL", "OUTER", "RIGHT", "INDEXED"};
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    if (token_is(token, words[i]))
      return true;
  }
  return false;
}

static bool is_unreserved(const Token *token) {
  if (token->kind != TOKEN_WORD)
    return token->kind == TOKEN_QUOTED_NAME || token->kind == TOKEN_STRING;
  return keyword_kind(token->text, token->length) != RESERVED_KEYWORD ||
         is_join_or_index_word(token);
}

bool is_window_name_token(const Token *token) {
  return is_unreserved(token) && !token_is(token, "FILTER") && !token_is(token, "INDEXED");
}

bool is_name_token(const Token *token) {
  bool starts_window_clause =
      token_is(token, "WINDOW") && is_window_name_token(token + 1) && token_is(token + 2, "AS");
  return is_unreserved(token) && !starts_window_clause;
}

bool is_plain_name_token(const Token *token) {
  return is_name_token(token) && !is_join_or_index_word(token);
}

char *parse_name(Parser *parser) {
  if (own_syntax())
    return own_syntax()->parse_name(parser);
  if (!is_name_token(parser->token))
    give_up(parser);
  char *name = token_unquoted(parser->arena, parser->token);
  if (!*name)
    cannot_hold(parser, parser->token, "an empty name");
  parser->token++;
  return name;
}

void parse_qualified_name(Parser *parser, char **schema, char **name) {
  *name = parse_name(parser);
  if (accept_phrase(parser, ".")) {
    *schema = *name;
    *name = parse_name(parser);
  }
}

void parse_names(Parser *parser, char ***names, size_t *count) {
  do {
    *names = arena_grow(parser->arena, *names, *count, sizeof(char *));
    (*names)[(*count)++] = parse_name(parser);
  } while (accept_phrase(parser, ","));
}

void parse_names_in_parentheses(Parser *parser, char ***names, size_t *count) {
  expect_phrase(parser, "(");
  parse_names(parser, names, count);
  expect_phrase(parser, ")");
}
