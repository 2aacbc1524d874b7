// Structure-aware mutation and crossover, on packed cases.
//
// The same arguments always give the same bytes, which are a repaired case of at most
// `max_size` bytes. Size 0 means that nothing fitted. Input that is not a case counts as empty,
// and an empty case is mutated into a freshly generated one.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_MUTATE_H
#define PLANFUZZ_GRAMMAR_GENERATE_MUTATE_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/wire.h"

typedef struct {
  Arena *arena;
  Dialect dialect;
  uint64_t seed;
  size_t max_size;
} MutationOptions;

Bytes mutate_input(MutationOptions options, const uint8_t *data, size_t size);
Bytes cross_inputs(MutationOptions options, const uint8_t *data, size_t size,
                   const uint8_t *other_data, size_t other_size);

#endif
