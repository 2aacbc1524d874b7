#include "cli/script/printed_result.h"

#include "grammar/base/text.h"
#include "grammar/syntax/print.h"

#include <md5.h>
#include <stdlib.h>
#include <string.h>

static Value converted(Arena *arena, Session *session, const Value *value, char type) {
  if (value->type == (type == 'I' ? VALUE_INTEGER : VALUE_TEXT) && type != 'R')
    return *value;
  const char *literal = print_expr(arena, value_to_expr(arena, value));
  const char *sql = type == 'R' ? arena_format(arena, "SELECT printf('%%.3f', %s)", literal)
                                : arena_format(arena, "SELECT CAST(%s AS %s)", literal,
                                               type == 'I' ? "INTEGER" : "TEXT");
  Rows rows = session_ask(session, arena, sql).rows;
  return rows.count ? *rows.values : (Value){VALUE_NULL};
}

// sqllogictest reads an integer as 32 bits, and text up to its first NUL.
static const char *printed_value(Arena *arena, Session *session, const Value *stored, char type) {
  Value value = stored->type == VALUE_NULL ? *stored : converted(arena, session, stored, type);
  if (value.type == VALUE_NULL)
    return "NULL";
  if (value.type == VALUE_INTEGER)
    return arena_format(arena, "%d", (int32_t)value.integer);
  char *text = arena_text(arena, value.bytes, value.length);
  for (char *c = text; *c; c++) {
    if (*c < ' ' || *c > '~')
      *c = '@';
  }
  return *text ? text : "(empty)";
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A line break sorts before all that a value can hold, so rows compare as their values do.
static const char *printed_rows(Arena *arena, Session *session, const PrintedResult *format,
                                const Rows *rows) {
  size_t values_in_part = format->sorting == SORT_ROWS ? rows->width : 1;
  Strings parts = {0};
  for (size_t i = 0; i < rows->count * rows->width;) {
    Text part = {.arena = arena};
    for (size_t end = i + values_in_part; i < end; i++)
      text_format(&part, "%s\n",
                  printed_value(arena, session, &rows->values[i], format->types[i % rows->width]));
    PUSH(arena, &parts, items, text_string(&part));
  }
  if (format->sorting != SORT_NOTHING && parts.n_items)
    qsort(parts.items, parts.n_items, sizeof *parts.items, compare_lines);
  Text all = {.arena = arena};
  for (size_t i = 0; i < parts.n_items; i++)
    text_add(&all, parts.items[i]);
  return text_string(&all);
}

static const char *hashed(Arena *arena, const char *printed, size_t count) {
  char digest[MD5_DIGEST_STRING_LENGTH];
  return arena_format(arena, "%zu%s%s\n", count, HASHING,
                      MD5Data((const uint8_t *)printed, strlen(printed), digest));
}

const char *unmet_printed_result(Arena *arena, Session *session, const PrintedResult *expected,
                                 const Rows *rows) {
  enum { MOST_BYTES_SHOWN = 1000 };
  if (rows->count && rows->width != strlen(expected->types))
    return arena_format(arena, "expected %zu columns, but got %zu", strlen(expected->types),
                        rows->width);
  const char *actual = printed_rows(arena, session, expected, rows);
  if (strcmp(actual, expected->text) == 0)
    return NULL;
  if (strstr(expected->text, HASHING))
    actual = hashed(arena, actual, rows->count * rows->width);
  return strcmp(actual, expected->text) == 0
             ? NULL
             : arena_format(arena, "the values are not as expected\nexpected:\n%.*s\nactual:\n%.*s",
                            MOST_BYTES_SHOWN, expected->text, MOST_BYTES_SHOWN, actual);
}
