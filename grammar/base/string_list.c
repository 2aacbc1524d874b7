#include "grammar/base/string_list.h"

#include <stdlib.h>
#include <string.h>

Strings split_lines(Arena *arena, char *text) {
  Strings lines = {0};
  for (char *line = NULL; (line = strsep(&text, "\n"));)
    if (*line)
      PUSH(arena, &lines, items, line);
  return lines;
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_strings(Strings list) {
  if (list.n_items)
    qsort(list.items, list.n_items, sizeof *list.items, compare_strings);
}

bool has_string(Strings list, const char *text) {
  for (size_t i = 0; i < list.n_items; i++) {
    if (strcmp(list.items[i], text) == 0)
      return true;
  }
  return false;
}

bool has_suffix(const char *text, const char *suffix) {
  size_t length = strlen(text);
  return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

static size_t place_of_name(Strings names, const char *name) {
  size_t place = 0;
  while (place < names.n_items && strcasecmp(names.items[place], name) != 0)
    place++;
  return place;
}

bool has_name(Strings names, const char *name) {
  return place_of_name(names, name) < names.n_items;
}

bool share_a_name(Strings a, Strings b) {
  FOR_EACH(name, a.items, a.n_items) {
    if (has_name(b, *name))
      return true;
  }
  return false;
}

void add_name(Arena *arena, Strings *names, const char *name) {
  if (!has_name(*names, name))
    PUSH(arena, names, items, arena_text(arena, name, strlen(name)));
}

void remove_name(Strings *names, const char *name) {
  size_t place = place_of_name(*names, name);
  if (place < names->n_items)
    names->items[place] = names->items[--names->n_items];
}
