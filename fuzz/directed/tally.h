// Which aimed edges each statement takes, and the tallies of changed lines that follow from that.
#ifndef PLANFUZZ_FUZZ_DIRECTED_TALLY_H
#define PLANFUZZ_FUZZ_DIRECTED_TALLY_H

#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// Indexes into the aim's edges.
typedef struct {
  const uint32_t *items;
  size_t n_items;
} TakenEdges;

// What the engines ran in order to start counts as reached.
void tally_start(Aim *aim, const Engine *base);

// The edges taken since the last call. The result is valid until the next.
TakenEdges tally_take_edges(void);
// Credits their lines to the statement. `outcome` is NULL if none was running.
void tally_lines(TakenEdges taken, const Outcome *outcome);

#endif
