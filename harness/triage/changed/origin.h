// Traces a difference from the base to its origin: the plainest case that shows the same change.
//
// Reduction alone leaves a form for each place where a change shows. A new last digit shows in
// `0.1 || ''`, in `length(0.1)` and in a TEXT column. So this also looks for an expression, or a
// conversion of one, that differs by itself. That is the origin if the base, once it is handed the
// expression's new value, gives the new answer to the whole case.
//
// It needs only the two engines, and runs them in this process.
#ifndef PLANFUZZ_HARNESS_TRIAGE_CHANGED_ORIGIN_H
#define PLANFUZZ_HARNESS_TRIAGE_CHANGED_ORIGIN_H

#include "harness/triage/changed/difference.h"

// Traces the part of the difference that is in one of its manners. It reduces no further once
// own_cpu_seconds has reached the deadline. Never NULL.
const Finding *origin_of_difference(Arena *arena, const SessionOptions *options,
                                    const Finding *finding, Manners manner, double deadline_s);

#endif
