// Runs many short attempts, each from the same state of this process, at a fraction of the cost of
// a fork for each.
//
// One child makes them all. It notes each page as an attempt first writes to it, and puts those
// pages back afterwards, even if the attempt has crashed. Whatever cannot be undone in that way,
// such as a hang or a heap that has grown, costs another child.
//
// Only memory is put back, so this process must be confined (confine.h).
#ifndef PLANFUZZ_HARNESS_ISOLATE_SERIES_H
#define PLANFUZZ_HARNESS_ISOLATE_SERIES_H

#include "harness/isolate/watchdog.h"

typedef struct {
  // Runs in the child, and returns whether it has succeeded. To crash or hang is to fail.
  bool (*attempt)(size_t index, void *context);
  // Says whether the series goes on to that index, given the successes so far.
  bool (*goes_on)(size_t index, size_t n_successes, void *context);
  void *context;
  // For one attempt.
  double hang_s;
  // For cpu_seconds_so_far, with the children's time counted.
  double deadline_s;
  // Each attempt gets a child of its own, as it must if this process is not confined.
  bool forks_for_each;
} Series;

typedef struct {
  size_t *items;
  size_t n_items;
} Successes;

// Makes the attempts from index 0 on, and returns those that have succeeded, in order.
Successes series_run(Arena *arena, Series series);

// Ends the attempt under way, from any depth. Outside a series it exits, with 0 for a success.
_Noreturn void attempt_end(bool has_succeeded);

#endif
