// A fuzzing campaign. One process supervises three kinds of work, which share `jobs` cores:
//
//   explorers    fuzz, on one corpus (explorers.h)
//   sanitizers   run each input that the explorers keep on the sanitized build (sanitizers.h)
//   triage       turns what both report into findings (triage_queue.h)
//
// An explorer is paused for as long as its core is lent to other work.
#ifndef PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H
#define PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H

#include "cli/campaign/scheduling/seeds.h"
#include "cli/campaign/settings.h"

// Runs it to its end or to Ctrl-C, in a folder that is locked and has a corpus. `from` is the
// user's own starting points. Returns the exit status.
int campaign_run(Arena *arena, const Settings *settings, Seeds from);

#endif
