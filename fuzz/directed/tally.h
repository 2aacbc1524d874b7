// Which aimed edges each statement takes, and the tallies and samples that follow from that.
//
// A statement is checked if an oracle agrees with its rows, or with the tables that it leaves. One
// that only sets up, such as CREATE INDEX or COMMIT, is checked once a later one of its case is.
// What an engine runs in order to start, or as side work (side_work.h), is only reached.
#ifndef PLANFUZZ_FUZZ_DIRECTED_TALLY_H
#define PLANFUZZ_FUZZ_DIRECTED_TALLY_H

#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// Indexes into the aim's edges.
typedef struct {
  const uint32_t *items;
  size_t n_items;
} TakenEdges;

// It starts the inverter too (inverter.h).
void tally_start(Aim *aim, const Engine *base);

// The edges taken since the last call. The result is valid until the next.
TakenEdges tally_take_edges(void);
// Credits their lines to the last statement of `so_far`. Call it for each statement of a case.
void tally_statement(TakenEdges taken, const Case *so_far, const Outcome *outcome);
// A case that crashes need not be ended.
void tally_begin_case(void);
void tally_end_case(bool has_failed);

#endif
