// Finds the branches of a flip build that cure a finding: with one of them flipped, the check that
// failed agrees. So any oracle's findings can be located, and the arbiter says what is right.
//
// Nine in ten of the branches that a statement reaches are ones that
// a tenth of all statements do. Those tell little, so they are flipped only until a few cures have
// been found. The rarer ones, and those near a change, are all flipped, and first.
#ifndef PLANFUZZ_HARNESS_SOURCE_CURES_H
#define PLANFUZZ_HARNESS_SOURCE_CURES_H

#include "harness/source/diagnosis.h"
#include "harness/source/reach.h"

typedef enum {
  SEARCH_SEES_NO_BUG,
  SEARCH_CANNOT_CONFINE,
  // It has run out of time, or the engine has crashed without a flip.
  SEARCH_CUT_SHORT,
  SEARCH_DONE,
} SearchEnd;

// Kept up to date as the search goes, so that it can be in shared memory. Start it zeroed.
typedef struct {
  SearchEnd end;
  // For each branch.
  bool is_cure[];
} SearchResult;

typedef struct {
  const Reach *reach;
  // For each site, whether it may be flipped, and where it lies.
  const bool *is_candidate;
  const Nearness *nearness;
  SearchResult *result;
} CureSearch;

// The cures that it has found: those nearest to the change first, and then the rarest.
Branches cures_found(Arena *arena, const CureSearch *search);

// Searches for cures of the case's first mismatch. The engine of the options must be attached
// (flips.h). It leaves this process confined (confine.h), so call it in a job.
void search_for_cures(Arena *arena, const SessionOptions *options, const Case *script,
                      const CureSearch *search);

#endif
