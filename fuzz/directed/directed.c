#include "fuzz/directed/directed.h"

#include "engines/engine_kind.h"
#include "fuzz/directed/inverter.h"
#include "fuzz/directed/pairs.h"
#include "fuzz/directed/seed_cost.h"
#include "fuzz/directed/seed_pool.h"
#include "fuzz/directed/tally.h"
#include "fuzz/directed/targets.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/profile/steering.h"
#include "grammar/tree/verbs.h"

// A turn either varies a seed, and is then numbered by its kind, or is one of these.
typedef enum {
  // A fresh case, under a profile that favours the choices that have made seeds.
  TURN_STEERED = SEED_KINDS,
  // The fuzzer's own.
  TURN_ORDINARY,
  TURN_COUNT
} Turn;

static const struct {
  unsigned share;
  // How often it uses the change's constants. A change to the compiler has flags for constants.
  unsigned hinted_percent;
} TURNS[TURN_COUNT] = {
    [SEED_GIVEN] = {14, 30},  [SEED_UNNOTICED] = {7, 30}, [SEED_INFECTED] = {26, 10},
    [SEED_PAIRED] = {16, 20}, [SEED_REACHED] = {20, 40},  [TURN_STEERED] = {12, 30},
    [TURN_ORDINARY] = {5, 0},
};

static struct {
  Arena arena;
  Random random;
  // NULL until the search starts.
  SeedPool *pool;
  Aim *aim;
  Targets targets;
  Pairs *pairs;
  NewFunctions new_functions;
  size_t n_given;
  // The statements whose programs have been compared, and those whose programs differed.
  uint64_t compared;
  uint64_t infected;
  // What the case so far has taken, without its queries. Varying a seed takes that again.
  uint64_t set_up_steps;
  Steering steering;
  unsigned turn;
  // Whether the base is unlikely to have a verdict on this turn's statements.
  bool needs_other_oracles;
  // On a steered turn, how each statement of the case was made.
  Trail trail;
} search = {.turn = TURN_ORDINARY};

static const Target PLAIN_TARGET = {1};

static bool varies_a_seed(void) {
  return search.turn < SEED_KINDS;
}

// ---- Finding seeds ----

static Candidate candidate_of(const Case *so_far, const Outcome *outcome) {
  bool base_lacks_it = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    base_lacks_it |= check->reason == REASON_ONE_SIDED_FEATURE;
  }
  return (Candidate){so_far, seed_cost(so_far, outcome, search.set_up_steps), varies_a_seed(),
                     base_lacks_it};
}

static void offer(BucketId id, Candidate candidate) {
  seed_pool_offer(search.pool, &search.random, id, candidate);
}

// Large variants differ from their seed in endless ways that mean nothing. If each made a bucket,
// one harmless seed would soon have all the turns. So all but the simple ones stay in their
// parent's bucket.
static uint64_t key_of_infection(uint64_t difference, size_t cost) {
  enum { PLAIN_COST = 24, KEYS_FROM_A_BUCKET = 3 };
  if (!varies_a_seed() || cost <= PLAIN_COST)
    return difference;
  uint64_t family = seed_pool_picked_key(search.pool);
  return search.turn == SEED_INFECTED ? family
         : search.turn == SEED_REACHED
             ? family * KEYS_FROM_A_BUCKET + difference % KEYS_FROM_A_BUCKET
             : search.turn * KEYS_FROM_A_BUCKET + difference % KEYS_FROM_A_BUCKET;
}

// Returns whether the programs differ.
static bool offer_infected(Session *session, Candidate candidate) {
  uint64_t difference = session_program_difference(session);
  tally_take_edges();
  search.compared++;
  if (!difference)
    return false;
  search.infected++;
  __atomic_fetch_add(&search.aim->programs_differing, 1, __ATOMIC_RELAXED);
  offer((BucketId){SEED_INFECTED, key_of_infection(difference, candidate.cost), &PLAIN_TARGET},
        candidate);
  return true;
}

// It goes to the bucket of the part that it is the rarest for. An infection counts as one more
// changed edge, and the likeliest to matter.
static void offer_paired(Candidate candidate, const Visit *visit, bool is_infected) {
  enum { MOST_COST = 80 };
  static const Target of_infection = {16};
  if (candidate.cost > MOST_COST)
    return;
  Pair pair = pairs_meet(search.pairs, is_infected ? 0 : 1 + visit->rarest_change);
  Pair other = pairs_meet(search.pairs, 1 + visit->some_change);
  pair = other.times < pair.times && !other.times ? other : pair;
  candidate.is_news = !pair.times;
  if (pair.times < UINT8_MAX)
    offer((BucketId){SEED_PAIRED, 2 * pair.part + is_infected,
                     is_infected ? &of_infection : &PLAIN_TARGET},
          candidate);
}

// Otherwise the statements that only reach the change would take turns from those that it infects.
static bool infection_is_rare(void) {
  enum { ONE_IN = 20 };
  return search.infected * ONE_IN < search.compared;
}

// Returns how much more statements of the kind are wanted, from 0 to 1.
static double offer_as_seed(Session *session, Candidate candidate, TakenEdges taken) {
  // A changed line counts as much as an infection until 64 statements have run it.
  enum { FULL_SCORE = 16 };
  // Some code differs where no line has changed, so some other programs are compared too.
  enum { COMPARED_ANYWAY_PERCENT = 5 };
  const Case *so_far = candidate.script;
  Visit visit = targets_visit(&search.targets, &search.random, taken.items, taken.n_items);
  if (taken.n_items)
    offer((BucketId){SEED_REACHED, visit.best, &search.targets.edges[visit.best]}, candidate);
  bool is_infected = false;
  if (is_query_or_write(so_far->statements[so_far->n_statements - 1]->verb) &&
      (visit.meets_change || !search.aim->n_lines ||
       random_percent(&search.random, COMPARED_ANYWAY_PERCENT))) {
    pairs_take_edges(search.pairs);
    is_infected = offer_infected(session, candidate);
    // What an infection has met is what the base has just run to compile it.
    if (is_infected)
      pairs_take_edges(search.pairs);
    if (is_infected || (visit.meets_change && infection_is_rare()))
      offer_paired(candidate, &visit, is_infected);
  }
  return is_infected || visit.score > FULL_SCORE ? 1 : visit.score / FULL_SCORE;
}

static void observe(Session *session, const Case *so_far, const Outcome *outcome) {
  const Statement *statement = so_far->statements[so_far->n_statements - 1];
  TakenEdges taken = tally_take_edges();
  tally_statement(taken, so_far, outcome);
  bool is_usable = !outcome->mismatch && !did_not_compile(outcome->answer.status);
  double reward = is_usable ? offer_as_seed(session, candidate_of(so_far, outcome), taken) : 0;
  pairs_skip_edges(search.pairs);
  if (statement->verb != VERB__SELECT)
    search.set_up_steps += outcome->answer.steps;
  if (search.turn == TURN_STEERED && statement->is_checked)
    steering_learn(&search.steering, so_far, &search.trail, reward);
}

// No other seed goes to its bucket, and its cost is its rank.
void directed_add_seed(const Case *seed) {
  enum { COST_OF_FIRST = 60 };
  if (!search.pool || !seed->n_statements)
    return;
  offer((BucketId){SEED_GIVEN, search.n_given, &PLAIN_TARGET},
        (Candidate){seed, COST_OF_FIRST + search.n_given,
                    .needs_other_oracles = search.new_functions.n_items > 0});
  search.n_given++;
}

void directed_after_case(void) {
  if (!search.pool)
    return;
  UnnoticedWays ways = inverter_take_turn();
  FOR_EACH(way, ways.items, ways.n_items) {
    offer((BucketId){SEED_UNNOTICED, way->way, target_of_way(&search.targets, way->way)},
          (Candidate){way->script, size_of_last_statement(way->script)});
  }
  targets_update(&search.targets);
}

// ---- Turns ----

void directed_start(Aim *aim, const Engine *base) {
  EngineEdges of_base = engine_edges(base);
  search.aim = aim;
  search.targets = targets_open(&search.arena, aim);
  search.pairs = pairs_open(&search.arena, of_base.counters, of_base.count);
  search.new_functions =
      new_functions_of(&search.arena, engine_dialect(engine_linked()), engine_dialect(base));
  search.pool = seed_pool_open(&search.arena);
  tally_start(aim, base);
}

// Directed turns leave out the oracles that compare two forms of a query, since asking the base
// takes only two queries. But where plans alone are compared, those oracles are what reach the
// code that the usual plan passes over.
SessionOptions directed_begin_case(SessionOptions options) {
  // What these see, the base's answer to the same statement cannot show.
  const OracleSet kept = 1U << ORACLE_ID__ERROR | 1U << ORACLE_ID__DML | 1U << ORACLE_ID__HISTORY |
                         1U << ORACLE_ID__FAULT;
  if (!search.pool)
    return options;
  OracleSet against_base = options.oracles & ~single_engine_oracles();
  if (search.turn != TURN_ORDINARY && !search.needs_other_oracles && against_base &&
      engine_can(options.engine, CAN_COMPARE_PROGRAMS))
    options.oracles = against_base | (options.oracles & kept);
  options.observe = observe;
  options.compares_programs = true;
  search.set_up_steps = 0;
  tally_begin_case();
  pairs_skip_edges(search.pairs);
  return options;
}

void directed_end_case(bool has_failed) {
  if (search.pool)
    tally_end_case(has_failed);
  // The seed has done its work, and would only show the same bug again.
  if (has_failed && varies_a_seed())
    seed_pool_drop_picked(search.pool);
  search.turn = TURN_ORDINARY;
}

static const Case *varied_seed(MutationOptions options, SeedKind kind) {
  enum { AS_WRITTEN_PERCENT = 50 };
  Pick pick = seed_pool_pick(search.pool, &search.random, kind);
  const Case *seed =
      pick.packed.size ? case_unpack(options.arena, pick.packed.data, pick.packed.size) : NULL;
  if (!seed)
    return NULL;
  search.needs_other_oracles = pick.needs_other_oracles;
  return kind == SEED_GIVEN && random_percent(&search.random, AS_WRITTEN_PERCENT)
             ? vary_last_statement(options, seed)
             : vary_case(options, seed);
}

static const Case *steered_case(MutationOptions options) {
  Profile profile = steered_profile(&search.steering,
                                    profile_from_seed(seed_in_area(options.seed, options.focus)));
  options.profile = &profile;
  options.trail = &search.trail;
  search.needs_other_oracles = search.new_functions.n_items > 0;
  return generate_case(options);
}

static Hints hints_for_turn(void) {
  bool is_hinted = random_percent(&search.random, TURNS[search.turn].hinted_percent);
  return (Hints){is_hinted ? &search.aim->constants : NULL, search.new_functions};
}

// A turn that finds no seed goes to the next kind.
const Case *directed_next_case(MutationOptions options) {
  if (!search.pool)
    return NULL;
  unsigned shares[TURN_COUNT];
  for (size_t i = 0; i < TURN_COUNT; i++)
    shares[i] = TURNS[i].share;
  search.random = (Random){options.seed};
  for (search.turn = (unsigned)random_weighted(&search.random, shares, TURN_COUNT); varies_a_seed();
       search.turn++) {
    options.hints = hints_for_turn();
    const Case *script = varied_seed(options, (SeedKind)search.turn);
    if (script)
      return script;
  }
  options.hints = hints_for_turn();
  return search.turn == TURN_STEERED ? steered_case(options) : NULL;
}
