#include "harness/script/sqltest.h"

#include "harness/script/sqltest_syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Of the whole file, with each set-up counted as often as it runs.
enum { MOST_STATEMENTS = 1000000 };

typedef struct {
  const SqltestItem *item;
  // NULL if it cannot be run.
  const Script *sql;
  bool has_run;
} Setup;

typedef struct {
  Arena *arena;
  const ScriptRules *rules;
  Blocks *blocks;
  Notes *notices;
  // In the order of their names.
  Setup *setups;
  size_t n_setups;
  size_t expanded_bytes;
  Note error;
} Reader;

static void refuse(Reader *reader, Position at, const char *why) {
  if (!reader->error.text)
    reader->error = (Note){at, why};
}

bool looks_like_sqltest(const char *text) {
  Arena scratch = {0};
  SqltestLexer lexer = {&scratch, text, {1, 1}};
  SqltestToken first = sqltest_next_token(&lexer);
  bool is_sqltest =
      first.kind == SQLTEST_WORD &&
      (*first.text == '@' || !strcmp(first.text, "test") || !strcmp(first.text, "setup"));
  arena_free(&scratch);
  return is_sqltest;
}

// ---- Blocks of SQL ----

// NULL if it needs the shell, or one of the engine's limits. The file's own runner takes a command
// of the shell even if that is indented.
static const Script *read_sql(Reader *reader, SqltestToken block) {
  Script *sql = parse_script(reader->arena, block.text, strlen(block.text));
  if (sql->refusal)
    refuse(reader, block.at, sql->refusal);
  if (sql->refusal || block.names_limit || !is_plain_sql(sql))
    return NULL;
  leave_parameters_null(reader->arena, reader->rules, sql);
  for (size_t i = 0; i < sql->n_statements; i++) {
    if (*sql->statements[i].text == '.')
      return NULL;
    sql->statements[i] =
        placed_at(sql->statements[i], (Position){block.at.line, block.at.column + 1});
  }
  return sql;
}

static TestOutput *new_output(Reader *reader, const SqltestItem *item, const Script *sql) {
  const char *owner = arena_format(reader->arena, "the %s %s",
                                   item->kind == ITEM_SETUP ? "set-up" : "test", item->name.text);
  TestOutput output = {owner, item->demand, item->expected, sql->n_statements,
                       .printed = {.arena = reader->arena}};
  return arena_copy(reader->arena, &output, sizeof output);
}

// The first error ends a test. `output` is optional.
static void add_statements(Reader *reader, const Script *sql, TestOutput *output,
                           BlockPlace place) {
  Blocks *blocks = reader->blocks;
  for (size_t i = 0; i < sql->n_statements && !reader->error.text; i++) {
    if (blocks->n_places == MOST_STATEMENTS)
      refuse(reader, sql->statements[i].start,
             "with its set-ups and matrices, the file is past the limit of a million statements");
    place.continues_block =
        !place.may_be_rejected && blocks->n_places > blocks->sections[blocks->n_sections - 1];
    blocks_add(reader->arena, blocks, sql->statements[i], place,
               output ? &(Expectations){.test_output = output, .place_in_test = i} : NULL);
  }
}

// ---- Set-ups ----

static int compare_setups(const void *a, const void *b) {
  return strcmp(((const Setup *)a)->item->name.text, ((const Setup *)b)->item->name.text);
}

static void read_setups(Reader *reader, const SqltestFile *file) {
  FOR_EACH(item, file->items, file->n_items) {
    if (item->kind == ITEM_SETUP)
      PUSH(reader->arena, reader, setups, ((Setup){item, read_sql(reader, item->sql)}));
  }
  if (reader->n_setups)
    qsort(reader->setups, reader->n_setups, sizeof(Setup), compare_setups);
  for (size_t i = 1; i < reader->n_setups; i++) {
    if (compare_setups(&reader->setups[i - 1], &reader->setups[i]) == 0)
      refuse(reader, reader->setups[i].item->name.at, "another set-up has this name");
  }
}

static Setup *find_setup(Reader *reader, SqltestToken name) {
  Setup key = {&(SqltestItem){.name = name}};
  Setup *setup = reader->n_setups
                     ? bsearch(&key, reader->setups, reader->n_setups, sizeof key, compare_setups)
                     : NULL;
  if (!setup)
    refuse(reader, name.at, "no set-up has this name");
  return setup;
}

static bool can_set_up(Reader *reader, const SqltestItem *item) {
  FOR_EACH(name, item->setups, item->n_setups) {
    const Setup *setup = find_setup(reader, *name);
    if (!setup || !setup->sql)
      return false;
  }
  return true;
}

// The oracles see a set-up only the first time that it runs.
static void start_section(Reader *reader, const SqltestItem *item) {
  PUSH(reader->arena, reader->blocks, sections, reader->blocks->n_places);
  FOR_EACH(name, item->setups, item->n_setups) {
    Setup *setup = find_setup(reader, *name);
    add_statements(reader, setup->sql, new_output(reader, setup->item, setup->sql),
                   (BlockPlace){.is_repeat = setup->has_run});
    setup->has_run = true;
  }
}

// ---- Tests and matrices ----

static void add_test(Reader *reader, const SqltestItem *test, const Script *sql) {
  start_section(reader, test);
  add_statements(reader, sql, new_output(reader, test, sql), (BlockPlace){0});
}

static const char *expansion(Arena *arena, const SqltestItem *matrix, const size_t *choices) {
  Text sql = {.arena = arena};
  for (const char *at = matrix->sql.text; *at;) {
    size_t length = 1;
    while (*at == '$' && (isalnum((unsigned char)at[length]) || at[length] == '_'))
      length++;
    const char *word = arena_text(arena, at, length), *text = word;
    for (size_t i = 0; *at == '$' && i < matrix->n_variables; i++) {
      if (strcmp(matrix->variables[i].name, word + 1) == 0)
        text = matrix->variables[i].values.items[choices[i]];
    }
    text_add(&sql, text);
    at += length;
  }
  return text_string(&sql);
}

// Returns false after the last combination.
static bool next_choices(const SqltestItem *matrix, size_t *choices) {
  for (size_t i = matrix->n_variables; i-- > 0;) {
    if (++choices[i] < matrix->variables[i].values.n_items)
      return true;
    choices[i] = 0;
  }
  return false;
}

static bool is_matrix_too_large(const SqltestItem *matrix) {
  enum { MOST_EXPANSIONS = 20000 };
  size_t count = 1;
  for (size_t i = 0; i < matrix->n_variables && count <= MOST_EXPANSIONS; i++)
    count *= matrix->variables[i].values.n_items;
  return count > MOST_EXPANSIONS;
}

// A matrix expects nothing but a right answer, which is for the oracles to say. Queries change
// nothing, so they share a database.
static void add_matrix(Reader *reader, const SqltestItem *matrix) {
  if (is_matrix_too_large(matrix))
    refuse(reader, matrix->name.at, "this matrix is past the limit of 20,000 combinations");
  size_t *choices = NEW_ARRAY(reader->arena, size_t, matrix->n_variables);
  bool can_share = false;
  Arena scratch = {0};
  for (bool has_more = true; has_more && !reader->error.text; arena_reset(&scratch)) {
    SqltestToken block = {SQLTEST_BLOCK, expansion(&scratch, matrix, choices), matrix->sql.at};
    const Script *sql = read_sql(reader, block);
    if ((reader->expanded_bytes += strlen(block.text)) > MAX_SCRIPT_BYTES)
      refuse(reader, block.at, "with this matrix, the file is past the limit on its size");
    if (!sql || sql->n_statements != 1) {
      refuse(reader, block.at, "a matrix holds one statement");
      break;
    }
    if (!can_share)
      start_section(reader, matrix);
    add_statements(reader, sql, NULL, (BlockPlace){.may_be_rejected = true});
    can_share = sql->statements[0].tree->verb == VERB__SELECT;
    has_more = next_choices(matrix, choices);
  }
  arena_free(&scratch);
}

// Returns why it is left out, or NULL.
static const char *add_item(Reader *reader, const SqltestItem *item) {
  bool has_setups = can_set_up(reader, item);
  if (item->why_skipped)
    return item->why_skipped;
  if (item->kind == ITEM_SNAPSHOT)
    return "snapshots of plans are not compared";
  const Script *sql = read_sql(reader, item->sql);
  if (!sql || !has_setups)
    return "it needs a command of the shell, or one of the engine's limits";
  if (!sql->n_statements)
    return "it has no SQL";
  if (item->kind == ITEM_MATRIX)
    add_matrix(reader, item);
  else
    add_test(reader, item, sql);
  return NULL;
}

Note read_sqltest(Arena *arena, const ScriptRules *rules, const char *text, Blocks *blocks,
                  Notes *notices) {
  SqltestFile file = sqltest_parse(arena, rules->engine_name, text);
  blocks->database = file.database;
  blocks->why_skipped = file.why_skipped;
  if (file.error.text || file.why_skipped)
    return file.error;
  Reader reader = {arena, rules, blocks, notices};
  read_setups(&reader, &file);
  for (size_t i = 0; i < file.n_items && !reader.error.text; i++) {
    const SqltestItem *item = &file.items[i];
    const char *why = item->kind == ITEM_SETUP ? NULL : add_item(&reader, item);
    if (why)
      PUSH(arena, notices, items,
           ((Note){item->name.at, arena_format(arena, "%s is skipped: %s", item->name.text, why)}));
  }
  if (!blocks->n_sections && notices->n_items)
    blocks->why_skipped = "all of its tests are skipped";
  return reader.error;
}
