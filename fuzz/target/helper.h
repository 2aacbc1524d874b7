// The bare target's helper process, a job server (harness/isolate/job.h) that runs the engine so
// that the target outlives its crashes and hangs.
//
// It prints nothing, and its edges count as this process's.
#ifndef PLANFUZZ_FUZZ_TARGET_HELPER_H
#define PLANFUZZ_FUZZ_TARGET_HELPER_H

#include "fuzz/process/crash.h"
#include "harness/isolate/job.h"
#include "harness/triage/inherited.h"

// Runs in the helper. It may send one message, and sets the flag once it has met a mismatch.
typedef void Task(JobChild *child, volatile bool *has_mismatch);

typedef struct {
  JobEnd job;
  bool has_mismatch;
  // The message, or nothing. A NUL follows it, and it is valid until the next task.
  Bytes reply;
  // Of a job that is not done. A leak counts as a crash, and `what` is also set for a hang.
  Crash crash;
} TaskEnd;

// Steps count as progress, and planfuzz's own code is timed too.
TaskEnd helper_run(Task *task, Bytes input, double hang_s, double total_s);
// The next task gets a fresh process.
void helper_stop(void);

// The end of a task that ran a case. A crash's place is what went wrong and in which statement,
// since that much holds in another build.
Rerun rerun_of(Arena *arena, TaskEnd end);

#endif
