#include "harness/triage/timeout.h"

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

SessionOptions options_for_triage(const SessionOptions *options, const Finding *finding) {
  SessionOptions quick = *options;
  for (uint64_t steps = FUZZING_BUDGET.steps; is_timeout(finding) && steps < quick.budget.steps;
       steps *= 10) {
    if (times_out(options, finding->script, with_steps(options->budget, steps)))
      quick.budget = with_steps(options->budget, steps);
  }
  return quick;
}

bool is_only_slow(const SessionOptions *options, const Finding *finding) {
  uint64_t steps =
      options->budget.steps > STEPS_OF_A_PROOF ? options->budget.steps : STEPS_OF_A_PROOF;
  return is_timeout(finding) &&
         !times_out(options, finding->script, with_steps(SCRIPT_BUDGET, steps));
}
