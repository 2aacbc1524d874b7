#include "fuzz/directed/seed_pool.h"

#include <stdlib.h>

enum {
  // For each kind. Keys that collide share one.
  BUCKETS = 4093,
  SEEDS_IN_A_BUCKET = 6,
  // How much more than a seed its successor may cost. Without it, seeds would only ever shrink.
  MOST_DRIFT = 8,
  AGE_OF_A_TURN = 2,
};

typedef struct {
  Bytes packed;
  size_t cost;
  // How often it and its ancestors have been varied.
  size_t age;
  bool needs_other_oracles;
} Seed;

typedef struct {
  BucketId id;
  uint64_t turns;
  Seed seeds[SEEDS_IN_A_BUCKET];
  size_t n_seeds;
} Bucket;

struct SeedPool {
  // Those of one kind are consecutive.
  Bucket buckets[SEED_KINDS * BUCKETS];
  Bucket *in_use[SEED_KINDS][BUCKETS];
  size_t n_in_use[SEED_KINDS];
  Bucket *picked;
  size_t age_of_picked;
};

SeedPool *seed_pool_open(Arena *arena) {
  return NEW(arena, SeedPool);
}

static void store(Seed *seed, Candidate candidate, size_t age) {
  size_t size = case__get_packed_size(candidate.script);
  if (!(seed->packed.data = realloc(seed->packed.data, size)))
    exit_out_of_memory();
  seed->packed.size = case__pack(candidate.script, seed->packed.data);
  seed->cost = candidate.cost;
  seed->age = age;
  seed->needs_other_oracles = candidate.needs_other_oracles;
}

// Varying seldom changes a schema. If seeds did not age, one simple seed's descendants would hold a
// bucket for good, even if their schema hides the bug.
void seed_pool_offer(SeedPool *pool, Random *random, BucketId id, Candidate candidate) {
  Bucket *bucket = &pool->buckets[(size_t)id.kind * BUCKETS + id.key % BUCKETS];
  if (!bucket->id.target)
    pool->in_use[id.kind][pool->n_in_use[id.kind]++] = bucket;
  if (!bucket->id.target || id.target->priority >= bucket->id.target->priority)
    bucket->id = id;
  if (candidate.is_news)
    bucket->turns /= 2;
  size_t age = candidate.descends_from_pick && !candidate.is_news ? pool->age_of_picked : 0;
  if (bucket->n_seeds < SEEDS_IN_A_BUCKET) {
    store(&bucket->seeds[bucket->n_seeds++], candidate, age);
    return;
  }
  Seed *rival = &bucket->seeds[random_below(random, SEEDS_IN_A_BUCKET)];
  if (candidate.is_news ||
      candidate.cost + age <= rival->cost + rival->age + random_below(random, MOST_DRIFT))
    store(rival, candidate, age);
}

// Its turns count against a bucket, so in the long run they go by the square root of the rest. The
// only seeds of a rare edge may be large, and need turns to become simple.
static double energy_of(const Bucket *bucket) {
  enum { FIRST_TURNS = 4, VISITS_PER_TURN = 16 };
  size_t costs = 0;
  FOR_EACH(seed, bucket->seeds, bucket->n_seeds) {
    costs += seed->cost;
  }
  if (!costs)
    return 0;
  const Target *target = bucket->id.target;
  uint64_t attention = FIRST_TURNS + bucket->turns + target->visits / VISITS_PER_TURN;
  double cost = (double)costs / (double)bucket->n_seeds;
  return target->priority /
         ((double)attention * (bucket->id.kind == SEED_REACHED ? cost : cost * cost * cost));
}

// The cheaper of two.
static Seed *some_seed(Bucket *bucket, Random *random) {
  Seed *one = &bucket->seeds[random_below(random, bucket->n_seeds)];
  Seed *other = &bucket->seeds[random_below(random, bucket->n_seeds)];
  return one->cost + one->age <= other->cost + other->age ? one : other;
}

Pick seed_pool_pick(SeedPool *pool, Random *random, SeedKind kind) {
  double total = 0;
  pool->picked = NULL;
  FOR_EACH(bucket, pool->in_use[kind], pool->n_in_use[kind]) {
    double energy = energy_of(*bucket);
    total += energy;
    if (energy > 0 && total * (double)random_below(random, UINT32_MAX) < energy * UINT32_MAX)
      pool->picked = *bucket;
  }
  if (!pool->picked)
    return (Pick){0};
  pool->picked->turns++;
  Seed *seed = some_seed(pool->picked, random);
  pool->age_of_picked = seed->age += AGE_OF_A_TURN;
  return (Pick){seed->packed, seed->needs_other_oracles};
}

uint64_t seed_pool_picked_key(const SeedPool *pool) {
  return (uint64_t)(pool->picked - pool->buckets) % BUCKETS;
}

void seed_pool_drop_picked(SeedPool *pool) {
  pool->picked->n_seeds = 0;
}
