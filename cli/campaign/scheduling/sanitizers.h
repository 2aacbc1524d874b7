// The second tier: runs each input of the corpus once on the build with sanitizers, or on the one
// that has only assertions (builds.h), a batch to a process. Its workers have the board's slots
// after the explorers'.
//
// Few of the cases that are aimed at a change reach a new edge, and so few are in the corpus. In a
// timed run that aims, every other batch is therefore the latest cases of an explorer.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_SANITIZERS_H
#define PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_SANITIZERS_H

#include "cli/campaign/scheduling/workers.h"
#include "cli/campaign/settings.h"

#include <jansson.h>

// A stretch of the queue, which is empty while the worker runs an explorer's latest cases.
typedef struct {
  size_t start;
  size_t size;
} Batch;

typedef struct {
  Arena *arena;
  const Settings *settings;
  const char *corpus;
  // None, unless there are two tiers.
  Worker *workers;
  Batch *batches;
  size_t n_workers;
  // Names in the corpus. Those before `next` have been handed out.
  Strings queue;
  size_t next;
  size_t batches_begun;
  // The set of names that are in the queue or done.
  json_t *noticed;
  // Lists those done, for later runs on the same engine.
  const char *log;
  // How long it has held cores, and the CPU time of its finished processes.
  double core_s;
  double cpu_s;
} Sanitizers;

Sanitizers sanitizers_open(Arena *arena, WorkerPool *pool, const Settings *settings,
                           const char *corpus);
// Goes over to the settings' new build, which has yet to see any of the corpus.
void sanitizers_change_build(Sanitizers *tier);
// The most of all the cores' time that it should have while the explorers run.
double sanitizers_share(const Sanitizers *tier);
// Queues those of the corpus's files that are new.
void sanitizers_notice(Sanitizers *tier, Strings corpus_names);
// Starts at most `spare_cores` more processes. Returns how many are running.
size_t sanitizers_tend(Sanitizers *tier, size_t spare_cores, double tick_s);
size_t sanitizers_backlog(const Sanitizers *tier);
void sanitizers_stop(Sanitizers *tier);

#endif
