// The tree mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY, with splicing and trimming.
//
// It runs inside afl-fuzz, where there is no engine to ask. PLANFUZZ_SQLITE_VERSION (such as
// 3041001) keeps it from spending inputs on features that the target would repair away.
#include "grammar/generate/mutate.h"
#include "grammar/reduce/shrink.h"

#include <stdlib.h>

typedef struct {
  Arena arena;
  Dialect dialect;
  uint64_t seed;
  // Trimming drops each statement in turn, from the last to the first.
  Arena trim_arena;
  Case *trimmed;
  Case *candidate;
  size_t untried;
  int32_t steps;
} Mutator;

// One mutation in this many is a crossover with AFL++'s splice partner.
enum { SPLICE_PERIOD = 4 };

void *afl_custom_init(void *afl, unsigned seed) {
  Mutator *mutator = calloc(1, sizeof *mutator);
  if (!mutator)
    abort();
  const char *version = getenv("PLANFUZZ_SQLITE_VERSION");
  mutator->dialect = FULL_DIALECT;
  if (version)
    mutator->dialect.version = (int)strtol(version, NULL, 10);
  mutator->seed = (uint64_t)seed << 32;
  return mutator;
}

void afl_custom_deinit(Mutator *mutator) {
  arena_free(&mutator->arena);
  arena_free(&mutator->trim_arena);
  free(mutator);
}

size_t afl_custom_fuzz(Mutator *mutator, uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *partner, size_t partner_size, size_t max_size) {
  arena_reset(&mutator->arena);
  MutationOptions options = {&mutator->arena, mutator->dialect, mutator->seed++,
                             max_size < MAX_FUZZ_INPUT_BYTES ? max_size : MAX_FUZZ_INPUT_BYTES};
  Bytes bytes = partner && options.seed % SPLICE_PERIOD == 0
                    ? cross_inputs(options, data, size, partner, partner_size)
                    : mutate_input(options, data, size);
  // AFL++ skips an empty input, but a null pointer is fatal.
  *out = bytes.size ? bytes.data : data;
  return bytes.size;
}

// Finds the next statement that can go. Returns the number of steps done, as AFL++ counts them.
static int32_t advance(Mutator *mutator) {
  mutator->candidate = NULL;
  while (!mutator->candidate && mutator->untried > 0 && mutator->trimmed->n_statements > 1)
    mutator->candidate =
        case_without_statement(&mutator->trim_arena, mutator->trimmed, --mutator->untried);
  return mutator->candidate ? mutator->steps - 1 - (int32_t)mutator->untried : mutator->steps;
}

int32_t afl_custom_init_trim(Mutator *mutator, const uint8_t *data, size_t size) {
  arena_reset(&mutator->trim_arena);
  mutator->trimmed = case_unpack(&mutator->trim_arena, data, size);
  if (!mutator->trimmed || mutator->trimmed->n_statements > MAX_FUZZ_STATEMENTS)
    return 0;
  mutator->untried = mutator->trimmed->n_statements;
  mutator->steps = (int32_t)mutator->untried;
  advance(mutator);
  return mutator->candidate ? mutator->steps : 0;
}

size_t afl_custom_trim(Mutator *mutator, uint8_t **out) {
  Bytes bytes = case_pack(&mutator->trim_arena, mutator->candidate);
  *out = bytes.data;
  return bytes.size;
}

int32_t afl_custom_post_trim(Mutator *mutator, uint8_t coverage_is_same) {
  if (coverage_is_same)
    mutator->trimmed = mutator->candidate;
  return advance(mutator);
}
