// Which other parts of the engine each changed edge has met in one statement.
//
// The other parts are the base's edges. The base runs each statement once and none of the checks
// of a single engine, so those edges are just the old features that the statement uses.
#ifndef PLANFUZZ_FUZZ_DIRECTED_PAIRS_H
#define PLANFUZZ_FUZZ_DIRECTED_PAIRS_H

#include "grammar/base/arena.h"

#include <stdint.h>

typedef struct Pairs Pairs;

// `counters` has a byte for each edge, which changes when that is taken.
Pairs *pairs_open(Arena *arena, const uint8_t *counters, size_t count);

// Forgets the edges that have been taken so far.
void pairs_skip_edges(Pairs *pairs);
// Takes those since the last call of either, as the edges of one statement.
void pairs_take_edges(Pairs *pairs);

typedef struct {
  // Edges that lie together in the code, as those of one function do, are one part.
  size_t part;
  // How often the pair had been met before. It is UINT8_MAX for that or more, or if there is none.
  uint8_t times;
} Pair;

// Counts the pair of `changed` with each edge of the statement, and returns the rarest.
Pair pairs_meet(Pairs *pairs, size_t changed);

#endif
