#include "fuzz/worker/explore.h"

#include "fuzz/directed/directed.h"
#include "fuzz/feedback/edge_map.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/process/mapped_file.h"
#include "fuzz/worker/runner.h"
#include "grammar/base/random.h"
#include "grammar/mutate/mutate.h"
#include "grammar/profile/choices.h"

#include <fcntl.h>
#include <string.h>

static Arena arena;
static bool has_made_inputs;
// The case that the fuzzer has just been handed, and its edges, which spare running it again.
static Bytes handed;
static uint8_t *handed_edges;

static MutationOptions options_of(uint64_t seed) {
  return board_mutation(&arena, runner_board(), seed);
}

static bool is_worth_keeping(bool has_earned) {
  return has_earned && runner_board()->feedback != FEEDBACK_NONE && feedback_keep_only_news();
}

// These return the packed case if it is worth keeping.
static Bytes try_tree(const Case *script) {
  Bytes packed = case_pack(&arena, script);
  return is_worth_keeping(runner_run_tree(script, packed)) ? packed : (Bytes){0};
}

static Bytes try_fresh_case(uint64_t seed) {
  const Case *script = board_fresh_case(&arena, runner_board(), seed);
  return is_worth_keeping(runner_run_fresh(script, seed)) ? case_pack(&arena, script) : (Bytes){0};
}

static Bytes try_child(uint64_t seed, Bytes parent, Bytes donor) {
  const Case *first = runner_board()->feedback == FEEDBACK_NONE
                          ? NULL
                          : case_unpack(&arena, parent.data, parent.size);
  if (!first || !first->n_statements)
    return try_fresh_case(seed);
  MutationOptions options = options_of(seed);
  const Case *second = donor.size ? case_unpack(&arena, donor.data, donor.size) : NULL;
  return try_tree(second && second->n_statements ? cross_cases(options, first, second)
                                                 : mutate_case(options, first));
}

// NULL if the turn is not one for that. Among thousands of inputs in the corpus, the user's few
// would seldom be picked.
static const Case *case_on_user_seed(uint64_t seed) {
  const Board *board = runner_board();
  Random random = random_stream(seed, STREAM_OF_SET_UPS);
  if (!board->n_user_seeds || runner_slot()->has_failed ||
      !random_percent(&random, board->user_seed_percent))
    return NULL;
  Bytes packed = map_file(
      arena_format(&arena, "%s/%zu", board->user_seeds, random_below(&random, board->n_user_seeds)),
      O_RDONLY);
  const Case *user_seed = case_unpack(&arena, packed.data, packed.size);
  unmap_file(packed);
  return user_seed ? build_on_case(options_of(seed), user_seed) : NULL;
}

static const Case *guided_case(uint64_t seed) {
  if (runner_board()->feedback == FEEDBACK_NONE)
    return NULL;
  const Case *script = case_on_user_seed(seed);
  return script ? script : directed_next_case(options_of(seed));
}

Bytes explore_from(Bytes parent, Bytes donor, unsigned seed) {
  uint64_t next_seed = (uint64_t)seed << 16;
  has_made_inputs = true;
  runner_slot()->is_loading = false;
  handed.size = 0;
  for (bool has_used_parents = false; !has_used_parents && !handed.size; next_seed++) {
    arena_reset(&arena);
    runner_begin_input();
    feedback_discard();
    const Case *guided = guided_case(next_seed);
    has_used_parents = !guided && !wants_fresh_case(next_seed);
    handed = guided             ? try_tree(guided)
             : has_used_parents ? try_child(next_seed, parent, donor)
                                : try_fresh_case(next_seed);
  }
  if (handed.size)
    handed_edges = arena_copy(&arena, edge_map().bytes, edge_map().size);
  return handed;
}

void explore_input(Bytes input) {
  if (handed.size && handed.size == input.size && !memcmp(handed.data, input.data, input.size)) {
    memcpy(edge_map().bytes, handed_edges, edge_map().size);
    handed.size = 0;
    return;
  }
  WorkerSlot *slot = runner_slot();
  runner_begin_input();
  // AFL++ mutates in a process of its own, and runs an input several times to see if it is stable.
  bool is_afl = edge_map_is_afls();
  slot->is_loading = !is_afl && !has_made_inputs;
  bool has_earned = !(slot->is_loading && slot->skips_corpus) && runner_run_bytes(input);
  if (is_afl ? runner_board()->feedback == FEEDBACK_NONE : !is_worth_keeping(has_earned))
    feedback_discard();
}
