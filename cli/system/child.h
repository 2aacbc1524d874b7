// Child processes. The CLI runs an engine only in one of these, since an engine may crash or hang.
//
// A child is killed when its parent dies, however that happens. No shell is involved.
#ifndef PLANFUZZ_CLI_SYSTEM_CHILD_H
#define PLANFUZZ_CLI_SYSTEM_CHILD_H

#include "cli/system/messages.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
  // The exit status, or -1 if a signal ended it.
  int status;
  // That signal, or 0.
  int signal;
  double cpu_seconds;
} ChildEnd;

// Runs in a forked copy of this process, and returns the child's exit status.
typedef int ChildFunction(void *context);
pid_t child_fork(ChildFunction *function, void *context);

typedef struct {
  // Both end with NULL. The program is looked up in PATH. Settings are "NAME=value", and optional.
  const char *const *argv;
  const char *const *environment;
  // A file that takes standard output and standard error, or NULL to share the parent's.
  const char *log;
  // Puts it in a process group of its own, out of reach of the terminal's Ctrl-C.
  bool detached;
} Program;
pid_t child_spawn(Program program);

ChildEnd child_wait(pid_t child);
// Does not block. Returns whether the child has ended.
bool child_poll(pid_t child, ChildEnd *end);
// Runs the program to its end, and returns its standard output, or NULL if it failed.
char *child_output(Arena *arena, Program program);

// The CPU time of this process, and of the children that it has waited for.
double cpu_seconds_so_far(void);

// Zeroed memory that children forked later share with this process.
void *shared_memory(size_t size);
size_t usable_cores(void);

#endif
