// Tells a change that has mended an answer from one that has broken it.
//
// When an engine and its base answer differently, the other oracles are asked about each. The
// difference is a fix only if they fault the base and pass the engine.
#ifndef PLANFUZZ_HARNESS_TRIAGE_FIXED_H
#define PLANFUZZ_HARNESS_TRIAGE_FIXED_H

#include "harness/triage/finding.h"

// The options with engine and base exchanged, and only the oracles that need no reference.
SessionOptions options_for_base(const SessionOptions *options);

// What the oracles find wrong with the base, if `finding` shows a fix. Otherwise NULL.
Finding *fault_that_was_fixed(Arena *arena, const SessionOptions *options, const Finding *finding);

#endif
