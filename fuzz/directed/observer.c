#include "fuzz/directed/observer.h"

#include "fuzz/directed/tally.h"
#include "grammar/tree/verbs.h"

// A changed table or macro has no edges, so some other statements' programs are compared too.
enum { COMPARED_ANYWAY_PERCENT = 5 };

static Arena arena;
static Aim *aim;
// For each aimed edge, the statements that have taken it.
static uint64_t *visits;
// What the case so far has taken, without its queries. Varying a seed takes that again.
static uint64_t set_up_steps;

enum { COST_OF_NO_ROWS = 10, COST_OF_NO_VERDICT = 25, STEPS_FOR_A_NODE = 1000 };

// What a seed costs: its nodes, and more if it is slow, returns no rows or got no verdict.
static size_t seed_cost(const Observed *observed) {
  const Outcome *outcome = observed->outcome;
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->verdict == VERDICT_AGREE;
  }
  return tree_size(observed->statement) + (outcome->answer.rows.count ? 0 : COST_OF_NO_ROWS) +
         (has_verdict ? 0 : COST_OF_NO_VERDICT) +
         (set_up_steps + outcome->answer.steps) / STEPS_FOR_A_NODE;
}

static void offer(const Observed *observed, BucketId id, size_t cost) {
  seed_pool_offer(observed->pool, observed->random, id,
                  (Candidate){observed->so_far, cost, varies_a_seed(observed->turn)});
}

static unsigned priority_of(const AimedEdge *edge) {
  return edge->distance <= 1 ? 1024 : edge->distance <= 3 ? 64 : edge->distance <= 12 ? 4 : 1;
}

// A statement goes to the bucket of the edge that is the rarest for its nearness. Returns that
// edge's score.
static double offer_reached(const Observed *observed, TakenEdges taken) {
  BucketId best = {STAGE_REACHED};
  double best_score = 0;
  FOR_EACH(index, taken.items, taken.n_items) {
    unsigned priority = priority_of(&aim->edges[*index]);
    double score = priority / (double)++visits[*index];
    if (score > best_score) {
      best = (BucketId){STAGE_REACHED, *index, priority, &visits[*index]};
      best_score = score;
    }
  }
  if (taken.n_items)
    offer(observed, best, seed_cost(observed));
  return best_score;
}

static bool may_be_infected(const Observed *observed, TakenEdges taken) {
  if (!is_query_or_write(observed->statement->verb))
    return false;
  FOR_EACH(index, taken.items, taken.n_items) {
    if (aim->edges[*index].distance <= 1)
      return true;
  }
  return !aim->n_lines || random_percent(observed->random, COMPARED_ANYWAY_PERCENT);
}

// Large variants differ from their seed in endless ways that mean nothing. If each made a bucket,
// one harmless seed would soon have all the turns. So all but the simple ones stay in their
// parent's bucket.
static BucketId bucket_of_infection(const Observed *observed, uint64_t kind, size_t cost) {
  enum { PLAIN_COST = 24, KINDS_FROM_A_BUCKET = 3 };
  if (!varies_a_seed(observed->turn) || cost <= PLAIN_COST)
    return (BucketId){STAGE_INFECTED, kind, 1};
  uint64_t family = seed_pool_picked_key(observed->pool);
  if (observed->turn == TURN_REACHED)
    family = family * KINDS_FROM_A_BUCKET + kind % KINDS_FROM_A_BUCKET;
  return (BucketId){STAGE_INFECTED, family, 1};
}

// Returns whether the programs differ.
static bool offer_infected(const Observed *observed) {
  uint64_t kind = session_program_difference(observed->session);
  tally_take_edges();
  if (!kind)
    return false;
  __atomic_fetch_add(&aim->programs_differing, 1, __ATOMIC_RELAXED);
  size_t cost = seed_cost(observed);
  offer(observed, bucket_of_infection(observed, kind, cost), cost);
  return true;
}

double observe_statement(const Observed *observed) {
  // A changed line counts as much as an infection until 64 statements have run it.
  enum { FULL_SCORE = 16 };
  TakenEdges taken = tally_take_edges();
  tally_lines(taken, observed->outcome);
  if (observed->outcome->mismatch || did_not_compile(observed->outcome->answer.status))
    return 0;
  double score = offer_reached(observed, taken);
  bool is_infected = may_be_infected(observed, taken) && offer_infected(observed);
  if (observed->statement->verb != VERB__SELECT)
    set_up_steps += observed->outcome->answer.steps;
  return is_infected || score > FULL_SCORE ? 1 : score / FULL_SCORE;
}

SessionOptions observer_begin_case(SessionOptions options, Turn turn) {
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

void observer_end_case(void) {
  tally_lines(tally_take_edges(), NULL);
}

void observer_start(Aim *campaign_aim, const Engine *base) {
  aim = campaign_aim;
  visits = NEW_ARRAY(&arena, uint64_t, aim->n_edges);
  tally_start(aim, base);
}
