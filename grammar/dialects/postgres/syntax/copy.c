// COPY ... FROM stdin, as pg_dump writes it. Its rows become those of an INSERT, in which a string
// takes its column's type just as a field does.
#include "grammar/dialects/postgres/syntax/rules.h"

#include <stdlib.h>
#include <string.h>

// Adds the character that the escape at `at` stands for, and returns what follows it.
static const char *add_escaped(Text *field, const char *at) {
  static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
  bool is_hex = *at == 'x';
  size_t count = strspn(at + is_hex, is_hex ? "0123456789abcdefABCDEF" : "01234567");
  char digits[4] = {0};
  count = count < 3U - is_hex ? count : 3U - is_hex;
  memcpy(digits, at + is_hex, count);
  const char *letter = strchr(letters, *at);
  char meant = (char)(count    ? strtol(digits, NULL, is_hex ? 16 : 8)
                      : letter ? meanings[letter - letters]
                               : *at);
  text_add_bytes(field, &meant, 1);
  return at + (count ? is_hex + count : 1);
}

// Returns where the field ends.
static const char *write_field(Text *out, Text *field, const char *at) {
  if (strncmp(at, "\\N", 2) == 0 && strchr("\t\n", at[2])) {
    text_add(out, "NULL");
    return at + 2;
  }
  for (field->length = 0; !strchr("\t\n", *at);) {
    if (*at == '\\' && at[1])
      at = add_escaped(field, at + 1);
    else
      text_add_bytes(field, at++, 1);
  }
  write_quoted(out, '\'', field->bytes, field->length);
  return at;
}

// What follows COPY up to FROM, if the statement ends with "FROM stdin". Otherwise NULL.
static const char *target_of_copy(Arena *arena, const char *sql) {
  Token copy = lex_significant_token(sql), from = copy, last = copy;
  if (!token_is(&copy, "COPY"))
    return NULL;
  for (Token next = copy; next.kind != TOKEN_END;
       next = lex_significant_token(next.text + next.length)) {
    from = last;
    last = next;
  }
  const char *start = copy.text + copy.length;
  return token_is(&from, "FROM") && token_is(&last, "STDIN")
             ? arena_text(arena, start, (size_t)(from.text - start))
             : NULL;
}

const char *copy_as_insert(Arena *arena, const char *sql, const char **rest) {
  const char *target = target_of_copy(arena, sql);
  if (!target)
    return NULL;
  Text out = {.arena = arena}, field = {.arena = arena};
  text_format(&out, "INSERT INTO%sOVERRIDING SYSTEM VALUE VALUES ", target);
  const char *at = *rest + strcspn(*rest, "\n");
  size_t rows = 0;
  for (; *at && at[1] && strncmp(at + 1, "\\.", 2) != 0; rows++) {
    text_add(&out, rows ? ", (" : "(");
    while (*(at = write_field(&out, &field, at + 1)) == '\t')
      text_add(&out, ", ");
    text_add(&out, ")");
  }
  *rest = *at ? at + 1 + strcspn(at + 1, "\n") : at;
  return rows ? text_string(&out) : "SELECT 1 WHERE false";
}
