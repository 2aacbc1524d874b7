#include "grammar/values/rows.h"

#include "grammar/syntax/print.h"
#include "grammar/tree/dialect_kind.h"
#include "grammar/tree/nodes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

Value value_of_text(const char *text) {
  return (Value){VALUE_TEXT, .bytes = text, .length = strlen(text)};
}

const Value *rows_at(const Rows *rows, size_t row) {
  return rows->values + row * rows->width;
}

Rows rows_copy(Arena *arena, Rows rows) {
  size_t count = rows.count * rows.width;
  rows.values = arena_copy(arena, rows.values, count * sizeof(Value));
  for (Value *value = rows.values; value < rows.values + count; value++) {
    if (value->type == VALUE_TEXT || value->type == VALUE_BLOB)
      value->bytes = arena_text(arena, value->bytes, value->length);
  }
  return rows;
}

static int compare_bytes(const char *a, size_t a_length, const char *b, size_t b_length) {
  int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
  return order ? order : ORDER_OF(a_length, b_length);
}

// Exact on every platform, where converting either one to the other's type would not be.
static int compare_integer_with_real(int64_t integer, double real) {
  if (real >= 0x1p63 || real < -0x1p63)
    return real > 0 ? -1 : 1;
  int64_t whole = (int64_t)real;
  return integer != whole ? ORDER_OF(integer, whole) : ORDER_OF((double)whole, real);
}

static int compare_contents(const Value *a, const Value *b, Collation collation) {
  if (a->type == VALUE_INTEGER && b->type == VALUE_REAL)
    return compare_integer_with_real(a->integer, b->real);
  if (a->type == VALUE_REAL && b->type == VALUE_INTEGER)
    return -compare_integer_with_real(b->integer, a->real);
  if (a->type != b->type || a->type == VALUE_NULL)
    return ORDER_OF(a->type, b->type);
  if (a->type == VALUE_INTEGER)
    return ORDER_OF(a->integer, b->integer);
  if (a->type == VALUE_REAL)
    return ORDER_OF(a->real, b->real);
  if (a->type == VALUE_OPEN)
    return ORDER_OF((uintptr_t)a->candidates, (uintptr_t)b->candidates);
  if (a->type == VALUE_TEXT && equates_unlike_text(collation) && DIALECT_KIND->compare_text)
    return DIALECT_KIND->compare_text(a, b, collation);
  return compare_bytes(a->bytes, a->length, b->bytes, b->length);
}

int value_compare(const Value *a, const Value *b, Collation collation) {
  return a->equality && b->equality ? ORDER_OF(a->equality, b->equality)
                                    : compare_contents(a, b, collation);
}

int value_compare_exactly(const Value *a, const Value *b) {
  if (a->type != b->type)
    return ORDER_OF(a->type, b->type);
  int order = compare_contents(a, b, COLLATION__BINARY);
  return order || a->type != VALUE_REAL ? order : ORDER_OF(!signbit(a->real), !signbit(b->real));
}

typedef struct {
  const Value *values;
  size_t width;
  const Collation *collations;
} RowView;

static int compare_rows(const void *left, const void *right) {
  const RowView *a = left;
  const RowView *b = right;
  int order = ORDER_OF(a->width, b->width);
  for (size_t i = 0; !order && i < a->width; i++) {
    order = a->collations && a->collations[i]
                ? value_compare(&a->values[i], &b->values[i], a->collations[i])
                : value_compare_exactly(&a->values[i], &b->values[i]);
  }
  return order;
}

static RowView view_of(const Rows *rows, size_t row, const Collation *collations) {
  return (RowView){rows_at(rows, row), rows->width, collations};
}

static RowView *sorted(Arena *arena, const Rows *rows, const Collation *collations) {
  RowView *views = NEW_ARRAY(arena, RowView, rows->count);
  for (size_t i = 0; i < rows->count; i++)
    views[i] = view_of(rows, i, collations);
  qsort(views, rows->count, sizeof *views, compare_rows);
  return views;
}

bool rows_same_sequence(const Rows *a, const Rows *b) {
  for (size_t i = 0; a->count == b->count && i < a->count; i++) {
    RowView left = view_of(a, i, NULL);
    RowView right = view_of(b, i, NULL);
    if (compare_rows(&left, &right))
      return false;
  }
  return a->count == b->count;
}

bool rows_equal_bag(Arena *arena, const Rows *a, const Rows *b, const Collation *collations) {
  if (a->count != b->count)
    return false;
  const RowView *left = sorted(arena, a, collations);
  const RowView *right = sorted(arena, b, collations);
  for (size_t i = 0; i < a->count; i++) {
    if (compare_rows(&left[i], &right[i]))
      return false;
  }
  return true;
}

bool rows_same_bag(Arena *arena, const Rows *a, const Rows *b) {
  return rows_same_sequence(a, b) || rows_equal_bag(arena, a, b, NULL);
}

Rows rows_minus(Arena *arena, const Rows *a, const Rows *b) {
  const RowView *left = sorted(arena, a, NULL);
  const RowView *right = sorted(arena, b, NULL);
  Rows rest = {a->width, 0, NEW_ARRAY(arena, Value, a->count * a->width)};
  size_t j = 0;
  for (size_t i = 0; i < a->count; i++) {
    while (j < b->count && compare_rows(&right[j], &left[i]) < 0)
      j++;
    if (j < b->count && compare_rows(&right[j], &left[i]) == 0)
      j++;
    else
      memcpy(rest.values + rest.count++ * a->width, left[i].values, a->width * sizeof(Value));
  }
  return rest;
}

// The fewest digits that read back as the same number.
static const char *real_digits(Arena *arena, double real) {
  if (isinf(real))
    return real > 0 ? "9e999" : "-9e999";
  const char *digits = arena_format(arena, "%.15g", real);
  if (strtod(digits, NULL) != real)
    digits = arena_format(arena, "%.17g", real);
  return strpbrk(digits, ".e") ? digits : arena_format(arena, "%s.0", digits);
}

Expr *value_to_expr(Arena *arena, const Value *value) {
  switch (value->type) {
  case VALUE_NULL: return expr_of(arena, OP__NULL);
  case VALUE_INTEGER: return expr_integer(arena, value->integer);
  case VALUE_REAL: return expr_real(arena, real_digits(arena, value->real));
  default: break;
  }
  Expr *blob = expr_bytes(arena, OP__BLOB, value->bytes, value->length);
  if (value->type == VALUE_BLOB)
    return blob;
  if (strlen(value->bytes) == value->length && is_valid_utf8(value->bytes, value->length))
    return expr_bytes(arena, OP__TEXT, value->bytes, value->length);
  return expr_cast(arena, blob, "TEXT");
}

const char *rows_format_row(Arena *arena, const Rows *rows, size_t row) {
  Text text = {.arena = arena};
  for (size_t i = 0; i < rows->width; i++) {
    text_add(&text, i ? ", " : "");
    text_add(&text, print_expr(arena, value_to_expr(arena, &rows_at(rows, row)[i])));
  }
  return text_string(&text);
}

const char *rows_as_query(Arena *arena, const Rows *rows) {
  Text sql = {.arena = arena};
  for (size_t i = 0; i < rows->count; i++)
    text_format(&sql, "%s(%s)", i ? ", " : "VALUES ", rows_format_row(arena, rows, i));
  return rows->count ? text_string(&sql) : "SELECT 1 WHERE 0";
}
