// A small seeded generator (SplitMix64). Start one with `Random random = {seed};`.
#ifndef PLANFUZZ_GRAMMAR_BASE_RANDOM_H
#define PLANFUZZ_GRAMMAR_BASE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

uint64_t random_next(Random *random);
// From 0 to `bound` - 1. The bound must be positive.
size_t random_below(Random *random, size_t bound);
// From `low` to `high`, both included.
size_t random_between(Random *random, size_t low, size_t high);
bool random_percent(Random *random, unsigned percent);
// An index into `weights`, at least one of which is positive.
size_t random_weighted(Random *random, const unsigned *weights, size_t count);

#endif
