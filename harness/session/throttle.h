// Keeps the time for a script linear in its length.
//
// Some checks read or copy whole tables, or the whole schema. Made for every statement of a script
// that fills a large database, they would take quadratic time, so they are limited. The first few
// statements that want them always get them. After that they are made only while they have cost no
// more than the script's statements have earned. The statements of a load have a fixed allowance,
// and then get them each time that the data has doubled, which leaves the throttle to the others.
#ifndef PLANFUZZ_HARNESS_SESSION_THROTTLE_H
#define PLANFUZZ_HARNESS_SESSION_THROTTLE_H

#include "grammar/tree/tree.h"

// Starts zeroed.
typedef struct {
  size_t rows_written;
  size_t rows_at_last_load_check;
  size_t objects_created;
  size_t statements_served;
  // In the engine's steps.
  int64_t balance;
  uint64_t spent_on_loads;
  bool is_serving_load;
} Throttle;

// Whether the next statement gets such checks.
bool throttle_allows(Throttle *throttle, const Statement *statement);
// Goes after each statement: what it did and cost itself, and what such checks of it cost.
void throttle_settle(Throttle *throttle, const Statement *statement, size_t rows_written,
                     uint64_t own_steps, uint64_t throttled_steps);

#endif
