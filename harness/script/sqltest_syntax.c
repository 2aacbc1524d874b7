#include "harness/script/sqltest_syntax.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const char *engine_name;
  SqltestLexer lexer;
  // After an error it is the end, so that every loop stops.
  SqltestToken token;
  SqltestFile file;
  bool has_database;
} Parser;

// ---- Tokens ----

static void refuse(Parser *parser, const char *why) {
  if (!parser->file.error.text)
    parser->file.error = (Note){parser->token.at, why};
  parser->token = (SqltestToken){SQLTEST_END, ""};
}

static void advance(Parser *parser) {
  if (!parser->file.error.text)
    parser->token = sqltest_next_token(&parser->lexer);
  if (parser->token.kind == SQLTEST_MALFORMED)
    refuse(parser, parser->token.text);
}

static bool accept(Parser *parser, const char *word) {
  bool is_there = parser->token.kind == SQLTEST_WORD && strcmp(parser->token.text, word) == 0;
  if (is_there)
    advance(parser);
  return is_there;
}

static SqltestToken take(Parser *parser, SqltestTokenKind kind) {
  static const char *const wanted[] = {[SQLTEST_WORD] = "expected a name",
                                       [SQLTEST_STRING] = "expected a reason in double quotes",
                                       [SQLTEST_BLOCK] = "expected a block in braces"};
  if (parser->token.kind != kind)
    refuse(parser, wanted[kind]);
  SqltestToken token = parser->token;
  advance(parser);
  return token;
}

// ---- Text ----

static const char *trimmed(Arena *arena, const char *text, size_t length) {
  static const char blanks[] = " \t\r\n";
  for (; length && strchr(blanks, *text); length--)
    text++;
  while (length && strchr(blanks, text[length - 1]))
    length--;
  return arena_text(arena, text, length);
}

static Strings trimmed_parts(Arena *arena, const char *text, const char *separator) {
  Strings parts = {0};
  for (size_t length;; text += length + 1) {
    length = strcspn(text, separator);
    PUSH(arena, &parts, items, trimmed(arena, text, length));
    if (!text[length])
      return parts;
  }
}

// The line breaks next to the braces are no part of a block. Other empty lines are rows.
static const char *raw_lines(Arena *arena, const char *block) {
  block += *block == '\n';
  return arena_text(arena, block, strlen(block) - has_suffix(block, "\n"));
}

static const char *trimmed_lines(Arena *arena, const char *text, bool keeps_empty) {
  Strings lines = trimmed_parts(arena, text, "\n");
  Text out = {.arena = arena};
  FOR_EACH(line, lines.items, lines.n_items) {
    if (keeps_empty || **line)
      text_format(&out, "%s\n", *line);
  }
  return arena_text(arena, text_string(&out), out.length - (out.length > 0));
}

// ---- Conditions. Each leaves `*why_skipped` as it is, unless the condition rules the test out.
// ----

// skip-if = ENGINE-OR-MODE STRING
static void read_skip_if(Parser *parser, const char **why_skipped) {
  bool applies = same_name(take(parser, SQLTEST_WORD).text, parser->engine_name);
  const char *reason = take(parser, SQLTEST_STRING).text;
  *why_skipped = applies ? reason : *why_skipped;
}

// requires = CAPABILITY STRING
static void read_requirement(Parser *parser, const char **why_skipped) {
  const char *capability = take(parser, SQLTEST_WORD).text;
  take(parser, SQLTEST_STRING);
  if (strcmp(capability, "trigger") != 0 && strcmp(capability, "strict") != 0)
    *why_skipped = arena_format(parser->arena, "it needs the extension %s", capability);
}

// ---- Items ----

// var = NAME { VALUE | VALUE ... }
static void read_variable(Parser *parser, SqltestItem *item) {
  MatrixVariable variable = {take(parser, SQLTEST_WORD).text};
  variable.values = trimmed_parts(parser->arena, take(parser, SQLTEST_BLOCK).text, "|");
  PUSH(parser->arena, item, variables, variable);
}

static bool read_decorator(Parser *parser, SqltestItem *item) {
  if (accept(parser, "@setup"))
    PUSH(parser->arena, item, setups, take(parser, SQLTEST_WORD));
  else if (accept(parser, "@var"))
    read_variable(parser, item);
  else if (accept(parser, "@skip"))
    item->why_skipped = take(parser, SQLTEST_STRING).text;
  else if (accept(parser, "@skip-if"))
    read_skip_if(parser, &item->why_skipped);
  else if (accept(parser, "@requires"))
    read_requirement(parser, &item->why_skipped);
  else if (accept(parser, "@backend"))
    item->why_skipped = arena_format(parser->arena, "it is only for the backend %s",
                                     take(parser, SQLTEST_WORD).text);
  else // The dml oracle checks integrity after every write.
    return accept(parser, "@cross-check-integrity");
  return true;
}

// expectation = [error | pattern | unordered | raw] BLOCK
static void read_expectation(Parser *parser, SqltestItem *item) {
  Arena *arena = parser->arena;
  bool is_raw = accept(parser, "raw");
  item->demand = is_raw                        ? EXPECTS_LINES
                 : accept(parser, "error")     ? EXPECTS_ERROR
                 : accept(parser, "pattern")   ? EXPECTS_PATTERN
                 : accept(parser, "unordered") ? EXPECTS_SET_OF_LINES
                                               : EXPECTS_LINES;
  SqltestToken block = take(parser, SQLTEST_BLOCK);
  const char *text = raw_lines(arena, block.text);
  item->sql.names_limit |= block.names_limit;
  if (item->demand == EXPECTS_ERROR || item->demand == EXPECTS_PATTERN)
    item->expected = trimmed(arena, text, strlen(text));
  else
    item->expected = is_raw ? text : trimmed_lines(arena, text, item->demand == EXPECTS_LINES);
}

// expectations = (expect [@BACKEND] expectation)+
static void read_expectations(Parser *parser, SqltestItem *item) {
  while (accept(parser, "expect")) {
    bool is_for_backend = parser->token.kind == SQLTEST_WORD && *parser->token.text == '@';
    if (is_for_backend)
      advance(parser);
    else if (item->expected)
      refuse(parser, "this test has an expect block already");
    read_expectation(parser, is_for_backend ? &(SqltestItem){0} : item);
  }
  if (!item->expected)
    refuse(parser, "the test before this needs an expect block");
}

// item = setup NAME BLOCK | decorator* (test | matrix | snapshot) NAME BLOCK [expectations]
static void read_item(Parser *parser) {
  SqltestItem item = {ITEM_SETUP};
  bool is_decorated = false;
  while (read_decorator(parser, &item))
    is_decorated = true;
  if (accept(parser, "matrix"))
    item.kind = ITEM_MATRIX;
  else if (item.n_variables)
    refuse(parser, "expected a matrix after @var");
  else if (accept(parser, "test"))
    item.kind = ITEM_TEST;
  else if (accept(parser, "snapshot") || accept(parser, "snapshot-eqp"))
    item.kind = ITEM_SNAPSHOT;
  else if (is_decorated || !accept(parser, "setup"))
    refuse(parser, "expected a test, a set-up or a decorator of a .sqltest file");
  item.name = take(parser, SQLTEST_WORD);
  item.sql = take(parser, SQLTEST_BLOCK);
  if (item.kind == ITEM_TEST)
    read_expectations(parser, &item);
  PUSH(parser->arena, &parser->file, items, item);
}

// ---- The file ----

// database = :memory: | :temp: | :GENERATED: | PATH [readonly]
static void read_database(Parser *parser) {
  parser->has_database = true;
  if (accept(parser, ":memory:") || accept(parser, ":temp:"))
    return;
  parser->file.database = take(parser, SQLTEST_WORD).text;
  accept(parser, "readonly");
}

SqltestFile sqltest_parse(Arena *arena, const char *engine_name, const char *text) {
  Parser parser = {arena, engine_name, {arena, text, {1, 1}}};
  for (advance(&parser); parser.token.kind != SQLTEST_END;) {
    if (accept(&parser, "@database"))
      read_database(&parser);
    else if (accept(&parser, "@skip-file"))
      parser.file.why_skipped = take(&parser, SQLTEST_STRING).text;
    else if (accept(&parser, "@skip-file-if"))
      read_skip_if(&parser, &parser.file.why_skipped);
    else if (accept(&parser, "@requires-file"))
      read_requirement(&parser, &parser.file.why_skipped);
    else
      read_item(&parser);
  }
  if (!parser.has_database && !parser.file.error.text)
    parser.file.error = (Note){{1, 1}, "a .sqltest file needs a line such as @database :memory:"};
  return parser.file;
}
