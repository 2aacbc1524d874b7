#include "fuzz/directed/pairs.h"

// A large change has more edges than there are rows, and they then share them.
enum { ROWS = 127, EDGES_IN_A_PART = 128 };

struct Pairs {
  Arena *arena;
  const uint8_t *counters;
  size_t count;
  uint8_t *last_counts;
  uint32_t *taken;
  size_t n_taken;
  // Each has a count for each edge, once it is needed.
  uint8_t *rows[ROWS];
};

Pairs *pairs_open(Arena *arena, const uint8_t *counters, size_t count) {
  Pairs *pairs = NEW(arena, Pairs);
  *pairs = (Pairs){arena, counters, count, arena_copy(arena, counters, count),
                   NEW_ARRAY(arena, uint32_t, count)};
  return pairs;
}

void pairs_skip_edges(Pairs *pairs) {
  if (pairs->count)
    memcpy(pairs->last_counts, pairs->counters, pairs->count);
}

// Most stretches have not changed, and are passed over whole.
void pairs_take_edges(Pairs *pairs) {
  enum { STRETCH = 16 };
  const uint8_t *now = pairs->counters, *last = pairs->last_counts;
  size_t n_taken = 0;
  for (size_t start = 0; start < pairs->count; start += STRETCH) {
    size_t end = start + STRETCH < pairs->count ? start + STRETCH : pairs->count;
    if (end - start == STRETCH && memcmp(now + start, last + start, STRETCH) == 0)
      continue;
    for (size_t i = start; i < end; i++) {
      pairs->taken[n_taken] = (uint32_t)i;
      n_taken += now[i] != last[i];
    }
  }
  pairs->n_taken = n_taken;
  pairs_skip_edges(pairs);
}

Pair pairs_meet(Pairs *pairs, size_t changed) {
  uint8_t **row = &pairs->rows[changed % ROWS];
  if (!*row)
    *row = NEW_ARRAY(pairs->arena, uint8_t, pairs->count);
  Pair rarest = {.times = UINT8_MAX};
  FOR_EACH(edge, pairs->taken, pairs->n_taken) {
    uint8_t *times = &(*row)[*edge];
    if (*times < rarest.times)
      rarest = (Pair){*edge / EDGES_IN_A_PART, *times};
    *times += *times < UINT8_MAX;
  }
  return rarest;
}
