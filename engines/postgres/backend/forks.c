// A fork of the backend, in which anything may be tried, and which is then thrown away.
#include "backend.h"

#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

bool is_fork;

static void make_private(char *start, size_t size) {
  void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED || mremap(memcpy(copy, start, size), size, size,
                                   MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED)
    elog(FATAL, "cannot copy the shared memory: %m");
}

// The buffers and the locks lie in memory that is shared, though with nobody. A fork must not get
// at them. Only anonymous memory has this name.
static void unshare_memory(void) {
  char line[2 * MAXPGPATH], *start = NULL, *end = NULL;
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps)
    elog(FATAL, "cannot list the shared memory: %m");
  while (fgets(line, sizeof line, maps)) {
    if (strstr(line, " /dev/zero") && sscanf(line, "%p-%p", (void **)&start, (void **)&end) == 2)
      make_private(start, (size_t)(end - start));
  }
  fclose(maps);
}

// Most forks crash, and nobody reads why.
static void become_fork(const sigset_t *signals) {
  is_fork = true;
  sigprocmask(SIG_UNBLOCK, signals, NULL);
  close(STDERR_FILENO);
  dup(STDOUT_FILENO);
  const int deadly[] = {SIGSEGV, SIGBUS, SIGABRT};
  for (size_t i = 0; i < lengthof(deadly); i++)
    signal(deadly[i], SIG_DFL);
  budget_install();
}

static void drop_requests(void) {
  char bytes[BUFSIZ];
  while (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0 &&
         read(STDIN_FILENO, bytes, sizeof bytes) > 0) {
  }
}

static void outlive(pid_t child, const sigset_t *signals) {
  while (sigwaitinfo(signals, NULL) != SIGNAL_TO_RESUME) {
    if (child && waitpid(child, NULL, WNOHANG) == child) {
      child = 0;
      send_bytes((char[]){REPLY_FORK_DIED, '\n'}, 2);
    }
  }
  if (child && kill(child, SIGKILL) == 0)
    waitpid(child, NULL, 0);
  drop_requests();
  // It may have been cut off in the middle of a line.
  send_bytes("\n", 1);
}

char fork_backend(void) {
  static sigset_t signals;
  if (!sigismember(&signals, SIGNAL_TO_RESUME)) {
    unshare_memory();
    sigaddset(&signals, SIGNAL_TO_RESUME);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, NULL);
  }
  pid_t child = fork();
  if (child < 0)
    elog(FATAL, "cannot fork: %m");
  if (child)
    outlive(child, &signals);
  else
    become_fork(&signals);
  return child ? REPLY_RESUMED : REPLY_DONE;
}
