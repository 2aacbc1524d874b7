// From a raw finding to its cause: reduction, and the signature that merges duplicates.
//
// All of it runs the engine in this process. Its budgets count attempts, so it is repeatable, but
// for a case so slow that it meets the limit on CPU time.
#ifndef PLANFUZZ_HARNESS_TRIAGE_SIGNATURE_H
#define PLANFUZZ_HARNESS_TRIAGE_SIGNATURE_H

#include "harness/triage/finding.h"

// Shrinks the case while a check of the same kind still fails, and is neither inherited from the
// base nor a fix. Never NULL.
Finding *finding_reduce(Arena *arena, const SessionOptions *options, const Finding *finding);
// That tries no more candidates after USUAL_TRIAGE_SECONDS of CPU time, and this after `seconds`.
Finding *finding_reduce_within(Arena *arena, const SessionOptions *options, const Finding *finding,
                               double seconds);
enum { USUAL_TRIAGE_SECONDS = 10 };

// Both parts are sorted words with a space between them, and may be empty.
typedef struct {
  // What makes the mismatch go away, each by itself: the names of optimisation switches,
  // "indexes", "automatic-index" and "statistics".
  const char *cures;
  // The kinds of construct that are left in the case, such as "left-join" or "row-value".
  const char *constructs;
} Signature;

// It starts the one construct of a statement that is wrongly rejected, which spells the message.
#define REJECTION_PREFIX "rejected"

// For a reduced finding. If its cures take more than USUAL_TRIAGE_SECONDS, it is signed without.
Signature finding_signature(Arena *arena, const SessionOptions *options, const Finding *finding);

// Whether two checks that fail on one case add the same words to its signature.
bool fail_in_same_manner(Arena *arena, const Finding *a, const Finding *b);

bool is_cured_by_all_switches(Arena *arena, const SessionOptions *options, const Finding *finding);

// For a finding whose neighbours crash the engine. It covers only a case of the same constructs.
Signature signature_without_cures(Arena *arena, const Finding *finding);
#define UNKNOWN_CURES "unknown"

// Whether a finding signed `other` is one more instance of the cause signed `cause`. It need not
// hold the other way round: when it does not, `cause` is the plainer of the two.
bool signature_covers(Signature cause, Signature other);

// Sixteen lower-case letters that stand for the signature: a finding's ID and its FuzzerHash.
const char *signature_id(Arena *arena, Signature signature);

// A guess at the cause of an unreduced finding, for the price of a few dozen queries. Findings
// with one cause tend to share it, so triage can take the least seen first. It merges nothing.
uint64_t finding_bucket(Arena *arena, const SessionOptions *options, const Finding *finding);

#endif
