// Spends about a tenth of an explorer's work on inverting the changed conditions, in a child
// (harness/source/inversion.h). Work is counted and not timed, so that a seeded run repeats.
//
// Far more cases reach a change than can be replayed. Those are kept that take the edges which the
// fewest of the kept ones have taken.
#ifndef PLANFUZZ_FUZZ_DIRECTED_INVERTER_H
#define PLANFUZZ_FUZZ_DIRECTED_INVERTER_H

#include "harness/protocol/aim.h"

void inverter_start(Aim *aim);

// Takes the aimed edges of a statement that is checked, or that sets up for one which may be.
void inverter_note_edges(const uint32_t *edges, size_t n_edges);
// Ends a case of which `n_run` statements have run. `checked` has those that may be replayed, or is
// NULL.
void inverter_end_case(const Case *checked, size_t n_run);

typedef struct {
  // An index into the aim's ways.
  size_t way;
  // Its last statement has the way's outcome, and gives the same answer with the other.
  const Case *script;
} UnnoticedWay;

typedef struct {
  UnnoticedWay *items;
  size_t n_items;
} UnnoticedWays;

// Call it between cases. It replays one if that is due. The result is valid until the next call.
UnnoticedWays inverter_take_turn(void);

#endif
