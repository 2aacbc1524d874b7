// Asks the engine whether the data gives a query a choice to make.
//
// A probe is a query that returns a row if the hazard is there. One that concerns a correlated
// subquery is run for every row that the enclosing queries could give it.
#ifndef PLANFUZZ_HARNESS_SESSION_DOUBT_PROBE_H
#define PLANFUZZ_HARNESS_SESSION_DOUBT_PROBE_H

#include "harness/session/oracle.h"

typedef struct {
  const Subject *subject;
  Arena *arena;
  // The query that is being probed.
  const Bound *bound;
  // The first hazard found. Once there is one, further probes do nothing.
  Reason found;
} Prober;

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
// Whether `rows`, standing in for `query`, returns anything. A probe that fails is a hazard
// in itself.
bool probe_returns_rows(Prober *prober, const Query *query, const Select *rows);
// Groups the rows by the keys, and records `reason` if some group passes the test.
void probe_groups(Prober *prober, GroupProbe probe, Reason reason);
// Records `reason` if the condition can be true where that expression is evaluated.
void probe_condition(Prober *prober, const Typed *node, const Expr *condition, Reason reason);

#endif
