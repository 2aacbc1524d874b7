// Checks the user's own files and database, which a campaign does before it fuzzes.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_USER_FILES_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_USER_FILES_H

#include "cli/campaign/seeds/seeds.h"
#include "cli/campaign/settings.h"
#include "cli/campaign/triage/results.h"

// Told what is under way, in a few words.
typedef void StatusListener(const char *status);

// Checks the user's database, and holds each file to every variant and to its directives, as
// `check` does. What fails goes through triage. Fails on bad input. Returns the counts of the
// checks.
Stats check_user_files(Results *results, const Settings *settings, Seeds files, double now_s,
                       StatusListener *show_status);

#endif
