// What all worker processes have in common: a slot on the board, a log, and the watchdog.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_WORKERS_H
#define PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_WORKERS_H

#include "cli/system/child.h"
#include "harness/isolate/watchdog.h"
#include "harness/protocol/board.h"

typedef struct {
  // Its owner empties it now and then.
  Arena *scratch;
  // For the logs.
  const char *folder;
  Board *board;
  const char *board_path;
} WorkerPool;

typedef struct {
  WorkerPool *pool;
  int index;
  WorkerSlot *slot;
  Watchdog watchdog;
  // 0 while none is running.
  pid_t pid;
  bool paused;
  unsigned starts;
  unsigned failures_in_a_row;
  uint64_t inputs_at_start;
} Worker;

// Its board is zeroed, but for the inbox and a case limit that is never reached.
WorkerPool *worker_pool_open(Arena *arena, Arena *scratch, const char *folder, const char *inbox,
                             size_t slots);
Worker *worker_pool_add(Arena *arena, WorkerPool *pool, size_t first_slot, size_t count,
                        int hang_seconds);

// The two lists are as in Program.
void worker_start(Worker *worker, const char *const *argv, const char *const *settings);
// Starts it to run each of the files once, with one more setting in its environment.
void worker_replay(Worker *worker, const char *program, Strings paths, const char *setting);
// Returns whether it has just ended, and if so fills `end`. Reports the input of one that has died
// or hung, and fails if workers keep dying with no input to blame.
bool worker_poll(Worker *worker, double tick_s, ChildEnd *end);
// How many inputs its latest process has begun.
size_t worker_inputs_begun(const Worker *worker);
void worker_set_paused(Worker *worker, bool paused);
// Ends it at once. Nothing is reported.
ChildEnd worker_kill(Worker *worker);
// For this run.
Stats workers_stats(const Worker *workers, size_t count);
bool workers_include(const Worker *workers, size_t count, pid_t pid);

#endif
