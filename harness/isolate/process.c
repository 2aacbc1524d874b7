#include "harness/isolate/process.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

pid_t child_fork(ChildFunction *function, void *context) {
  fflush(NULL);
  pid_t parent = getpid();
  pid_t child = fork();
  if (child < 0)
    err(EXIT_REFUSED, "cannot start a process");
  if (child > 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_REFUSED);
  signal(SIGINT, SIG_DFL);
  signal(SIGTERM, SIG_DFL);
  // Engines crash all day long, and core files would fill the disk.
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  int status = function(context);
  _exit(fflush(NULL) == 0 ? status : EXIT_REFUSED);
}

static double seconds_used(const struct rusage *usage) {
  return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
         (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e6;
}

static bool reap(pid_t child, int options, ChildEnd *end) {
  int status = 0;
  struct rusage usage;
  pid_t reaped = TEMP_FAILURE_RETRY(wait4(child, &status, options, &usage));
  if (reaped < 0)
    err(EXIT_REFUSED, "cannot wait for process %d", child);
  if (reaped > 0)
    *end = (ChildEnd){WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                      WIFSIGNALED(status) ? WTERMSIG(status) : 0, seconds_used(&usage)};
  return reaped > 0;
}

ChildEnd child_wait(pid_t child) {
  ChildEnd end = {0};
  reap(child, 0, &end);
  return end;
}

bool child_poll(pid_t child, ChildEnd *end) {
  return reap(child, WNOHANG, end);
}

ChildEnd child_kill(pid_t child) {
  kill(child, SIGKILL);
  return child_wait(child);
}

static double seconds_on(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double seconds_now(void) {
  return seconds_on(CLOCK_MONOTONIC);
}

double own_cpu_seconds(void) {
  return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double child_cpu_seconds(pid_t child) {
  clockid_t clock = 0;
  return clock_getcpuclockid(child, &clock) == 0 ? seconds_on(clock) : 0;
}

bool child_is_runnable(pid_t child) {
  char path[32], stat[256];
  snprintf(path, sizeof path, "/proc/%d/stat", (int)child);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;
  ssize_t length = read(file, stat, sizeof stat - 1);
  close(file);
  stat[length < 0 ? 0 : length] = '\0';
  // The state follows the program's name, which may hold anything.
  const char *end_of_name = strrchr(stat, ')');
  return end_of_name && strncmp(end_of_name, ") R", strlen(") R")) == 0;
}

double cpu_seconds_so_far(void) {
  struct rusage own, children;
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return seconds_used(&own) + seconds_used(&children);
}

void *shared_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    err(EXIT_REFUSED, "cannot map %zu bytes", size);
  return memory;
}
