// An explorer's work under libFuzzer.
//
// A case runs as the tree that it was made as, inside the mutator's hook. libFuzzer keeps the
// corpus and chooses parents, and is handed only the cases that reach something new.
#ifndef PLANFUZZ_FUZZ_WORKER_EXPLORE_H
#define PLANFUZZ_FUZZ_WORKER_EXPLORE_H

#include "grammar/tree/wire.h"

// Runs some fresh cases and one child of the parents, or stops at one that is worth keeping and
// returns that. `donor` may be empty. The result is valid until the next call.
Bytes explore_from(Bytes parent, Bytes donor, unsigned seed);

// Takes any input that the fuzzer wants run, and leaves in the map the edges that it has earned.
void explore_input(Bytes input);

#endif
