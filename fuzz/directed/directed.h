// Directed fuzzing: under --base, most of an explorer's turns go to statements that have come close
// to a bug in the change.
//
// A bug shows only after three stages:
//
//   reached    The statement takes an edge, of either engine, that runs a changed line or is near
//              one in the same function (harness/protocol/aim.h). A guard that was deleted has
//              edges only in the base.
//   infected   The two engines compile the statement to different programs.
//   seen       The `reference` oracle gets different rows. That is a finding.
//
// Every statement is watched. One that gets to either of the first two stages is kept, with its
// set-up, as a seed (seed_pool.h). Three turns in four vary such a seed: they refill its tables,
// and run a dozen variants of its statement. Those that get as far are the next seeds, so one
// search both simplifies and explores. All the SQL is in a case, so whatever it hits can be
// replayed.
//
// Most other turns run a fresh case, under a profile that favours the choices that have made seeds.
// The remaining 7% are left to the ordinary fuzzer.
#ifndef PLANFUZZ_FUZZ_DIRECTED_DIRECTED_H
#define PLANFUZZ_FUZZ_DIRECTED_DIRECTED_H

#include "grammar/generate/generate.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// A process has one such search. Until it starts, the other functions do nothing.
void directed_start(Aim *aim, const Engine *base);

// The case for this turn, or NULL if the turn is left to the ordinary fuzzer.
const Case *directed_next_case(MutationOptions options);

// These two go around the run of every case. The first returns the options to run it with, and must
// follow any clearing of the edges. The second must precede it.
SessionOptions directed_begin_case(SessionOptions options);
void directed_end_case(bool has_failed);
// For work that is not the case's, and must not be taken for its hang.
void directed_after_case(void);

#endif
