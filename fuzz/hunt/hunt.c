#include "fuzz/hunt/hunt.h"

#include "grammar/generate/bend.h"
#include "grammar/generate/press.h"

static struct {
  Arena arena;
  const Quarry *quarry;
  Random random;
  Leads *leads;
  Bend bend;
  Turn turn;
  // On a bent turn, how each statement of the case was made.
  Trail trail;
} hunt = {.turn = TURN_ORDINARY};

void hunt_start(const Quarry *quarry) {
  hunt.quarry = quarry;
  hunt.leads = leads_open(&hunt.arena);
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Statement *statement = so_far->statements[so_far->n_statements - 1];
  double reward = hunt.quarry->observe(
      &(Sighting){session, so_far, statement, outcome, hunt.turn, hunt.leads, &hunt.random});
  if (hunt.turn == TURN_BENT && statement->is_checked)
    bend_learn(&hunt.bend, so_far, &hunt.trail, reward);
}

SessionOptions hunt_begin_case(SessionOptions options) {
  if (!hunt.quarry)
    return options;
  options.observe = observe;
  return hunt.quarry->begin_case(options, hunt.turn);
}

void hunt_end_case(bool has_failed) {
  if (hunt.quarry && hunt.quarry->end_case)
    hunt.quarry->end_case();
  // The lead has done its work, and would only show the same bug again.
  if (has_failed && presses_a_lead(hunt.turn))
    leads_drop_picked(hunt.leads);
  hunt.turn = TURN_ORDINARY;
}

static const Case *some_lead(Arena *arena, Rung rung) {
  Bytes packed = leads_pick(hunt.leads, &hunt.random, rung);
  return packed.size ? case_unpack(arena, packed.data, packed.size) : NULL;
}

static const Case *bent_case(MutationOptions options) {
  Profile profile = bend_profile(&hunt.bend, profile_from_seed(options.seed));
  options.profile = &profile;
  options.trail = &hunt.trail;
  return generate_case(options);
}

static const Case *case_for_turn(MutationOptions options) {
  if (hunt.turn == TURN_BENT)
    return bent_case(options);
  const Case *lead =
      some_lead(options.arena, hunt.turn == TURN_INFECTED ? RUNG_INFECTED : RUNG_REACHED);
  if (!lead)
    return NULL;
  return hunt.turn == TURN_KIN ? generate_kin(options, lead) : press_case(options, lead);
}

const Case *hunt_next_case(MutationOptions options) {
  if (!hunt.quarry)
    return NULL;
  hunt.random = (Random){options.seed};
  hunt.turn = (Turn)random_weighted(&hunt.random, hunt.quarry->turns, TURN_COUNT);
  for (; hunt.turn != TURN_ORDINARY; hunt.turn++) {
    const Case *script = hunt.quarry->turns[hunt.turn] ? case_for_turn(options) : NULL;
    if (script)
      return script;
  }
  return NULL;
}
