#include "cli/system/private_folder.h"

#include "cli/system/files.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

// Holds all the others. It is "" until there is one.
static char root[PATH_MAX];
static pid_t owner;
// The keeper removes the folders when this is shut or closed, and then closes its own end.
static int to_keeper;

static _Noreturn void keep(int socket) {
  enum { MOST_TRIES = 100, PAUSE_US = 10000 };
  setsid();
  FOR_EACH(number, FATAL_SIGNALS, COUNT_OF(FATAL_SIGNALS)) {
    signal(*number, SIG_IGN);
  }
  // It must not hold a pipe open that someone waits on.
  dup2(socket, STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  TEMP_FAILURE_RETRY(read(STDIN_FILENO, &(char){0}, 1));
  // A child of the owner may still be writing there.
  for (int i = 0; i < MOST_TRIES && !path_try_to_remove(root); i++)
    usleep(PAUSE_US);
  _exit(EXIT_CLEAN);
}

static void await_removal(void) {
  if (getpid() == owner && shutdown(to_keeper, SHUT_WR) == 0)
    read(to_keeper, &(char){0}, 1);
}

static void on_fatal_signal(int number) {
  await_removal();
  signal(number, SIG_DFL);
  raise(number);
}

static void make_unique_folder(char *pattern) {
  if (!mkdtemp(pattern))
    fail("cannot make the folder %s: %s", pattern, strerror(errno));
}

static void start_keeper(void) {
  int sockets[2];
  pid_t child = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 ? fork() : -1;
  if (child < 0)
    fail("cannot start a process: %s", strerror(errno));
  if (child == 0 && fork() == 0)
    keep(sockets[1]);
  if (child == 0)
    _exit(EXIT_CLEAN);
  TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  close(sockets[1]);
  to_keeper = sockets[0];
}

void private_folders_open(void) {
  if (*root)
    return;
  const char *parent = getenv("TMPDIR");
  snprintf(root, sizeof root, "%s/planfuzz-XXXXXX", parent ? parent : P_tmpdir);
  make_unique_folder(root);
  start_keeper();
  owner = getpid();
  atexit(await_removal);
  FOR_EACH(number, FATAL_SIGNALS, COUNT_OF(FATAL_SIGNALS)) {
    struct sigaction usual;
    if (sigaction(*number, NULL, &usual) == 0 && usual.sa_handler == SIG_DFL)
      signal(*number, on_fatal_signal);
  }
}

const char *folder_make_private(Arena *arena) {
  private_folders_open();
  char *folder = arena_format(arena, "%s/XXXXXX", root);
  make_unique_folder(folder);
  return folder;
}
