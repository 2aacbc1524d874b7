// Reads and writes the commands of the sqlite3 shell.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/dialects/sqlite/shell_words.h"

// ---- Reading ----

// With no name it opens a temporary database. An option is not read.
static Statement *parse_open(Arena *arena, Strings words) {
  const char *name = words.n_items > 1 ? words.items[1] : "";
  if (words.n_items > 2 || *name == '-')
    return NULL;
  Statement *open = statement_of(arena, VERB__OPEN, "");
  set_name_to_open(arena, open, (char *)name);
  return open;
}

static Statement *parse_connection(Arena *arena, Strings words) {
  bool closes = words.n_items == 3 && strcmp(words.items[1], "close") == 0;
  const char *number = words.items[words.n_items - 1];
  if ((words.n_items != 2 && !closes) || *number < '0' || *number >= '0' + MOST_CONNECTIONS ||
      number[1])
    return NULL;
  Statement *command =
      statement_of(arena, closes ? VERB__CLOSE_CONNECTION : VERB__USE_CONNECTION, "");
  command->setting = *number - '0';
  return command;
}

Statement *parse_shell_statement(Arena *arena, const char *line) {
  if (*line != '.')
    return NULL;
  Strings words = shell_words(arena, line);
  return names_command(words, "open", 2)         ? parse_open(arena, words)
         : names_command(words, "connection", 2) ? parse_connection(arena, words)
                                                 : NULL;
}

static void skip_line(const char **rest) {
  *rest += strcspn(*rest, "\n");
  *rest += **rest == '\n';
}

static const char *read_marked_lines(Arena *arena, const char **rest, const char *mark) {
  const char *start = *rest;
  while (**rest && strncmp(*rest, mark, strlen(mark)) != 0)
    skip_line(rest);
  const char *lines = arena_text(arena, start, (size_t)(*rest - start));
  skip_line(rest);
  return lines;
}

bool read_dot_command(Arena *arena, const char **rest, DotCommand *command) {
  Strings words = command->words = shell_words(arena, *rest);
  skip_line(rest);
  FOR_EACH(word, words.items, words.n_items) {
    if (!command->lines && names_command(words, "check", 3) && strncmp(*word, "<<", 2) == 0 &&
        (*word)[2])
      command->lines = read_marked_lines(arena, rest, *word + 2);
  }
  // Anywhere but at the start of its line, the shell would take .quit for SQL.
  return command->at.column > 1 ||
         !(names_command(words, "quit", 1) || names_command(words, "exit", 2));
}

// ---- Writing ----

// As the shell reads an argument in double quotes.
static void write_shell_string(Text *out, const char *text) {
  text_add(out, "\"");
  for (const char *c = text; *c; c++) {
    if (*c == '"' || *c == '\\' || (unsigned char)*c < ' ')
      text_format(out, "\\%03o", *c);
    else
      text_add_bytes(out, c, 1);
  }
  text_add(out, "\"");
}

void write_shell_command(Text *out, const Statement *statement) {
  text_format(out, "%s ", verb_traits(statement->verb)->words);
  if (statement->verb == VERB__OPEN)
    write_shell_string(out, name_to_open(out->arena, statement));
  else
    text_format(out, "%d", statement->setting);
}

void write_parameter_command(Text *out, const ParameterCommand *command) {
  text_add(out, *command->value  ? ".parameter set "
                : *command->name ? ".parameter unset "
                                 : ".parameter clear");
  if (*command->value || *command->name)
    write_shell_string(out, command->name);
  if (*command->value) {
    text_add(out, " ");
    write_shell_string(out, command->value);
  }
  text_add(out, "\n");
}

void write_binding(Text *out, uint32_t number, const char *value) {
  text_format(out, ".parameter set ?%u ", number);
  write_shell_string(out, value);
}
