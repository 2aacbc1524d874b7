// The kinds of construct that a case uses, as words. They are coarse on purpose: two reduced cases
// of one bug should use the same ones, whichever comparison or function they happened upon.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_CONSTRUCTS_H
#define PLANFUZZ_GRAMMAR_REDUCE_CONSTRUCTS_H

#include "grammar/tree/tree.h"

// A sorted set.
typedef struct {
  const char **items;
  size_t n_items;
} Words;

void words_add(Arena *arena, Words *words, const char *word);
// With a space between them.
const char *words_join(Arena *arena, Words words);

Words constructs_of(Arena *arena, const Case *script);

#endif
