// A campaign's worker: the fuzz target that reports what it finds (board.h) and carries on.
//
//   worker FUZZER-ARGUMENTS   explores, under libFuzzer or AFL++
//   worker --replay FILE...   runs each input once
//   worker --triage FILE      answers the request in the file (crash_triage.h)
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/process/mapped_file.h"
#include "fuzz/worker/crash_triage.h"
#include "fuzz/worker/explore.h"
#include "fuzz/worker/runner.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
  bool is_explorer = *argc < 2 || strcmp(arguments[0], "--replay") != 0;
  runner_join_campaign(is_explorer);
  if (is_explorer)
    return 0;
  replay(arguments + 1);
  // Not _exit, so that a build for llvm-cov writes its profile.
  exit(EXIT_SUCCESS);
}
