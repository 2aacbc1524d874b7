#include "fuzz/feedback/feedback.h"

#include "fuzz/feedback/edge_map.h"
#include "grammar/base/arena.h"

#include <stdlib.h>
#include <string.h>

__attribute__((
    section("__libfuzzer_extra_counters"))) static uint8_t life_counters[sizeof(uint64_t)];

static unsigned pause_depth;
static uint8_t *saved_counters;

void feedback_show_life(void) {
  // AFL++ has the one map, whose first counter its tools ignore. afl-cmin must see this one.
  *(edge_map_is_afls() ? edge_map().bytes + 1 : life_counters) |= 1;
}

void feedback_pause(void) {
  EdgeMap counters = edge_map();
  if (pause_depth++ || !counters.size)
    return;
  saved_counters = realloc(saved_counters, counters.size);
  if (!saved_counters)
    exit_out_of_memory();
  memcpy(saved_counters, counters.bytes, counters.size);
}

void feedback_resume(void) {
  EdgeMap counters = edge_map();
  if (pause_depth && --pause_depth == 0 && counters.size)
    memcpy(counters.bytes, saved_counters, counters.size);
}

void feedback_pause_for_probes(bool begins) {
  (begins ? feedback_pause : feedback_resume)();
}

void feedback_settle(void) {
  EdgeMap counters = edge_map();
  for (size_t i = 0; i < counters.size; i++)
    counters.bytes[i] = counters.bytes[i] != 0;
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
  EdgeMap counters = edge_map();
  if (!seen && !(seen = calloc(counters.size + 1, 1)))
    exit_out_of_memory();
  return adds_to(seen, counters.bytes, counters.size);
}

void feedback_discard(void) {
  EdgeMap counters = edge_map();
  pause_depth = 0;
  if (counters.size)
    memset(counters.bytes, 0, counters.size);
}
