#include "grammar/dialects/sqlite/shell_words.h"

#include "grammar/base/text.h"

#include <ctype.h>
#include <stdlib.h>

static char read_code(const char **at, int base, size_t most_digits) {
  char digits[4] = "";
  for (size_t i = 0;
       i < most_digits && (base == 16 ? isxdigit((unsigned char)**at) : **at >= '0' && **at <= '7');
       i++)
    digits[i] = *(*at)++;
  return (char)strtol(digits, NULL, base);
}

// `*at` is past a backslash, and not at the end.
static char unescaped(const char **at) {
  static const char letters[] = "abtnvfr";
  if (**at >= '0' && **at <= '7')
    return read_code(at, 8, 3);
  char c = *(*at)++;
  if (c == 'x')
    return read_code(at, 16, 2);
  const char *letter = strchr(letters, c);
  return (char)(letter ? '\a' + (letter - letters) : c);
}

// A word loses its own quotes. A backslash means something only between double ones.
static const char *take_word(Arena *arena, const char **at) {
  int quote = **at == '"' || **at == '\'' ? *(*at)++ : 0;
  Text word = {.arena = arena};
  while (**at && (quote ? **at != quote : !isspace((unsigned char)**at))) {
    char c = *(*at)++;
    if (c == '\\' && quote == '"' && **at)
      c = unescaped(at);
    text_add_bytes(&word, &c, 1);
  }
  *at += **at != '\0';
  return text_string(&word);
}

static size_t without_last_blanks(const char *text, size_t length) {
  while (length && isspace((unsigned char)text[length - 1]))
    length--;
  return length;
}

Strings shell_words(Arena *arena, const char *line) {
  size_t length = without_last_blanks(line, strcspn(line, "\n"));
  if (line[length - 1] == ';')
    length = without_last_blanks(line, length - 1);
  Strings words = {0};
  for (const char *at = arena_text(arena, line + 1, length - 1); *(at += strspn(at, " \t\r\f\v"));)
    PUSH(arena, &words, items, take_word(arena, &at));
  if (!words.n_items)
    PUSH(arena, &words, items, "");
  return words;
}

bool names_command(Strings words, const char *name, size_t fewest) {
  size_t length = strlen(words.items[0]);
  return length >= fewest && strncmp(words.items[0], name, length) == 0;
}
