#include "fuzz/directed/hunt.h"

#include "fuzz/directed/quarry.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/profile/steering.h"

static struct {
  Arena arena;
  Random random;
  // NULL until the hunt starts.
  Leads *leads;
  Steering bend;
  Turn turn;
  // On a bent turn, how each statement of the case was made.
  Trail trail;
} hunt = {.turn = TURN_ORDINARY};

void hunt_start(Aim *aim, const Engine *base) {
  quarry_start(aim, base);
  hunt.leads = leads_open(&hunt.arena);
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Statement *statement = so_far->statements[so_far->n_statements - 1];
  double reward = quarry_observe(
      &(Sighting){session, so_far, statement, outcome, hunt.turn, hunt.leads, &hunt.random});
  if (hunt.turn == TURN_BENT && statement->is_checked)
    steering_learn(&hunt.bend, so_far, &hunt.trail, reward);
}

SessionOptions hunt_begin_case(SessionOptions options) {
  if (!hunt.leads)
    return options;
  options.observe = observe;
  return quarry_begin_case(options, hunt.turn);
}

void hunt_end_case(bool has_failed) {
  if (hunt.leads)
    quarry_end_case();
  // The lead has done its work, and would only show the same bug again.
  if (has_failed && presses_a_lead(hunt.turn))
    leads_drop_picked(hunt.leads);
  hunt.turn = TURN_ORDINARY;
}

static const Case *pressed_lead(MutationOptions options, Rung rung) {
  Bytes packed = leads_pick(hunt.leads, &hunt.random, rung);
  const Case *lead = packed.size ? case_unpack(options.arena, packed.data, packed.size) : NULL;
  return lead ? vary_case(options, lead) : NULL;
}

static const Case *bent_case(MutationOptions options) {
  Profile profile =
      steered_profile(&hunt.bend, profile_from_seed(seed_in_area(options.seed, options.focus)));
  options.profile = &profile;
  options.trail = &hunt.trail;
  return generate_case(options);
}

const Case *hunt_next_case(MutationOptions options) {
  // A turn that finds no lead goes to the next kind.
  static const unsigned shares[TURN_COUNT] = {
      [TURN_INFECTED] = 40, [TURN_REACHED] = 35, [TURN_BENT] = 18, [TURN_ORDINARY] = 7};
  if (!hunt.leads)
    return NULL;
  hunt.random = (Random){options.seed};
  hunt.turn = (Turn)random_weighted(&hunt.random, shares, TURN_COUNT);
  const Case *script = NULL;
  if (hunt.turn == TURN_INFECTED && !(script = pressed_lead(options, RUNG_INFECTED)))
    hunt.turn = TURN_REACHED;
  if (hunt.turn == TURN_REACHED && !(script = pressed_lead(options, RUNG_REACHED)))
    hunt.turn = TURN_BENT;
  return hunt.turn == TURN_BENT ? bent_case(options) : script;
}
