// Takes a campaign's backlog through the examiner, one case at a time, into the ledger.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_QUEUE_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_QUEUE_H

#include "cli/campaign/triage/backlog.h"
#include "cli/campaign/triage/examiner.h"

typedef struct {
  Ledger *ledger;
  Backlog backlog;
  Examiner examiner;
  // The cases that earlier runs have left come from another engine, and may rightly pass.
  bool leftovers_are_stale;
  // A mismatch has not come back, so its explorer may be damaged. The campaign clears this.
  bool doubts_explorers;
  // The case under way.
  Bucket *bucket;
  WaitingCase current;
  // How long it has held a core, and how much of that went on crashes and hangs.
  double core_s;
  double crash_core_s;
} TriageQueue;

// Which cases triage may begin.
typedef enum { ADMIT_NONE, ADMIT_MISMATCHES, ADMIT_ALL } Admission;

// Files the case that has just been ruled on, or else begins the next if it may. Returns whether
// one is under way.
bool triage_tend(Arena *scratch, TriageQueue *queue, Admission admission, double tick_s);
// Leaves the case under way for the next run, and credits the buckets' entries with their surplus.
void triage_stop(Arena *scratch, TriageQueue *queue);

#endif
