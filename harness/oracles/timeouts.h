// Tells a statement that does not end from one that has only been given too few steps.
#ifndef PLANFUZZ_HARNESS_ORACLES_TIMEOUTS_H
#define PLANFUZZ_HARNESS_ORACLES_TIMEOUTS_H

#include "harness/oracles/oracle.h"

// More than the statement under test could take under its worst plan. It is UINT64_MAX where that
// is not known, as for a table-valued function or a write with triggers.
uint64_t steps_of_worst_plan(const Subject *subject);
// Whether each of its recursive queries ends when it is read to the end, as a plan may do.
bool recursion_ends(const Subject *subject);

// Whether the statement, which has run out of its budget, has still not ended after that many
// steps. If it has to, it runs the statement again with far more, and puts that answer in `side`.
bool outlasts(const Subject *subject, uint64_t steps, Side *side);
// How many times the steps of a quick answer that takes.
enum { TIMEOUT_RATIO = 100 };

#endif
