// Writes random cases in which things coincide, since that is where wrong results live: constants
// come from the stored rows and their lookalikes, predicates borrow from indexes and indexes from
// predicates, and tiny tables get forged statistics.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_GENERATE_H
#define PLANFUZZ_GRAMMAR_GENERATE_GENERATE_H

#include "grammar/generate/hints.h"
#include "grammar/profile/profile.h"
#include "grammar/tree/dialect.h"
#include "grammar/tree/wire.h"

// The same options always give the same case.
typedef struct {
  Arena *arena;
  Dialect dialect;
  uint64_t seed;
  // Statements are dropped from the end until the case would pack into this many bytes, and is
  // within the fuzz targets' limits (wire.h).
  size_t max_size;
  // NULL stands for profile_from_seed(seed). A case saves the seed of its profile, and three
  // mutants in five inherit it.
  const Profile *profile;
  // If it is not NULL, it is filled, in the arena, with the alternatives that made each statement.
  Trail *trail;
  // Where a profile is drawn, it is one for this area.
  Area focus;
  Hints hints;
} MutationOptions;

// A fresh case, ready to run. It equals what case_from_fuzz_input (repair.h) makes of its packed
// form, and no node stands in it twice, so it need be packed only to be kept.
Case *generate_case(MutationOptions options);

#endif
