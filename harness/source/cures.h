// Finds the branches of a flip build that cure a finding: with one of them flipped, the check that
// failed agrees. So any oracle's findings can be located, and the arbiter says what is right.
//
// Each flip costs a process, and nine in ten of the branches that a statement reaches are ones that
// a tenth of all statements do. Those tell little, so they are flipped only until a few cures have
// been found. The rarer ones, and those near a change, are all flipped, and first.
#ifndef PLANFUZZ_HARNESS_SOURCE_CURES_H
#define PLANFUZZ_HARNESS_SOURCE_CURES_H

#include "harness/isolate/job.h"
#include "harness/source/diagnosis.h"
#include "harness/source/reach.h"

typedef struct {
  const Reach *reach;
  // For each site, whether it may be flipped, and where it lies.
  const bool *is_candidate;
  const Nearness *nearness;
  // Each cure goes to this job's listener as a Branch, perhaps twice.
  const JobChild *job;
} CureSearch;

// Puts first those that are nearest to the change, and then those that the fewest statements reach.
void rank_branches(const CureSearch *search, Branches branches);

typedef enum { SEARCH_DONE, SEARCH_FINDS_NO_MISMATCH, SEARCH_CANNOT_CONFINE } SearchEnd;

// Searches for cures of the case's first mismatch. The engine of the options must be attached
// (flips.h). It leaves this process confined (confine.h), so call it in a job.
SearchEnd search_for_cures(Arena *arena, const SessionOptions *options, const Case *script,
                           const CureSearch *search);

#endif
