// A small seeded generator (SplitMix64). Start one with `Random random = {seed};`.
#ifndef PLANFUZZ_GRAMMAR_BASE_RANDOM_H
#define PLANFUZZ_GRAMMAR_BASE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

// One of several unrelated sequences that a seed gives.
Random random_stream(uint64_t seed, unsigned stream);

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

// From 0 to `bound` - 1. The bound must be positive.
static inline size_t random_below(Random *random, size_t bound) {
  return (size_t)(((random_next(random) >> 32) * bound) >> 32);
}

// From `low` to `high`, both included.
size_t random_between(Random *random, size_t low, size_t high);
bool random_percent(Random *random, unsigned percent);
// An index into `weights`, at least one of which is positive.
size_t random_weighted(Random *random, const unsigned *weights, size_t count);

#endif
