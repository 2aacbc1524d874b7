#include "harness/script/sqltest_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// As the form's own runner does: below 1, zeros after the point count among the 15 digits.
static void print_real(Text *out, double real) {
  double size = fabs(real);
  if (isinf(real) || real == 0) {
    text_add(out, real == 0 ? "0.0" : real < 0 ? "-Inf" : "Inf");
    return;
  }
  bool is_plain = size >= 1e-4 && size < 1e15;
  int whole_digits = size < 1 ? 0 : (int)log10(size) + 1;
  const char *digits = is_plain ? arena_format(out->arena, "%#.*f", 15 - whole_digits, real)
                                : arena_format(out->arena, "%.14e", real);
  size_t mantissa = strcspn(digits, "e"), length = mantissa;
  while (digits[length - 1] == '0')
    length--;
  text_format(out, "%.*s%s", (int)length, digits, digits[length - 1] == '.' ? "0" : "");
  if (!is_plain)
    text_format(out, "e%+ld", strtol(digits + mantissa + 1, NULL, 10));
}

static void print_as_utf8(Text *out, const char *bytes, size_t size) {
  enum { LONGEST_CHARACTER = 4 };
  for (size_t length; size; bytes += length, size -= length) {
    length = 1;
    while (length <= size && length <= LONGEST_CHARACTER && !is_valid_utf8(bytes, length))
      length++;
    if (length > size || length > LONGEST_CHARACTER || !*bytes) {
      text_add(out, *bytes ? "\xef\xbf\xbd" : "\xe2\x90\x80");
      length = 1;
    } else {
      text_add_bytes(out, bytes, length);
    }
  }
}

void sqltest_print_rows(Text *out, const Rows *rows) {
  for (size_t i = 0; i < rows->count * rows->width; i++) {
    const Value *value = &rows->values[i];
    if (value->type == VALUE_INTEGER)
      text_add_integer(out, value->integer);
    else if (value->type == VALUE_REAL)
      print_real(out, value->real);
    else if (value->type != VALUE_NULL)
      print_as_utf8(out, value->bytes, value->length);
    text_add(out, (i + 1) % rows->width ? "|" : "\n");
  }
}

const char *sqltest_joined(Arena *arena, const char *printed) {
  return arena_text(arena, printed, strlen(printed) - (*printed != '\0'));
}

// Each line ends in a line break.
static const char *distinct_lines(Arena *arena, const char *text) {
  Strings lines = {0};
  for (size_t length; *text; text += length + (text[length] != '\0')) {
    length = strcspn(text, "\n");
    PUSH(arena, &lines, items, arena_text(arena, text, length));
  }
  sort_strings(lines);
  Text out = {.arena = arena};
  for (size_t i = 0; i < lines.n_items; i++) {
    if (i == 0 || strcmp(lines.items[i - 1], lines.items[i]) != 0)
      text_format(&out, "%s\n", lines.items[i]);
  }
  return text_string(&out);
}

bool sqltest_lines_match(Arena *arena, OutputDemand demand, const char *expected,
                         const char *printed) {
  if (demand == EXPECTS_SET_OF_LINES)
    return strcmp(distinct_lines(arena, expected), distinct_lines(arena, printed)) == 0;
  return strcmp(expected, sqltest_joined(arena, printed)) == 0;
}
