// The one way to run a function in a forked child, where an engine may crash, hang or scribble.
//
// The child sees this process's memory as it was at the fork. A request goes to it, and messages
// and a result come back, as bytes on a socket. What has to outlast a crash belongs in
// shared_memory (process.h). The watchdog ends a child that hangs.
//
// job_run forks for one job, and costs little more than the fork. A JobServer keeps its child from
// job to job, and forks another only when that one has died.
#ifndef PLANFUZZ_HARNESS_ISOLATE_JOB_H
#define PLANFUZZ_HARNESS_ISOLATE_JOB_H

#include "grammar/tree/wire.h"
#include "harness/isolate/process.h"
#include "harness/isolate/watchdog.h"

// What a job has to work with, in the child.
typedef struct {
  // Emptied after each job.
  Arena *arena;
  Bytes request;
  void *context;
  // For the index of the statement that is running, as run_case keeps it.
  volatile size_t *statement;
  int socket;
} JobChild;

// Hands the bytes to the listener in the parent.
void job_send(const JobChild *child, const void *data, size_t size);

typedef struct {
  // Runs in the child, and returns the job's result.
  int (*run)(JobChild *child);
  // The rest is optional.
  void *context;
  TimeLimits limits;
  // Runs in the parent, for each message. A NUL follows the bytes, which last until it returns. Its
  // time does not count against the child.
  void (*listen)(Bytes message, void *context);
  // The child's standard output and standard error go nowhere.
  bool is_silent;
  // Runs in a new child, before its first job.
  void (*prepare)(void);
  // A signal handler. A child that has hung runs it every few milliseconds, until it exits or two
  // seconds have passed, and so can sample its stack.
  void (*on_hang)(int signal);
  // Asked in the parent while it waits.
  bool (*is_cancelled)(void);
} Job;

typedef enum { JOB_DONE, JOB_DIED, JOB_HUNG, JOB_TOO_SLOW, JOB_CANCELLED } JobEnding;

typedef struct {
  JobEnding how;
  // Of JOB_DONE.
  int result;
  size_t statement;
  // The rest is for a job that is not done: whose code was running, and how the process ended.
  Runner runner;
  ChildEnd child;
  // It hung without using the processor, as on a lock.
  bool was_asleep;
} JobEnd;

JobEnd job_run(Job job);

typedef struct JobProgress JobProgress;

// Start with only the job set. Its limits may change between jobs.
typedef struct {
  Job job;
  // 0 while there is no child.
  pid_t pid;
  bool is_busy;
  pid_t parent;
  int socket;
  JobProgress *progress;
  Arena messages;
} JobServer;

// Starts a job, and returns at once.
void job_begin(JobServer *server, Bytes request);
// Waits for its end, under the watchdog.
JobEnd job_finish(JobServer *server);
// These two are for a parent with other work, and keep no watch. The first sleeps that long, or
// until a signal or word from the child comes. The second does not block, and returns whether the
// job has ended.
bool job_await(const JobServer *server, int milliseconds);
bool job_poll(JobServer *server, JobEnd *end);
// Kills the child, if there is one, in the middle of a job or not.
void job_server_stop(JobServer *server);

#endif
