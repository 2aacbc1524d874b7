#include "cli/system/watchdog.h"

bool watchdog_fires(Watchdog *watchdog, const Activity *activity, double tick_s) {
  uint64_t heartbeat = activity->heartbeat;
  bool is_stuck = heartbeat == watchdog->last_heartbeat && activity->runner != RUNNER_PLANFUZZ;
  watchdog->silent_s = is_stuck ? watchdog->silent_s + tick_s : 0;
  watchdog->last_heartbeat = heartbeat;
  return watchdog->silent_s > watchdog->limit_s;
}
