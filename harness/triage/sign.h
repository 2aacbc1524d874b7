// Works out a finding's signature, by running its case in this process with one thing changed.
#ifndef PLANFUZZ_HARNESS_TRIAGE_SIGN_H
#define PLANFUZZ_HARNESS_TRIAGE_SIGN_H

#include "harness/triage/finding.h"
#include "harness/triage/signature.h"

// For a reduced finding. If its cures take more than USUAL_TRIAGE_SECONDS, it is signed without.
Signature finding_signature(Arena *arena, const SessionOptions *options, const Finding *finding);
// For a finding whose neighbours crash the engine.
Signature signature_without_cures(Arena *arena, const Finding *finding);

// Whether two checks that fail on one case add the same words to its signature.
bool fail_in_same_manner(Arena *arena, const Finding *a, const Finding *b);

bool is_cured_by_all_switches(Arena *arena, const SessionOptions *options, const Finding *finding);

// A guess at the cause of an unreduced finding, for the price of a few dozen queries. Findings
// with one cause tend to share it, so triage can take the least seen first. It merges nothing.
uint64_t finding_bucket(Arena *arena, const SessionOptions *options, const Finding *finding);

#endif
