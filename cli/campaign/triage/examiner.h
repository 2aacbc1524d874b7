// The process that rules on a campaign's reports, one at a time, while the campaign goes on. It
// lasts, so that it signs the known findings and builds their witnesses only once.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_EXAMINER_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_EXAMINER_H

#include "cli/campaign/settings.h"
#include "cli/campaign/triage/ledger.h"

#include <sys/types.h>

// Start with only the settings set.
typedef struct {
  const Settings *settings;
  // 0 until the first case.
  pid_t pid;
  int socket;
  bool is_busy;
  // With that of its children, up to the latest ruling.
  double cpu_s;
} Examiner;

void examiner_begin(Examiner *examiner, const char *path, ReportKind kind, uint64_t bucket);
// Does not block. Returns whether the ruling has come.
bool examiner_poll(Examiner *examiner, Ruling *ruling);
// Sleeps that long, or until a ruling or a signal comes.
void examiner_await(const Examiner *examiner, int milliseconds);
void examiner_stop(Examiner *examiner);

#endif
