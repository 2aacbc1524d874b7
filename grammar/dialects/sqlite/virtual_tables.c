// CREATE VIRTUAL TABLE. A tree holds the columns and options of R-trees and FTS5, and the arguments
// of any other module as text.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/syntax/print_parts.h"

// An option of FTS5 that a tree can hold. None changes which rows the table stores. Returns
// FEATURE_COUNT for any other text.
static Feature feature_of_option(const char *text) {
  static const char *const oldest[] = {"prefix=1",       "prefix=2",       "prefix=3",
                                       "detail=column",  "detail=none",    "columnsize=0",
                                       "tokenize=ascii", "tokenize=porter"};
  FOR_EACH(option, oldest, COUNT_OF(oldest)) {
    if (strcmp(*option, text) == 0)
      return FEATURE_MODULE + MODULE__fts5;
  }
  return strcmp(text, "tokenize=trigram") == 0 ? FEATURE_TRIGRAMS
         : strcmp(text, "tokendata=1") == 0    ? FEATURE_TOKEN_DATA
         : strcmp(text, "locale=1") == 0       ? FEATURE_LOCALES
                                               : FEATURE_COUNT;
}

static bool is_module_option(const char *text) {
  return feature_of_option(text) != FEATURE_COUNT;
}

static bool is_unindexed(const Statement *create, size_t column) {
  return column < 8 * sizeof create->unindexed && create->unindexed >> column & 1;
}

// ---- Spelling, shape and repair ----

// [+] name | name UNINDEXED | name = value. Returns the token after it, or NULL if it is none.
static const Token *read_argument(Arena *arena, const Token *token, Statement *create) {
  bool is_full_text = create->module == MODULE__fts5;
  bool is_auxiliary = !is_full_text && token_is(token, "+");
  token += is_auxiliary;
  if (!is_name_token(token))
    return NULL;
  if (is_full_text && token_is(token + 1, "=") && token[2].kind != TOKEN_END) {
    char *option = arena_format(arena, "%.*s=%s", (int)token->length, token->text,
                                token_unquoted(arena, token + 2));
    PUSH(arena, create, options, option);
    return is_module_option(option) ? token + 3 : NULL;
  }
  bool is_passed_over = is_full_text && token[1].kind == TOKEN_WORD &&
                        same_name(token_unquoted(arena, token + 1), "unindexed");
  if (is_auxiliary || is_passed_over) {
    if (create->n_columns >= 8 * sizeof create->unindexed)
      return NULL;
    create->unindexed |= 1U << create->n_columns;
  }
  PUSH(arena, create, columns, token_unquoted(arena, token));
  return token + 1 + is_passed_over;
}

// ( argument, ... ). A module may take any tokens, and this takes none unless it can hold them all.
static bool accept_listed_arguments(Parser *parser, Statement *statement, Module module) {
  Statement create = *statement;
  create.module = module;
  const Token *token = parser->token;
  for (const char *before = "("; token && token_is(token, before); before = ",")
    token = read_argument(parser->arena, token + 1, &create);
  if (!token || !create.n_columns || !token_is(token, ")"))
    return false;
  *statement = create;
  parser->token = token + 1;
  return true;
}

// [( any tokens )], which only the module can read.
static char *parse_module_arguments(Parser *parser) {
  const char *start = parser->token->text;
  size_t length = at_phrase(parser, "(") ? lex_parenthesised(start) : 0;
  while (parser->token->kind != TOKEN_END && parser->token->text < start + length)
    parser->token++;
  return arena_text(parser->arena, start, length);
}

// VIRTUAL TABLE name USING module [( argument, ... )]
void finish_create_virtual_table(Parser *parser, Statement *statement) {
  parse_created_name(parser, statement, VERB__CREATE_VIRTUAL_TABLE);
  expect_phrase(parser, "USING");
  char *name = parse_name(parser);
  int module = enum_value_named(&module__descriptor, name);
  if (module >= 0 && module != MODULE__unlisted_module &&
      accept_listed_arguments(parser, statement, (Module)module))
    return;
  statement->module = MODULE__unlisted_module;
  statement->module_name = name;
  statement->raw = parse_module_arguments(parser);
}

// USING module [(arguments)]
void write_module(Text *out, const Statement *statement) {
  text_add(out, " USING ");
  if (statement->module == MODULE__unlisted_module) {
    write_name(out, statement->module_name);
    text_add_bytes(out, statement->raw, lex_parenthesised(statement->raw));
    return;
  }
  text_add(out, ENUM_NAME(module, statement->module));
  bool is_full_text = statement->module == MODULE__fts5;
  for (size_t i = 0; i < statement->n_columns; i++) {
    text_add(out, i ? ", " : "(");
    text_add(out, is_unindexed(statement, i) && !is_full_text ? "+" : "");
    write_name(out, statement->columns[i]);
    text_add(out, is_unindexed(statement, i) && is_full_text ? " UNINDEXED" : "");
  }
  for (size_t i = 0; statement->n_columns && i < statement->n_options; i++)
    text_format(out, ", %s", statement->options[i]);
  text_add(out, statement->n_columns ? ")" : "");
}

void keep_module(Arena *arena, Statement *create, const Statement *old) {
  create->module = old->module;
  if (old->module == MODULE__unlisted_module) {
    create->module_name = old->module_name;
    create->raw = old->raw;
    return;
  }
  for (size_t i = 0; i < old->n_columns; i++)
    create->unindexed |= is_unindexed(old, i) ? 1U << i : 0;
  FOR_EACH(option, old->options, old->n_options) {
    if (old->module == MODULE__fts5 && is_module_option(*option))
      APPEND(arena, create, options, *option);
  }
}

void adapt_module_options(Statement *create, const Dialect *dialect) {
  size_t kept = 0;
  FOR_EACH(option, create->options, create->n_options) {
    if (!is_module_option(*option) || dialect_has(dialect, feature_of_option(*option)))
      create->options[kept++] = *option;
  }
  create->n_options = kept;
}

// ---- In the catalog ----

// An R-tree has an id, pairs of coordinates, and then any auxiliary columns.
bool suits_its_module(const Statement *create) {
  size_t count = create->n_columns;
  if (create->module == MODULE__fts5)
    return count > 0;
  while (count && is_unindexed(create, count - 1))
    count--;
  bool fits = count >= 3 && count % 2;
  for (size_t i = 0; i < count; i++)
    fits &= !is_unindexed(create, i);
  return fits;
}

void describe_virtual_table(Arena *arena, Object *object) {
  const Statement *definition = object->definition;
  object->kind = definition->module == MODULE__fts5 ? OBJECT_FTS5 : OBJECT_RTREE;
  object->has_rowid = true;
  for (size_t i = 0; i < definition->n_columns; i++) {
    Column column = UNTYPED(definition->columns[i], false);
    if (object->kind == OBJECT_RTREE && !is_unindexed(definition, i))
      column.type.affinity =
          i && definition->module == MODULE__rtree ? AFFINITY_REAL : AFFINITY_INTEGER;
    PUSH(arena, &object->columns, items, column);
  }
  if (object->kind == OBJECT_FTS5) {
    PUSH(arena, &object->columns, items, ((Column)UNTYPED(object->name, true)));
    PUSH(arena, &object->columns, items, ((Column)UNTYPED("rank", true)));
  }
}

bool is_shadow_name(const char *name, const char *owner) {
  static const char *const suffixes[] = {"config", "content", "data",   "docsize",  "idx", "node",
                                         "parent", "rowid",   "segdir", "segments", "stat"};
  size_t length = strlen(owner);
  bool has_prefix = strncasecmp(name, owner, length) == 0 && name[length] == '_';
  for (size_t i = 0; has_prefix && i < COUNT_OF(suffixes); i++) {
    if (same_name(name + length + 1, suffixes[i]))
      return true;
  }
  return false;
}
