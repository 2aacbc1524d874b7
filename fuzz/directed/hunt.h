// Spends most of a fuzzer's turns on statements that have come close to a bug in a change.
//
// A bug has to be reached, then infect the program, then be seen. The hunt shows every statement
// to its quarry, which keeps leads. Its own turns press on those, or run fresh cases under a
// profile that is bent toward making more of them.
#ifndef PLANFUZZ_FUZZ_DIRECTED_HUNT_H
#define PLANFUZZ_FUZZ_DIRECTED_HUNT_H

#include "grammar/generate/generate.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// A process has one hunt. Until it starts, the other functions do nothing.
void hunt_start(Aim *aim, const Engine *base);

// The case for this turn, or NULL if the turn is not the hunt's.
const Case *hunt_next_case(MutationOptions options);

// These two go around the run of every case. The first returns the options to run it with, and must
// follow any clearing of the edges. The second must precede it.
SessionOptions hunt_begin_case(SessionOptions options);
void hunt_end_case(bool has_failed);

#endif
