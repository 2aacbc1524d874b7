// What a campaign settles before it fuzzes.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_OPENING_H
#define PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_OPENING_H

#include "cli/campaign/scheduling/seeds.h"
#include "cli/campaign/settings.h"
#include "cli/campaign/triage/ledger.h"

// Checks the user's database, and holds each file to every variant and to its directives, as
// `check` does. What fails goes through triage. Fails on bad input. Returns the counts of the
// checks.
Stats check_starting_points(Ledger *ledger, const Settings *settings, Seeds files, double now_s);

#endif
