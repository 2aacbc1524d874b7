// Takes a campaign's backlog through triage, one report at a time, into the results.
//
// Triage runs in a process of its own while the campaign goes on. That process lasts, so that it
// signs the known findings and builds their witnesses only once.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_QUEUE_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_QUEUE_H

#include "cli/campaign/settings.h"
#include "cli/campaign/triage/backlog.h"
#include "cli/campaign/triage/results.h"
#include "harness/isolate/job.h"

// Start with only the first four set.
typedef struct {
  const Settings *settings;
  Results *results;
  Backlog backlog;
  // The cases that earlier runs have left come from another engine, and may rightly pass.
  bool leftovers_are_stale;
  // A mismatch has not come back, so its explorer may be damaged. The campaign clears this.
  bool explorers_may_be_damaged;
  JobServer process;
  // The case under way.
  Bucket *bucket;
  WaitingCase current;
  TriageOutcome outcome;
  // Of the process and its children, up to the latest outcome.
  double cpu_s;
  // How long it has held a core, and how much of that went on crashes and hangs.
  double core_s;
  double crash_core_s;
  double locate_core_s;
} TriageQueue;

// Which cases triage may begin.
typedef enum { ADMIT_NONE, ADMIT_MISMATCHES, ADMIT_ALL } Admission;

// Adds the case that has just been triaged to the results, or else begins the next if it may.
// Returns whether one is under way.
bool triage_tend(Arena *scratch, TriageQueue *queue, Admission admission, double tick_s);
// Leaves the case under way for the next run, and credits the buckets' entries with their surplus.
void triage_stop(Arena *scratch, TriageQueue *queue);

#endif
