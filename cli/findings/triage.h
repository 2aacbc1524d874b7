// Confirms a case in a fresh process, holds it against the base, reduces it, and stages it.
#ifndef PLANFUZZ_CLI_FINDINGS_TRIAGE_H
#define PLANFUZZ_CLI_FINDINGS_TRIAGE_H

#include "cli/system/rig.h"
#include "harness/protocol/report_kind.h"
#include "harness/triage/changed/acceptance.h"
#include "harness/triage/reduce.h"

typedef struct {
  Rig rig;
  // Where a finding's files go. It is emptied first.
  const char *folder;
  // Every variant, even if the case would pick a few or names one.
  bool every_variant;
  // The case has been reduced before.
  bool keeps_case;
  // The CPU time for reducing one mismatch.
  double reduction_s;
  // A change that one of these accepts is TRIAGED_KNOWN.
  Acceptances accepted;
  // The case's file expects another answer, so a difference from the base is no mere change.
  bool fails_directive;
} Triage;

typedef enum {
  TRIAGED_PASSES,
  // The base does the same.
  TRIAGED_INHERITED,
  // It was past the fuzzer's budget, but it ends.
  TRIAGED_ONLY_SLOW,
  // These leave a finding in the folder: of the engine, of the base, one that is excused, or a
  // slowdown that fails nothing.
  TRIAGED_FINDING,
  TRIAGED_FIXED,
  TRIAGED_KNOWN,
  TRIAGED_SLOWER,
  // planfuzz itself failed on the case, or has no script that shows it.
  TRIAGED_UNSURE,
} Triaged;

static inline bool leaves_a_finding(Triaged result) {
  return result >= TRIAGED_FINDING && result <= TRIAGED_SLOWER;
}

Triaged triage_mismatch(Arena *arena, const Triage *triage, const Case *script);
// On the rig's workers. `bucket` is as in CrashProbe.
Triaged triage_crash(Arena *arena, const Triage *triage, const Case *script, uint64_t bucket);
// Both, in the order that suits what the case is thought to be.
Triaged triage_case(Arena *arena, const Triage *triage, const Case *script, ReportKind kind,
                    uint64_t bucket);

#endif
