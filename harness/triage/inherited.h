// Tells a failure that a change has brought in from one that it has mended, or is not to blame for.
// `run`, `check` and the bare target all ask here.
//
// A session passes over a mismatch for which the base gives the same answers. This module decides
// about those that are left, and about crashes.
#ifndef PLANFUZZ_HARNESS_TRIAGE_INHERITED_H
#define PLANFUZZ_HARNESS_TRIAGE_INHERITED_H

#include "harness/triage/finding.h"

// ---- In the process that has the engines ----

typedef struct {
  enum {
    ASSESSED_NEW,
    // An old bug, in SQL that the base does not know.
    ASSESSED_INHERITED,
    // The finding is then the base's, as found, and the options are options_for_base.
    ASSESSED_FIXED,
    // A timeout whose statement ends after all.
    ASSESSED_ONLY_SLOW,
    // A change that its author has accepted (changed/changed.h).
    ASSESSED_ACCEPTED,
  } result;
  const Finding *finding;
  // Those under which it shows.
  SessionOptions options;
  // Of ASSESSED_ACCEPTED: the name of the acceptance.
  const char *accepted_by;
} Assessment;

// Reduces the finding for at most `reduction_s` of CPU time, or with 0 not at all.
Assessment assess_mismatch(Arena *arena, const SessionOptions *options, const Finding *found,
                           double reduction_s);

// The options with engine and base exchanged, and only the oracles that need no reference.
SessionOptions options_for_base(const SessionOptions *options);

// What the `reference` oracle makes of the last statement, or NULL.
Finding *difference_from_base(Arena *arena, const SessionOptions *options, const Case *script);
// What the other oracles find wrong with the engine in the finding's statement, or NULL.
Finding *bug_of_engine(Arena *arena, const SessionOptions *options, const Finding *finding);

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

// ---- From outside, by running the case again ----

typedef enum {
  WITNESS_ALONE,
  // The engine under test, with the witness as its base.
  ENGINE_AGAINST_WITNESS,
  // A copy of the witness in the engine's place.
  WITNESS_AGAINST_ITSELF,
} Pairing;

// A statement that is only slow can take just over the limit on one engine, and just under it on
// another. So a hang is new only if the base is this many times quicker than the limit.
enum { HANG_MARGIN = 3 };

// A crash or a hang. The two that are compared must come from the same means.
typedef struct {
  const char *title;
  // The index of the statement, or 0 if the means does not tell.
  size_t statement;
} CrashPlace;

typedef struct {
  enum {
    RERUN_PASSES,
    // It has a mismatch, for which the base gives the same answers.
    RERUN_INHERITS,
    RERUN_MISMATCHES,
    RERUN_CRASHES,
    // Nothing follows from it, as when planfuzz itself has failed.
    RERUN_UNCLEAR,
  } result;
  CrashPlace crash;
} Rerun;

// A second engine that may have the bug: the base, which makes a failure inherited, or a release
// that has a known finding (known.h). Each caller has its own means of running a case on it, such
// as a trial or a worker.
typedef struct Witness Witness;
struct Witness {
  // With `every_variant`, the case gets all checks, even if it would pick a few or names one. A
  // means that is only asked about crashes gets only WITNESS_ALONE.
  Rerun (*rerun)(Witness witness, const Case *script, Pairing pairing, bool every_variant);
  Arena *arena;
  const void *context;
};

// It gives the same wrong answers as the engine. That it fails the case too is not enough, since it
// may do so for another reason.
bool witness_shares_mismatch(Witness witness, const Case *script, bool every_variant);
// It dies of the case in the same place.
bool witness_shares_crash(Witness witness, const Case *script, CrashPlace on_engine);
// By itself, it fails some check of the case.
bool witness_fails(Witness witness, const Case *script);
// Then the comparison is wrong, or the engine's answers vary, and no change is to blame.
bool witness_differs_from_itself(Witness witness, const Case *script, bool every_variant);

#endif
