// Trials whose messages are kept in the cache, since the same engine always sends the same.
#ifndef PLANFUZZ_CLI_SYSTEM_KEPT_TRIAL_H
#define PLANFUZZ_CLI_SYSTEM_KEPT_TRIAL_H

#include "cli/system/trial.h"

// The messages of trial_run. The body must depend on nothing but the rig and the script, and
// `purpose` tells it from other bodies. Only a trial that passes is kept, and none that loads
// extensions or a driver, which may have changed. Nothing fails if the cache cannot be written.
Messages kept_trial(Arena *arena, const char *purpose, Trial trial);

#endif
