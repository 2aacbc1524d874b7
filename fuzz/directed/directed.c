#include "fuzz/directed/directed.h"

#include "fuzz/directed/observer.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/profile/steering.h"

static struct {
  Arena arena;
  Random random;
  // NULL until the search starts.
  SeedPool *pool;
  Steering steering;
  Turn turn;
  // On a steered turn, how each statement of the case was made.
  Trail trail;
} search = {.turn = TURN_ORDINARY};

void directed_start(Aim *aim, const Engine *base) {
  observer_start(aim, base);
  search.pool = seed_pool_open(&search.arena);
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Statement *statement = so_far->statements[so_far->n_statements - 1];
  double reward = observe_statement(
      &(Observed){session, so_far, statement, outcome, search.turn, search.pool, &search.random});
  if (search.turn == TURN_STEERED && statement->is_checked)
    steering_learn(&search.steering, so_far, &search.trail, reward);
}

SessionOptions directed_begin_case(SessionOptions options) {
  if (!search.pool)
    return options;
  options.observe = observe;
  return observer_begin_case(options, search.turn);
}

void directed_end_case(bool has_failed) {
  if (search.pool)
    observer_end_case();
  // The seed has done its work, and would only show the same bug again.
  if (has_failed && varies_a_seed(search.turn))
    seed_pool_drop_picked(search.pool);
  search.turn = TURN_ORDINARY;
}

static const Case *varied_seed(MutationOptions options, Stage stage) {
  Bytes packed = seed_pool_pick(search.pool, &search.random, stage);
  const Case *seed = packed.size ? case_unpack(options.arena, packed.data, packed.size) : NULL;
  return seed ? vary_case(options, seed) : NULL;
}

static const Case *steered_case(MutationOptions options) {
  Profile profile = steered_profile(&search.steering,
                                    profile_from_seed(seed_in_area(options.seed, options.focus)));
  options.profile = &profile;
  options.trail = &search.trail;
  return generate_case(options);
}

const Case *directed_next_case(MutationOptions options) {
  // A turn that finds no seed goes to the next kind.
  static const unsigned shares[TURN_COUNT] = {
      [TURN_INFECTED] = 40, [TURN_REACHED] = 35, [TURN_STEERED] = 18, [TURN_ORDINARY] = 7};
  if (!search.pool)
    return NULL;
  search.random = (Random){options.seed};
  search.turn = (Turn)random_weighted(&search.random, shares, TURN_COUNT);
  const Case *script = NULL;
  if (search.turn == TURN_INFECTED && !(script = varied_seed(options, STAGE_INFECTED)))
    search.turn = TURN_REACHED;
  if (search.turn == TURN_REACHED && !(script = varied_seed(options, STAGE_REACHED)))
    search.turn = TURN_STEERED;
  return search.turn == TURN_STEERED ? steered_case(options) : script;
}
