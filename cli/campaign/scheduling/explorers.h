// The workers that fuzz, under libFuzzer or AFL++. They have the board's first `jobs` slots.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_EXPLORERS_H
#define PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_EXPLORERS_H

#include "cli/campaign/scheduling/workers.h"
#include "cli/campaign/settings.h"

#include <jansson.h>

typedef struct {
  const Settings *settings;
  // Absolute, so that no fuzzer takes it for an option.
  const char *corpus;
  Worker *workers;
  // For each worker, how long it has been loading the corpus.
  double *loading_s;
  // Whether any has got past the corpus, and whether any had to leave some of it out.
  bool has_made_inputs;
  bool has_cut_loading_short;
  // The set of files in AFL++'s queues that have been copied to the corpus.
  json_t *afl_copied;
} Explorers;

Explorers explorers_open(Arena *arena, WorkerPool *pool, const Settings *settings);
// Starts, watches and pauses explorers, so that at most `cores` of them run.
void explorers_tend(Explorers *explorers, size_t cores, double tick_s, double seconds_left);
// Has each make way for a fresh process, once it has finished its input.
void explorers_restart(Explorers *explorers);
bool explorers_are_done(const Explorers *explorers);
// Has each finish its input and end. Call it until it returns true.
bool explorers_wind_down(Explorers *explorers, double tick_s);
void explorers_kill(Explorers *explorers);
// Copies what AFL++ has kept into the corpus.
void explorers_gather(Explorers *explorers);

// For this run.
double explorers_bucket_seconds(const Explorers *explorers);
// Of those that are running.
double explorers_cpu_seconds(const Explorers *explorers);

#endif
