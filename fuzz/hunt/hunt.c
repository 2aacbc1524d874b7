#include "fuzz/hunt/hunt.h"

#include "fuzz/hunt/leads.h"
#include "fuzz/hunt/tally.h"
#include "grammar/generate/press.h"
#include "grammar/tree/verbs.h"

// Shares of the turns. What a rung cannot use goes to the next.
typedef enum { TURN_INFECTED, TURN_REACHED, TURN_FRESH, TURN_ORDINARY } Turn;
static const unsigned TURNS[] = {
    [TURN_INFECTED] = 40, [TURN_REACHED] = 35, [TURN_FRESH] = 18, [TURN_ORDINARY] = 7};

enum {
  // A changed table or macro has no edges, so some other statements' programs are compared too.
  COMPARED_ANYWAY_PERCENT = 5,
  // What a lead pays for being a poor witness, in nodes of its tree.
  COST_OF_NO_ROWS = 10,
  COST_OF_NO_VERDICT = 25,
};

static struct {
  Arena arena;
  Aim *aim;
  Dialect dialect;
  Random random;
  Leads *leads;
  // For each aimed edge, the statements that have taken it.
  uint64_t *visits;
  Turn turn;
} hunt = {.turn = TURN_ORDINARY};

bool hunt_start(Board *board, const Engine *base) {
  if (!board->aim.is_set)
    return false;
  hunt.aim = &board->aim;
  hunt.dialect = board->dialect;
  hunt.leads = leads_open(&hunt.arena);
  hunt.visits = NEW_ARRAY(&hunt.arena, uint64_t, hunt.aim->n_edges);
  tally_start(hunt.aim, base);
  return true;
}

// ---- Watching ----

static unsigned worth_of(const AimedEdge *edge) {
  return edge->distance <= 1 ? 1024 : edge->distance <= 3 ? 64 : edge->distance <= 12 ? 4 : 1;
}

// A statement belongs to the edge that is the rarest for its worth. `taken` is not empty.
static Niche niche_of_edges(TakenEdges taken) {
  Niche best = {RUNG_REACHED};
  double best_score = 0;
  FOR_EACH(index, taken.items, taken.n_items) {
    unsigned worth = worth_of(&hunt.aim->edges[*index]);
    double score = worth / (double)++hunt.visits[*index];
    if (score > best_score) {
      best = (Niche){RUNG_REACHED, *index, worth, &hunt.visits[*index]};
      best_score = score;
    }
  }
  return best;
}

static bool may_be_infected(TakenEdges taken) {
  FOR_EACH(index, taken.items, taken.n_items) {
    if (hunt.aim->edges[*index].distance <= 1)
      return true;
  }
  return !hunt.aim->n_lines || random_percent(&hunt.random, COMPARED_ANYWAY_PERCENT);
}

static size_t cost_of(const Statement *statement, const Outcome *outcome) {
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->verdict == VERDICT_AGREE;
  }
  return tree_size(statement) + (outcome->answer.rows.count ? 0 : COST_OF_NO_ROWS) +
         (has_verdict ? 0 : COST_OF_NO_VERDICT);
}

// Large variants differ from their lead in endless ways that mean nothing. If each made a niche,
// one harmless lead would soon have all the turns. So all but the plain ones stay with their
// family.
static Niche niche_of_infection(uint64_t kind, size_t cost) {
  enum { PLAIN_COST = 24, KINDS_FROM_A_NICHE = 3 };
  if (hunt.turn >= TURN_FRESH || cost <= PLAIN_COST)
    return (Niche){RUNG_INFECTED, kind, 1};
  uint64_t family = leads_picked_key(hunt.leads);
  if (hunt.turn == TURN_REACHED)
    family = family * KINDS_FROM_A_NICHE + kind % KINDS_FROM_A_NICHE;
  return (Niche){RUNG_INFECTED, family, 1};
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Statement *statement = so_far->statements[so_far->n_statements - 1];
  TakenEdges taken = tally_take_edges();
  tally_lines(taken, outcome);
  if (outcome->mismatch || did_not_compile(outcome->answer.status))
    return;
  if (taken.n_items)
    leads_offer(hunt.leads, &hunt.random, niche_of_edges(taken), so_far,
                cost_of(statement, outcome));
  if ((statement->verb != VERB__SELECT && !is_write(statement->verb)) || !may_be_infected(taken))
    return;
  uint64_t kind = session_program_difference(session);
  tally_take_edges();
  if (!kind)
    return;
  __atomic_fetch_add(&hunt.aim->programs_differing, 1, __ATOMIC_RELAXED);
  size_t cost = cost_of(statement, outcome);
  leads_offer(hunt.leads, &hunt.random, niche_of_infection(kind, cost), so_far, cost);
}

SessionOptions hunt_begin_case(SessionOptions options) {
  OracleSet against_base = options.oracles & ~single_engine_oracles();
  if (hunt.turn != TURN_ORDINARY && against_base)
    options.oracles = against_base | (options.oracles & 1U << ORACLE_ID__ERROR);
  options.observe = observe;
  tally_take_edges();
  return options;
}

void hunt_end_case(bool has_failed) {
  tally_lines(tally_take_edges(), NULL);
  // The lead has done its work, and would only show the same bug again.
  if (has_failed && hunt.turn < TURN_FRESH)
    leads_drop_picked(hunt.leads);
  hunt.turn = TURN_ORDINARY;
}

// ---- Turns ----

static const Case *pressed_lead(MutationOptions options, Rung rung) {
  Bytes packed = leads_pick(hunt.leads, &hunt.random, rung);
  const Case *lead = packed.size ? case_unpack(options.arena, packed.data, packed.size) : NULL;
  return lead ? press_case(options, lead) : NULL;
}

const Case *hunt_next_case(Arena *arena, uint64_t seed) {
  if (!hunt.aim)
    return NULL;
  hunt.random = (Random){seed};
  MutationOptions options = {arena, hunt.dialect, seed, MAX_FUZZ_INPUT_BYTES};
  hunt.turn = (Turn)random_weighted(&hunt.random, TURNS, COUNT_OF(TURNS));
  const Case *script = NULL;
  if (hunt.turn == TURN_INFECTED && !(script = pressed_lead(options, RUNG_INFECTED)))
    hunt.turn = TURN_REACHED;
  if (hunt.turn == TURN_REACHED && !(script = pressed_lead(options, RUNG_REACHED)))
    hunt.turn = TURN_FRESH;
  return hunt.turn == TURN_FRESH ? generate_case(options) : script;
}
