#include "cli/system/child.h"

#include "cli/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_fork(ChildFunction *function, void *context) {
  fflush(NULL);
  pid_t parent = getpid();
  pid_t child = fork();
  if (child < 0)
    fail("cannot start a process: %s", strerror(errno));
  if (child > 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_BAD_INPUT);
  signal(SIGINT, SIG_DFL);
  signal(SIGTERM, SIG_DFL);
  // Engines crash all day long, and core files would fill the disk.
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  int status = function(context);
  _exit(fflush(NULL) == 0 ? status : EXIT_BAD_INPUT);
}

typedef struct {
  Program program;
  // Takes standard output, unless it is negative.
  int output;
} Launch;

static int execute(void *context) {
  const Launch *launch = context;
  const Program *program = &launch->program;
  if (program->detached)
    setpgid(0, 0);
  for (const char *const *setting = program->environment; setting && *setting; setting++)
    putenv((char *)*setting);
  if (program->log) {
    int log = open(program->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0)
      fail("cannot write %s: %s", program->log, strerror(errno));
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
  }
  if (launch->output >= 0)
    dup2(launch->output, STDOUT_FILENO);
  execvp(program->argv[0], (char *const *)program->argv);
  fail("cannot run %s: %s", program->argv[0], strerror(errno));
}

pid_t child_spawn(Program program) {
  return child_fork(execute, &(Launch){program, -1});
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double cpu_seconds_of(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

double cpu_seconds_so_far(void) {
  return cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN);
}

static bool reap(pid_t child, int options, ChildEnd *end) {
  int status = 0;
  struct rusage usage;
  pid_t reaped = TEMP_FAILURE_RETRY(wait4(child, &status, options, &usage));
  if (reaped < 0)
    fail("cannot wait for process %d: %s", child, strerror(errno));
  if (reaped == 0)
    return false;
  end->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  end->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  return true;
}

ChildEnd child_wait(pid_t child) {
  ChildEnd end = {0};
  reap(child, 0, &end);
  return end;
}

bool child_poll(pid_t child, ChildEnd *end) {
  return reap(child, WNOHANG, end);
}

char *child_output(Arena *arena, Program program) {
  int output = memfd_create("output", MFD_CLOEXEC);
  if (output < 0)
    fail("cannot run %s: %s", program.argv[0], strerror(errno));
  ChildEnd end = child_wait(child_fork(execute, &(Launch){program, output}));
  Bytes bytes = file_read(arena, arena_format(arena, "/proc/self/fd/%d", output), SIZE_MAX);
  close(output);
  return end.status == 0 ? (char *)bytes.data : NULL;
}

void *shared_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    fail("cannot map %zu bytes: %s", size, strerror(errno));
  return memory;
}

size_t usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
