// Runs jobs in a helper process, so that the bare target outlives the engine's crashes and hangs.
//
// One helper serves job after job, until it dies or is dismissed. It sees this process's memory as
// that was when it started. It prints nothing, and its edges count as this process's.
#ifndef PLANFUZZ_FUZZ_TARGET_GUARD_H
#define PLANFUZZ_FUZZ_TARGET_GUARD_H

#include "fuzz/process/crash.h"
#include "grammar/tree/wire.h"
#include "harness/driver/engine.h"

// How far a job has come. It starts zeroed.
typedef struct {
  volatile size_t statement;
  volatile bool has_mismatch;
} JobProgress;

// Returns its reply, which is cut at a megabyte.
typedef Bytes Job(Arena *arena, Bytes input, JobProgress *progress);

// In seconds of CPU time, so that a busy machine makes no hang.
typedef struct {
  // Without a sign of progress.
  double hang_s;
  // In all, for a job that does make progress. 0 is no limit.
  double total_s;
} JobLimits;

typedef enum { JOB_DONE, JOB_CRASHED, JOB_HUNG, JOB_TOO_SLOW } JobEnding;

typedef struct {
  JobEnding how;
  // Valid until the next job.
  Bytes reply;
  JobProgress progress;
  Runner runner;
  // A leak counts as a crash. `what` is also set for a hang.
  Crash crash;
} JobEnd;

// The input has at most MAX_FUZZ_INPUT_BYTES.
JobEnd guard_run(Job *job, Bytes input, JobLimits limits);
void guard_dismiss(void);

#endif
