// Directed fuzzing: under --base, most of an explorer's turns go to statements that have come close
// to a bug in the change.
//
// A bug shows only once a statement reaches it, is infected by it, and is seen to give other rows
// than on the base. Every statement is watched, and one that gets part of the way is kept, with its
// set-up, as a seed (seed_pool.h). There are five kinds:
//
//   reached    It takes an edge, of either engine, that runs a changed line or is near one in the
//              same function. Rare edges count most, and those that lead to an outcome which a
//              changed condition has not had yet (targets.h).
//   paired     It brings a changed edge together with a part of the engine that this has seldom or
//              never met (pairs.h).
//   infected   The two engines compile it to different programs.
//   unnoticed  It gives the same answer when a changed condition is inverted, as has every other
//              so far (inverter.h). So nothing has yet tested what that condition is for.
//   given      It is one of the engine's own tests.
//
// Five turns in six vary a seed: they mostly refill its tables, and run a dozen variants of its
// statement, which half of the time put it into other contexts (grammar/mutate/contexts.h). Those
// that get as far are the next seeds, so one search both simplifies and explores. Some turns draw
// values from the change's constants, and all may call the functions that it has added
// (grammar/generate/hints.h). All the SQL is in a case, so whatever it hits can be replayed.
//
// Most other turns run a fresh case, under a profile that favours the choices that have made seeds.
// The remaining 5% are left to the ordinary fuzzer.
#ifndef PLANFUZZ_FUZZ_DIRECTED_DIRECTED_H
#define PLANFUZZ_FUZZ_DIRECTED_DIRECTED_H

#include "grammar/generate/generate.h"
#include "harness/protocol/aim.h"
#include "harness/session/session.h"

// A process has one such search. Until it starts, the other functions do nothing.
void directed_start(Aim *aim, const Engine *base);
// Copies a case whose last statement reaches the change. No other seed displaces it, and half of
// its turns keep its set-up as it is. Those that are added first get more turns.
void directed_add_seed(const Case *seed);

// The case for this turn, or NULL if the turn is left to the ordinary fuzzer.
const Case *directed_next_case(MutationOptions options);

// These two go around the run of every case. The first returns the options to run it with, and must
// follow any clearing of the edges. The second must precede it.
SessionOptions directed_begin_case(SessionOptions options);
void directed_end_case(bool has_failed);
// For work that is not the case's, and must not be taken for its hang.
void directed_after_case(void);

#endif
