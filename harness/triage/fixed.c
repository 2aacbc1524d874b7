#include "harness/triage/fixed.h"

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

Finding *fault_that_was_fixed(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (!options->base || options->reference != options->base || !compares_engines(finding) ||
      is_slowdown(finding) || is_timeout(finding))
    return NULL;
  SessionOptions of_base = options_for_base(options);
  SessionOptions of_engine = on_its_own(options);
  Finding *fault = examine_last_statement(arena, &of_base, finding->script);
  return fault && !examine_last_statement(arena, &of_engine, finding->script) ? fault : NULL;
}

bool is_old_bug_in_new_sql(Arena *arena, const SessionOptions *options, const Finding *finding) {
  const Answer *on_base = finding->mismatch.base_first;
  if (!on_base || !did_not_compile(on_base->status) || compares_engines(finding))
    return false;
  SessionOptions alone = *options;
  alone.base = alone.reference = NULL;
  const Finding *plainest = finding_reduce(arena, &alone, finding);
  SessionOptions guarded = options_for_replay(options);
  return !run_case(arena, &guarded, plainest->script, NULL);
}
