// Aims an explorer at a change. A bug has to be reached, then infect the program, then be seen.
//
// The hunt watches every statement, and keeps as leads those that take a rare edge near the change
// or that the two engines compile differently. Its own turns go to fresh cases and to pressing on
// leads. Those are held only against the base, which is the cheapest check and needs no other plan.
#ifndef PLANFUZZ_FUZZ_HUNT_HUNT_H
#define PLANFUZZ_FUZZ_HUNT_HUNT_H

#include "harness/protocol/board.h"

// Does nothing, and returns false, unless the board's aim is set.
bool hunt_start(Board *board, const Engine *base);

// The case for this turn, or NULL if the turn is not the hunt's.
const Case *hunt_next_case(Arena *arena, uint64_t seed);

// These two go around the run of every case. The first returns the options to run it with, and must
// follow any clearing of the edges. The second must precede it.
SessionOptions hunt_begin_case(SessionOptions options);
void hunt_end_case(bool has_failed);

#endif
