// Finds out whether a case would have shown it, had a changed condition been wrong.
//
// The case runs on the flip build with one way (aim.h) inverted, in its own statements and not in
// those of the checks. The `reference` oracle compares it with the same engine as it was written.
// So a way is noticed only if an answer changes in a manner that SQL does not allow, or the engine
// crashes or loops.
#ifndef PLANFUZZ_HARNESS_SOURCE_INVERSION_H
#define PLANFUZZ_HARNESS_SOURCE_INVERSION_H

#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// A way that a case has not noticed, and the last of its statements to have that outcome.
typedef struct {
  size_t way;
  size_t statement;
} Miss;

typedef struct {
  Miss *misses;
  size_t n_misses;
  // What it has cost, in statements.
  size_t work;
} Inversions;

typedef enum { FEW_WAYS, EVERY_WAY } WaysToTry;

// `flipped` must be attached (flips.h), and the process confined (confine.h). Every query of the
// case must have been checked. Of the ways that the case reaches and nothing has noticed, it tries
// all or the few that have been tried least, and keeps their tallies in the aim. With FEW_WAYS it
// also adds the operands that are wanted to the aim's constants.
Inversions invert_conditions(Arena *arena, Engine *flipped, Engine *as_written, const Case *script,
                             Aim *aim, WaysToTry ways);

#endif
