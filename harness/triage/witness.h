// Whether a failure is old. `run`, `check` and the bare target all ask here.
//
// A witness is a second engine that may have the bug: the base, which makes a failure inherited, or
// a release that has a known finding (known.h). Each caller has its own means of running a case on
// it, such as a trial or a worker, and passes that in.
#ifndef PLANFUZZ_HARNESS_TRIAGE_WITNESS_H
#define PLANFUZZ_HARNESS_TRIAGE_WITNESS_H

#include "grammar/tree/tree.h"

typedef enum {
  WITNESS_ALONE,
  // The engine under test, with the witness as its base.
  ENGINE_AGAINST_WITNESS,
  // A copy of the witness in the engine's place.
  WITNESS_AGAINST_ITSELF,
} Pairing;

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

typedef struct {
  // With `every_variant`, the case gets all checks, even if it would pick a few or names one. A
  // means that is only asked about crashes gets only WITNESS_ALONE.
  Rerun (*rerun)(void *context, const Case *script, Pairing pairing, bool every_variant);
  void *context;
} Witness;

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
