// What a campaign settles before it fuzzes.
#ifndef PLANFUZZ_CLI_CAMPAIGN_OPENING_H
#define PLANFUZZ_CLI_CAMPAIGN_OPENING_H

#include "cli/campaign/ledger.h"
#include "cli/campaign/seeds.h"
#include "cli/campaign/settings.h"

// Tries each entry of an earlier run on today's engine. One that still fails counts as hit, one
// that passes is marked as gone, and one that the base has too moves to OUT/inherited.
void recheck_entries(Ledger *ledger, const Settings *settings);

// Puts every statement of the user's files to every variant. Returns the counts of that.
Stats check_starting_points(Ledger *ledger, const Settings *settings, Seeds files, double now_s);

#endif
