#include "fuzz/target/judge.h"

#include "engines/engine_kind.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/target/guard.h"
#include "grammar/bind/repair.h"
#include "grammar/syntax/print.h"
#include "harness/triage/explain.h"
#include "harness/triage/inherited.h"
#include "harness/triage/reduce.h"
#include "harness/triage/sign.h"
#include "harness/triage/timeout.h"

#include <string.h>

// The budgets count steps, and a step on long values can be slow, so a slow input is dropped before
// a fuzzer takes it for a hang. AFL++ is told to allow 10 s. The witness hangs the sooner, so that
// a query which stalls on both is never blamed on the engine.
static const JobLimits FIRST_TRY = {.hang_s = 4, .total_s = 3};
static const JobLimits SECOND_TRY = {.hang_s = 4};
static const JobLimits ON_WITNESS = {.hang_s = 2};

static const Setup *setup;

// ---- In the helper ----

static Finding *run_input(Arena *arena, const SessionOptions *options, Bytes input,
                          JobProgress *progress) {
  const Case *script =
      case_from_fuzz_input(arena, input.data, input.size, engine_dialect(setup->options.engine));
  return script ? run_case(arena, options, script, &progress->statement) : NULL;
}

// ClusterFuzz takes a crash's identity from the text after ASSERTION FAILED, and compares it
// exactly only if that holds a FuzzerHash. libFuzzer's -minimize_crash reads DEDUP_TOKEN.
static Bytes report(Arena *arena, const Finding *finding, Signature signature) {
  const char *id = signature_id(arena, signature);
  const char *cures = signature_text(arena, signature).cures;
  char *text = arena_format(
      arena,
      "\nASSERTION FAILED: %s FuzzerHash=%s\nDEDUP_TOKEN: %s\n\n%s\n%s\nCured by turning off: %s\n",
      kind_name(finding_kind(finding)), id, id, engine_kind()->repro_script(arena, finding),
      finding_explanation(arena, finding), *cures ? cures : "nothing");
  return (Bytes){(uint8_t *)text, strlen(text)};
}

// The same finding with the witness's answers, or NULL if those are the same.
static Finding *unless_witnessed(Arena *arena, const Finding *finding) {
  SessionOptions options = options_with_witness(setup);
  options = options_for_replay(&options);
  return run_case(arena, &options, finding->script, NULL);
}

typedef enum { UNKNOWN, KNOWN_IF_WITNESSED, KNOWN } Likeness;

static Likeness likeness_to_known(Arena *arena, const Finding *reduced, Signature signature) {
  Likeness likeness = UNKNOWN;
  for (size_t i = 0; i < setup->excuses->n_items; i++) {
    const Excuse *excuse = setup->excuses->items[i];
    if (excuse->site ||
        !signature_covers(
            signature_parse(arena, (SignatureText){excuse->cures, excuse->constructs}), signature))
      continue;
    if (excuse->proof == EXCUSES__EXCUSE__PROOF__WITNESS)
      likeness = setup->witness ? KNOWN_IF_WITNESSED : UNKNOWN;
    else if (excuse->proof == EXCUSES__EXCUSE__PROOF__NONE ||
             strcmp(excuse->sql, print_case(arena, reduced->script)) == 0)
      return KNOWN;
  }
  return likeness;
}

// Reduction may have slipped from something else to the known bug, so the witness has to vouch for
// the case as it was found too.
static Bytes report_unless_witnessed(Arena *arena, const Finding *found) {
  SessionOptions guarded = options_with_witness(setup);
  const Finding *finding = unless_witnessed(arena, found);
  finding = finding ? finding_reduce(arena, &guarded, finding) : NULL;
  return !finding || is_old_bug_in_new_sql(arena, &guarded, finding)
             ? (Bytes){0}
             : report(arena, finding, finding_signature(arena, &guarded, finding));
}

// The reply is the report, or is empty.
static Bytes examine(Arena *arena, Bytes input, JobProgress *progress) {
  Stats stats = {0};
  SessionOptions counted = setup->options;
  counted.stats = &stats;
  const SessionOptions *options = &setup->options;
  const Finding *found = run_input(arena, &counted, input, progress);
  feedback_settle();
  progress->has_mismatch = found || stats.inherited;
  if (!found || bug_that_was_fixed(arena, options, found))
    return (Bytes){0};
  const Finding *reduced = finding_reduce(arena, options, found);
  if (is_old_bug_in_new_sql(arena, options, reduced) || is_only_slow(options, reduced))
    return (Bytes){0};
  Signature signature = finding_signature(arena, options, reduced);
  Likeness likeness = likeness_to_known(arena, reduced, signature);
  if (likeness == KNOWN_IF_WITNESSED && !unless_witnessed(arena, reduced))
    return report_unless_witnessed(arena, found);
  return likeness == KNOWN ? (Bytes){0} : report(arena, reduced, signature);
}

// For a mismatch that is too slow to reduce, or whose neighbours crash the engine. Unreduced, it
// resembles nothing, so the witness alone decides.
static Bytes examine_as_found(Arena *arena, Bytes input, JobProgress *progress) {
  const Finding *found = run_input(arena, &setup->options, input, progress);
  progress->has_mismatch = true;
  return !found || bug_that_was_fixed(arena, &setup->options, found) ||
                 is_only_slow(&setup->options, found) ||
                 (setup->witness && !unless_witnessed(arena, found))
             ? (Bytes){0}
             : report(arena, found, signature_without_cures(arena, found));
}

static Bytes run_on_witness(Arena *arena, Bytes input, JobProgress *progress) {
  SessionOptions options = options_of_witness(setup);
  run_input(arena, &options, input, progress);
  return (Bytes){0};
}

// ---- In the fuzzer's process ----

static bool is_witnessed(const JobEnd *end, Bytes input) {
  if (!setup->witness)
    return false;
  JobEnd other = guard_run(run_on_witness, input, ON_WITNESS);
  return other.how == end->how && other.progress.statement == end->progress.statement &&
         strcmp(other.crash.what, end->crash.what) == 0;
}

static bool is_excused_crash(const JobEnd *end, Bytes input) {
  bool may_be_old = setup->options.base != NULL;
  for (size_t i = 0; i < setup->excuses->n_items; i++) {
    const Excuse *excuse = setup->excuses->items[i];
    if (excuse->site == crash_site(&end->crash) && excuse->proof != EXCUSES__EXCUSE__PROOF__WITNESS)
      return true;
    may_be_old |= excuse->site == crash_site(&end->crash);
  }
  return end->runner == RUNNER_SECOND_ENGINE || (may_be_old && is_witnessed(end, input));
}

Judgement judge_input(const Setup *given, Bytes input) {
  static Arena arena;
  arena_reset(&arena);
  setup = given;
  JobEnd end = guard_run(examine, input, FIRST_TRY);
  if (end.how != JOB_DONE && end.progress.has_mismatch)
    end = guard_run(examine_as_found, input, SECOND_TRY);
  if (end.reply.size)
    return (Judgement){INPUT_MISMATCHES,
                       arena_text(&arena, (char *)end.reply.data, end.reply.size)};
  if (end.how == JOB_DONE)
    return (Judgement){end.progress.has_mismatch ? INPUT_IS_EXCUSED : INPUT_PASSES};
  if (end.how == JOB_TOO_SLOW || is_excused_crash(&end, input))
    return (Judgement){INPUT_IS_EXCUSED};
  return (Judgement){end.how == JOB_HUNG ? INPUT_HANGS : INPUT_CRASHES,
                     arena_format(&arena, "%s", end.crash.what)};
}
