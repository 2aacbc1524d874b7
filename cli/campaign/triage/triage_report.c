#include "cli/campaign/triage/triage_report.h"

#include "cli/system/crash_probe.h"
#include "cli/system/files.h"
#include "grammar/bind/repair.h"

static bool crashes(Arena *scratch, const Rig *rig, const Case *script) {
  return probe_crash(scratch, rig->engine.workers.items[0],
                     (CrashProbe){script, rig->oracles, ANY_CRASH});
}

// An input may damage its process without a sign, except under the sanitizers. What came of that
// later is as new or as old as the damage.
static TriageOutcome triage_earlier_inputs(Arena *scratch, const Settings *settings,
                                           const Case *script) {
  const Triage *triage = &settings->triage;
  TriageOutcome outcome = {TRIAGED_PASSES};
  for (size_t i = script->n_earlier; i-- > 0;) {
    const Case *input = script->earlier[i];
    if (!crashes(scratch, &triage->rig, input))
      continue;
    TriageOutcome on_input =
        triage_with_known(scratch, triage, settings->known, input, REPORT_CRASH, ANY_CRASH);
    on_input.is_of_earlier_input = true;
    if (on_input.result == TRIAGED_FINDING || on_input.result == TRIAGED_KNOWN)
      return on_input;
    outcome = on_input.result == TRIAGED_INHERITED ? on_input : outcome;
  }
  return outcome;
}

TriageOutcome triage_report(Arena *scratch, const Settings *settings, const char *path,
                            ReportKind kind, uint64_t bucket) {
  Triage triage = settings->triage;
  // What hangs only under the sanitizers is merely slow. The explorer comes last.
  Strings *workers[] = {&triage.rig.engine.workers, &triage.rig.second.workers};
  for (size_t i = 0; kind == REPORT_TIMEOUT && i < COUNT_OF(workers); i++) {
    if (workers[i]->n_items)
      *workers[i] = (Strings){&workers[i]->items[workers[i]->n_items - 1], 1};
  }
  Bytes input = file_read(scratch, path, SIZE_MAX);
  const Case *script =
      kind == REPORT_MISMATCH || kind == REPORT_FIXED || kind == REPORT_DEATH
          ? case_unpack(scratch, input.data, input.size)
          : case_from_fuzz_input(scratch, input.data, input.size, triage.rig.engine.dialect);
  if (!script)
    return (TriageOutcome){TRIAGED_UNSURE};
  if (kind == REPORT_DEATH)
    return triage_earlier_inputs(scratch, settings, script);
  TriageOutcome outcome =
      triage_with_known(scratch, &triage, settings->known, script, kind, bucket);
  return outcome.result == TRIAGED_PASSES ? triage_earlier_inputs(scratch, settings, script)
                                          : outcome;
}
