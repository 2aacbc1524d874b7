// The seeds of directed fuzzing: statements that came close to a bug, each kept with the statements
// before it.
//
// They are sorted into buckets, one for each edge near the change and one for each kind of
// difference between the two engines' programs. A bucket holds six. Simpler and quicker seeds
// displace the others, and so do fresh ones once a seed and its descendants have been varied often.
// Buckets that are near the change, rare, simple and little tried get the most turns, so that a
// common or harmless difference cannot take over.
#ifndef PLANFUZZ_FUZZ_DIRECTED_SEED_POOL_H
#define PLANFUZZ_FUZZ_DIRECTED_SEED_POOL_H

#include "grammar/base/random.h"
#include "grammar/tree/wire.h"

typedef struct SeedPool SeedPool;

typedef enum { STAGE_REACHED, STAGE_INFECTED, STAGE_COUNT } Stage;

typedef struct {
  Stage stage;
  // Tells it from the stage's other buckets.
  uint64_t key;
  // How many turns it deserves beside them. At least 1.
  unsigned priority;
  // Optional: a running count of the statements that could belong to it.
  const uint64_t *visits;
} BucketId;

typedef struct {
  // It ends with the statement.
  const Case *script;
  size_t cost;
  bool descends_from_pick;
} Candidate;

SeedPool *seed_pool_open(Arena *arena);

// A seed tends to give way to one of lower cost, and to one whose ancestors have been varied less.
void seed_pool_offer(SeedPool *pool, Random *random, BucketId id, Candidate candidate);

// A packed case, valid until the next offer, or nothing if that stage has no seeds.
Bytes seed_pool_pick(SeedPool *pool, Random *random, Stage stage);
// These two are about the bucket of the latest pick, which must have given a seed.
uint64_t seed_pool_picked_key(const SeedPool *pool);
void seed_pool_drop_picked(SeedPool *pool);

#endif
