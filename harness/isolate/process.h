// Forked processes, and their time. A child is killed when its parent dies, however that happens.
//
// If the system refuses a process or memory, these functions say so and exit with EXIT_REFUSED.
#ifndef PLANFUZZ_HARNESS_ISOLATE_PROCESS_H
#define PLANFUZZ_HARNESS_ISOLATE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

enum { EXIT_REFUSED = 2 };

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

ChildEnd child_wait(pid_t child);
// Does not block. Returns whether the child has ended.
bool child_poll(pid_t child, ChildEnd *end);
// One that has ended by itself keeps its own status.
ChildEnd child_kill(pid_t child);

// A monotonic clock, for supervising and for reporting. Nothing that decides a verdict may read it.
double seconds_now(void);
// The CPU time of this process alone, which does not depend on the machine's load.
double own_cpu_seconds(void);
// That of a child that has not been waited for.
double child_cpu_seconds(pid_t child);
// Whether it is running, or waiting for a core. False if this process may open no file.
bool child_is_runnable(pid_t child);
// That of this process, and of the children that it has waited for.
double cpu_seconds_so_far(void);

// Zeroed memory that children forked later share with this process.
void *shared_memory(size_t size);

#endif
