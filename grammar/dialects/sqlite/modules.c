#include "grammar/dialects/sqlite/modules.h"

#include "grammar/syntax/lex.h"

static ModuleKind kind_of(const Statement *create) {
  static const struct {
    const char *name;
    ModuleKind kind;
  } kinds[] = {{"rtree", REAL_RTREE},
               {"rtree_i32", INTEGER_RTREE},
               {"fts3", FTS4},
               {"fts4", FTS4},
               {"fts5", FTS5}};
  const char *name = create->module == MODULE__unlisted_module ? create->module_name
                                                               : ENUM_NAME(module, create->module);
  FOR_EACH(row, kinds, COUNT_OF(kinds)) {
    if (same_name(row->name, name))
      return row->kind;
  }
  return NO_MODULE;
}

static Token after(Token token) {
  return lex_significant_token(token.text + token.length);
}

static bool ends_argument(const Token *token) {
  return token->kind == TOKEN_END || token_is(token, ",") || token_is(token, ")");
}

// With or without quotes.
static bool spells(Token token, const char *word) {
  size_t quotes = token.kind != TOKEN_WORD;
  return token.length == strlen(word) + 2 * quotes &&
         !strncasecmp(token.text + quotes, word, strlen(word));
}

static void read_option(ModuleOptions *options, Token name, Token value) {
  static const char *const harmless[] = {"prefix", "columnsize", "detail",     "tokendata",
                                         "order",  "matchinfo",  "notindexed", "locale"};
  static const char *const tokenizers[] = {"unicode61", "ascii", "trigram"};
  bool is_harmless = spells(name, "tokenize");
  if (is_harmless) {
    options->tokenizer = 0;
    while (options->tokenizer < TOKENIZER_OTHER && !spells(value, tokenizers[options->tokenizer]))
      options->tokenizer++;
  }
  FOR_EACH(word, harmless, COUNT_OF(harmless)) {
    is_harmless |= spells(name, *word);
  }
  options->kind = is_harmless ? options->kind : NO_MODULE;
}

ModuleOptions module_options(const Object *table) {
  enum { MOST_COLUMNS = 63 };
  const Statement *create = table->definition;
  if (!is_virtual_table(table) || table->columns.n_items > MOST_COLUMNS)
    return (ModuleOptions){NO_MODULE};
  ModuleOptions options = {kind_of(create), .unindexed = create->unindexed};
  FOR_EACH(option, create->options, create->n_options) {
    Token name = lex_significant_token(*option);
    read_option(&options, name, after(after(name)));
  }
  Token token = lex_significant_token(create->raw);
  for (size_t column = 0; token.kind != TOKEN_END && column < MOST_COLUMNS;) {
    Token first = after(token);
    token = after(first);
    if (token_is(&token, "="))
      read_option(&options, first, after(token));
    else
      options.unindexed |= (uint64_t)(token_is(&first, "+") || spells(token, "unindexed"))
                           << column++;
    while (!ends_argument(&token))
      token = after(token);
  }
  return options;
}

bool is_option_named(const char *option, const char *name) {
  Token first = lex_significant_token(option);
  Token second = after(first);
  return spells(first, name) && token_is(&second, "=");
}

bool has_module_option(const Object *table, const char *name) {
  if (!is_virtual_table(table))
    return false;
  const Statement *create = table->definition;
  bool found = false;
  FOR_EACH(option, create->options, create->n_options) {
    found |= is_option_named(*option, name);
  }
  for (Token token = lex_significant_token(create->raw); token.kind != TOKEN_END;
       token = after(token))
    found |= is_option_named(token.text, name);
  return found;
}

// A full-text table's other arguments are its own columns.
bool arguments_name(Arena *arena, const Object *table, const char *name) {
  if (!is_virtual_table(table))
    return false;
  bool lists_columns = kind_of(table->definition) != NO_MODULE;
  for (Token token = lex_significant_token(table->definition->raw); token.kind != TOKEN_END;
       token = after(token)) {
    if (lists_columns && !is_option_named(token.text, "content"))
      continue;
    Token word = lists_columns ? after(after(token)) : token;
    bool is_name =
        word.kind == TOKEN_WORD || word.kind == TOKEN_QUOTED_NAME || word.kind == TOKEN_STRING;
    if (is_name && same_name(token_unquoted(arena, &word), name))
      return true;
  }
  return false;
}
