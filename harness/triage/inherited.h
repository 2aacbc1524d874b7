// Tells a change that has broken an answer from one that has mended it, or is not to blame.
//
// When an engine and its base answer differently, the other oracles are asked about each. The
// difference is a fix only if they fault the base and pass the engine.
#ifndef PLANFUZZ_HARNESS_TRIAGE_INHERITED_H
#define PLANFUZZ_HARNESS_TRIAGE_INHERITED_H

#include "harness/triage/finding.h"

// The options with engine and base exchanged, and only the oracles that need no reference.
SessionOptions options_for_base(const SessionOptions *options);

// What the oracles find wrong with the base, if `finding` shows a fix. Otherwise NULL.
Finding *bug_that_was_fixed(Arena *arena, const SessionOptions *options, const Finding *finding);

// The base cannot vouch for SQL that it does not know, such as a call of a new function. That SQL
// may yet be beside the point, and reduction under the base would never let go of it.
bool is_old_bug_in_new_sql(Arena *arena, const SessionOptions *options, const Finding *finding);

// Where an old bug and the change meet in one statement, a check fails on the base too, only with
// other answers. Its two queries would show the old bug, and the user needs to see the change.
// Whether the base fails the finding's check as well.
bool shows_old_bug(Arena *arena, const SessionOptions *options, const Finding *finding);
// If it does, this is a finding of the `reference` oracle on the statement, or on a query of the
// check. Otherwise, and if the two engines differ in neither, it is `finding` itself.
const Finding *finding_without_old_bug(Arena *arena, const SessionOptions *options,
                                       const Finding *finding);

#endif
