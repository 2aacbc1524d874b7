// Lists of strings in an arena, which PUSH(arena, &list, items, string) adds to.
#ifndef PLANFUZZ_GRAMMAR_BASE_STRING_LIST_H
#define PLANFUZZ_GRAMMAR_BASE_STRING_LIST_H

#include "grammar/base/arena.h"

#include <stdbool.h>

typedef struct {
  const char **items;
  size_t n_items;
} Strings;

// The lines that are not empty. They point into `text`, which is overwritten.
Strings split_lines(Arena *arena, char *text);
// By their bytes.
void sort_strings(Strings list);
// To the byte.
bool has_string(Strings list, const char *text);
bool has_suffix(const char *text, const char *suffix);

// These take a list for a set of SQL names, which match without regard to ASCII case.
bool has_name(Strings names, const char *name);
// The same of a repeated field of a node.
#define LISTS_NAME(node, field, name)                                                              \
  has_name((Strings){(const char **)(node)->field, (node)->n_##field}, name)
bool share_a_name(Strings a, Strings b);
// Adds a copy, unless the name is there.
void add_name(Arena *arena, Strings *names, const char *name);
void remove_name(Strings *names, const char *name);

#endif
