// The commands of the sqlite3 shell that a tree can hold.
#include "grammar/syntax/parse.h"
#include "grammar/tree/disk_options.h"
#include "grammar/tree/nodes.h"

#include <string.h>

static const char BLANKS[] = " \t\r";

// What follows the word and its blanks, or NULL if the text does not start with that word.
static const char *after_word(const char *text, const char *word) {
  size_t length = strlen(word);
  bool is_there = strncmp(text, word, length) == 0 && strchr(" \t\r\n", text[length]);
  return is_there ? text + length + strspn(text + length, BLANKS) : NULL;
}

static bool ends_line(const char *text) {
  return strchr("\n", text[strspn(text, BLANKS)]);
}

// Only the octal ones, which the printer writes.
static char *without_shell_escapes(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++) {
    bool is_octal = *from == '\\' && strspn(from + 1, "01234567") >= 3;
    *to++ =
        (char)(is_octal ? (from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0') : *from);
    from += is_octal ? 3 : 0;
  }
  *to = '\0';
  return text;
}

// With no name it opens a temporary database. An option is not read.
static Statement *parse_open(Arena *arena, const char *start) {
  bool is_quoted = *start == '"' || *start == '\'';
  size_t length = strcspn(start + is_quoted, *start == '"' ? "\"\n"
                                             : is_quoted   ? "'\n"
                                                           : " \t\r\n");
  const char *end = start + length + (is_quoted ? 1 + (start[1 + length] == *start) : 0);
  if (*start == '-' || !ends_line(end))
    return NULL;
  Statement *open = statement_of(arena, VERB__OPEN, "");
  char *file = arena_text(arena, start + is_quoted, length);
  set_name_to_open(arena, open, *start == '"' ? without_shell_escapes(file) : file);
  return open;
}

static Statement *parse_connection(Arena *arena, const char *start) {
  const char *closed = after_word(start, "close");
  const char *number = closed ? closed : start;
  if (*number < '0' || *number >= '0' + MOST_CONNECTIONS || !ends_line(number + 1))
    return NULL;
  Statement *command =
      statement_of(arena, closed ? VERB__CLOSE_CONNECTION : VERB__USE_CONNECTION, "");
  command->setting = *number - '0';
  return command;
}

Statement *parse_shell_command(Arena *arena, const char *line) {
  if (*line != '.')
    return NULL;
  const char *file = after_word(line, ".open");
  const char *connection = after_word(line, ".connection");
  return file ? parse_open(arena, file) : connection ? parse_connection(arena, connection) : NULL;
}
