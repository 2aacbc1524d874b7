// How many turns each aimed edge deserves, and each way to invert a changed condition.
//
// An edge deserves more the nearer it is to the change, and more again if it leads to a changed
// condition that has had only one outcome so far. A way deserves none once something has noticed
// it, and fewer the more often it has been tried: many only turn an optimisation off.
#ifndef PLANFUZZ_FUZZ_DIRECTED_TARGETS_H
#define PLANFUZZ_FUZZ_DIRECTED_TARGETS_H

#include "fuzz/directed/seed_pool.h"
#include "harness/protocol/aim.h"

typedef struct {
  Arena *arena;
  const Aim *aim;
  // One for each of the aim's edges, and for each of its ways once those are needed.
  Target *edges;
  Target *ways;
  unsigned cases;
} Targets;

Targets targets_open(Arena *arena, const Aim *aim);
// The aim's ways must have been listed.
const Target *target_of_way(Targets *targets, size_t way);
// Call it after each case.
void targets_update(Targets *targets);

// What one statement has taken. Edges are indexes into the aim's.
typedef struct {
  // The edge that is the rarest for its priority, and that priority over its visits.
  uint32_t best;
  double score;
  // Whether it has run a changed line or the next. If so, two edges that do.
  bool meets_change;
  uint32_t rarest_change;
  uint32_t some_change;
} Visit;

Visit targets_visit(Targets *targets, Random *random, const uint32_t *edges, size_t n_edges);

#endif
