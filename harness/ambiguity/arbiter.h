// The arbiter answers one question for every oracle: can SQL's freedom explain this answer?
//
// A choice excuses only what depends on it. It has three means, in this order:
//   1. The model tries the choices, and works out a legal answer (legal_answers.c, legal_writes.h).
//   2. Where it cannot, the tree says which columns and rows can depend on a choice, and all else
//      must agree (dependence.h, write_reach.h).
//   3. What is left is inconclusive.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_ARBITER_H
#define PLANFUZZ_HARNESS_AMBIGUITY_ARBITER_H

#include "harness/ambiguity/legal_writes.h"

#define RULED_WRONG ((Ruling){VERDICT_MISMATCH})
#define RULED_RIGHT ((Ruling){VERDICT_AGREE})

static inline Ruling ruled_open(Reason reason) {
  return (Ruling){VERDICT_INCONCLUSIVE, reason};
}

// The binding of a side's query, or of the statement under test if it has none.
const Bound *bind_side(const Subject *subject, const Side *side);

// Two answers that differ, to queries that mean the same. Their order counts only if `in_order`.
Ruling rule_on_pair(const Subject *subject, const Side *first, const Side *second, bool in_order);

// What should have come instead.
typedef struct {
  bool must_fail;
  // SQL allows other rows too.
  bool has_choice;
  Rows rows;
} Correction;

// One answer, against the model. It sets `*correction` for a mismatch.
Ruling rule_on_answer(const Subject *subject, const Side *side, Correction *correction);

// What a statement that is no query has done, against the model. For a mismatch it sets `*wrong` to
// the observation, or to NULL if the statement should have ended otherwise.
Ruling rule_on_write(const Subject *subject, const WriteOutcome *outcome, const Observation **wrong,
                     Correction *correction);

// What a write has left in one table on two engines, as `SELECT *` and then any rowid. With no
// table, they are the rows of its RETURNING.
Ruling rule_on_tables(const Subject *subject, const Object *table, const Rows *first,
                      const Rows *second);

// Why the side may rightly have failed as it ran. It is REASON_NONE if no legal order of evaluation
// raises an error.
Reason excuse_of_error(const Subject *subject, const Side *failed);

#endif
