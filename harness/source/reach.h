// How often ordinary statements reach each branch of a flip build. A branch that few reach says
// much about a statement that does.
//
// The sample is the first few hundred cases that the generator makes from fixed seeds, so it
// depends only on the engine and the generator.
#ifndef PLANFUZZ_HARNESS_SOURCE_REACH_H
#define PLANFUZZ_HARNESS_SOURCE_REACH_H

#include "harness/source/flips.h"
#include "harness/triage/finding.h"

// It holds no pointers, so that it can be shared with a child, and saved.
typedef struct {
  uint32_t n_branches;
  uint32_t cases_begun;
  bool is_whole;
  uint32_t statements;
  // For each branch, how many of the statements have reached it.
  uint32_t counts[];
} Reach;

size_t reach_size(size_t n_branches);
// A hash that changes when the generator does.
uint64_t reach_sample_identity(Dialect dialect);

// Runs the rest of the sample on an engine that is attached (flips.h). If that crashes the engine,
// another call goes on with the next case.
void reach_measure(Reach *reach, Engine *engine);

// The share of the statements that reach the branch. It is never 0.
double reach_share(const Reach *reach, Branch branch);

#endif
