// A campaign's worker: the fuzz target that reports what it finds (board.h) and carries on.
//
//   worker FUZZER-ARGUMENTS   explores, under libFuzzer or AFL++
//   worker --replay FILE...   runs each input once
//   worker --triage FILE      answers the request in the file (crash_triage.h)
//
// Under libFuzzer, a case runs as the tree that it was made as, inside the mutator's hook.
// libFuzzer keeps the corpus and chooses parents, and is handed only the cases that reach something
// new.
#include "fuzz/directed/directed.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/worker/crash_triage.h"
#include "fuzz/worker/runner.h"
#include "grammar/base/random.h"
#include "grammar/mutate/mutate.h"
#include "grammar/profile/choices.h"
#include "grammar/tree/wire.h"
#include "harness/protocol/mapped_file.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Board *board;
static WorkerSlot *slot;

// ---- Exploring ----

static Arena arena;
static bool has_made_inputs;
// The case that the fuzzer has just been handed, and its edges, which spare running it again.
static Bytes handed;
static uint8_t *handed_edges;

static bool is_worth_keeping(bool has_earned) {
  return has_earned && board->feedback != FEEDBACK_NONE && feedback_keep_only_news();
}

// These return the packed case if it is worth keeping.
static Bytes try_tree(const Case *script) {
  Bytes packed = case_pack(&arena, script);
  return is_worth_keeping(runner_run_tree(script, packed)) ? packed : (Bytes){0};
}

static Bytes try_fresh_case(uint64_t seed) {
  const Case *script = board_fresh_case(&arena, board, seed);
  return is_worth_keeping(runner_run_fresh(script, seed)) ? case_pack(&arena, script) : (Bytes){0};
}

static Bytes try_child(uint64_t seed, Bytes parent, Bytes donor) {
  const Case *first =
      board->feedback == FEEDBACK_NONE ? NULL : case_unpack(&arena, parent.data, parent.size);
  if (!is_worthy_parent(first))
    return try_fresh_case(seed);
  MutationOptions options = board_mutation(&arena, board, seed);
  const Case *second = donor.size ? case_unpack(&arena, donor.data, donor.size) : NULL;
  return try_tree(second && second->n_statements ? cross_cases(options, first, second)
                                                 : mutate_case(options, first));
}

// NULL if the file has gone, or is damaged.
static const Case *read_seed(const SeedFolder *folder, size_t number) {
  Bytes packed = map_file(arena_format(&arena, "%s/%zu", folder->path, number), O_RDONLY);
  const Case *script = packed.size ? case_unpack(&arena, packed.data, packed.size) : NULL;
  unmap_file(packed);
  return script;
}

static void add_suite_seeds(void) {
  for (size_t i = 0; !slot->has_failed && i < board->suite_seeds.count; i++) {
    const Case *seed = read_seed(&board->suite_seeds, i);
    if (seed)
      directed_add_seed(seed);
  }
}

// NULL if the turn is not one for that. Among thousands of inputs in the corpus, the user's few
// would seldom be picked.
static const Case *case_on_user_seed(uint64_t seed) {
  Random random = random_stream(seed, STREAM_OF_SET_UPS);
  if (!board->user_seeds.count || slot->has_failed ||
      !random_percent(&random, board->user_seed_percent))
    return NULL;
  const Case *user_seed =
      read_seed(&board->user_seeds, random_below(&random, board->user_seeds.count));
  return user_seed ? build_on_case(board_mutation(&arena, board, seed), user_seed) : NULL;
}

static const Case *guided_case(uint64_t seed) {
  if (board->feedback == FEEDBACK_NONE)
    return NULL;
  const Case *script = case_on_user_seed(seed);
  return script ? script : directed_next_case(board_mutation(&arena, board, seed));
}

// Runs some fresh cases and one child of the parents, or stops at one that is worth keeping and
// returns that. `donor` may be empty. The result is valid until the next call.
static Bytes explore_from(Bytes parent, Bytes donor, unsigned seed) {
  uint64_t next_seed = (uint64_t)seed << 16;
  has_made_inputs = true;
  slot->is_loading = false;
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
    handed_edges = arena_copy(&arena, edge_map().data, edge_map().size);
  return handed;
}

// Takes any input that the fuzzer wants run, and leaves in the map the edges that it has earned.
static void explore_input(Bytes input) {
  if (handed.size && handed.size == input.size && !memcmp(handed.data, input.data, input.size)) {
    memcpy(edge_map().data, handed_edges, edge_map().size);
    handed.size = 0;
    return;
  }
  runner_begin_input();
  // AFL++ mutates in a process of its own, and runs an input several times to see if it is stable.
  bool is_afl = edge_map_is_afls();
  slot->is_loading = !is_afl && !has_made_inputs;
  bool has_earned = !(slot->is_loading && slot->skips_corpus) && runner_run_bytes(input);
  if (is_afl ? board->feedback == FEEDBACK_NONE : !is_worth_keeping(has_earned))
    feedback_discard();
}

// ---- The fuzzer's hooks ----

// What a hook gives when it has nothing to keep. Given nothing, libFuzzer would ask again with the
// same parent.
static const uint8_t PLACEHOLDER = 0;

// Sessions that a jump has abandoned would count as leaks.
const char *__asan_default_options(void) {
  return "detect_leaks=0:quarantine_size_mb=32:malloc_context_size=12";
}

// Given the edges' addresses, libFuzzer walks them all for each input that it keeps, for the sake
// of a figure that no worker prints. So the linker sends them here instead.
void withhold_edge_addresses(void) __asm__("__wrap___sanitizer_cov_pcs_init");
void withhold_edge_addresses(void) {
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size != 1 || *data != PLACEHOLDER)
    explore_input((Bytes){(uint8_t *)data, size});
  feedback_show_life();
  return 0;
}

static size_t deliver(Bytes kept, uint8_t *out, size_t max_size) {
  if (!kept.size || kept.size > max_size)
    kept = (Bytes){(uint8_t *)&PLACEHOLDER, 1};
  memcpy(out, kept.data, kept.size);
  return kept.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  return deliver(explore_from((Bytes){data, size}, (Bytes){0}, seed), data, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other_data,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
  return deliver(explore_from((Bytes){(uint8_t *)data, size},
                              (Bytes){(uint8_t *)other_data, other_size}, seed),
                 out, max_size);
}

static void replay(char **paths) {
  for (; *paths; paths++) {
    Bytes input = map_file(*paths, O_RDONLY);
    runner_begin_input();
    runner_run_bytes(input);
    unmap_file(input);
  }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  char **arguments = *argv + 1;
  if (*argc == 3 && strcmp(arguments[0], "--triage") == 0)
    _exit(crash_triage_serve(arguments[1]));
  const char *path = getenv("PLANFUZZ_BOARD");
  const char *index = getenv("PLANFUZZ_SLOT");
  if (!path || !index || !(board = (Board *)map_file(path, O_RDWR).data))
    errx(EXIT_FAILURE, "only 'planfuzz run' starts workers; see 'planfuzz target' instead");
  slot = &board->slots[strtol(index, NULL, 10)];
  bool is_explorer = *argc < 2 || strcmp(arguments[0], "--replay") != 0;
  runner_join_campaign(board, slot, is_explorer);
  if (is_explorer) {
    add_suite_seeds();
    return 0;
  }
  replay(arguments + 1);
  // Not _exit, so that a build for llvm-cov writes its profile.
  exit(EXIT_SUCCESS);
}
