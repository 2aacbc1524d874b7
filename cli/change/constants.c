#include "cli/change/constants.h"

#include <ctype.h>
#include <stdlib.h>

// ---- One line ----

// `*at` follows a backslash, and is moved past the escape.
static char escaped_character(const char **at) {
  static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
  const char *letter = strchr(letters, **at);
  bool is_hex = **at == 'x';
  if (!is_hex && !isdigit((unsigned char)**at)) {
    const char *plain = (*at)++;
    return *(letter ? &meanings[letter - letters] : plain);
  }
  char digits[4] = "", *end = NULL;
  strncat(digits, *at + is_hex, is_hex ? 2 : 3);
  long code = strtol(digits, &end, is_hex ? 16 : 8);
  *at += is_hex + (end > digits ? end - digits : !is_hex);
  return (char)code;
}

static void read_text(Constants *constants, CodeToken token) {
  enum { LONGEST_PHRASE = 14 };
  char text[LONGEST_CONSTANT + 1];
  size_t length = 0;
  const char *end = token.start + token.length - 1;
  for (const char *at = token.start + 1; at < end && length < sizeof text; length++) {
    text[length] = *at++;
    if (text[length] == '\\')
      text[length] = escaped_character(&at);
  }
  // A sentence is a message, which the code writes and does not look for.
  if (length <= LONGEST_PHRASE || !memchr(text, ' ', length))
    constants_add_text(constants, text, length);
}

// Returns its end. A real is several tokens.
static const char *read_number(Constants *constants, const char *start) {
  char *end_of_integer = NULL, *end_of_real = NULL;
  uint64_t integer = strtoull(start, &end_of_integer, 0);
  double real = strtod(start, &end_of_real);
  if (end_of_real <= end_of_integer) {
    constants_add_integer(constants, integer);
    return end_of_integer;
  }
  constants_add_real(constants, real);
  return end_of_real;
}

void constants_read_line(Constants *constants, const char *code) {
  const char *read_up_to = code;
  FOR_EACH_TOKEN(token, code) {
    if (*token.start == '"' || *token.start == '\'')
      read_text(constants, token);
    else if (isdigit((unsigned char)*token.start) && token.start >= read_up_to)
      read_up_to = read_number(constants, token.start);
  }
}

// ---- A change ----

// Some functions have thousands of lines, most of which have nothing to do with each other.
static void mark_function(bool *marks, const Outline *outline, size_t line) {
  enum { FARTHEST = 150 };
  const Definition *function = outline->lines[line].function;
  for (size_t i = line > FARTHEST ? line - FARTHEST : 0; function && i <= line + FARTHEST; i++) {
    if (i >= function->first && i < function->end)
      marks[i] = true;
  }
}

// It leaves room for the operands that are compared at run time.
static void read_marked(Constants *constants, const Outline *outline, const bool *marks) {
  for (size_t i = 0; i < outline->map.n_lines && constants->count < MOST_CONSTANTS / 2; i++) {
    if (marks[i])
      constants_read_line(constants, outline->lines[i].code);
  }
}

static const bool *read_version(Arena *arena, Constants *constants, const Diff *diff,
                                Version version) {
  const Outline *outline = &diff->outlines[version];
  bool *marks = NEW_ARRAY(arena, bool, outline->map.n_lines);
  FOR_EACH(hunk, diff->hunks, diff->n_hunks) {
    if (!hunk_has_code(diff, hunk, IN_ENGINE) && !hunk_has_code(diff, hunk, IN_BASE))
      continue;
    size_t first = hunk->first[version], end = first + hunk->count[version];
    memset(marks + first, true, end - first);
    if (first < outline->map.n_lines)
      mark_function(marks, outline, first);
    if (end)
      mark_function(marks, outline, end - 1);
  }
  read_marked(constants, outline, marks);
  return marks;
}

const bool *constants_read_change(Arena *arena, Constants *constants, const Diff *diff) {
  const bool *of_engine = read_version(arena, constants, diff, IN_ENGINE);
  read_version(arena, constants, diff, IN_BASE);
  return of_engine;
}
