#include "fuzz/target/guard.h"

#include "fuzz/feedback/edge_map.h"
#include "fuzz/feedback/feedback.h"
#include "grammar/bind/repair.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#pragma weak __lsan_do_recoverable_leak_check
#pragma weak __sanitizer_set_death_callback

enum { MOST_REPLY_BYTES = 1 << 20, WATCH_INTERVAL_MS = 100 };

// In shared memory.
typedef struct {
  Job *job;
  size_t input_size;
  uint8_t input[MAX_FUZZ_INPUT_BYTES];
  Activity activity;
  JobProgress progress;
  Crash crash;
  size_t reply_size;
  uint8_t reply[MOST_REPLY_BYTES];
  uint8_t edges[];
} Desk;

static Desk *desk;
// AFL++ forks the process that runs inputs, and each fork needs a helper of its own.
static pid_t employer;
static pid_t helper;
// A byte on it starts a job, and another ends it.
static int line = -1;

// ---- In the helper ----

static _Noreturn void on_crash(const Crash *crash) {
  desk->crash = *crash;
  _exit(EXIT_FAILURE);
}

// The fuzzer's hooks would take the helper's end for that of the whole run.
static void leave_fuzzer(void) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const int signals[] = {SIGINT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    signal(signals[i], SIG_IGN);
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback(NULL);
  crash_watch(on_crash);
  engines_report_to(&desk->activity);
}

static void do_job(Arena *arena) {
  size_t leftovers = engines_count_leftovers();
  feedback_discard();
  Bytes reply = desk->job(arena, (Bytes){desk->input, desk->input_size}, &desk->progress);
  if (engines_count_leftovers() > leftovers && __lsan_do_recoverable_leak_check &&
      __lsan_do_recoverable_leak_check())
    on_crash(&(Crash){CRASH_MEMORY, "memory leak"});
  desk->reply_size = reply.size < MOST_REPLY_BYTES ? reply.size : MOST_REPLY_BYTES;
  if (reply.size)
    memcpy(desk->reply, reply.data, desk->reply_size);
  if (edge_map().size)
    memcpy(desk->edges, edge_map().bytes, edge_map().size);
}

static _Noreturn void serve(int to_employer) {
  static Arena arena;
  leave_fuzzer();
  for (char byte = 0; read(to_employer, &byte, 1) == 1; arena_reset(&arena)) {
    do_job(&arena);
    send(to_employer, &byte, 1, MSG_NOSIGNAL);
  }
  _exit(EXIT_SUCCESS);
}

// ---- In the fuzzer's process ----

void guard_dismiss(void) {
  if (helper && employer == getpid()) {
    kill(helper, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(helper, NULL, 0));
  }
  if (helper)
    close(line);
  helper = 0;
}

static void hire_helper(void) {
  guard_dismiss();
  if (!desk)
    desk = mmap(NULL, sizeof *desk + edge_map().size, PROT_READ | PROT_WRITE,
                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int ends[2];
  if (desk == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
      (helper = fork()) < 0)
    err(EXIT_FAILURE, "cannot start a process");
  close(ends[helper ? 1 : 0]);
  if (!helper)
    serve(ends[1]);
  line = ends[0];
  employer = getpid();
}

static double helper_cpu_seconds(void) {
  clockid_t clock = 0;
  struct timespec used = {0};
  if (clock_getcpuclockid(helper, &clock) == 0)
    clock_gettime(clock, &used);
  return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static uint64_t signs_of_progress(void) {
  return desk->activity.heartbeat + desk->activity.ticks;
}

// If `*is_stuck` is wanted, it gives up on a helper that has stopped using the processor. Otherwise
// that is left to the fuzzer's own timeout.
static JobEnding await_helper(JobLimits limits, bool *is_stuck) {
  enum { MOST_IDLE_WATCHES = 10 };
  uint64_t signs = signs_of_progress();
  double start_s = helper_cpu_seconds();
  double last_sign_s = start_s;
  double now_s = start_s;
  for (int idle = 0; poll(&(struct pollfd){line, POLLIN}, 1, WATCH_INTERVAL_MS) <= 0;) {
    idle = helper_cpu_seconds() > now_s ? 0 : idle + 1;
    if (is_stuck && (*is_stuck = idle == MOST_IDLE_WATCHES))
      return JOB_HUNG;
    now_s = helper_cpu_seconds();
    last_sign_s = signs == signs_of_progress() ? last_sign_s : now_s;
    signs = signs_of_progress();
    if (now_s - last_sign_s > limits.hang_s)
      return JOB_HUNG;
    if (limits.total_s > 0 && last_sign_s - start_s > limits.total_s)
      return JOB_TOO_SLOW;
  }
  char byte = 0;
  return TEMP_FAILURE_RETRY(read(line, &byte, 1)) == 1 ? JOB_DONE : JOB_CRASHED;
}

static void start_job(Job *job, Bytes input) {
  if (!helper || employer != getpid())
    hire_helper();
  desk->job = job;
  if ((desk->input_size = input.size))
    memcpy(desk->input, input.data, input.size);
  desk->progress = (JobProgress){0};
  desk->crash = (Crash){CRASH_MEMORY, "unexplained exit"};
  send(line, "", 1, MSG_NOSIGNAL);
}

// A helper that is forked while one of the fuzzer's threads holds a sanitizer's lock waits for ever
// once it needs that lock, so another takes its place.
JobEnd guard_run(Job *job, Bytes input, JobLimits limits) {
  bool is_stuck = false;
  start_job(job, input);
  JobEnding how = await_helper(limits, &is_stuck);
  if (is_stuck) {
    guard_dismiss();
    start_job(job, input);
    how = await_helper(limits, NULL);
  }
  if (how == JOB_DONE) {
    if (edge_map().size)
      memcpy(edge_map().bytes, desk->edges, edge_map().size);
    return (JobEnd){JOB_DONE, {desk->reply, desk->reply_size}, desk->progress};
  }
  guard_dismiss();
  return (JobEnd){how, .progress = desk->progress, .runner = desk->activity.runner,
                  .crash = how == JOB_HUNG ? (Crash){CRASH_MEMORY, "hang"} : desk->crash};
}
