#include "engines/pipe/keeper.h"

#include "engines/pipe/protocol.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIFELINE = REPLY_DESCRIPTOR + 1, CANNOT_RUN = 127 };

// Any other descriptor might be another driver's, or a pipe that someone waits on.
static void keep_only(KeeperEnds ends) {
  int wanted[] = {[STDIN_FILENO] = ends.requests,
                  [STDOUT_FILENO] = ends.log,
                  [STDERR_FILENO] = ends.log,
                  [REPLY_DESCRIPTOR] = ends.replies,
                  [LIFELINE] = ends.lifeline};
  for (int i = 0; i <= LIFELINE; i++)
    wanted[i] = fcntl(wanted[i], F_DUPFD, LIFELINE + 1);
  for (int i = 0; i <= LIFELINE; i++)
    dup2(wanted[i], i);
  closefrom(LIFELINE + 1);
}

static _Noreturn void give_up(const char *what) {
  warn("%s", what);
  _exit(CANNOT_RUN);
}

static _Noreturn void run_command(const char *command, const char *folder, const sigset_t *mask) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, mask, NULL);
  close(LIFELINE);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setenv("TMPDIR", folder, true);
  execl("/bin/sh", "sh", "-c", command, (char *)NULL);
  give_up("cannot run sh");
}

static void wake_up(int number) {
}

// It is left a zombie, so that its process group keeps its number.
static bool has_exited(pid_t driver) {
  siginfo_t ended = {0};
  return waitid(P_PID, (id_t)driver, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

static int end_group(pid_t driver) {
  int status = 0;
  kill(-driver, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(driver, &status, 0));
  while (TEMP_FAILURE_RETRY(waitpid(-driver, NULL, 0)) > 0) {
  }
  return status;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  remove(path);
  return 0;
}

void keep_driver(const char *command, KeeperEnds ends) {
  enum { OPEN_FOLDERS = 16 };
  // Out of reach of Ctrl-C, and of a signal to planfuzz's process group.
  setsid();
  keep_only(ends);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &all, NULL);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);

  char folder[PATH_MAX];
  const char *parent = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/planfuzz-driver-XXXXXX", parent ? parent : P_tmpdir);
  if (!mkdtemp(folder))
    give_up(folder);
  pid_t driver = fork();
  if (driver < 0)
    give_up("cannot start a process");
  if (driver == 0)
    run_command(command, folder, &none);
  setpgid(driver, driver);
  for (int i = 0; i < LIFELINE; i++)
    close(i);

  sigdelset(&all, SIGCHLD);
  while (!has_exited(driver) && ppoll(&(struct pollfd){LIFELINE, POLLIN}, 1, NULL, &all) < 0) {
  }
  int status = end_group(driver);
  nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  send(LIFELINE, &status, sizeof status, MSG_NOSIGNAL);
  _exit(EXIT_SUCCESS);
}
