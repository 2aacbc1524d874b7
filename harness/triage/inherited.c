#include "harness/triage/inherited.h"

#include "grammar/syntax/parse.h"
#include "harness/driver/driver.h"
#include "harness/triage/identity.h"
#include "harness/triage/reduce.h"

static SessionOptions on_its_own(const SessionOptions *options) {
  SessionOptions alone = options_for_replay(options);
  alone.reference = NULL;
  alone.oracles = single_engine_oracles();
  return alone;
}

SessionOptions options_for_base(const SessionOptions *options) {
  SessionOptions swapped = on_its_own(options);
  swapped.engine = options->base;
  swapped.base = options->engine;
  swapped.switches_off = 0;
  return swapped;
}

// options_for_base, with nothing passed over for being in the engine too.
static SessionOptions base_on_its_own(const SessionOptions *options) {
  SessionOptions alone = options_for_base(options);
  alone.base = NULL;
  return alone;
}

Finding *bug_of_engine(Arena *arena, const SessionOptions *options, const Finding *finding) {
  SessionOptions of_engine = on_its_own(options);
  return examine_last_statement(arena, &of_engine, finding->script);
}

Finding *bug_that_was_fixed(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (!options->base || options->reference != options->base || !compares_engines(finding) ||
      is_slowdown(finding) || is_timeout(finding))
    return NULL;
  SessionOptions of_base = options_for_base(options);
  Finding *bug = examine_last_statement(arena, &of_base, finding->script);
  return bug && !bug_of_engine(arena, options, finding) ? bug : NULL;
}

// ---- Timeouts ----

// Each replay of a timeout uses up the whole budget. So it is reduced under a small one, and then
// has to outlast a large one, which tells it from a plan that is only slow.
enum { STEPS_OF_A_PROOF = 20000000 };

static bool times_out(const SessionOptions *options, const Case *script, Budget budget) {
  Arena scratch = {0};
  SessionOptions replay = options_for_replay(options);
  replay.budget = budget;
  const Finding *finding = run_case(&scratch, &replay, script, NULL);
  bool has_timed_out = finding && is_timeout(finding);
  arena_free(&scratch);
  return has_timed_out;
}

static Budget with_steps(Budget budget, uint64_t steps) {
  budget.steps = budget.query_steps = steps;
  return budget;
}

// The options with about the fewest steps that show the timeout. For any other finding they stay as
// they are.
static SessionOptions options_for_triage(const SessionOptions *options, const Finding *finding) {
  SessionOptions quick = *options;
  for (uint64_t steps = FUZZING_BUDGET.steps; is_timeout(finding) && steps < quick.budget.steps;
       steps *= 10) {
    if (times_out(options, finding->script, with_steps(options->budget, steps)))
      quick.budget = with_steps(options->budget, steps);
  }
  return quick;
}

static bool is_only_slow(const SessionOptions *options, const Finding *finding) {
  uint64_t steps =
      options->budget.steps > STEPS_OF_A_PROOF ? options->budget.steps : STEPS_OF_A_PROOF;
  return is_timeout(finding) &&
         !times_out(options, finding->script, with_steps(SCRIPT_BUDGET, steps));
}

// ---- Assessing ----

// The base cannot vouch for SQL that it does not know, such as a call of a new function. That SQL
// may yet be beside the point, and reduction under the base would never let go of it.
static bool is_old_bug_in_new_sql(Arena *arena, const SessionOptions *options,
                                  const Finding *finding) {
  const Answer *on_base = finding->mismatch.base_first;
  if (!on_base || !did_not_compile(on_base->status) || compares_engines(finding))
    return false;
  SessionOptions alone = *options;
  alone.base = alone.reference = NULL;
  const Finding *plainest = finding_reduce(arena, &alone, finding);
  SessionOptions guarded = options_for_replay(options);
  return !run_case(arena, &guarded, plainest->script, NULL);
}

// The releases of a young engine are far apart, so an old bug seldom gives the very same answers.
// A statement that the base gets wrong too, in whatever way, has not regressed.
static bool was_already_wrong(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (!options->base || !options->engine->facts.judge || compares_engines(finding))
    return false;
  SessionOptions of_base = base_on_its_own(options);
  return examine_last_statement(arena, &of_base, finding->script);
}

// An engine that promises its judge's behaviour may have its judge's bugs.
static bool is_shared_with_judge(Arena *arena, const SessionOptions *options,
                                 const Finding *finding) {
  SessionOptions of_judge = on_its_own(options);
  of_judge.engine = options->engine->facts.judge;
  of_judge.base = NULL;
  const Finding *shared = of_judge.engine && !compares_engines(finding) && !options->base
                              ? run_case(arena, &of_judge, finding->script, NULL)
                              : NULL;
  return shared && answers_match(arena, &shared->mismatch.first, &finding->mismatch.first, false);
}

Assessment assess_mismatch(Arena *arena, const SessionOptions *options, const Finding *found,
                           double reduction_s) {
  SessionOptions quick = options_for_triage(options, found);
  const Finding *fixed = bug_that_was_fixed(arena, &quick, found);
  if (fixed)
    return (Assessment){ASSESSED_FIXED, fixed, options_for_base(&quick)};
  const Finding *finding =
      reduction_s > 0 ? finding_reduce_within(arena, &quick, found, reduction_s) : found;
  // Reduction may have slipped from a statement that never ends to one that is only slow.
  if (finding != found && is_only_slow(&quick, finding))
    finding = found;
  if (finding == found && is_only_slow(&quick, found))
    return (Assessment){ASSESSED_ONLY_SLOW, found, quick};
  bool is_old = (reduction_s > 0 && is_old_bug_in_new_sql(arena, &quick, finding)) ||
                was_already_wrong(arena, &quick, finding) ||
                is_shared_with_judge(arena, &quick, finding);
  return (Assessment){is_old ? ASSESSED_INHERITED : ASSESSED_NEW, finding, quick};
}

// ---- An old bug beside a new one ----

static Case *with_check(Arena *arena, const Case *script, Check check) {
  Case *named = tree_shallow(arena, script);
  named->check = tree_shallow(arena, &check);
  return named;
}

bool shows_old_bug(Arena *arena, const SessionOptions *options, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const Answer *second = mismatch->base_second ? mismatch->base_second : &mismatch->second;
  if (!options->base || !mismatch->base_first || compares_engines(finding) ||
      answers_match(arena, mismatch->base_first, second, mismatch->ordered))
    return false;
  SessionOptions of_base = base_on_its_own(options);
  return run_case(arena, &of_base, with_check(arena, finding->script, mismatch->check), NULL);
}

Finding *difference_from_base(Arena *arena, const SessionOptions *options, const Case *script) {
  Check check = CHECK__INIT;
  check.oracle = ORACLE_ID__REFERENCE;
  check.variant = VARIANT__REFERENCE_BUILD;
  SessionOptions replay = options_for_replay(options);
  return run_case(arena, &replay, with_check(arena, script, check), NULL);
}

// The same, unless that is a fix.
static const Finding *held_against_base(Arena *arena, const SessionOptions *options,
                                        const Case *script) {
  const Finding *found = difference_from_base(arena, options, script);
  return found && !bug_that_was_fixed(arena, options, found) ? found : NULL;
}

// Each of the check's queries in turn takes the place of the statement.
static const Finding *queries_held_against_base(Arena *arena, const SessionOptions *options,
                                                const Finding *finding) {
  Case *sent = tree_clone(arena, finding->script);
  sent->n_statements--;
  FOR_EACH(line, finding->mismatch.lines, finding->mismatch.n_lines) {
    bool is_query = is_query_line(line);
    bool is_sql = is_query || line->kind == REPRO_SQL || line->kind == REPRO_WRITE;
    const Case *parsed = is_sql ? parse_case(arena, line->sql, strlen(line->sql)) : NULL;
    if (!parsed || parsed->n_statements != 1)
      continue;
    APPEND(arena, sent, statements, parsed->statements[0]);
    const Finding *found = is_query ? held_against_base(arena, options, sent) : NULL;
    if (found)
      return found;
  }
  return NULL;
}

const Finding *finding_without_old_bug(Arena *arena, const SessionOptions *options,
                                       const Finding *finding) {
  if (!shows_old_bug(arena, options, finding))
    return finding;
  const Finding *found = held_against_base(arena, options, finding->script);
  found = found ? found : queries_held_against_base(arena, options, finding);
  return found ? found : finding;
}

// ---- Witnesses ----

bool witness_shares_mismatch(Witness witness, const Case *script, bool every_variant) {
  return witness.rerun(witness, script, ENGINE_AGAINST_WITNESS, every_variant).result ==
         RERUN_INHERITS;
}

bool witness_shares_crash(Witness witness, const Case *script, CrashPlace on_engine) {
  Rerun rerun = witness.rerun(witness, script, WITNESS_ALONE, false);
  return rerun.result == RERUN_CRASHES && rerun.crash.statement == on_engine.statement &&
         same_title_across_builds(rerun.crash.title, on_engine.title);
}

bool witness_fails(Witness witness, const Case *script) {
  return witness.rerun(witness, script, WITNESS_ALONE, true).result == RERUN_MISMATCHES;
}

bool witness_differs_from_itself(Witness witness, const Case *script, bool every_variant) {
  return witness.rerun(witness, script, WITNESS_AGAINST_ITSELF, every_variant).result ==
         RERUN_MISMATCHES;
}
