// Tells a mismatch that a change has brought in from one that it has mended, or is not to blame
// for.
//
// A session passes over a mismatch for which the base gives the same answers. This module decides
// about those that are left, in the process that has the engines. witness.h does so from outside.
#ifndef PLANFUZZ_HARNESS_TRIAGE_INHERITED_H
#define PLANFUZZ_HARNESS_TRIAGE_INHERITED_H

#include "harness/triage/finding.h"

typedef struct {
  enum {
    ASSESSED_NEW,
    // An old bug, in SQL that the base does not know.
    ASSESSED_INHERITED,
    // The finding is then the base's, as found, and the options are options_for_base.
    ASSESSED_FIXED,
    // A timeout whose statement ends after all.
    ASSESSED_ONLY_SLOW,
  } result;
  const Finding *finding;
  // Those under which it shows.
  SessionOptions options;
} Assessment;

// Reduces the finding for at most `reduction_s` of CPU time, or with 0 not at all.
Assessment assess_mismatch(Arena *arena, const SessionOptions *options, const Finding *found,
                           double reduction_s);

// The options with engine and base exchanged, and only the oracles that need no reference.
SessionOptions options_for_base(const SessionOptions *options);

// When an engine and its base answer differently, the other oracles are asked about each. It is a
// fix only if they fail the base and pass the engine. Returns the base's finding then, or NULL.
Finding *bug_that_was_fixed(Arena *arena, const SessionOptions *options, const Finding *finding);

// Whether the base fails the finding's check too, only with other answers. An old bug and the
// change then meet in one statement, and the check's two queries would show the old bug.
bool shows_old_bug(Arena *arena, const SessionOptions *options, const Finding *finding);
// If so, this is a finding of the `reference` oracle on the statement, or on a query of the check.
// Otherwise, and if the two engines differ in neither, it is `finding` itself.
const Finding *finding_without_old_bug(Arena *arena, const SessionOptions *options,
                                       const Finding *finding);

#endif
