#include "harness/isolate/watchdog.h"

#include "harness/isolate/process.h"

#include <math.h>

// A process that has had less of a core than this is asleep, unless it is waiting for one.
static const double SHARE_OF_A_SLEEPER = 0.02;

static uint64_t progress_of(const Watchdog *watchdog) {
  const Activity *activity = watchdog->activity;
  return activity->heartbeat + (watchdog->limits.steps_are_progress ? activity->ticks : 0);
}

Watchdog watchdog_start(pid_t pid, const Activity *activity, TimeLimits limits) {
  Watchdog watchdog = {limits, pid, activity, .cpu_s = child_cpu_seconds(pid)};
  watchdog.progress = progress_of(&watchdog);
  return watchdog;
}

static double time_to_count(Watchdog *watchdog, double elapsed_s) {
  double used_s = child_cpu_seconds(watchdog->pid) - watchdog->cpu_s;
  watchdog->cpu_s += used_s;
  watchdog->is_asleep =
      used_s < SHARE_OF_A_SLEEPER * elapsed_s && !child_is_runnable(watchdog->pid);
  return watchdog->is_asleep ? elapsed_s : fmin(used_s, elapsed_s);
}

Alarm watchdog_check(Watchdog *watchdog, double elapsed_s) {
  const TimeLimits *limits = &watchdog->limits;
  double counted_s = time_to_count(watchdog, elapsed_s);
  uint64_t progress = progress_of(watchdog);
  bool is_timed = limits->times_own_code || watchdog->activity->runner != RUNNER_PLANFUZZ;
  bool is_silent = is_timed && progress == watchdog->progress;
  watchdog->progress = progress;
  watchdog->silent_s = is_silent ? watchdog->silent_s + counted_s : 0;
  watchdog->spent_s += counted_s;
  if (limits->hang_s > 0 && watchdog->silent_s > limits->hang_s)
    return WATCHDOG_HUNG;
  // A process that has fallen silent is left to turn out a hang.
  bool is_too_slow =
      limits->total_s > 0 && watchdog->spent_s - watchdog->silent_s > limits->total_s;
  return is_too_slow ? WATCHDOG_TOO_SLOW : WATCHDOG_QUIET;
}
