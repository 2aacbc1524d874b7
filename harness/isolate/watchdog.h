// The hang detector. From outside a process, it tells when an engine has spent too long on one
// piece of SQL.
//
// It counts the time that the process spends running or asleep, and not the time that it waits for
// a core, so a busy machine makes no hang.
#ifndef PLANFUZZ_HARNESS_ISOLATE_WATCHDOG_H
#define PLANFUZZ_HARNESS_ISOLATE_WATCHDOG_H

#include "harness/driver/engine.h"

#include <sys/types.h>

// In seconds. 0 is no limit.
typedef struct {
  // Without progress, which is that an engine is sent another piece of SQL.
  double hang_s;
  // In all, for a process that does make progress.
  double total_s;
  // A statement that is using up its budget of steps makes progress too.
  bool steps_are_progress;
  // The time outside the engine counts toward a hang too, as it must if the engine may have damaged
  // the process. Otherwise planfuzz's own code may take as long as it needs.
  bool times_own_code;
} TimeLimits;

typedef struct {
  TimeLimits limits;
  pid_t pid;
  const Activity *activity;
  uint64_t progress;
  double cpu_s;
  double silent_s;
  double spent_s;
  // Since the check before, the process has hardly used the processor.
  bool is_asleep;
} Watchdog;

typedef enum { WATCHDOG_QUIET, WATCHDOG_HUNG, WATCHDOG_TOO_SLOW } Alarm;

// `activity` is in memory that the process shares, and that its engines report to.
Watchdog watchdog_start(pid_t pid, const Activity *activity, TimeLimits limits);
// Call it now and then, with the time for which the process has been free to run since.
Alarm watchdog_check(Watchdog *watchdog, double elapsed_s);

#endif
