// What becomes of the entries of earlier runs.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_RECHECK_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_RECHECK_H

#include "cli/campaign/settings.h"
#include "cli/campaign/triage/results.h"

// Tries each on today's engine. One that still fails counts as hit, one that passes is marked as
// gone, and one that the base has too moves to OUT/inherited.
void recheck_entries(Results *results, const Settings *settings);
// That passes over those that only a file of the user's can show. Such an entry is gone if its file
// has been checked, and has not hit it.
void recheck_entries_of_files(Results *results, const Settings *settings, Strings checked);

#endif
