// Triages one report of a worker, in this process.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_REPORT_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_TRIAGE_REPORT_H

#include "cli/campaign/settings.h"
#include "cli/campaign/triage/results.h"

// The file holds the report, and its name gave the kind and the bucket. A report that does not come
// back is put down to the inputs before it, if the sanitizers show that one of those does damage.
TriageOutcome triage_report(Arena *scratch, const Settings *settings, const char *path,
                            ReportKind kind, uint64_t bucket);

#endif
