// A backend's errors and values, as the harness has them.
#include "engines/postgres/postgres.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

// By the start of the SQLSTATE, of which the first to match counts. Any other has failed as it ran.
static const struct {
  const char *code;
  Status status;
  ErrorKind kind;
} ERRORS[] = {
    {"42601", STATUS_SYNTAX_ERROR},
    // That no collation can be chosen shows only once two values are compared.
    {"42P22", STATUS_FAILED},
    {"42", STATUS_REJECTED},
    {"0A", STATUS_REJECTED},
    {"3F", STATUS_REJECTED},
    {"53", STATUS_OVER_BUDGET},
    {"54", STATUS_OVER_BUDGET},
    {"57014", STATUS_OVER_BUDGET},
    {"XX", STATUS_UNEXPECTED},
    {"23502", STATUS_FAILED, ERROR_NOT_NULL},
    {"23503", STATUS_FAILED, ERROR_FOREIGN_KEY},
    {"23505", STATUS_FAILED, ERROR_UNIQUE},
    {"23514", STATUS_FAILED, ERROR_CHECK},
};

// This limit has no SQLSTATE of its own.
static bool is_past_allocation_limit(const char *message) {
  static const char start[] = "invalid memory alloc request size";
  return strncmp(message, start, strlen(start)) == 0;
}

Answer answer_of_error(Arena *arena, Reply *rest) {
  const char *code = take_field(rest);
  Answer answer = {STATUS_FAILED, arena_format(arena, "%s", take_field(rest))};
  FOR_EACH(row, ERRORS, COUNT_OF(ERRORS)) {
    if (strncmp(code, row->code, strlen(row->code)) != 0)
      continue;
    answer.status = is_past_allocation_limit(answer.message) ? STATUS_OVER_BUDGET : row->status;
    answer.error_kind = row->kind;
    break;
  }
  answer.breaks_constraint = strncmp(code, "23", 2) == 0;
  answer.is_unsupported = strncmp(code, "0A", 2) == 0;
  return answer;
}

// A numeric without a fraction is an integer, so that a sum of counts equals a count. One with a
// fraction stays text, which keeps its scale. So does NaN.
static Value value_of_field(Arena *arena, const char *field) {
  if (*field == FIELD_NULL)
    return (Value){VALUE_NULL};
  char *text = NULL, *end = NULL;
  Value value = {VALUE_INTEGER, (uint32_t)strtoul(field + 1, &text, 10)};
  text += *text == ':';
  errno = 0;
  if (*field == FIELD_INTEGER || *field == FIELD_DECIMAL)
    value.integer = strtoll(text, &end, 10);
  if (end && !*end && !errno)
    return value;
  value.type = VALUE_REAL;
  if (*field == FIELD_REAL && !isnan(value.real = strtod(text, NULL)))
    return value;
  value.type = VALUE_TEXT;
  value.length = strlen(text);
  value.bytes = arena_text(arena, text, value.length);
  return value;
}

Rows rows_of_reply(Arena *arena, Reply *rest) {
  struct {
    Value *items;
    size_t n_items;
  } values = {0};
  size_t width = take_number(rest);
  while (rest->rest)
    PUSH(arena, &values, items, value_of_field(arena, take_field(rest)));
  return (Rows){width, width ? values.n_items / width : 0, values.items};
}
