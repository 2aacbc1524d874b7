// What is known of each word that a signature may have among its constructs. A word that is not
// listed, such as the name of a user's function, has no traits, and is the most telling of all.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_CONSTRUCT_TRAITS_H
#define PLANFUZZ_GRAMMAR_REDUCE_CONSTRUCT_TRAITS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  // Reduction can get stuck with it, though the bug does not need it.
  IS_SCAFFOLDING = 1,
  // It makes the planner choose one optimisation or another.
  STEERS_PLANNER = 2,
  // A real that it holds or computes may be kept as an integer.
  MAKES_REALS = 4,
  // Even in a young engine (details.h), it is more often a way to a bug than a bug's cause.
  LEADS_ANYWHERE = 8,
} ConstructTrait;

bool construct_has(const char *word, ConstructTrait trait);
// The lower, the more it tells a reader about a finding.
size_t construct_rank(const char *word);
// Such as "a partial index". NULL if a title should leave it out.
const char *construct_phrase(const char *word);

#endif
