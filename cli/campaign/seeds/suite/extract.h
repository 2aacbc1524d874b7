// Makes one statement of a long test into a small seed.
//
// Mostly all that it needs is the tables that it names, as they are by then, with a few of their
// rows. If it then no longer takes the edge that it was picked for, it gets the test's settings and
// statistics too, or else the very statements that the test has run on those tables.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_EXTRACT_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_EXTRACT_H

#include "cli/campaign/seeds/suite/meter.h"
#include "harness/session/session.h"

// One database of a test. It runs an engine, and so belongs in a trial.
typedef struct {
  Arena *arena;
  const SessionOptions *options;
  Meter *meter;
  Session *session;
  // What has succeeded so far, without the queries.
  Case history;
} Replay;

Replay replay_open(Arena *arena, const SessionOptions *options, Meter *meter);
void replay_close(Replay *replay);

// Goes past a statement of which no seed is wanted.
void replay_pass(Replay *replay, Statement *statement);
// Goes past one, and returns a case for the fuzzer that ends with it and takes the edge. NULL if
// there is no such case, as when the statement needs what the fuzzer would not send.
Case *replay_extract(Replay *replay, Statement *statement, uint32_t counter);

#endif
