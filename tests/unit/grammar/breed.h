// Cases for property tests, made through the tree-level interface so that most are true mutants.
#ifndef PLANFUZZ_TESTS_UNIT_GRAMMAR_BREED_H
#define PLANFUZZ_TESTS_UNIT_GRAMMAR_BREED_H

#include "grammar/mutate/mutate.h"

static inline MutationOptions options_of(Arena *arena, Dialect dialect, uint64_t seed) {
  return (MutationOptions){arena, dialect, seed, MAX_FUZZ_INPUT_BYTES};
}

// A fresh case after 0 to 4 generations, of which the second and the fourth are crossovers.
static inline Case *bred_case(Arena *arena, Dialect dialect, uint64_t seed) {
  MutationOptions options = options_of(arena, dialect, seed << 8);
  Case *script = generate_case(options);
  for (uint64_t generation = 1; generation <= seed % 5; generation++) {
    options.seed++;
    const Case *donor = generation % 2 ? NULL : generate_case(options);
    options.seed++;
    script = donor ? cross_cases(options, script, donor) : mutate_case(options, script);
  }
  return script;
}

#endif
