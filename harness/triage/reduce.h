// Makes a finding's case small and plain.
//
// It runs the engine in this process. Its budget counts attempts, so it is repeatable, but for a
// case so slow that it meets the limit on CPU time.
#ifndef PLANFUZZ_HARNESS_TRIAGE_REDUCE_H
#define PLANFUZZ_HARNESS_TRIAGE_REDUCE_H

#include "harness/triage/changed/difference.h"

// Shrinks the case while a check of the same kind still fails, and is neither inherited from the
// base nor a fix. Never NULL.
Finding *finding_reduce(Arena *arena, const SessionOptions *options, const Finding *finding);
// That tries no more candidates after USUAL_TRIAGE_SECONDS of CPU time, and this after `seconds`.
Finding *finding_reduce_within(Arena *arena, const SessionOptions *options, const Finding *finding,
                               double seconds);
enum { USUAL_TRIAGE_SECONDS = 10 };

// Shrinks a difference from the base while it differs in that manner, until own_cpu_seconds has
// reached the deadline. It asks no other oracle, so it is quick, but may end in a fix. The options
// must be for a replay.
Finding *finding_reduce_in_manner(Arena *arena, const SessionOptions *options,
                                  const Finding *finding, Manners manner, double deadline_s);

#endif
