// Each replay of a timeout uses up the whole budget. So it is reduced under a small one, and then
// has to outlast a large one, which tells it from a plan that is only slow.
#ifndef PLANFUZZ_HARNESS_TRIAGE_TIMEOUT_H
#define PLANFUZZ_HARNESS_TRIAGE_TIMEOUT_H

#include "harness/triage/finding.h"

// The options with about the fewest steps that show the timeout. For any other finding they stay as
// they are.
SessionOptions options_for_triage(const SessionOptions *options, const Finding *finding);
// Whether it is a timeout whose statement ends after all, given many more steps.
bool is_only_slow(const SessionOptions *options, const Finding *finding);

#endif
