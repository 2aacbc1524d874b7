// The commands of the sqlite3 shell that a tree can hold.
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/dialects/sqlite/shell_words.h"
#include "grammar/syntax/parse.h"
#include "grammar/tree/nodes.h"

#include <string.h>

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

Statement *parse_shell_command(Arena *arena, const char *line) {
  if (*line != '.')
    return NULL;
  Strings words = shell_words(arena, line);
  return names_command(words, "open", 2)         ? parse_open(arena, words)
         : names_command(words, "connection", 2) ? parse_connection(arena, words)
                                                 : NULL;
}
