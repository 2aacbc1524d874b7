#include "harness/triage/fixed.h"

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
      is_slowdown(finding))
    return NULL;
  SessionOptions of_base = options_for_base(options);
  SessionOptions of_engine = on_its_own(options);
  Finding *fault = examine_last_statement(arena, &of_base, finding->script);
  return fault && !examine_last_statement(arena, &of_engine, finding->script) ? fault : NULL;
}
