#include "grammar/base/string_list.h"

#include <string.h>

Strings split_lines(Arena *arena, char *text) {
  Strings lines = {0};
  for (char *line = NULL; (line = strsep(&text, "\n"));)
    if (*line)
      PUSH(arena, &lines, items, line);
  return lines;
}

bool has_suffix(const char *text, const char *suffix) {
  size_t length = strlen(text);
  return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}
