// Runs a checkout's tests on the engine, without oracles, and makes seeds of statements that reach
// the change. What each file runs goes into the index (test_index.h).
//
// That happens in a confined trial and under small budgets. A crash or a hang costs only the rest
// of its file.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SEARCH_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SEARCH_H

#include "cli/campaign/seeds/suite/ranking.h"
#include "cli/system/trial.h"

typedef struct {
  const EngineBuild *engine;
  const Change *change;
  const RankedFile *files;
  size_t n_files;
  // The CPU time to take at most, and whether the clock may be read for that (meter.h).
  double budget_s;
  bool reads_clock;
} SuiteSearch;

typedef struct {
  // Packed cases, each of which ends with its statement.
  Messages seeds;
  size_t files_run;
  // As "PATH:LINE: CAUSE", for each file that the engine has not lived through.
  Strings deaths;
  // The system would not confine the trial, so nothing has run.
  bool was_refused;
} SuiteYield;

SuiteYield suite_search(Arena *arena, SuiteSearch given);

#endif
