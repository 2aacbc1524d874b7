// The seeds of directed fuzzing: statements that came close to a bug, each kept with the statements
// before it.
//
// They are sorted by why they are kept, and then into buckets, such as one for each edge near the
// change. A bucket holds six. Simpler and quicker seeds displace the others, and so do fresh ones
// once a seed and its descendants have been varied often. Buckets that are wanted, rare, simple and
// little tried get the most turns, so that a common or harmless difference cannot take over.
#ifndef PLANFUZZ_FUZZ_DIRECTED_SEED_POOL_H
#define PLANFUZZ_FUZZ_DIRECTED_SEED_POOL_H

#include "grammar/base/random.h"
#include "grammar/tree/wire.h"

typedef struct SeedPool SeedPool;

// directed.h describes each.
typedef enum {
  SEED_GIVEN,
  SEED_UNNOTICED,
  SEED_INFECTED,
  SEED_PAIRED,
  SEED_REACHED,
  SEED_KINDS
} SeedKind;

// What a bucket's seeds have in common, such as an edge. Its owner keeps it up to date.
typedef struct {
  // How many turns it deserves beside the others of its kind.
  double priority;
  // The statements that have had it so far.
  uint64_t visits;
} Target;

typedef struct {
  SeedKind kind;
  // Tells it from the other buckets of its kind.
  uint64_t key;
  // It must last as long as the pool.
  const Target *target;
} BucketId;

typedef struct {
  // It ends with the statement.
  const Case *script;
  // At least 1.
  size_t cost;
  bool descends_from_pick;
  // The base gave no verdict on it.
  bool needs_other_oracles;
  // It is the first to do something. It gets a place whatever it costs, and its bucket more turns.
  bool is_news;
} Candidate;

typedef struct {
  // A packed case, valid until the next offer. It is empty if there was none to pick.
  Bytes packed;
  bool needs_other_oracles;
} Pick;

SeedPool *seed_pool_open(Arena *arena);

// A seed tends to give way to one of lower cost, and to one whose ancestors have been varied less.
void seed_pool_offer(SeedPool *pool, Random *random, BucketId id, Candidate candidate);

Pick seed_pool_pick(SeedPool *pool, Random *random, SeedKind kind);
// These two are about the bucket of the latest pick, which must have given a seed.
uint64_t seed_pool_picked_key(const SeedPool *pool);
void seed_pool_drop_picked(SeedPool *pool);

#endif
