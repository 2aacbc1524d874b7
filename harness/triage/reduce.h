// Makes a finding's case small and plain.
//
// It runs the engine in this process. Its budget counts attempts, so it is repeatable, but for a
// case so slow that it meets the limit on CPU time.
#ifndef PLANFUZZ_HARNESS_TRIAGE_REDUCE_H
#define PLANFUZZ_HARNESS_TRIAGE_REDUCE_H

#include "harness/triage/finding.h"

// Shrinks the case while a check of the same kind still fails, and is neither inherited from the
// base nor a fix. Never NULL.
Finding *finding_reduce(Arena *arena, const SessionOptions *options, const Finding *finding);
// That tries no more candidates after USUAL_TRIAGE_SECONDS of CPU time, and this after `seconds`.
Finding *finding_reduce_within(Arena *arena, const SessionOptions *options, const Finding *finding,
                               double seconds);
enum { USUAL_TRIAGE_SECONDS = 10 };

#endif
