#include "fuzz/target/judge.h"

#include "engines/engine_kind.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/target/helper.h"
#include "grammar/bind/repair.h"
#include "grammar/syntax/print.h"
#include "harness/triage/changed/changed.h"
#include "harness/triage/changed/difference.h"
#include "harness/triage/explain.h"
#include "harness/triage/inherited.h"
#include "harness/triage/known.h"

// The budgets count steps, and a step on long values can be slow, so a slow input is dropped before
// a fuzzer takes it for a hang. AFL++ is told to allow 10 s. The witness hangs the sooner, so that
// a query which stalls on both is never blamed on the engine.
enum { HANG_S = 4, SLOW_INPUT_S = 3, WITNESS_HANG_S = 2 };

static const Setup *setup;

static const Case *case_of(Arena *arena, Bytes input) {
  return case_from_fuzz_input(arena, input.data, input.size, engine_dialect(setup->options.engine));
}

static Excusal ask_known(Arena *arena, Identity identity, Witness witness, KnownCandidate failure) {
  // There is one witness, so it is asked once.
  bool may_ask_witness = setup->witness != NULL;
  Excusal best = NOT_EXCUSED;
  for (size_t i = 0; best != EXCUSED && i < setup->excuses->n_items; i++) {
    const Excuse *excuse = setup->excuses->items[i];
    bool needs_witness = excuse->proof == PROOF_BY_WITNESS;
    if ((needs_witness && !may_ask_witness) ||
        !identity_covers(identity_parse(arena, excuse->identity), identity))
      continue;
    may_ask_witness &= !needs_witness;
    Excusal excusal = known_excuses(excuse->proof, witness, excuse->sql, failure);
    best = excusal == NOT_EXCUSED ? best : excusal;
  }
  return best;
}

// ---- Mismatches, in the helper ----

static Finding *run_input(JobChild *child, const SessionOptions *options) {
  const Case *script = case_of(child->arena, child->request);
  return script ? run_case(child->arena, options, script, child->statement) : NULL;
}

// ClusterFuzz takes a crash's identity from the text after ASSERTION FAILED, and compares it
// exactly only if that holds a FuzzerHash. libFuzzer's -minimize_crash reads DEDUP_TOKEN.
static void send_report(JobChild *child, const Finding *finding, const char *id,
                        const char *ending) {
  Arena *arena = child->arena;
  char *text = arena_format(
      arena, "\nASSERTION FAILED: %s FuzzerHash=%s\nDEDUP_TOKEN: %s\n\n%s\n%s\n%s\n",
      kind_name(finding_kind(finding)), id, id, engine_kind()->repro_script(arena, finding),
      finding_explanation(arena, finding), ending);
  job_send(child, text, strlen(text));
}

static void report(JobChild *child, const Finding *finding, Signature signature) {
  Arena *arena = child->arena;
  const char *cures = signature_text(arena, signature).cures;
  send_report(child, finding, signature_id(arena, signature),
              arena_format(arena, "Cured by turning off: %s", *cures ? cures : "nothing"));
}

static Acceptances acceptances(Arena *arena) {
  Acceptances all = {0};
  FOR_EACH(one, setup->excuses->accepted, setup->excuses->n_accepted) {
    const Case *script = case_unpack(arena, (*one)->script.data, (*one)->script.len);
    PUSH(arena, &all, items, ((Acceptance){"", (*one)->comments, script}));
  }
  return all;
}

// Reports a change that is not accepted. Returns whether there is a new bug instead.
static bool assess(JobChild *child, const Finding *found, double reduction_s,
                   Assessment *assessed) {
  Arena *arena = child->arena;
  *assessed = assess_with_changes(arena, &setup->options, found, reduction_s, acceptances(arena));
  const Finding *finding = assessed->finding;
  if (assessed->result == ASSESSED_NEW && finding->is_mere_change)
    send_report(
        child, finding,
        identity_id(arena, (Identity){KIND_CHANGED, NULL, cause_of_change(arena, finding)}),
        "If you intend this change, save the script above with its comments, and pass it to "
        "'planfuzz target --known'.");
  return assessed->result == ASSESSED_NEW && !finding->is_mere_change;
}

// `stats` is optional.
static Finding *run_against_witness(Arena *arena, const Case *script, Stats *stats) {
  SessionOptions options = options_with_witness(setup);
  options.stats = stats;
  return run_case(arena, &options, script, NULL);
}

static Rerun rerun_mismatch(Witness witness, const Case *script, Pairing pairing,
                            bool every_variant) {
  Stats stats = {0};
  if (run_against_witness(witness.arena, script, &stats))
    return (Rerun){RERUN_MISMATCHES};
  return (Rerun){stats.inherited ? RERUN_INHERITS : RERUN_PASSES};
}

static void reduce_against_witness(JobChild *child, const Finding *found) {
  Arena *arena = child->arena;
  SessionOptions options = options_with_witness(setup);
  if (!(found = run_against_witness(arena, found->script, NULL)))
    return;
  Assessment assessed = assess_mismatch(arena, &options, found, USUAL_TRIAGE_SECONDS);
  if (assessed.result == ASSESSED_NEW)
    report(child, assessed.finding, finding_signature(arena, &options, assessed.finding));
}

static void examine(JobChild *child, volatile bool *has_mismatch) {
  Arena *arena = child->arena;
  Stats stats = {0};
  SessionOptions counted = setup->options;
  counted.stats = &stats;
  const Finding *found = run_input(child, &counted);
  feedback_settle();
  *has_mismatch = found || stats.inherited;
  Assessment assessed;
  if (!found || !assess(child, found, USUAL_TRIAGE_SECONDS, &assessed))
    return;
  const Finding *reduced = assessed.finding;
  Signature signature = finding_signature(arena, &assessed.options, reduced);
  Excusal excusal = ask_known(arena, (Identity){finding_kind(reduced), &signature, ""},
                              (Witness){rerun_mismatch, arena},
                              (KnownCandidate){found->script, .reduced = reduced->script,
                                               .sql = print_case(arena, reduced->script)});
  if (excusal == NOT_EXCUSED)
    report(child, reduced, signature);
  if (excusal == EXCUSED_ONLY_AS_REDUCED)
    reduce_against_witness(child, found);
}

// For a mismatch that is too slow to reduce, or whose neighbours crash the engine. Unreduced, it
// resembles nothing, so the witness alone decides.
static void examine_as_found(JobChild *child, volatile bool *has_mismatch) {
  Arena *arena = child->arena;
  const Finding *found = run_input(child, &setup->options);
  *has_mismatch = true;
  if (found && assess(child, found, 0, &(Assessment){0}) &&
      (!setup->witness || run_against_witness(arena, found->script, NULL)))
    report(child, found, signature_without_cures(arena, found));
}

// ---- Crashes, in the fuzzer's process ----

static void run_on_witness(JobChild *child, volatile bool *has_mismatch) {
  SessionOptions options = options_of_witness(setup);
  run_case(child->arena, &options,
           case_unpack(child->arena, child->request.data, child->request.size), child->statement);
}

static Rerun rerun_crash(Witness witness, const Case *script, Pairing pairing, bool every_variant) {
  Arena *arena = witness.arena;
  return rerun_of(arena, helper_run(run_on_witness, case_pack(arena, script), WITNESS_HANG_S, 0));
}

static bool is_excused_crash(Arena *arena, const TaskEnd *end, const Case *script) {
  Witness witness = {rerun_crash, arena};
  KnownCandidate crash = {script, .crash = rerun_of(arena, *end).crash};
  return end->job.runner == RUNNER_SECOND_ENGINE ||
         ask_known(arena, crash_identity(arena, &end->crash), witness, crash) == EXCUSED ||
         (setup->options.base && witness_shares_crash(witness, script, crash.crash));
}

Judgement judge_input(const Setup *given, Bytes input) {
  static Arena arena;
  arena_reset(&arena);
  setup = given;
  TaskEnd end = helper_run(examine, input, HANG_S, SLOW_INPUT_S);
  if (end.job.how != JOB_DONE && end.has_mismatch)
    end = helper_run(examine_as_found, input, HANG_S, 0);
  if (end.reply.size)
    return (Judgement){INPUT_MISMATCHES, (const char *)end.reply.data};
  if (end.job.how == JOB_DONE)
    return (Judgement){end.has_mismatch ? INPUT_IS_EXCUSED : INPUT_PASSES};
  const Case *script = case_of(&arena, input);
  if (end.job.how == JOB_TOO_SLOW || (script && is_excused_crash(&arena, &end, script)))
    return (Judgement){INPUT_IS_EXCUSED};
  return (Judgement){end.job.how == JOB_HUNG ? INPUT_HANGS : INPUT_CRASHES,
                     arena_format(&arena, "%s", end.crash.what)};
}
