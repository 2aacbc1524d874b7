// One way through a computation that makes choices, and how to step through them all.
//
// The computation is run again for each path, and must be the same up to where two paths part.
#ifndef PLANFUZZ_GRAMMAR_MODEL_CHOICE_PATH_H
#define PLANFUZZ_GRAMMAR_MODEL_CHOICE_PATH_H

#include "grammar/base/arena.h"

#include <stdbool.h>

typedef struct {
  size_t taken;
  size_t count;
} Fork;

// A zeroed one takes the first alternative everywhere.
typedef struct {
  Fork *forks;
  size_t n_forks;
  size_t next;
} ChoicePath;

// The alternative that the path takes at its next fork.
size_t path_take(Arena *arena, ChoicePath *path, size_t count);
// Moves on to the next path, or returns false after the last.
bool path_advance(ChoicePath *path);
// How many paths there would be if all forked as this one does.
double paths_like(const ChoicePath *path);

#endif
