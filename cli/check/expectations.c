#include "cli/check/expectations.h"

#include "cli/check/test_output.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "grammar/syntax/lex.h"
#include "harness/script/patterns.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <md5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS_SHOWN = 20 };

// ---- Rows and lists of values ----

static bool is_number(const Value *value) {
  return value->type == VALUE_INTEGER || value->type == VALUE_REAL;
}

static double as_real(const Value *number) {
  return number->type == VALUE_REAL ? number->real : (double)number->integer;
}

static bool value_matches(const Value *expected, const Value *actual, double tolerance) {
  if (expected->type == actual->type && value_compare(expected, actual, COLLATION__BINARY) == 0)
    return true;
  if (tolerance == 0 || !is_number(expected) || !is_number(actual) || isinf(as_real(expected)))
    return false;
  return fabs(as_real(expected) - as_real(actual)) <= tolerance * fmax(1, fabs(as_real(expected)));
}

static bool row_matches(const Expectations *expected, size_t row, const Value *actual) {
  const Value *values = rows_at(expected->rows, row);
  for (size_t i = 0; i < expected->rows->width; i++) {
    if (!value_matches(&values[i], &actual[i], expected->tolerance))
      return false;
  }
  return true;
}

// Pairs each actual row with the first expected one that is left and matches it.
static bool rows_match(Arena *arena, const Expectations *expected, const Rows *actual,
                       bool in_order) {
  size_t count = expected->rows->count;
  if (count != actual->count || (count && expected->rows->width != actual->width))
    return false;
  bool *paired = NEW_ARRAY(arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    size_t row = in_order ? i : 0;
    while (row < count && (paired[row] || !row_matches(expected, row, rows_at(actual, i))))
      row++;
    if (row == count || (in_order && row != i))
      return false;
    paired[row] = true;
  }
  return true;
}

// From the tokens, since a RAW statement has no tree to ask.
static bool has_own_order_by(const char *sql) {
  int depth = 0;
  for (Token token = lex_token(sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    depth += token_is(&token, "(") - token_is(&token, ")");
    if (depth == 0 && token_is(&token, "ORDER"))
      return true;
  }
  return false;
}

static void write_rows(Text *out, const char *heading, const Rows *rows) {
  text_format(out, "\n%s%s", heading, rows->count ? "" : " no rows");
  for (size_t i = 0; i < rows->count && i < MAX_ROWS_SHOWN; i++)
    text_format(out, "\n  %s", rows_format_row(out->arena, rows, i));
  if (rows->count > MAX_ROWS_SHOWN)
    text_format(out, "\n  and %zu more", rows->count - MAX_ROWS_SHOWN);
}

static const char *unmet_rows(Arena *arena, const Expectations *expected, const char *sql,
                              const Rows *actual) {
  if (rows_match(arena, expected, actual, has_own_order_by(sql)))
    return NULL;
  Text out = {.arena = arena};
  text_add(&out, rows_match(arena, expected, actual, false) ? "the rows are in another order"
                                                            : "the rows are not as expected");
  write_rows(&out, "expected:", expected->rows);
  write_rows(&out, "actual:", actual);
  return text_string(&out);
}

// A test may list a real with as few as 15 digits.
static bool is_listed_as(const Expectations *expected, const char *text, const Value *value) {
  char digits[sizeof "-9223372036854775808"];
  switch (value->type) {
  case VALUE_NULL: return strcmp(text, expected->null_text) == 0;
  case VALUE_INTEGER:
    snprintf(digits, sizeof digits, "%" PRId64, value->integer);
    return strcmp(text, digits) == 0;
  case VALUE_REAL:
    return strpbrk(text, ".eI") &&
           value_matches(&(Value){VALUE_REAL, .real = strtod(text, NULL)}, value, 1e-14);
  default: return strcmp(text, value->bytes) == 0;
  }
}

static const char *unmet_list(Arena *arena, const Expectations *expected, const Rows *actual) {
  const Strings *listed = expected->listed;
  bool matches = listed->n_items == actual->count * actual->width;
  for (size_t i = 0; matches && i < listed->n_items; i++)
    matches = is_listed_as(expected, listed->items[i], &actual->values[i]);
  if (matches)
    return NULL;
  Text out = {.arena = arena};
  text_add(&out, "the values are not as the test lists them\nexpected:");
  for (size_t i = 0; i < listed->n_items && i < MAX_ROWS_SHOWN * (actual->width + 1); i++)
    text_format(&out, " {%s}", listed->items[i]);
  write_rows(&out, "actual:", actual);
  return text_string(&out);
}

// ---- Results as sqllogictest prints them ----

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
static bool matches_printed(Arena *arena, const PrintedResult *expected, const Rows *rows,
                            const char *actual) {
  if (rows->width > 1 && rows->count &&
      strcmp(as_rows(arena, expected->text, 1), as_rows(arena, actual, rows->width)) == 0)
    return true;
  return rows->width == strlen(expected->types) &&
         (has_same_lines(expected->text, actual) ||
          has_same_lines(expected->text, hashed(arena, actual, rows->count * rows->width)));
}

static const char *unmet_printed_result(Arena *arena, Session *session,
                                        const PrintedResult *expected, const Rows *rows) {
  const char *actual = printed_rows(arena, session, expected, rows, AS_TYPED);
  if (matches_printed(arena, expected, rows, actual) ||
      matches_printed(arena, expected, rows,
                      printed_rows(arena, session, expected, rows, AS_STORED)))
    return NULL;
  if (rows->width != strlen(expected->types))
    return arena_format(arena, "expected %zu columns, but got %zu", strlen(expected->types),
                        rows->width);
  if (strstr(expected->text, HASHING))
    actual = hashed(arena, actual, rows->count * rows->width);
  return arena_format(arena, "the values are not as expected\nexpected:\n%.*s\nactual:\n%.*s",
                      MOST_BYTES_SHOWN, expected->text, MOST_BYTES_SHOWN, actual);
}

// ---- Whole answers and plans ----

// A message pasted as it is must match, whatever punctuation it has.
static bool message_matches(const char *pattern, const char *message) {
  return strcasestr(message, pattern) || matches_regex(pattern, REG_ICASE, message);
}

const char *unmet_answer(Arena *arena, Session *session, const Expectations *expected,
                         const char *sql, const Answer *answer) {
  if (expected->test_output)
    return unmet_test_output(arena, expected, answer);
  const char *pattern = expected->error_pattern;
  const char *wrong_output =
      expected->output ? engine_kind()->unmet_output(arena, session, expected->output, answer)
                       : NULL;
  if (wrong_output)
    return wrong_output;
  if (pattern && answer->status == STATUS_OK && !expected->may_succeed)
    return *pattern ? arena_format(arena, "expected an error like '%s', but it succeeded", pattern)
                    : "expected an error, but it succeeded";
  if (pattern && !message_matches(pattern, answer->message))
    return arena_format(arena, "expected an error like '%s', but got: %s", pattern,
                        answer->message);
  // sqllogictest takes an error while a query runs for the end of its rows.
  if (expected->printed && !*expected->printed->text && answer->status == STATUS_FAILED)
    return NULL;
  if (expected->must_succeed && answer->status != STATUS_OK)
    return arena_format(arena, "expected it to succeed, but got the error: %s", answer->message);
  if (expected->printed)
    return unmet_printed_result(arena, session, expected->printed, &answer->rows);
  if (!expected->rows && !expected->listed)
    return NULL;
  if (answer->status != STATUS_OK)
    return arena_format(arena, "expected rows, but got the error: %s", answer->message);
  return expected->listed ? unmet_list(arena, expected, &answer->rows)
                          : unmet_rows(arena, expected, sql, &answer->rows);
}

const char *unmet_plan(Arena *arena, const Expectations *expected, const char *plan) {
  if (!plan)
    return expected->in_plan.n_items || expected->not_in_plan.n_items
               ? "expected a query plan, but the statement has none"
               : NULL;
  for (size_t i = 0; i < expected->in_plan.n_items; i++) {
    if (!strcasestr(plan, expected->in_plan.items[i]))
      return arena_format(arena, "the plan lacks '%s':\n%s", expected->in_plan.items[i], plan);
  }
  for (size_t i = 0; i < expected->not_in_plan.n_items; i++) {
    if (strcasestr(plan, expected->not_in_plan.items[i]))
      return arena_format(arena, "the plan has '%s':\n%s", expected->not_in_plan.items[i], plan);
  }
  return NULL;
}
