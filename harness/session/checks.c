// Chooses the variants and sites at which one oracle checks one statement.
#include "grammar/base/random.h"
#include "harness/oracles/oracle.h"
#include "harness/session/session_parts.h"
#include "harness/subject/state.h"

static size_t count_sites(const Subject *subject, const OracleVariant *variant) {
  const Bound *bound = subject->bound;
  const size_t places[] = {1, bound->n_exprs, bound->n_scopes, bound->n_queries, bound->n_ranges};
  return places[variant->domain] * variant->ways;
}

static Site site_at(const Subject *subject, const OracleVariant *variant, size_t number) {
  const Bound *bound = subject->bound;
  size_t place = number / variant->ways;
  Site site = {.way = (unsigned)(number % variant->ways)};
  if (variant->domain == AT_EXPR)
    site.expr = bound->exprs[place];
  else if (variant->domain == AT_SCOPE)
    site.scope = bound->scopes[place];
  else if (variant->domain == AT_QUERY)
    site.query = bound->queries[place];
  else if (variant->domain == AT_RANGE)
    site.range = bound->ranges[place];
  return site;
}

// Returns whether the variant applies there.
static bool try_site(const Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                     size_t number) {
  Progress *progress = subject->progress;
  Site site = site_at(subject, variant, number);
  if (progress->outcome.mismatch || progress->has_lost_transaction ||
      (variant->is_costly && subject->is_throttled) || !may_use(subject, variant->capabilities) ||
      !variant->applies(subject, site))
    return false;
  arena_reset(subject->arena);
  progress->check = (Check)CHECK__INIT;
  progress->check.oracle = oracle->id;
  progress->check.variant = variant->id;
  progress->check.site = (uint32_t)number;
  progress->traits = variant->traits;
  progress->n_lines = 0;
  uint64_t steps_before = progress->state->steps_sent;
  variant->check(subject, site);
  follow_check(subject);
  uint64_t steps = progress->state->steps_sent - steps_before;
  uint64_t free_steps = variant->is_costly || subject->statement->verb != VERB__SELECT
                            ? 0
                            : derived_steps(progress->outcome.answer.steps, false);
  progress->throttled_steps += steps > free_steps ? steps - free_steps : 0;
  Mismatch *mismatch = (Mismatch *)progress->outcome.mismatch;
  if (mismatch) {
    mismatch->lines = progress->lines;
    mismatch->n_lines = progress->n_lines;
  }
  return true;
}

enum { MOST_SITES = 100 };

// Returns how many it tried.
static size_t try_sites(const Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                        size_t first, size_t most) {
  size_t count = count_sites(subject, variant);
  size_t tried = 0;
  for (size_t i = 0; i < count && tried < most; i++)
    tried += try_site(subject, oracle, variant, (first + i) % count);
  return tried;
}

// Each check costs as much as the whole statement, so a large or a slow one gets fewer.
static size_t affordable_sites(const Subject *subject, const OracleVariant *variant) {
  enum {
    SITES_TIMES_SIZE = 1500,
    FEWEST_IF_LARGE = 6,
    SITES_TIMES_STEPS = 200000,
    FEWEST_IF_SLOW = 2
  };
  size_t most = SITES_TIMES_SIZE / (1 + subject->bound->n_exprs + subject->bound->n_ranges);
  most = variant->domain == AT_STATEMENT ? MOST_SITES
         : most < FEWEST_IF_LARGE        ? FEWEST_IF_LARGE
                                         : most;
  uint64_t steps = subject->statement->verb == VERB__SELECT ? subject_answer(subject)->steps : 0;
  size_t if_slow = SITES_TIMES_STEPS / (1 + steps);
  return most < if_slow ? most : if_slow < FEWEST_IF_SLOW ? FEWEST_IF_SLOW : if_slow;
}

// If it cannot afford them all, it spreads them evenly over the statement.
static void try_every_site(const Subject *subject, const Oracle *oracle,
                           const OracleVariant *variant) {
  struct {
    size_t *items;
    size_t n_items;
  } suitable = {0};
  for (size_t i = 0; i < count_sites(subject, variant); i++) {
    if (variant->applies(subject, site_at(subject, variant, i)))
      PUSH(subject->progress->arena, &suitable, items, i);
  }
  size_t most = suitable.n_items ? affordable_sites(subject, variant) : 0;
  most = most < suitable.n_items ? most : suitable.n_items;
  for (size_t i = 0; i < most; i++)
    try_site(subject, oracle, variant, suitable.items[(i + 1) * suitable.n_items / most - 1]);
}

static bool try_one_site(const Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                         Random *random) {
  size_t count = count_sites(subject, variant);
  size_t suitable = 0;
  size_t chosen = 0;
  for (size_t i = 0; i < count; i++) {
    if (variant->applies(subject, site_at(subject, variant, i)) &&
        !random_below(random, ++suitable))
      chosen = i;
  }
  return suitable && try_site(subject, oracle, variant, chosen);
}

// A variant with a weight gets one turn unless it may repeat, and those without get what is left.
static void try_variants(const Subject *subject, const Oracle *oracle, Random *random,
                         size_t wanted) {
  unsigned *weights = NEW_ARRAY(subject->progress->arena, unsigned, oracle->n_variants);
  size_t left = 0;
  for (size_t i = 0; i < oracle->n_variants; i++)
    left += (weights[i] = oracle->variants[i].weight) > 0;
  while (left && wanted) {
    size_t index = random_weighted(random, weights, oracle->n_variants);
    bool has_applied = try_one_site(subject, oracle, &oracle->variants[index], random);
    wanted -= has_applied;
    if (has_applied && oracle->variants[index].may_repeat)
      continue;
    weights[index] = 0;
    left--;
  }
  FOR_EACH(variant, oracle->variants, oracle->n_variants) {
    if (wanted && !variant->weight)
      wanted -= try_sites(subject, oracle, variant, random_below(random, MOST_SITES), wanted);
  }
}

// To generate and run a query costs the same whichever oracles are chosen. So if some are left out,
// the others take over their share of the checks of a query that keeps a row. Not so in directed
// fuzzing, which leaves oracles out for speed, and compares programs instead.
static size_t checks_due(const Subject *subject, const Oracle *oracle, Random *random) {
  unsigned all = oracle->share;
  unsigned chosen = oracle->share;
  FOR_EACH_ORACLE(other, subject->options->engine) {
    unsigned share = other == oracle ? 0 : other->share;
    all += share;
    chosen += oracle_set_has(subject->options->oracles, other->id) ? share : 0;
  }
  chosen = subject->options->compares_programs ? all : chosen;
  unsigned percent =
      subject->progress->is_nonempty ? oracle->share * all / chosen : oracle->share_if_empty;
  return percent / 100 + (random_below(random, 100) < percent % 100);
}

void run_oracle(const Subject *subject, const Oracle *oracle) {
  const Check *only = subject->replayed;
  bool is_faithful = subject->progress->tree_is_faithful;
  Random random = {(uint64_t)subject->statement->pick << 8 | oracle->id};
  if (!only && !subject->gets_every_variant && oracle->share) {
    if (is_faithful)
      try_variants(subject, oracle, &random, checks_due(subject, oracle, &random));
    return;
  }
  FOR_EACH(variant, oracle->variants, oracle->n_variants) {
    bool is_wanted = only ? only->variant == variant->id
                          : subject->gets_every_variant || random_percent(&random, variant->weight);
    if (!is_wanted || (!is_faithful && variant->derivation != FROM_TEXT))
      continue;
    if (subject->gets_every_variant)
      try_every_site(subject, oracle, variant);
    else
      try_sites(subject, oracle, variant, only ? only->site : 0, MOST_SITES);
  }
}
