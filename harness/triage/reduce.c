#include "harness/triage/reduce.h"

#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/tree/nodes.h"
#include "harness/isolate/process.h"
#include "harness/triage/inherited.h"

#include <string.h>

enum { MOST_ATTEMPTS = 4000 };

typedef struct {
  SessionOptions options;
  const Finding *finding;
  // A smaller budget, which turns most candidates down sooner.
  uint64_t quick_steps;
  // In CPU time. After it, every candidate is turned down.
  double deadline_s;
  // If not 0, a candidate need only differ from the base in this manner.
  Manners manner;
  Arena scratch;
} Replay;

// An error must stay the same error, or one that a changed name explains.
static bool fail_alike(const Finding *a, const Finding *b) {
  enum { MESSAGE_PREFIX = 12 };
  if (b && (is_slowdown(a) || is_slowdown(b)))
    return is_slowdown(a) == is_slowdown(b);
  if (b && (is_timeout(a) || is_timeout(b)))
    return is_timeout(a) == is_timeout(b);
  return b && is_error(a) == is_error(b) && ends_wrongly(a) == ends_wrongly(b) &&
         strncmp(a->mismatch.first.message, b->mismatch.first.message, MESSAGE_PREFIX) == 0;
}

// What a change broke must not turn into something that it fixed.
static bool is_same_failure(Arena *arena, const SessionOptions *options, const Finding *a,
                            const Finding *b) {
  return fail_alike(a, b) && !bug_that_was_fixed(arena, options, b);
}

static bool fails_within(Replay *replay, const Case *candidate, uint64_t steps) {
  SessionOptions options = replay->options;
  options.budget.steps = steps;
  arena_reset(&replay->scratch);
  const Finding *found = run_case(&replay->scratch, &options, candidate, NULL);
  if (!replay->manner)
    return is_same_failure(&replay->scratch, &options, replay->finding, found);
  return fail_alike(replay->finding, found) &&
         (manners_of(&replay->scratch, found) & replay->manner);
}

// A statement that the smaller budget cuts short may be what makes a candidate fail. Where a budget
// is a time, that is too rare to be worth a second run, and the result is replayed in any case.
static bool still_fails(const Case *candidate, void *context) {
  Replay *replay = context;
  uint64_t all_steps = replay->options.budget.steps;
  return own_cpu_seconds() < replay->deadline_s &&
         fails_within(replay, candidate, replay->quick_steps) &&
         (replay->quick_steps == all_steps ||
          !engine_can(replay->options.engine, CAN_COUNT_STEPS) ||
          fails_within(replay, candidate, all_steps));
}

// Shrinking often makes a query endless, so candidates first get little more than the finding
// needs.
static uint64_t steps_needed(Replay *replay) {
  enum { FEWEST_STEPS = 10000 };
  uint64_t most = replay->options.budget.steps;
  uint64_t steps = FEWEST_STEPS;
  if (is_timeout(replay->finding))
    return most;
  while (steps < most && !fails_within(replay, replay->finding->script, steps))
    steps *= 4;
  return steps < most ? steps : most;
}

// A finding names its one check, so what the fuzzer picked is of no more use.
static Case *without_picks(Arena *arena, const Case *script) {
  Case *plain = tree_clone(arena, script);
  plain->is_generated = false;
  plain->profile_seed = 0;
  for (size_t i = 0; i < plain->n_statements; i++) {
    plain->statements[i]->pick = 0;
    plain->statements[i]->is_checked = false;
  }
  return plain;
}

// They are most of a fuzzer's case, and lie too scattered for halving to drop many at a time.
static Case *without_earlier_queries_if_possible(Arena *arena, Case *script, Replay *replay) {
  Case *rest = case_without_verb(arena, script, VERB__SELECT);
  return rest && still_fails(rest, replay) ? rest : script;
}

static Case *with_literals_if_possible(Arena *arena, Case *script, Replay *replay) {
  Case *inlined = NULL;
  for (size_t i = 0; i < script->n_statements; i++) {
    if (!script->statements[i]->n_parameters)
      continue;
    inlined = inlined ? inlined : tree_clone(arena, script);
    inline_parameters(inlined->statements[i]);
  }
  return inlined && still_fails(inlined, replay) ? inlined : script;
}

// A sweep has put another value into the query. That query is the plainer finding.
static Case *with_swept_value(Arena *arena, Case *script, Replay *replay) {
  const Mismatch *mismatch = &replay->finding->mismatch;
  const char *sql = mismatch->traits.changes_query ? mismatch->lines->sql : "";
  const Case *query = parse_case(arena, sql, strlen(sql));
  if (!query || query->n_statements != 1)
    return script;
  Case *changed = tree_clone(arena, script);
  changed->statements[changed->n_statements - 1] = query->statements[0];
  changed->check->variant = mismatch->traits.plain_variant;
  changed->check->site = 0;
  return still_fails(changed, replay) ? changed : script;
}

// To keep a larger ratio than this would keep most of the data.
static double ratio_to_keep(const SessionOptions *options, const Finding *finding) {
  enum { AMPLE_RATIO = 10 };
  uint64_t found = finding->mismatch.first.steps / (finding->mismatch.second.steps + 1);
  double kept = found < AMPLE_RATIO ? (double)found : AMPLE_RATIO;
  return is_slowdown(finding) && kept > options->slowdown_ratio ? kept : options->slowdown_ratio;
}

Finding *finding_reduce_in_manner(Arena *arena, const SessionOptions *options,
                                  const Finding *finding, Manners manner, double deadline_s) {
  Replay replay = {*options, finding, .deadline_s = deadline_s, .manner = manner};
  // It would run every statement too, for nothing.
  if (!options->base && !finding->mismatch.traits.compares_engines)
    replay.options.reference = NULL;
  replay.quick_steps = steps_needed(&replay);
  Case *plain = with_swept_value(arena, without_picks(arena, finding->script), &replay);
  plain = without_earlier_queries_if_possible(arena, plain, &replay);
  Case *script = shrink_case(arena, with_literals_if_possible(arena, plain, &replay), still_fails,
                             &replay, MOST_ATTEMPTS);
  arena_free(&replay.scratch);
  Finding *smaller = run_case(arena, options, script, NULL);
  return smaller ? smaller : (Finding *)finding;
}

static Finding *shrunk(Arena *arena, const SessionOptions *options, const Finding *finding,
                       double deadline_s) {
  return finding_reduce_in_manner(arena, options, finding, 0, deadline_s);
}

Finding *finding_reduce_within(Arena *arena, const SessionOptions *options, const Finding *finding,
                               double seconds) {
  double deadline_s = own_cpu_seconds() + seconds;
  SessionOptions replay = options_for_replay(options);
  replay.slowdown_ratio = ratio_to_keep(options, finding);
  finding =
      finding_without_old_bug(arena, options, finding_made_standalone(arena, options, finding));
  Finding *reduced = shrunk(arena, &replay, finding, deadline_s);
  const Finding *of_change = finding_without_old_bug(arena, &replay, reduced);
  if (of_change != reduced)
    return shrunk(arena, &replay, of_change, deadline_s);
  if (own_cpu_seconds() > deadline_s)
    return reduced;
  // The first check in the usual order that fails is the plainest way to show it. It may also
  // let go of what only the original check needed. But a difference from the base proves less.
  SessionOptions thorough = replay;
  thorough.every_variant = true;
  Finding *plainest = run_case(arena, &thorough, reduced->script, NULL);
  if (!is_same_failure(arena, &replay, finding, plainest) ||
      plainest->mismatch.check.variant == reduced->mismatch.check.variant ||
      (options->base && compares_engines(plainest) && !compares_engines(reduced)))
    return reduced;
  plainest = shrunk(arena, &replay, plainest, deadline_s);
  return shows_old_bug(arena, &replay, plainest) ? reduced : plainest;
}

Finding *finding_reduce(Arena *arena, const SessionOptions *options, const Finding *finding) {
  return finding_reduce_within(arena, options, finding, USUAL_TRIAGE_SECONDS);
}
