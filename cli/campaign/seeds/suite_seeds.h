// Under --base, seeds from the engine's own tests: statements that reach the change, each with the
// little set-up that it needs.
//
// Nothing in a test is a check. A seed is a case like any that the fuzzer makes, and only the
// oracles and the base judge it. The steps are in suite/: the files are read (test_files.h), ranked
// (ranking.h) and run for as long as there is time (search.h).
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SEEDS_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SEEDS_H

#include "cli/campaign/settings.h"
#include "cli/change/change.h"

// Writes them to a folder for the explorers, adds them to the corpus, and says how many there are.
// It does nothing for an engine without tests.
void suite_seeds_write(const Settings *settings, const Change *change, SeedFolder *folder);

#endif
