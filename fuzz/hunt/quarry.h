// What a hunt is after. A quarry watches statements, and offers those that come close as leads.
#ifndef PLANFUZZ_FUZZ_HUNT_QUARRY_H
#define PLANFUZZ_FUZZ_HUNT_QUARRY_H

#include "fuzz/hunt/leads.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

typedef enum {
  // These two press a lead of that rung.
  TURN_INFECTED,
  TURN_REACHED,
  // A fresh case, under the profile of a lead that has reached.
  TURN_KIN,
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

typedef struct {
  // Shares. A turn that finds no lead goes to the next kind that has a share.
  unsigned turns[TURN_COUNT];
  SessionOptions (*begin_case)(SessionOptions options, Turn turn);
  // Returns how much the quarry wants more statements of the kind, from 0 to 1, for TURN_BENT.
  double (*observe)(const Sighting *sighting);
  // May be NULL.
  void (*end_case)(void);
} Quarry;

// The changed lines, in both engines. The aim must be set.
const Quarry *quarry_of_change(Aim *aim, const Engine *base);
// The parts of the engine's compiler that few statements reach.
const Quarry *quarry_of_rare_edges(void);

// What a lead costs: its nodes, and more if it is a poor witness.
size_t sighting_cost(const Sighting *sighting);

#endif
