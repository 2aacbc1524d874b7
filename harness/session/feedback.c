#include "harness/session/feedback.h"

#include <stdlib.h>
#include <string.h>

// The linker and the fuzzers' runtimes define these, where there is a fuzzer.
extern uint8_t libfuzzer_counters_start[] __asm__("__start___sancov_cntrs") __attribute__((weak));
extern uint8_t libfuzzer_counters_end[] __asm__("__stop___sancov_cntrs") __attribute__((weak));
extern uint8_t *afl_map __asm__("__afl_area_ptr") __attribute__((weak));
extern uint32_t afl_map_size __asm__("__afl_map_size") __attribute__((weak));

__attribute__((
    section("__libfuzzer_extra_counters"))) static uint8_t life_counters[sizeof(uint64_t)];

static FeedbackLevel current_level = FEEDBACK_EDGES;
static unsigned pause_depth;
static uint8_t *saved_counters;

typedef struct {
  uint8_t *bytes;
  size_t size;
} Counters;

static Counters edge_counters(void) {
  if (&afl_map && &afl_map_size)
    return (Counters){afl_map, afl_map_size};
  return (Counters){libfuzzer_counters_start,
                    (size_t)(libfuzzer_counters_end - libfuzzer_counters_start)};
}

void feedback_set_level(FeedbackLevel level) {
  current_level = level;
}

FeedbackLevel feedback_level(void) {
  return current_level;
}

void feedback_show_life(void) {
  // AFL++ has the one map, so there this shares a counter with an edge.
  *(&afl_map ? afl_map : life_counters) |= 1;
}

void feedback_pause(void) {
  Counters counters = edge_counters();
  if (pause_depth++ || !counters.size)
    return;
  saved_counters = realloc(saved_counters, counters.size);
  if (!saved_counters)
    abort();
  memcpy(saved_counters, counters.bytes, counters.size);
}

void feedback_resume(void) {
  Counters counters = edge_counters();
  if (pause_depth && --pause_depth == 0 && counters.size)
    memcpy(counters.bytes, saved_counters, counters.size);
}

void feedback_settle(void) {
  Counters counters = edge_counters();
  for (size_t i = 0; i < counters.size; i++)
    counters.bytes[i] = counters.bytes[i] != 0;
}

// Adds the counters to `seen`, and returns whether that changed it.
static bool adds_to(uint8_t *restrict seen, Counters counters) {
  uint8_t news = 0;
  for (size_t i = 0; i < counters.size; i++) {
    news |= counters.bytes[i] & ~seen[i];
    seen[i] |= counters.bytes[i];
  }
  return news;
}

void feedback_forget_if_stale(void) {
  static uint8_t *seen;
  Counters counters = edge_counters();
  if (&afl_map || !counters.size)
    return;
  if (!seen && !(seen = calloc(counters.size, 1)))
    abort();
  if (!adds_to(seen, counters))
    memset(counters.bytes, 0, counters.size);
}

void feedback_discard(void) {
  Counters counters = edge_counters();
  pause_depth = 0;
  if (counters.size)
    memset(counters.bytes, 0, counters.size);
}
