#include "cli/findings/triage.h"

#include "cli/check/check_file.h"
#include "cli/check/load_case.h"
#include "cli/findings/stage.h"
#include "cli/findings/title.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "harness/isolate/process.h"
#include "harness/triage/changed/changed.h"
#include "harness/triage/changed/difference.h"
#include "harness/triage/finding.h"
#include "harness/triage/inherited.h"

#include <string.h>

static Triage by_itself(const Triage *triage, const EngineBuild *engine) {
  Triage alone = *triage;
  alone.rig = rig_of(*engine, triage->rig.oracles);
  return alone;
}

static Triaged own_failure(TrialEnd end) {
  if (!is_interrupted())
    notice("a case could not be triaged: %s", end.cause);
  return TRIAGED_UNSURE;
}

// ---- Mismatches ----

typedef enum { EFFORT_REDUCE, EFFORT_SIGN, EFFORT_CONFIRM } Effort;

typedef struct {
  const Triage *triage;
  Effort effort;
} Attempt;

// It has no signature, and replays only with all the checks that were made.
static void stage_with_history(Arena *arena, const char *folder, const Rig *rig, Engine *engine,
                               const Finding *finding) {
  Entry entry = entry_of_finding(arena, finding);
  entry.title = "an answer that depends on what the process has run before";
  finding->script->check = NULL;
  stage_mismatch(arena, folder, rig, entry, engine, finding);
}

static Entry signed_entry(Arena *arena, const SessionOptions *options, const Finding *finding,
                          Effort effort) {
  Entry entry = entry_of_finding(arena, finding);
  entry.is_signed = true;
  entry.signature = effort == EFFORT_CONFIRM ? signature_without_cures(arena, finding)
                                             : finding_signature(arena, options, finding);
  entry.effect = finding_effect(arena, finding, entry.signature);
  entry.title = finding_title(arena, finding, entry.signature);
  entry.cure = cure_text(arena, options, finding, entry.signature);
  entry.is_reduced = effort == EFFORT_REDUCE || !finding->script->is_generated;
  return entry;
}

// It has no signature: its title is its cause.
static Triaged stage_change(Arena *arena, const Triage *triage, Assessment assessed,
                            double start_s) {
  Entry entry = entry_of_finding(arena, assessed.finding);
  entry.title = cause_of_change(arena, assessed.finding);
  entry.accepted_by = assessed.accepted_by ? assessed.accepted_by : "";
  entry.is_reduced = !assessed.finding->script->is_generated;
  entry.reduce_s = seconds_now() - start_s;
  stage_mismatch(arena, triage->folder, &triage->rig, entry, assessed.options.engine,
                 assessed.finding);
  return assessed.accepted_by ? TRIAGED_KNOWN : TRIAGED_FINDING;
}

static Triaged assess_and_stage(TrialChild *child, const Finding *found, double start_s) {
  const Attempt *attempt = child->context;
  Arena *arena = child->arena;
  const Triage *triage = attempt->triage;
  double reduction_s = attempt->effort == EFFORT_REDUCE ? triage->reduction_s : 0;
  Assessment assessed =
      triage->fails_directive
          ? assess_mismatch(arena, &child->options, found, reduction_s)
          : assess_with_changes(arena, &child->options, found, reduction_s, triage->accepted);
  if (assessed.finding->is_mere_change)
    return stage_change(arena, triage, assessed, start_s);
  if (assessed.result == ASSESSED_INHERITED)
    return TRIAGED_INHERITED;
  bool is_fixed = assessed.result == ASSESSED_FIXED;
  if (is_fixed)
    assessed = assess_mismatch(arena, &assessed.options, assessed.finding, reduction_s);
  if (assessed.result == ASSESSED_ONLY_SLOW)
    return TRIAGED_ONLY_SLOW;
  Rig rig = is_fixed ? rig_of(triage->rig.second, triage->rig.oracles) : triage->rig;
  const Finding *finding = assessed.finding;
  const SessionOptions *options = &assessed.options;
  if (attempt->effort == EFFORT_CONFIRM || finding_stands_alone(arena, options, finding)) {
    Entry entry = signed_entry(arena, options, finding, attempt->effort);
    entry.reduce_s = seconds_now() - start_s;
    entry.is_against_directive = triage->fails_directive && compares_engines(finding);
    stage_mismatch(arena, triage->folder, &rig, entry, options->engine, finding);
  } else {
    stage_with_history(arena, triage->folder, &rig, options->engine, finding);
  }
  if (is_slowdown(finding) && !rig.slowdowns_fail)
    return TRIAGED_SLOWER;
  return is_fixed ? TRIAGED_FIXED : TRIAGED_FINDING;
}

// If the case fails, it sends what that has come to.
static TrialResult examine_mismatch(TrialChild *child) {
  double start_s = seconds_now();
  const Finding *found = run_case(child->arena, &child->options, child->script, child->statement);
  if (!found)
    return TRIAL_PASSES;
  Triaged result = assess_and_stage(child, found, start_s);
  job_send(child->job, &result, sizeof result);
  return TRIAL_FAILS;
}

static Triaged triage_in_fresh_process(Arena *arena, const Triage *triage, const Case *script);

// The second engine dies of the case. A base may yet live through what is left after reduction.
static Triaged triage_without_second(Arena *arena, const Triage *triage, const Case *script) {
  Triage alone = by_itself(triage, &triage->rig.engine);
  Triaged result = triage_in_fresh_process(arena, &alone, script);
  if (result != TRIAGED_FINDING || !triage->rig.second_is_base)
    return result;
  return witness_shares_mismatch(trial_witness(arena, &triage->rig),
                                 entry_case(arena, triage->folder), false)
             ? TRIAGED_INHERITED
             : result;
}

// Whether `check` fails the repro.sql in the folder. It is true too of a finding that only its
// saved case or its repro.c can show.
static bool repro_fails(Arena *arena, const Rig *rig, const char *folder) {
  if (path_exists(path_join(arena, folder, "repro.c")) || !entry_case(arena, folder)->check)
    return true;
  Rig as_in_check = *rig;
  as_in_check.slowdown_ratio = rig->slowdowns_fail ? rig->slowdown_ratio : 0;
  const char *error = NULL;
  FileCheck check = {&as_in_check,
                     load_input_file(arena, path_join(arena, folder, "repro.sql"), &error),
                     .keeps_going = true};
  if (check.file)
    check_configuration(arena, &check, 0);
  return check.tally.statements.failed;
}

// For the finding that has been staged from `script`, before the change is blamed for it.
static Triaged confirm_against_base(Arena *arena, const Triage *triage, const Case *script) {
  const Rig *rig = &triage->rig;
  Witness base = trial_witness(arena, rig);
  if (!witness_differs_from_itself(base, entry_case(arena, triage->folder), false))
    return repro_fails(arena, rig, triage->folder) ? TRIAGED_FINDING : TRIAGED_UNSURE;
  if (triage->keeps_case || witness_differs_from_itself(base, script, triage->every_variant))
    return TRIAGED_INHERITED;
  // Only reduction has slipped to that.
  Triage as_found = *triage;
  as_found.keeps_case = true;
  return triage_in_fresh_process(arena, &as_found, script);
}

static Triaged triage_in_fresh_process(Arena *arena, const Triage *triage, const Case *script) {
  Attempt attempt = {triage, triage->keeps_case ? EFFORT_SIGN : EFFORT_REDUCE};
  TrialEnd end;
  // A neighbour of the case may crash an engine. That must not cost the finding itself.
  do
    end = trial_run(arena, (Trial){&triage->rig, script, triage->every_variant, examine_mismatch,
                                   .context = &attempt});
  while (trial_was_cut_short(end) && attempt.effort++ < EFFORT_CONFIRM);
  if (end.result == TRIAL_FAILS) {
    Triaged result = *(const Triaged *)end.messages.items[0].data;
    return result == TRIAGED_FINDING && triage->rig.second_is_base
               ? confirm_against_base(arena, triage, script)
               : result;
  }
  if (end.result == TRIAL_SECOND_DIES)
    return triage_without_second(arena, triage, script);
  if (end.result == TRIAL_BREAKS)
    return own_failure(end);
  return rerun_of_trial(end).result == RERUN_INHERITS ? TRIAGED_INHERITED : TRIAGED_PASSES;
}

// ---- Mismatches that need a history ----

static TrialResult examine_with_history(TrialChild *child) {
  const Triage *triage = child->context;
  Finding *finding = run_case(child->arena, &child->options, child->script, child->statement);
  if (!finding || is_slowdown(finding) || is_timeout(finding) ||
      bug_that_was_fixed(child->arena, &child->options, finding))
    return TRIAL_PASSES;
  stage_with_history(child->arena, triage->folder, &triage->rig, child->options.engine, finding);
  return TRIAL_FAILS;
}

static TrialEnd try_with_history(Arena *arena, Triage triage, const Case *script) {
  return trial_run(arena,
                   (Trial){&triage.rig, script, .body = examine_with_history, .context = &triage});
}

// The base in a session knows nothing of other cases, so each engine runs them all by itself.
static Triaged triage_after_other_cases(Arena *arena, const Triage *triage, const Case *script) {
  const Rig *rig = &triage->rig;
  bool base_fails =
      rig->second_is_base &&
      try_with_history(arena, by_itself(triage, &rig->second), script).result == TRIAL_FAILS;
  const Entry *on_base = base_fails ? entry_read(arena, triage->folder) : NULL;
  TrialEnd end = try_with_history(arena, by_itself(triage, &rig->engine), script);
  if (end.result != TRIAL_FAILS)
    return end.result == TRIAL_BREAKS ? own_failure(end) : TRIAGED_PASSES;
  return on_base && !strcmp(on_base->explanation, entry_read(arena, triage->folder)->explanation)
             ? TRIAGED_INHERITED
             : TRIAGED_FINDING;
}

// Runs the case with all the checks that the fuzzer made, after ever more of the earlier ones.
static Triaged triage_with_history(Arena *arena, const Triage *triage, const Case *script) {
  Case *as_fuzzed = tree_shallow(arena, script);
  as_fuzzed->check = NULL;
  as_fuzzed->n_earlier = 0;
  Triaged result =
      script->is_generated ? triage_in_fresh_process(arena, triage, as_fuzzed) : TRIAGED_PASSES;
  // What was inherited may be another statement's mismatch.
  result = result == TRIAGED_INHERITED ? TRIAGED_PASSES : result;
  while (result == TRIAGED_PASSES && as_fuzzed->n_earlier < script->n_earlier) {
    size_t count = 4 * as_fuzzed->n_earlier + 1;
    as_fuzzed->n_earlier = count < script->n_earlier ? count : script->n_earlier;
    as_fuzzed->earlier = script->earlier + script->n_earlier - as_fuzzed->n_earlier;
    result = triage_after_other_cases(arena, triage, as_fuzzed);
  }
  return result;
}

static Case *without_history(Arena *arena, const Case *script) {
  Case *alone = tree_shallow(arena, script);
  alone->n_earlier = 0;
  return alone;
}

Triaged triage_mismatch(Arena *arena, const Triage *triage, const Case *script) {
  Triaged result = triage_in_fresh_process(arena, triage, without_history(arena, script));
  // A script's checks can hide a bug, as by refreshing a stale cache.
  Triage undisturbed = *triage;
  undisturbed.rig.oracles &= 1U << ORACLE_ID__ERROR;
  if (result == TRIAGED_PASSES && !script->check && !script->is_generated)
    result = triage_in_fresh_process(arena, &undisturbed, without_history(arena, script));
  return result == TRIAGED_PASSES ? triage_with_history(arena, triage, script) : result;
}

// ---- Crashes and hangs ----

static bool shows_without_sanitizers(Arena *arena, const Triage *triage, const CrashProof *proof) {
  if (proof->kind == KIND_TIMEOUT)
    return true;
  Rig alone = rig_of(triage->rig.engine, triage->rig.oracles);
  return trial_run(arena, (Trial){&alone, proof->script}).result == TRIAL_CRASHES;
}

static TrialResult fail_on_unknown_sql(TrialChild *child) {
  Session *session = session_open(&child->options);
  bool is_unknown = false;
  for (size_t i = 0; i < child->script->n_statements && !is_unknown; i++) {
    const Answer *answer =
        &session_run_unchecked(session, child->script->statements[i], NULL)->answer;
    is_unknown = answer->is_unsupported || answer->status == STATUS_SYNTAX_ERROR;
  }
  session_close(session);
  return is_unknown ? TRIAL_FAILS : TRIAL_PASSES;
}

// If not, it says nothing that the base survives the case.
static bool base_knows_sql(Arena *arena, const Triage *triage, const Case *script) {
  Rig base = rig_of(triage->rig.second, 0);
  return trial_run(arena, (Trial){&base, script, .body = fail_on_unknown_sql}).result !=
         TRIAL_FAILS;
}

// TRIAGED_PASSES if it does not crash that worker. The base's is optional.
static Triaged reduce_and_stage(Arena *arena, const Triage *triage, CrashProbe probe,
                                const char *worker, const char *base_worker) {
  double start = seconds_now();
  probe.reduces = !triage->keeps_case;
  const CrashProof *proof = probe_crash(arena, worker, probe);
  // Reduction may have slipped to an old crash of the same title.
  if (proof && base_worker && probe.reduces &&
      witness_shares_crash(worker_witness(arena, base_worker, probe), proof->script,
                           (CrashPlace){proof->title})) {
    if (!base_knows_sql(arena, triage, probe.script))
      return TRIAGED_INHERITED;
    probe.reduces = false;
    proof = probe_crash(arena, worker, probe);
  }
  if (!proof)
    return TRIAGED_PASSES;
  CrashProbe of_proof = {proof->script, probe.oracles, probe.bucket};
  if (base_worker && proof->kind == KIND_TIMEOUT &&
      hangs_on_base_too(arena, worker, base_worker, of_proof))
    return TRIAGED_INHERITED;
  proof->script->needs_sanitizers = !shows_without_sanitizers(arena, triage, proof);
  stage_crash(arena, triage->folder, &triage->rig, proof, seconds_now() - start);
  return TRIAGED_FINDING;
}

Triaged triage_crash(Arena *arena, const Triage *triage, const Case *script, uint64_t bucket) {
  const Rig *rig = &triage->rig;
  CrashProbe probe = {without_history(arena, script), rig->oracles, bucket};
  Triaged result = TRIAGED_PASSES;
  for (size_t i = 0; i < rig->engine.workers.n_items; i++) {
    const char *worker = rig->engine.workers.items[i];
    const char *base_worker = i < rig->second.workers.n_items ? rig->second.workers.items[i] : NULL;
    const CrashProof *on_base = base_worker ? probe_crash(arena, base_worker, probe) : NULL;
    // Once the sanitizers have shown an old bug, it may go on to crash a plain build anywhere.
    bool is_old = on_base && (result == TRIAGED_INHERITED ||
                              witness_shares_crash(worker_witness(arena, worker, probe),
                                                   probe.script, (CrashPlace){on_base->title}));
    Triaged here =
        is_old ? TRIAGED_INHERITED : reduce_and_stage(arena, triage, probe, worker, base_worker);
    if (here == TRIAGED_FINDING)
      return here;
    result = here == TRIAGED_PASSES ? result : here;
  }
  return result;
}

// It is tried on the explorers' build, which is the last.
static bool is_old_hang(Arena *arena, const Rig *rig, const Case *script) {
  Strings workers = rig->engine.workers, of_base = rig->second.workers;
  return of_base.n_items &&
         hangs_on_base_too(arena, workers.items[workers.n_items - 1],
                           of_base.items[of_base.n_items - 1],
                           (CrashProbe){without_history(arena, script), rig->oracles, ANY_CRASH});
}

// ---- Either ----

// The worker did not live to check the rest of the case on the engine.
static Triaged triage_base_crash(Arena *arena, const Triage *triage, const Case *script,
                                 uint64_t bucket) {
  Triaged result = triage_in_fresh_process(arena, triage, script);
  if (result == TRIAGED_PASSES)
    result = triage_crash(arena, triage, script, bucket);
  if (result != TRIAGED_PASSES || !triage->rig.second_is_base)
    return result;
  Triage of_base = by_itself(triage, &triage->rig.second);
  return triage_crash(arena, &of_base, script, bucket) == TRIAGED_FINDING ? TRIAGED_FIXED
                                                                          : TRIAGED_PASSES;
}

Triaged triage_case(Arena *arena, const Triage *triage, const Case *script, ReportKind kind,
                    uint64_t bucket) {
  if (kind == REPORT_BASE_CRASH)
    return triage_base_crash(arena, triage, script, bucket);
  if (kind == REPORT_TIMEOUT && is_old_hang(arena, &triage->rig, script))
    return TRIAGED_INHERITED;
  if (kind == REPORT_CRASH || kind == REPORT_TIMEOUT) {
    Triaged result = triage_crash(arena, triage, script, bucket);
    if (result != TRIAGED_PASSES)
      return result;
    // An old mismatch elsewhere in the case does not explain the crash.
    result = triage_in_fresh_process(arena, triage, script);
    return result == TRIAGED_INHERITED ? TRIAGED_PASSES : result;
  }
  Triaged result = triage_mismatch(arena, triage, script);
  if (result == TRIAGED_PASSES)
    return triage_crash(arena, triage, script, 0);
  // The engine may have damaged the process in which planfuzz failed.
  bool has_cause =
      result == TRIAGED_UNSURE && triage_crash(arena, triage, script, ANY_CRASH) == TRIAGED_FINDING;
  return has_cause ? TRIAGED_FINDING : result;
}
