// Watches every statement of an explorer, and offers as seeds those that take a rare edge near the
// change, or that the two engines compile differently.
#ifndef PLANFUZZ_FUZZ_DIRECTED_OBSERVER_H
#define PLANFUZZ_FUZZ_DIRECTED_OBSERVER_H

#include "fuzz/directed/seed_pool.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

typedef enum {
  // These two vary a seed of that stage.
  TURN_INFECTED,
  TURN_REACHED,
  // A fresh case, under a profile that favours the choices that have made seeds.
  TURN_STEERED,
  // The fuzzer's own.
  TURN_ORDINARY,
  TURN_COUNT
} Turn;

static inline bool varies_a_seed(Turn turn) {
  return turn == TURN_INFECTED || turn == TURN_REACHED;
}

// A statement that has just been checked.
typedef struct {
  Session *session;
  // It ends with the statement.
  const Case *so_far;
  const Statement *statement;
  const Outcome *outcome;
  Turn turn;
  SeedPool *pool;
  Random *random;
} Observed;

// The aim must be set.
void observer_start(Aim *aim, const Engine *base);
// Directed turns leave out the oracles that compare two forms of a query, since asking the base
// takes only two queries. They keep `error`, `dml`, `history` and `fault`.
SessionOptions observer_begin_case(SessionOptions options, Turn turn);
// Returns how much more statements of the kind are wanted, from 0 to 1.
double observe_statement(const Observed *observed);
void observer_end_case(void);

#endif
