#include "fuzz/target/helper.h"

#include "fuzz/feedback/feedback.h"

#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#pragma weak __lsan_do_recoverable_leak_check
#pragma weak __sanitizer_set_death_callback

static struct {
  Task *task;
  volatile bool has_mismatch;
  Crash crash;
  uint8_t edges[];
} * shared;

// ---- In the helper ----

static _Noreturn void on_crash(const Crash *crash) {
  shared->crash = *crash;
  _exit(EXIT_FAILURE);
}

// The fuzzer's hooks would take the helper's end for that of the whole run.
static void leave_fuzzer(void) {
  const int signals[] = {SIGINT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    signal(signals[i], SIG_IGN);
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback(NULL);
  crash_watch(on_crash);
}

static int run_task(JobChild *child) {
  size_t leftovers = engines_count_leftovers();
  feedback_discard();
  shared->task(child, &shared->has_mismatch);
  if (engines_count_leftovers() > leftovers && __lsan_do_recoverable_leak_check &&
      __lsan_do_recoverable_leak_check())
    on_crash(&(Crash){CRASH_MEMORY, "memory leak"});
  if (edge_map().size)
    memcpy(shared->edges, edge_map().data, edge_map().size);
  return EXIT_SUCCESS;
}

// ---- In the fuzzer's process ----

static Arena replies;
static Bytes reply;

static void keep_reply(Bytes message, void *unused) {
  reply = (Bytes){arena_copy(&replies, message.data, message.size + 1), message.size};
}

static JobServer helper = {
    {run_task, .listen = keep_reply, .is_silent = true, .prepare = leave_fuzzer}};

void helper_stop(void) {
  job_server_stop(&helper);
}

static JobEnd try_task(Task *task, Bytes input) {
  if (!shared)
    shared = shared_memory(sizeof *shared + edge_map().size);
  shared->task = task;
  shared->has_mismatch = false;
  shared->crash = (Crash){CRASH_MEMORY, "unexplained exit"};
  arena_reset(&replies);
  reply = (Bytes){0};
  job_begin(&helper, input);
  return job_finish(&helper);
}

TaskEnd helper_run(Task *task, Bytes input, double hang_s, double total_s) {
  helper.job.limits =
      (TimeLimits){hang_s, total_s, .steps_are_progress = true, .times_own_code = true};
  JobEnd job = try_task(task, input);
  // A helper that is forked while one of the fuzzer's threads holds a sanitizer's lock waits for
  // ever once it needs that lock.
  if (job.was_asleep)
    job = try_task(task, input);
  if (job.how != JOB_DONE)
    return (TaskEnd){job, shared->has_mismatch,
                     .crash = job.how == JOB_HUNG ? (Crash){CRASH_MEMORY, "hang"} : shared->crash};
  if (edge_map().size)
    memcpy(edge_map().data, shared->edges, edge_map().size);
  return (TaskEnd){job, shared->has_mismatch, reply};
}

Rerun rerun_of(Arena *arena, TaskEnd end) {
  if (end.job.how == JOB_DONE)
    return (Rerun){end.has_mismatch ? RERUN_MISMATCHES : RERUN_PASSES};
  return (Rerun){RERUN_CRASHES, {arena_format(arena, "%s", end.crash.what), end.job.statement}};
}
