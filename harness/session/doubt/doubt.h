// Whether correct SQLite may give a query more than one answer. All oracles share these rules.
//
// It is asked only after a mismatch, and it looks at the data: a query with LIMIT and no ORDER BY
// is still checked, and excused only if it really had different rows to choose from.
#ifndef PLANFUZZ_HARNESS_SESSION_DOUBT_DOUBT_H
#define PLANFUZZ_HARNESS_SESSION_DOUBT_DOUBT_H

#include "harness/session/oracle.h"

// How two answers differ. The more they do, the fewer excuses can explain it.
typedef enum {
  DIFFER_IN_ORDER,
  // Only in which of several equal values a column of output_twins holds.
  DIFFER_IN_TWINS,
  DIFFER_IN_ROWS,
  DIFFER_IN_COUNT,
} Difference;

// For each result of the query, the collation under which SQLite may return any one of several
// equal values (1 or 1.0, 'a' or 'A') that nothing else has looked at; or UNCOLLATED.
const Collation *output_twins(Arena *arena, const Query *query);

// REASON_NONE if the query, which `bound` is of, has only one legal answer.
Reason find_doubt(const Subject *subject, const Bound *bound, Difference difference);

#endif
