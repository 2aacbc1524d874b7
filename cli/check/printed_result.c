#include "cli/check/printed_result.h"

#include "engines/engine_kind.h"
#include "grammar/base/text.h"

#include <ctype.h>
#include <md5.h>
#include <stdlib.h>
#include <string.h>

// ---- Printing ----

// The original runner converts a value to its column's type. Under sqllogictest-rs, the engine
// prints it as it is.
typedef enum { AS_TYPED, AS_STORED } Spelling;

static const char *stored_value(Arena *arena, Session *session, const Value *value) {
  const char *text = engine_kind()->value_as_text(arena, session, value, 'T');
  return !text ? "NULL" : *text ? text : "(empty)";
}

// sqllogictest reads an integer as 32 bits, and text up to its first NUL.
static const char *typed_value(Arena *arena, Session *session, const Value *value, char type) {
  const char *converted = engine_kind()->value_as_text(arena, session, value, type);
  if (!converted)
    return "NULL";
  if (type == 'I')
    return arena_format(arena, "%d", (int32_t)strtoll(converted, NULL, 10));
  char *text = arena_format(arena, "%s", converted);
  for (char *c = text; *c; c++) {
    if (*c < ' ' || *c > '~')
      *c = '@';
  }
  return *text ? text : "(empty)";
}

// A line for each value. A line break sorts before all that a value can hold, so rows compare as
// their values do.
static const char *printed_rows(Arena *arena, Session *session, const PrintedResult *format,
                                const Rows *rows, Spelling spelling) {
  size_t values_in_part = format->sorting == SORT_ROWS ? rows->width : 1;
  size_t n_types = strlen(format->types);
  Strings parts = {0};
  for (size_t i = 0; i < rows->count * rows->width;) {
    Text part = {.arena = arena};
    for (size_t end = i + values_in_part; i < end; i++)
      text_format(&part, "%s\n",
                  spelling == AS_STORED ? stored_value(arena, session, &rows->values[i])
                                        : typed_value(arena, session, &rows->values[i],
                                                      format->types[i % rows->width % n_types]));
    PUSH(arena, &parts, items, text_string(&part));
  }
  if (format->sorting != SORT_NOTHING)
    sort_strings(parts);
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

// ---- Comparing ----

// A line of the file may have blanks after its value, but may not lack any that the value has.
static bool has_same_lines(const char *expected, const char *actual) {
  for (; *actual; actual++, expected++) {
    expected += *actual == '\n' ? strspn(expected, " \t") : 0;
    if (*expected != *actual)
      return false;
  }
  return !*expected;
}

// Each run of blanks becomes one space, and every `lines_in_row` lines become one.
static const char *as_rows(Arena *arena, const char *text, size_t lines_in_row) {
  Text rows = {.arena = arena};
  bool has_gap = false;
  for (size_t lines = 0; *text; text++) {
    bool ends_row = *text == '\n' && ++lines % lines_in_row == 0;
    bool is_gap = !ends_row && isspace((unsigned char)*text);
    if (has_gap && !is_gap && !ends_row && rows.length && rows.bytes[rows.length - 1] != '\n')
      text_add(&rows, " ");
    text_add_bytes(&rows, text, !is_gap);
    has_gap = is_gap;
  }
  return text_string(&rows);
}

// sqllogictest-rs writes a row on each line, and does not count its columns.
static bool matches(Arena *arena, const PrintedResult *expected, const Rows *rows,
                    const char *actual) {
  if (rows->width > 1 && rows->count &&
      strcmp(as_rows(arena, expected->text, 1), as_rows(arena, actual, rows->width)) == 0)
    return true;
  return rows->width == strlen(expected->types) &&
         (has_same_lines(expected->text, actual) ||
          has_same_lines(expected->text, hashed(arena, actual, rows->count * rows->width)));
}

const char *unmet_printed_result(Arena *arena, Session *session, const PrintedResult *expected,
                                 const Rows *rows) {
  const char *actual = printed_rows(arena, session, expected, rows, AS_TYPED);
  if (matches(arena, expected, rows, actual) ||
      matches(arena, expected, rows, printed_rows(arena, session, expected, rows, AS_STORED)))
    return NULL;
  if (rows->width != strlen(expected->types))
    return arena_format(arena, "expected %zu columns, but got %zu", strlen(expected->types),
                        rows->width);
  if (strstr(expected->text, HASHING))
    actual = hashed(arena, actual, rows->count * rows->width);
  return arena_format(arena, "the values are not as expected\nexpected:\n%.*s\nactual:\n%.*s",
                      MOST_BYTES_SHOWN, expected->text, MOST_BYTES_SHOWN, actual);
}
