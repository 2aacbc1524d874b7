#include "fuzz/directed/quarry.h"

#include "fuzz/directed/tally.h"
#include "grammar/tree/verbs.h"

// A changed table or macro has no edges, so some other statements' programs are compared too.
enum { COMPARED_ANYWAY_PERCENT = 5 };

static Arena arena;
static Aim *aim;
// For each aimed edge, the statements that have taken it.
static uint64_t *visits;
// What the case so far has taken, without its queries. Pressing a lead takes that again.
static uint64_t set_up_steps;

enum { COST_OF_NO_ROWS = 10, COST_OF_NO_VERDICT = 25, STEPS_FOR_A_NODE = 1000 };

// What a lead costs: its nodes, and more if it is slow or a poor witness.
static size_t sighting_cost(const Sighting *sighting) {
  const Outcome *outcome = sighting->outcome;
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->verdict == VERDICT_AGREE;
  }
  return tree_size(sighting->statement) + (outcome->answer.rows.count ? 0 : COST_OF_NO_ROWS) +
         (has_verdict ? 0 : COST_OF_NO_VERDICT) +
         (set_up_steps + outcome->answer.steps) / STEPS_FOR_A_NODE;
}

static void offer(const Sighting *sighting, Niche niche, size_t cost) {
  leads_offer(sighting->leads, sighting->random, niche,
              (Offer){sighting->so_far, cost, presses_a_lead(sighting->turn)});
}

static unsigned worth_of(const AimedEdge *edge) {
  return edge->distance <= 1 ? 1024 : edge->distance <= 3 ? 64 : edge->distance <= 12 ? 4 : 1;
}

// A statement belongs to the edge that is the rarest for its worth. Returns that edge's score.
static double offer_reached(const Sighting *sighting, TakenEdges taken) {
  Niche best = {RUNG_REACHED};
  double best_score = 0;
  FOR_EACH(index, taken.items, taken.n_items) {
    unsigned worth = worth_of(&aim->edges[*index]);
    double score = worth / (double)++visits[*index];
    if (score > best_score) {
      best = (Niche){RUNG_REACHED, *index, worth, &visits[*index]};
      best_score = score;
    }
  }
  if (taken.n_items)
    offer(sighting, best, sighting_cost(sighting));
  return best_score;
}

static bool may_be_infected(const Sighting *sighting, TakenEdges taken) {
  if (!is_query_or_write(sighting->statement->verb))
    return false;
  FOR_EACH(index, taken.items, taken.n_items) {
    if (aim->edges[*index].distance <= 1)
      return true;
  }
  return !aim->n_lines || random_percent(sighting->random, COMPARED_ANYWAY_PERCENT);
}

// Large variants differ from their lead in endless ways that mean nothing. If each made a niche,
// one harmless lead would soon have all the turns. So all but the plain ones stay with their
// family.
static Niche niche_of_infection(const Sighting *sighting, uint64_t kind, size_t cost) {
  enum { PLAIN_COST = 24, KINDS_FROM_A_NICHE = 3 };
  if (!presses_a_lead(sighting->turn) || cost <= PLAIN_COST)
    return (Niche){RUNG_INFECTED, kind, 1};
  uint64_t family = leads_picked_key(sighting->leads);
  if (sighting->turn == TURN_REACHED)
    family = family * KINDS_FROM_A_NICHE + kind % KINDS_FROM_A_NICHE;
  return (Niche){RUNG_INFECTED, family, 1};
}

// Returns whether the programs differ.
static bool offer_infected(const Sighting *sighting) {
  uint64_t kind = session_program_difference(sighting->session);
  tally_take_edges();
  if (!kind)
    return false;
  __atomic_fetch_add(&aim->programs_differing, 1, __ATOMIC_RELAXED);
  size_t cost = sighting_cost(sighting);
  offer(sighting, niche_of_infection(sighting, kind, cost), cost);
  return true;
}

double quarry_observe(const Sighting *sighting) {
  // A changed line counts as much as an infection until 64 statements have run it.
  enum { FULL_SCORE = 16 };
  TakenEdges taken = tally_take_edges();
  tally_lines(taken, sighting->outcome);
  if (sighting->outcome->mismatch || did_not_compile(sighting->outcome->answer.status))
    return 0;
  double score = offer_reached(sighting, taken);
  bool is_infected = may_be_infected(sighting, taken) && offer_infected(sighting);
  if (sighting->statement->verb != VERB__SELECT)
    set_up_steps += sighting->outcome->answer.steps;
  return is_infected || score > FULL_SCORE ? 1 : score / FULL_SCORE;
}

SessionOptions quarry_begin_case(SessionOptions options, Turn turn) {
  // What these see, the base's answer to the same statement cannot show.
  const OracleSet kept = 1U << ORACLE_ID__ERROR | 1U << ORACLE_ID__DML | 1U << ORACLE_ID__HISTORY |
                         1U << ORACLE_ID__FAULT;
  OracleSet against_base = options.oracles & ~single_engine_oracles();
  if (turn != TURN_ORDINARY && against_base)
    options.oracles = against_base | (options.oracles & kept);
  options.compares_programs = true;
  set_up_steps = 0;
  tally_take_edges();
  return options;
}

void quarry_end_case(void) {
  tally_lines(tally_take_edges(), NULL);
}

void quarry_start(Aim *campaign_aim, const Engine *base) {
  aim = campaign_aim;
  visits = NEW_ARRAY(&arena, uint64_t, aim->n_edges);
  tally_start(aim, base);
}
