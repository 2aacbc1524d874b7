// A fuzzing campaign. One process supervises three kinds of work, which share `jobs` cores:
//
//   explorers    fuzz, on one corpus (scheduling/explorers.h)
//   sanitizers   run each input that is kept on the sanitized build (scheduling/sanitizers.h)
//   triage       turns what both report into findings (triage/triage_queue.h)
//
// An explorer is paused for as long as other work has its core. So it is for a compiler that is
// making a better build (scheduling/builds.h), whose time does not count as the run's.
//
// Each of the folders here depends only on settings.h and on those before it: seeds/, scheduling/,
// triage/, reporting/. campaign.c joins them.
#ifndef PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H
#define PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H

#include "cli/campaign/seeds/seeds.h"
#include "cli/campaign/settings.h"

// Runs it to its end or to Ctrl-C, in a folder that is locked and has a corpus. `from` is the
// user's own starting points. It may put better builds into the settings. Returns the exit status.
int campaign_run(Arena *arena, Settings *settings, Seeds from);

#endif
