#include "fuzz/directed/directed.h"

#include "fuzz/directed/inverter.h"
#include "fuzz/directed/seed_pool.h"
#include "fuzz/directed/tally.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/profile/steering.h"
#include "grammar/tree/verbs.h"

typedef enum {
  // These two vary a seed of that stage.
  TURN_INFECTED,
  TURN_REACHED,
  // A fresh case, under a profile that favours the choices that have made seeds.
  TURN_STEERED,
  // The fuzzer's own.
  TURN_ORDINARY,
  TURN_COUNT
} Turn;

static bool varies_a_seed(Turn turn) {
  return turn == TURN_INFECTED || turn == TURN_REACHED;
}

static struct {
  Arena arena;
  Random random;
  // NULL until the search starts.
  SeedPool *pool;
  Aim *aim;
  // For each aimed edge, the statements that have taken it.
  uint64_t *visits;
  // What the case so far has taken, without its queries. Varying a seed takes that again.
  uint64_t set_up_steps;
  Steering steering;
  Turn turn;
  // On a steered turn, how each statement of the case was made.
  Trail trail;
} search = {.turn = TURN_ORDINARY};

// ---- Finding seeds ----

// A statement that has just been checked.
typedef struct {
  Session *session;
  // It ends with the statement.
  const Case *so_far;
  const Statement *statement;
  const Outcome *outcome;
} Observed;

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
         (search.set_up_steps + outcome->answer.steps) / STEPS_FOR_A_NODE;
}

static void offer(const Observed *observed, BucketId id, size_t cost) {
  seed_pool_offer(search.pool, &search.random, id,
                  (Candidate){observed->so_far, cost, varies_a_seed(search.turn)});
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
    unsigned priority = priority_of(&search.aim->edges[*index]);
    double score = priority / (double)++search.visits[*index];
    if (score > best_score) {
      best = (BucketId){STAGE_REACHED, *index, priority, &search.visits[*index]};
      best_score = score;
    }
  }
  if (taken.n_items)
    offer(observed, best, seed_cost(observed));
  return best_score;
}

static bool may_be_infected(const Statement *statement, TakenEdges taken) {
  // A changed table or macro has no edges, so some other statements' programs are compared too.
  enum { COMPARED_ANYWAY_PERCENT = 5 };
  if (!is_query_or_write(statement->verb))
    return false;
  FOR_EACH(index, taken.items, taken.n_items) {
    if (search.aim->edges[*index].distance <= 1)
      return true;
  }
  return !search.aim->n_lines || random_percent(&search.random, COMPARED_ANYWAY_PERCENT);
}

// Large variants differ from their seed in endless ways that mean nothing. If each made a bucket,
// one harmless seed would soon have all the turns. So all but the simple ones stay in their
// parent's bucket.
static BucketId bucket_of_infection(uint64_t kind, size_t cost) {
  enum { PLAIN_COST = 24, KINDS_FROM_A_BUCKET = 3 };
  if (!varies_a_seed(search.turn) || cost <= PLAIN_COST)
    return (BucketId){STAGE_INFECTED, kind, 1};
  uint64_t family = seed_pool_picked_key(search.pool);
  if (search.turn == TURN_REACHED)
    family = family * KINDS_FROM_A_BUCKET + kind % KINDS_FROM_A_BUCKET;
  return (BucketId){STAGE_INFECTED, family, 1};
}

// Returns whether the programs differ.
static bool offer_infected(const Observed *observed) {
  uint64_t kind = session_program_difference(observed->session);
  tally_take_edges();
  if (!kind)
    return false;
  __atomic_fetch_add(&search.aim->programs_differing, 1, __ATOMIC_RELAXED);
  size_t cost = seed_cost(observed);
  offer(observed, bucket_of_infection(kind, cost), cost);
  return true;
}

// Returns how much more statements of the kind are wanted, from 0 to 1.
static double offer_as_seed(const Observed *observed, TakenEdges taken) {
  // A changed line counts as much as an infection until 64 statements have run it.
  enum { FULL_SCORE = 16 };
  double score = offer_reached(observed, taken);
  bool is_infected = may_be_infected(observed->statement, taken) && offer_infected(observed);
  if (observed->statement->verb != VERB__SELECT)
    search.set_up_steps += observed->outcome->answer.steps;
  return is_infected || score > FULL_SCORE ? 1 : score / FULL_SCORE;
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Observed observed = {session, so_far, so_far->statements[so_far->n_statements - 1],
                             outcome};
  TakenEdges taken = tally_take_edges();
  tally_statement(taken, so_far, outcome);
  bool is_usable = !outcome->mismatch && !did_not_compile(outcome->answer.status);
  double reward = is_usable ? offer_as_seed(&observed, taken) : 0;
  if (search.turn == TURN_STEERED && observed.statement->is_checked)
    steering_learn(&search.steering, so_far, &search.trail, reward);
}

// ---- Turns ----

void directed_start(Aim *aim, const Engine *base) {
  search.aim = aim;
  search.visits = NEW_ARRAY(&search.arena, uint64_t, aim->n_edges);
  search.pool = seed_pool_open(&search.arena);
  tally_start(aim, base);
}

// Directed turns leave out the oracles that compare two forms of a query, since asking the base
// takes only two queries.
SessionOptions directed_begin_case(SessionOptions options) {
  // What these see, the base's answer to the same statement cannot show.
  const OracleSet kept = 1U << ORACLE_ID__ERROR | 1U << ORACLE_ID__DML | 1U << ORACLE_ID__HISTORY |
                         1U << ORACLE_ID__FAULT;
  if (!search.pool)
    return options;
  OracleSet against_base = options.oracles & ~single_engine_oracles();
  if (search.turn != TURN_ORDINARY && against_base)
    options.oracles = against_base | (options.oracles & kept);
  options.observe = observe;
  options.compares_programs = true;
  search.set_up_steps = 0;
  tally_begin_case();
  return options;
}

void directed_end_case(bool has_failed) {
  if (search.pool)
    tally_end_case(has_failed);
  // The seed has done its work, and would only show the same bug again.
  if (has_failed && varies_a_seed(search.turn))
    seed_pool_drop_picked(search.pool);
  search.turn = TURN_ORDINARY;
}

void directed_after_case(void) {
  if (search.pool)
    inverter_take_turn();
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
