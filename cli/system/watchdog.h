// Tells, from outside, when an engine has been on one piece of SQL for too long.
#ifndef PLANFUZZ_CLI_SYSTEM_WATCHDOG_H
#define PLANFUZZ_CLI_SYSTEM_WATCHDOG_H

#include "harness/driver/engine.h"

// Start with only the limit set.
typedef struct {
  double limit_s;
  uint64_t last_heartbeat;
  double silent_s;
} Watchdog;

// Call it now and then, with the time for which the process has been free to run since.
bool watchdog_fires(Watchdog *watchdog, const Activity *activity, double tick_s);

#endif
