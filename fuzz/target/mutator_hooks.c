// The tree mutator, behind libFuzzer's hooks, for the bare target.
#include "engines/engine_kind.h"
#include "fuzz/libfuzzer.h"
#include "grammar/bind/repair.h"
#include "grammar/mutate/mutate.h"
#include "grammar/reduce/shrink.h"
#include "harness/driver/engine.h"

#include <string.h>

static MutationOptions fresh_options(size_t max_size, unsigned seed) {
  static Arena arena;
  arena_reset(&arena);
  return (MutationOptions){&arena, engine_dialect(engine_linked()), seed,
                           max_size < MAX_FUZZ_INPUT_BYTES ? max_size : MAX_FUZZ_INPUT_BYTES};
}

static size_t deliver(Bytes bytes, uint8_t *out) {
  if (bytes.size)
    memcpy(out, bytes.data, bytes.size);
  return bytes.size;
}

static bool is_chosen(const Case *candidate, void *countdown) {
  return (*(size_t *)countdown)-- == 0;
}

// One of the reducer's edits, picked by the seed. The earlier ones remove more.
static Bytes shrink_input(MutationOptions options, const uint8_t *data, size_t size) {
  const Case *script = case_from_fuzz_input(options.arena, data, size, options.dialect);
  if (!script)
    return (Bytes){0};
  size_t countdown = options.seed % (options.seed >> 16 & 1 ? 16 : 256);
  Bytes bytes = case_pack(options.arena,
                          shrink_case(options.arena, script, is_chosen, &countdown, countdown + 1));
  return bytes.size <= options.max_size ? bytes : (Bytes){0};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  // Only -minimize_crash asks for less than it gives.
  if (max_size < size)
    return deliver(shrink_input(fresh_options(max_size, seed), data, size), data);
  return deliver(mutate_input(fresh_options(max_size, seed), data, size), data);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other_data,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
  return deliver(cross_inputs(fresh_options(max_size, seed), data, size, other_data, other_size),
                 out);
}
