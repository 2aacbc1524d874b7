// What explorers and sanitizers have in common: a process, a log, and a watchdog.
#include "cli/campaign/campaign.h"
#include "cli/system/files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FAILURES_IN_A_ROW = 3, LOG_TAIL_BYTES = 2000 };

// In memory and not in the out folder, so that a full disk cannot fault a worker that counts.
Board *board_create(Arena *arena, size_t slots, const char **path) {
  size_t size = sizeof(Board) + slots * sizeof(WorkerSlot);
  int file = memfd_create("board", MFD_CLOEXEC);
  Board *board = file < 0 || ftruncate(file, (off_t)size) != 0
                     ? MAP_FAILED
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (board == MAP_FAILED)
    fail("cannot share memory with the workers: %s", strerror(errno));
  for (size_t i = 0; i < slots; i++)
    board->slots[i].case_limit = UINT64_MAX;
  *path = arena_format(arena, "/proc/%d/fd/%d", getpid(), file);
  return board;
}

static const char *log_path(Campaign *campaign, const Worker *worker) {
  return arena_format(&campaign->scratch, "%s/.state/worker-%d.log", campaign->settings.out,
                      worker->index);
}

void worker_start(Campaign *campaign, Worker *worker, Strings argv, Strings environment) {
  Arena *scratch = &campaign->scratch;
  PUSH(scratch, &environment, items,
       arena_format(scratch, "PLANFUZZ_BOARD=%s", campaign->board_path));
  PUSH(scratch, &environment, items, arena_format(scratch, "PLANFUZZ_SLOT=%d", worker->index));
  PUSH(scratch, &environment, items, NULL);
  PUSH(scratch, &argv, items, NULL);
  worker->slot->busy = false;
  worker->inputs_at_start = worker->slot->inputs;
  worker->silent_s = 0;
  worker->paused = false;
  worker->starts++;
  worker->pid =
      child_spawn((Program){argv.items, environment.items, log_path(campaign, worker), true});
}

static void report_input(Campaign *campaign, const Worker *worker, const char *kind) {
  const WorkerSlot *slot = worker->slot;
  Arena *scratch = &campaign->scratch;
  // One bucket for all that the worker did not live to sort.
  const char *name =
      arena_format(scratch, INBOX_NAME, kind, UINT64_MAX, worker->index, slot->inputs);
  file_write(path_join(scratch, campaign->board->inbox, name), slot->input, slot->input_size);
  worker->slot->stats.cases++;
  board_mark_lethal(campaign->board, slot);
}

// An input can damage the heap without a sign, be kept, and then bring down each worker that loads
// it. Nothing says which it was, so the next start does without the corpus, and soon has another.
static void skip_corpus(Campaign *campaign, Worker *worker) {
  size_t files = folder_list(&campaign->scratch, campaign->corpus).n_items;
  // libFuzzer tries an empty input first.
  worker->slot->last_skipped = worker->slot->inputs + 1 + files;
}

// The engine was not running, so the fault is planfuzz's own, the machine's or an earlier input's.
static void note_failure(Campaign *campaign, Worker *worker) {
  enum { INPUTS_THAT_SHOW_HEALTH = 1000 };
  if (worker->slot->inputs - worker->inputs_at_start > INPUTS_THAT_SHOW_HEALTH)
    worker->failures_in_a_row = 0;
  Bytes log = file_read(&campaign->scratch, log_path(campaign, worker), SIZE_MAX);
  const char *tail = (char *)log.data + (log.size > LOG_TAIL_BYTES ? log.size - LOG_TAIL_BYTES : 0);
  status_clear();
  if (++worker->failures_in_a_row == MAX_FAILURES_IN_A_ROW)
    fail("a worker keeps failing. Is there room in %s? Its log ends:\n%s", campaign->settings.out,
         tail);
  if (!campaign->settings.uses_afl && worker->slot->inputs > worker->inputs_at_start)
    skip_corpus(campaign, worker);
  notice("a worker failed outside the engine, and starts again. Its log ends:\n%s", tail);
}

static bool has_hung(Worker *worker, double tick_s, int hang_seconds) {
  uint64_t heartbeat = worker->slot->heartbeat + worker->slot->inputs;
  if (heartbeat != worker->last_heartbeat || !worker->slot->busy)
    worker->silent_s = 0;
  else if (!worker->paused)
    worker->silent_s += tick_s;
  worker->last_heartbeat = heartbeat;
  return worker->silent_s > hang_seconds;
}

bool worker_poll(Campaign *campaign, Worker *worker, double tick_s, int hang_seconds,
                 ChildEnd *end) {
  if (!worker->pid)
    return false;
  if (has_hung(worker, tick_s, hang_seconds)) {
    *end = worker_kill(worker);
    report_input(campaign, worker, "timeout");
    return true;
  }
  if (!child_poll(worker->pid, end))
    return false;
  worker->pid = 0;
  if (worker->slot->busy)
    report_input(campaign, worker, "crash");
  else if (end->status != EXIT_SUCCESS && end->status != EXIT_RESTART)
    note_failure(campaign, worker);
  return true;
}

void worker_set_paused(Worker *worker, bool paused) {
  if (worker->pid && worker->paused != paused)
    kill(worker->pid, paused ? SIGSTOP : SIGCONT);
  worker->paused = paused;
}

ChildEnd worker_kill(Worker *worker) {
  if (!worker->pid)
    return (ChildEnd){0};
  kill(worker->pid, SIGKILL);
  ChildEnd end = child_wait(worker->pid);
  worker->pid = 0;
  return end;
}
