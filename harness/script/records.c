#include "harness/script/records.h"

#include "grammar/base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 2000 };

static const char BLANKS[] = " \t\r\f\v";

typedef struct {
  Arena *arena;
  const char *rest;
  // The line in hand, or NULL at the end of the file.
  const char *line;
  size_t number;
  const ScriptRules *rules;
  Blocks *blocks;
  Notes *notices;
} Reader;

typedef struct {
  char at[3][LONGEST_WORD + 1];
} Words;

static void split(const char *line, Words *words) {
  words->at[0][0] = words->at[1][0] = words->at[2][0] = '\0';
  sscanf(line, "%2000s %2000s %2000s", words->at[0], words->at[1], words->at[2]);
}

static bool is(const char *word, const char *expected) {
  return strcmp(word, expected) == 0;
}

// Comments may stand anywhere, even among a query's values.
static void advance(Reader *reader) {
  do {
    size_t length = strcspn(reader->rest, "\n");
    reader->line = *reader->rest ? arena_text(reader->arena, reader->rest, length) : NULL;
    reader->rest += length + (reader->rest[length] == '\n');
    reader->number++;
  } while (reader->line && *reader->line == '#');
}

static bool is_blank(const char *text) {
  return !text[strspn(text, BLANKS)];
}

static bool is_in_record(const Reader *reader) {
  return reader->line && !is_blank(reader->line);
}

// A line with more dashes is a comment of SQL's.
static bool is_at_separator(const Reader *reader) {
  return strncmp(reader->line, "----", strlen("----")) == 0 &&
         is_blank(reader->line + strlen("----"));
}

static void skip_record(Reader *reader) {
  while (is_in_record(reader))
    advance(reader);
}

// Returns whether there is one.
static bool advance_to_record(Reader *reader) {
  while (reader->line && !is_in_record(reader))
    advance(reader);
  return reader->line;
}

bool looks_like_records(const char *text) {
  Arena scratch = {0};
  Reader reader = {&scratch, text};
  advance(&reader);
  Words words;
  split(advance_to_record(&reader) ? reader.line : "", &words);
  arena_free(&scratch);
  const char *first = words.at[0];
  return is(first, "statement") || is(first, "query") || is(first, "hash-threshold") ||
         is(first, "skipif") || is(first, "onlyif") || is(first, "halt");
}

// ---- A record's SQL ----

// The line in hand is the record's first. A comment's line stays, empty, to keep the numbers.
static Script *read_sql(Reader *reader, bool ends_at_separator) {
  Position origin = {reader->number + 1, 1};
  Text text = {.arena = reader->arena};
  size_t line = origin.line;
  for (advance(reader); is_in_record(reader) && !(ends_at_separator && is_at_separator(reader));
       advance(reader)) {
    for (; line < reader->number; line++)
      text_add(&text, "\n");
    text_add(&text, reader->line);
  }
  Script *sql = parse_script(reader->arena, text_string(&text), text.length);
  if (!sql->refusal && !is_plain_sql(sql))
    sql->refusal = "a record holds SQL, and no command of the shell";
  if (!sql->refusal)
    leave_parameters_null(reader->arena, reader->rules, sql);
  for (size_t i = 0; i < sql->n_statements; i++)
    sql->statements[i] = placed_at(sql->statements[i], origin);
  return sql;
}

// ---- Records. Each read_ function returns what is wrong with one, or NULL. ----

static const char NO_SQL[] = "this record has no SQL";

// Its statements run until one fails. sqllogictest-rs may put the message of another engine after
// the word `error`, or after a separator.
static const char *read_statements(Reader *reader, bool must_fail) {
  const Script *sql = read_sql(reader, must_fail);
  skip_record(reader);
  if (sql->refusal || (must_fail && !sql->n_statements))
    return sql->refusal ? sql->refusal : NO_SQL;
  for (size_t i = 0; i < sql->n_statements; i++) {
    Expectations expected = {.must_succeed = !must_fail,
                             .error_pattern = must_fail ? "" : NULL,
                             .may_succeed = i + 1 < sql->n_statements};
    blocks_add(reader->arena, reader->blocks, sql->statements[i], (BlockPlace){i > 0, must_fail},
               &expected);
  }
  return NULL;
}

// NULL if the record has no separator.
static const PrintedResult *read_result(Reader *reader, const char *types, Sorting sorting) {
  if (!is_in_record(reader))
    return NULL;
  Text lines = {.arena = reader->arena};
  for (advance(reader); is_in_record(reader); advance(reader))
    text_format(&lines, "%s\n", reader->line);
  PrintedResult result = {arena_text(reader->arena, types, strlen(types)), sorting,
                          text_string(&lines)};
  return arena_copy(reader->arena, &result, sizeof result);
}

static const char *read_query(Reader *reader, const Words *words) {
  const char *types = words->at[1];
  const char *order = words->at[2];
  if (!*types || types[strspn(types, "IRT")])
    return "expected I, R or T for each column of the query";
  Sorting sorting = is(order, "rowsort")     ? SORT_ROWS
                    : is(order, "valuesort") ? SORT_VALUES
                                             : SORT_NOTHING;
  if (sorting == SORT_NOTHING && *order && !is(order, "nosort"))
    return "expected nosort, rowsort or valuesort";
  const Script *sql = read_sql(reader, true);
  if (sql->refusal || !sql->n_statements)
    return sql->refusal ? sql->refusal : NO_SQL;
  if (sql->n_statements > 1)
    PUSH(reader->arena, reader->notices, items,
         ((Note){sql->statements[1].start, "only the first statement of a query record is run"}));
  Expectations expected = {.printed = read_result(reader, types, sorting), .must_succeed = true};
  blocks_add(reader->arena, reader->blocks, sql->statements[0], (BlockPlace){0}, &expected);
  return NULL;
}

static const char *read_record(Reader *reader, const Words *words) {
  bool is_statement = is(words->at[0], "statement");
  bool is_query = is(words->at[0], "query");
  if ((is_statement || is_query) && is(words->at[1], "error"))
    return read_statements(reader, true);
  if (is_statement)
    return is(words->at[1], "ok") ? read_statements(reader, false)
                                  : "expected 'statement ok' or 'statement error'";
  if (is_query)
    return read_query(reader, words);
  if (is(words->at[0], "halt"))
    reader->rest = "";
  else if (!is(words->at[0], "hash-threshold"))
    return "this is no kind of record that sqllogictest has";
  advance(reader);
  return NULL;
}

// Reads the conditions before a record, and leaves the first line after them in `words`.
static bool is_for_this_engine(Reader *reader, Words *words) {
  bool applies = true;
  for (; is_in_record(reader); advance(reader)) {
    split(reader->line, words);
    if (!is(words->at[0], "skipif") && !is(words->at[0], "onlyif"))
      return applies;
    applies &= same_name(words->at[1], reader->rules->engine_name) == is(words->at[0], "onlyif");
  }
  return false;
}

Note read_records(Arena *arena, const ScriptRules *rules, const char *text, Blocks *blocks,
                  Notes *notices) {
  Reader reader = {arena, text, .rules = rules, blocks, notices};
  Note error = {0};
  advance(&reader);
  for (Words words; !error.text && advance_to_record(&reader);) {
    if (is_for_this_engine(&reader, &words)) {
      error.at = (Position){reader.number, 1};
      error.text = read_record(&reader, &words);
    } else {
      skip_record(&reader);
    }
  }
  return error;
}
