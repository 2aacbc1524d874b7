// Which of the SQL that a finding sends is to be flipped.
//
// A check sends several pieces of SQL, and only some are at fault. To flip the others too would
// make two wrong answers agree, or hide a bad write from the query that shows it.
#ifndef PLANFUZZ_HARNESS_SOURCE_FLIP_PLAN_H
#define PLANFUZZ_HARNESS_SOURCE_FLIP_PLAN_H

#include "harness/driver/fault.h"
#include "harness/session/session.h"

// One piece of SQL, as it went without a flip.
typedef struct {
  const char *sql;
  Answer answer;
  // The index of the script's statement that it was sent for.
  size_t statement;
  Fault fault;
  // How many it made the engine evaluate.
  uint64_t conditions;
} SentSql;

typedef struct {
  SentSql *items;
  size_t n_items;
} Transcript;

typedef struct {
  // For each send of the transcript.
  bool *is_flipped;
  // So is each later send that has a fault.
  bool flips_faults;
  // The send that shows the bug. Those before it must go as they did.
  size_t shown_at;
  // The other answer, with which it should agree. NULL if only the oracle can tell.
  const Answer *wanted;
  // Plans are tried in rounds, until one round has found a cure.
  unsigned round;
} FlipPlan;

typedef struct {
  FlipPlan *items;
  size_t n_items;
} FlipPlans;

// In the order of their rounds. The transcript is of a replay that has ended in the mismatch.
FlipPlans flip_plans(Arena *arena, Transcript sent, const Mismatch *mismatch);

#endif
