// Asks the engine whether the data gives a query a choice to make.
//
// A probe is a query that returns a row if the choice is there. One that concerns a correlated
// subquery is run for every row that the enclosing queries could give it.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_PROBE_H
#define PLANFUZZ_HARNESS_AMBIGUITY_PROBE_H

#include "harness/subject/subject.h"

typedef struct {
  const Subject *subject;
  Arena *arena;
  // The query that is being probed.
  const Bound *bound;
  // If not, each probe is taken to find its choice.
  bool asks;
} Prober;

// Nothing but probes may be sent until the second call.
Prober begin_probing(const Subject *subject, const Bound *bound);
void end_probing(const Prober *prober);
Prober without_probing(const Subject *subject, const Bound *bound);

// What must be true of some group of rows.
typedef enum {
  // Two of its rows differ in the values, by type or bytes.
  VALUES_DIFFER,
  HAS_SEVERAL_ROWS,
  // The sum of the one value depends on the order of addition.
  SUM_IS_INEXACT,
  // The same, or the value is sometimes an integer and sometimes not.
  SLIDING_SUM_IS_INEXACT,
} GroupTest;

typedef struct {
  // The query that `rows` could stand in for.
  const Query *query;
  // An arm whose results are not read. Keys and values are expressions over it.
  const Core *rows;
  ExprList keys;
  ExprList values;
  GroupTest test;
} GroupProbe;

// The rows or groups that the arm's results are computed on. A grouped one has a result that keeps
// it an aggregate query, and that takes the bare columns from the row that the arm takes them from.
Core *result_rows_of(Arena *arena, const Scope *scope);
// Each of these returns `reason` if it finds the choice, and REASON_PROBE_FAILED if it cannot ask.
// The first finds it if `rows`, standing in for `query`, returns anything.
Reason probe_rows(Prober *prober, const Query *query, const Select *rows, Reason reason);
// It groups the rows by the keys, and looks for a group that passes the test.
Reason probe_groups(Prober *prober, GroupProbe probe, Reason reason);
// It asks whether the condition can be true where that expression is evaluated.
Reason probe_condition(Prober *prober, const Typed *node, const Expr *condition, Reason reason);

#endif
