// A fork of the backend, in which anything may be tried, and which is then thrown away.
#include "backend.h"

#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

bool is_fork;

// Most of it is still zero. Each page that is left out makes every fork quicker.
static void make_private(char *start, size_t size) {
  static const char zeros[4096];
  char *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (size_t at = 0; copy != MAP_FAILED && at < size; at += sizeof zeros) {
    if (memcmp(start + at, zeros, sizeof zeros) != 0)
      memcpy(copy + at, start + at, sizeof zeros);
  }
  if (copy == MAP_FAILED ||
      mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED)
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
  static bool has_forked;
  if (!has_forked)
    unshare_memory();
  has_forked = true;
  // Each rollback unblocks them again.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGNAL_TO_RESUME);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  pid_t child = fork();
  if (child < 0)
    elog(FATAL, "cannot fork: %m");
  if (child)
    outlive(child, &signals);
  else
    become_fork(&signals);
  return child ? REPLY_RESUMED : REPLY_DONE;
}
