// Where an old bug and the change meet in one statement, a check fails on the base too, only with
// other answers. Its two queries would show the old bug, and the user needs to see the change.
#ifndef PLANFUZZ_HARNESS_TRIAGE_OLD_BUG_H
#define PLANFUZZ_HARNESS_TRIAGE_OLD_BUG_H

#include "harness/triage/finding.h"

// Whether the base fails the finding's check as well.
bool shows_old_bug(Arena *arena, const SessionOptions *options, const Finding *finding);
// If it does, this is a finding of the `reference` oracle on the statement, or on a query of the
// check. Otherwise, and if the two engines differ in neither, it is `finding` itself.
const Finding *finding_without_old_bug(Arena *arena, const SessionOptions *options,
                                       const Finding *finding);

#endif
