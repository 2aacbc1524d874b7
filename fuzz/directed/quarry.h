// What the hunt is after: statements that take a rare edge near the change, or that the two engines
// compile differently. The quarry watches every statement, and offers those as leads.
#ifndef PLANFUZZ_FUZZ_DIRECTED_QUARRY_H
#define PLANFUZZ_FUZZ_DIRECTED_QUARRY_H

#include "fuzz/directed/leads.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

typedef enum {
  // These two press a lead of that rung.
  TURN_INFECTED,
  TURN_REACHED,
  // A fresh case, under a profile that is bent toward what the quarry has wanted.
  TURN_BENT,
  // The fuzzer's own.
  TURN_ORDINARY,
  TURN_COUNT
} Turn;

static inline bool presses_a_lead(Turn turn) {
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
  Leads *leads;
  Random *random;
} Sighting;

// The aim must be set.
void quarry_start(Aim *aim, const Engine *base);
// The hunt's own turns leave out the oracles that compare two forms of a query, since asking the
// base is cheaper.
SessionOptions quarry_begin_case(SessionOptions options, Turn turn);
// Returns how much more statements of the kind are wanted, from 0 to 1.
double quarry_observe(const Sighting *sighting);
void quarry_end_case(void);

#endif
