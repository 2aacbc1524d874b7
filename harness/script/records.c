#include "harness/script/records.h"

#include "grammar/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 2000 };

typedef struct {
  Arena *arena;
  const char *rest;
  // The line in hand, or NULL at the end of the file.
  const char *line;
  size_t number;
  Text sql;
  size_t lines_written;
  Records records;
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

static bool is_in_record(const Reader *reader) {
  return reader->line && reader->line[strspn(reader->line, " \t\r\f\v")];
}

static bool is_at_separator(const Reader *reader) {
  return strncmp(reader->line, "----", strlen("----")) == 0;
}

static void advance_to_record(Reader *reader) {
  while (reader->line && !is_in_record(reader))
    advance(reader);
}

static Reader reader_at_first_record(Arena *arena, const char *text) {
  Reader reader = {arena, text, .sql = {.arena = arena}};
  advance(&reader);
  advance_to_record(&reader);
  return reader;
}

bool looks_like_records(const char *text) {
  Arena scratch = {0};
  Reader reader = reader_at_first_record(&scratch, text);
  Words words;
  split(reader.line ? reader.line : "", &words);
  arena_free(&scratch);
  const char *first = words.at[0];
  return is(first, "statement") || is(first, "query") || is(first, "hash-threshold") ||
         is(first, "skipif") || is(first, "onlyif");
}

// Writes on the line that is in hand.
static void write_sql(Reader *reader, const char *sql) {
  for (; reader->lines_written + 1 < reader->number; reader->lines_written++)
    text_add(&reader->sql, "\n");
  text_add(&reader->sql, sql);
}

// The semicolon goes on the line after, where no comment can swallow it.
static Record *read_sql(Reader *reader) {
  Record record = {.first_line = reader->number + 1};
  for (advance(reader); is_in_record(reader) && !is_at_separator(reader); advance(reader)) {
    write_sql(reader, reader->line);
    record.last_line = reader->number;
  }
  write_sql(reader, ";");
  PUSH(reader->arena, &reader->records, items, record);
  return &reader->records.items[reader->records.n_items - 1];
}

// These three return what is wrong with the record's first line, or NULL.
static const char *read_statement(Reader *reader, const Words *words) {
  bool succeeds = is(words->at[1], "ok");
  if (!succeeds && !is(words->at[1], "error"))
    return "expected 'statement ok' or 'statement error'";
  read_sql(reader)->expected =
      (Expectations){.must_succeed = succeeds, .error_pattern = succeeds ? NULL : ""};
  return NULL;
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
  Expectations *expected = &read_sql(reader)->expected;
  expected->must_succeed = true;
  if (!is_in_record(reader))
    return NULL;
  Text values = {.arena = reader->arena};
  // Only text can end in a space that means something.
  for (advance(reader); is_in_record(reader); advance(reader)) {
    size_t length = strlen(reader->line);
    bool may_be_text = strchr(types, 'T') && !strstr(reader->line, HASHING);
    while (!may_be_text && isspace((unsigned char)reader->line[length - 1]))
      length--;
    text_format(&values, "%.*s\n", (int)length, reader->line);
  }
  PrintedResult result = {arena_text(reader->arena, types, strlen(types)), sorting,
                          text_string(&values)};
  expected->printed = arena_copy(reader->arena, &result, sizeof result);
  return NULL;
}

static const char *read_record(Reader *reader, const Words *words) {
  if (is(words->at[0], "statement"))
    return read_statement(reader, words);
  if (is(words->at[0], "query"))
    return read_query(reader, words);
  if (is(words->at[0], "halt"))
    reader->rest = "";
  else if (!is(words->at[0], "hash-threshold"))
    return "this is no kind of record that sqllogictest has";
  advance(reader);
  return NULL;
}

// Reads the conditions before a record, and leaves the first line after them in `words`.
static bool is_for_sqlite(Reader *reader, Words *words) {
  bool applies = true;
  for (; is_in_record(reader); advance(reader)) {
    split(reader->line, words);
    if (!is(words->at[0], "skipif") && !is(words->at[0], "onlyif"))
      return applies;
    applies &= same_name(words->at[1], "sqlite") == is(words->at[0], "onlyif");
  }
  return false;
}

Records read_records(Arena *arena, const char *text) {
  Reader reader = reader_at_first_record(arena, text);
  for (Words words; reader.line && !reader.records.error.text; advance_to_record(&reader)) {
    bool applies = is_for_sqlite(&reader, &words);
    Position at = {reader.number, 1};
    if (applies)
      reader.records.error = (Note){at, read_record(&reader, &words)};
    while (!applies && is_in_record(&reader))
      advance(&reader);
  }
  reader.records.sql = text_string(&reader.sql);
  return reader.records;
}

void expect_records(const Records *records, const Script *script, Expectations **expectations) {
  size_t next = 0;
  for (size_t i = 0; i < records->n_items; i++) {
    Record *record = &records->items[i];
    while (next < script->n_statements && script->statements[next].start.line <= record->last_line)
      next++;
    if (next && script->statements[next - 1].start.line >= record->first_line)
      expectations[next - 1] = &record->expected;
  }
}
