#include "fuzz/feedback/feedback.h"

#include "grammar/base/arena.h"

#include <stdlib.h>
#include <string.h>

// The linker and the fuzzers' runtimes define these, where there is a fuzzer.
extern uint8_t libfuzzer_counters_start[] __asm__("__start___sancov_cntrs") __attribute__((weak));
extern uint8_t libfuzzer_counters_end[] __asm__("__stop___sancov_cntrs") __attribute__((weak));
extern uint8_t *afl_map __asm__("__afl_area_ptr") __attribute__((weak));
extern uint32_t afl_last_edge __asm__("__afl_final_loc") __attribute__((weak));

bool edge_map_is_afls(void) {
  return &afl_map && &afl_last_edge;
}

static Bytes given_counters;

void edge_map_set(Bytes counters) {
  given_counters = counters;
}

Bytes edge_map(void) {
  if (given_counters.size)
    return given_counters;
  if (edge_map_is_afls())
    return (Bytes){afl_map, afl_last_edge + 1};
  return (Bytes){libfuzzer_counters_start,
                 (size_t)(libfuzzer_counters_end - libfuzzer_counters_start)};
}

__attribute__((
    section("__libfuzzer_extra_counters"))) static uint8_t life_counters[sizeof(uint64_t)];

static unsigned pause_depth;
static uint8_t *saved_counters;

void feedback_show_life(void) {
  // AFL++ has the one map, whose first counter its tools ignore. afl-cmin must see this one.
  *(edge_map_is_afls() ? edge_map().data + 1 : life_counters) |= 1;
}

void feedback_pause(bool begins) {
  Bytes counters = edge_map();
  if (!counters.size)
    return;
  if (begins && pause_depth++ == 0) {
    if (!(saved_counters = realloc(saved_counters, counters.size)))
      exit_out_of_memory();
    memcpy(saved_counters, counters.data, counters.size);
  } else if (!begins && pause_depth && --pause_depth == 0) {
    memcpy(counters.data, saved_counters, counters.size);
  }
}

void feedback_settle(void) {
  Bytes counters = edge_map();
  for (size_t i = 0; i < counters.size; i++)
    counters.data[i] = counters.data[i] != 0;
}

// Moves into `seen` what it lacks, leaves only that in the counters, and returns whether there is
// any.
static bool adds_to(uint8_t *restrict seen, uint8_t *restrict counters, size_t size) {
  uint8_t news = 0;
  for (size_t i = 0; i < size; i++) {
    news |= counters[i] &= ~seen[i];
    seen[i] |= counters[i];
  }
  return news;
}

bool feedback_keep_only_news(void) {
  static uint8_t *seen;
  Bytes counters = edge_map();
  if (!seen && !(seen = calloc(counters.size + 1, 1)))
    exit_out_of_memory();
  return adds_to(seen, counters.data, counters.size);
}

void feedback_discard(void) {
  Bytes counters = edge_map();
  pause_depth = 0;
  if (counters.size)
    memset(counters.data, 0, counters.size);
}
