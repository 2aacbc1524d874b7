#include "cli/campaign/scheduling/workers.h"

#include "cli/system/files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FAILURES_IN_A_ROW = 3, INPUTS_THAT_SHOW_HEALTH = 1000, LOG_TAIL_BYTES = 6000 };

// The board is in memory and not in the out folder, so that a full disk cannot crash a worker.
WorkerPool *worker_pool_open(Arena *arena, Arena *scratch, const char *folder, const char *inbox,
                             size_t slots) {
  size_t size = sizeof(Board) + slots * sizeof(WorkerSlot);
  int file = memfd_create("board", MFD_CLOEXEC);
  Board *board = file < 0 || ftruncate(file, (off_t)size) != 0
                     ? MAP_FAILED
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (board == MAP_FAILED)
    fail("cannot share memory with the workers: %s", strerror(errno));
  snprintf(board->inbox, sizeof board->inbox, "%s", inbox);
  for (size_t i = 0; i < slots; i++)
    board->slots[i].case_limit = UINT64_MAX;
  WorkerPool *pool = NEW(arena, WorkerPool);
  *pool =
      (WorkerPool){scratch, folder, board, arena_format(arena, "/proc/%d/fd/%d", getpid(), file)};
  return pool;
}

Worker *worker_pool_add(Arena *arena, WorkerPool *pool, size_t first_slot, size_t count,
                        int hang_seconds) {
  Worker *workers = NEW_ARRAY(arena, Worker, count);
  for (size_t i = 0; i < count; i++)
    workers[i] = (Worker){
        pool, (int)(first_slot + i), &pool->board->slots[first_slot + i], {{hang_seconds}}};
  return workers;
}

static const char *log_path(const Worker *worker) {
  return arena_format(worker->pool->scratch, "%s/worker-%d.log", worker->pool->folder,
                      worker->index);
}

void worker_start(Worker *worker, const char *const *argv, const char *const *settings) {
  Arena *scratch = worker->pool->scratch;
  Strings environment = {0};
  for (; settings && *settings; settings++)
    PUSH(scratch, &environment, items, *settings);
  PUSH(scratch, &environment, items,
       arena_format(scratch, "PLANFUZZ_BOARD=%s", worker->pool->board_path));
  PUSH(scratch, &environment, items, arena_format(scratch, "PLANFUZZ_SLOT=%d", worker->index));
  PUSH(scratch, &environment, items, NULL);
  worker->slot->busy = worker->slot->must_restart = false;
  worker->slot->inputs_remembered = worker->slot->survived.size = 0;
  worker->slot->activity.runner = RUNNER_PLANFUZZ;
  worker->inputs_at_start = worker->slot->inputs;
  worker->paused = false;
  worker->starts++;
  worker->pid = child_spawn((Program){argv, environment.items, log_path(worker), true});
  worker->watchdog = watchdog_start(worker->pid, &worker->slot->activity, worker->watchdog.limits);
}

void worker_replay(Worker *worker, const char *program, Strings paths, const char *setting) {
  const char **argv = NEW_ARRAY(worker->pool->scratch, const char *, 2 + paths.n_items + 1);
  argv[0] = program;
  argv[1] = "--replay";
  memcpy(argv + 2, paths.items, paths.n_items * sizeof *argv);
  worker_start(worker, argv, (const char *[]){setting, NULL});
}

size_t worker_inputs_begun(const Worker *worker) {
  return worker->slot->inputs - worker->inputs_at_start;
}

static void report(const Worker *worker, ReportKind kind, Bytes bytes) {
  const WorkerPool *pool = worker->pool;
  // One bucket for all that the worker did not live to sort.
  const char *name = arena_format(pool->scratch, REPORT_NAME, report_kind_name(kind), UINT64_MAX,
                                  worker->index, worker->slot->inputs);
  file_write(path_join(pool->scratch, pool->board->inbox, name), bytes.data, bytes.size);
}

static void report_death(const Worker *worker) {
  Arena *scratch = worker->pool->scratch;
  const Case *history = board_with_history(scratch, worker->pool->board, worker->slot,
                                           NODE(scratch, case), REMEMBERED_INPUTS);
  report(worker, REPORT_DEATH, case_pack(scratch, history));
}

static const char *log_tail(const Worker *worker) {
  Bytes log = file_read(worker->pool->scratch, log_path(worker), SIZE_MAX);
  return (char *)log.data + (log.size > LOG_TAIL_BYTES ? log.size - LOG_TAIL_BYTES : 0);
}

static void tell_of_death(const Worker *worker) {
  notice("a worker failed outside the engine, and starts again. Its log ends:\n%s",
         log_tail(worker));
}

static void report_input(Worker *worker, ReportKind kind) {
  WorkerSlot *slot = worker->slot;
  const WorkerPool *pool = worker->pool;
  if (kind == REPORT_CRASH && slot->activity.runner == RUNNER_PLANFUZZ) {
    board_remember_input(slot);
    report_death(worker);
    tell_of_death(worker);
  } else {
    report(worker, slot->activity.runner == RUNNER_SECOND_ENGINE ? REPORT_BASE_CRASH : kind,
           board_input(pool->scratch, pool->board, slot));
  }
  slot->stats.cases++;
  board_mark_lethal(pool->board, slot);
  worker->failures_in_a_row = 0;
}

// The engine was not running, so planfuzz, the machine or an earlier input is to blame.
static void note_failure(Worker *worker) {
  if (worker_inputs_begun(worker) > INPUTS_THAT_SHOW_HEALTH && !worker->slot->is_loading)
    worker->failures_in_a_row = 0;
  if (++worker->failures_in_a_row == MAX_FAILURES_IN_A_ROW)
    fail("a worker keeps failing. Is there room in %s, and is the engine cache whole? Its log "
         "ends:\n%s",
         worker->pool->folder, log_tail(worker));
  // An input can damage the heap without a sign, be kept, and then bring down each worker that
  // loads it. Nothing says which it was, so the next start does without the corpus.
  if (worker_inputs_begun(worker)) {
    worker->slot->skips_corpus = worker->slot->has_failed = true;
    report_death(worker);
  }
  tell_of_death(worker);
}

static bool has_ended_well(const Worker *worker, ChildEnd end) {
  const WorkerSlot *slot = worker->slot;
  bool had_reason_to_stop = worker_inputs_begun(worker) || slot->stats.cases >= slot->case_limit;
  return end.status == EXIT_RESTART || (end.status == EXIT_SUCCESS && had_reason_to_stop);
}

bool worker_poll(Worker *worker, double tick_s, ChildEnd *end) {
  if (!worker->pid)
    return false;
  if (watchdog_check(&worker->watchdog, worker->paused ? 0 : tick_s) == WATCHDOG_HUNG &&
      worker->slot->busy) {
    *end = worker_kill(worker);
    report_input(worker, REPORT_TIMEOUT);
    return true;
  }
  if (!child_poll(worker->pid, end))
    return false;
  worker->pid = 0;
  if (worker->slot->busy && end->status != EXIT_OUT_OF_MEMORY)
    report_input(worker, REPORT_CRASH);
  else if (has_ended_well(worker, *end))
    worker->failures_in_a_row = 0;
  else
    note_failure(worker);
  worker->slot->busy = false;
  return true;
}

void worker_set_paused(Worker *worker, bool paused) {
  if (worker->pid && worker->paused != paused)
    kill(worker->pid, paused ? SIGSTOP : SIGCONT);
  worker->paused = paused;
}

ChildEnd worker_kill(Worker *worker) {
  ChildEnd end = worker->pid ? child_kill(worker->pid) : (ChildEnd){0};
  worker->pid = 0;
  return end;
}

Stats workers_stats(const Worker *workers, size_t count) {
  Stats total = {0};
  for (size_t i = 0; i < count; i++)
    stats_add(&total, &workers[i].slot->stats);
  return total;
}

bool workers_include(const Worker *workers, size_t count, pid_t pid) {
  for (size_t i = 0; i < count; i++) {
    if (workers[i].pid == pid)
      return true;
  }
  return false;
}
