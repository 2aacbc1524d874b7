#include "cli/campaign/scheduling/sanitizers.h"

#include "cli/system/files.h"
#include "grammar/base/text.h"

#include <errno.h>
#include <string.h>

// A second or two of work, so that the core soon goes back to whoever needs it most.
enum { BATCH_SIZE = 32 };

static void read_log(Sanitizers *tier) {
  const WorkerPool *pool = tier->workers->pool;
  // The paths name the engines' source and flags. What a base excused, another may not.
  const char *builds = arena_format(pool->scratch, "%s %s %u", tier->settings->sanitized,
                                    pool->board->sanitized_second, pool->board->oracles);
  tier->log = arena_format(tier->arena, "%s/sanitized-%016" PRIx64, pool->folder,
                           hash_bytes(HASH_START, builds, strlen(builds)));
  if (!path_exists(tier->log))
    return;
  Strings done =
      split_lines(pool->scratch, (char *)file_read(pool->scratch, tier->log, SIZE_MAX).data);
  for (size_t i = 0; i < done.n_items; i++)
    json_object_set_new_nocheck(tier->noticed, done.items[i], json_true());
}

Sanitizers sanitizers_open(Arena *arena, WorkerPool *pool, const Settings *settings,
                           const char *corpus) {
  Sanitizers tier = {arena, settings, corpus, .noticed = json_object()};
  if (!settings->sanitized)
    return tier;
  tier.n_workers = settings->jobs;
  tier.workers =
      worker_pool_add(arena, pool, settings->jobs, tier.n_workers, SANITIZED_HANG_SECONDS);
  tier.batches = NEW_ARRAY(arena, Batch, tier.n_workers);
  read_log(&tier);
  return tier;
}

void sanitizers_change_build(Sanitizers *tier) {
  sanitizers_stop(tier);
  memset(tier->batches, 0, tier->n_workers * sizeof *tier->batches);
  tier->queue.n_items = tier->next = 0;
  json_object_clear(tier->noticed);
  read_log(tier);
}

// Assertions alone cost an input a fraction of what the sanitizers do.
double sanitizers_share(const Sanitizers *tier) {
  const Settings *settings = tier->settings;
  return settings->untested.only_assertions_differ ? 0.7 : settings->has_sanitizers ? 0.4 : 0.15;
}

void sanitizers_notice(Sanitizers *tier, Strings corpus_names) {
  for (size_t i = 0; tier->n_workers && i < corpus_names.n_items; i++) {
    const char *name = corpus_names.items[i];
    if (json_object_get(tier->noticed, name))
      continue;
    json_object_set_new_nocheck(tier->noticed, name, json_true());
    PUSH(tier->arena, &tier->queue, items, arena_text(tier->arena, name, strlen(name)));
  }
}

// Triage names the functions later. Doing so here would start a symbolizer for every batch.
static void replay(const Sanitizers *tier, Worker *worker, Strings paths) {
  worker_replay(worker, tier->settings->sanitized, paths, "UBSAN_OPTIONS=symbolize=0");
}

// The explorer may be overwriting one of them, but any bytes will do for an input. Fresh cases,
// which have no bytes, are not aimed.
static void start_on_latest_cases(const Sanitizers *tier, Worker *worker) {
  const WorkerPool *pool = worker->pool;
  const WorkerSlot *explorer = &pool->board->slots[tier->batches_begun / 2 % tier->n_workers];
  Strings paths = {0};
  for (size_t i = explorer->inputs_remembered, seen = 0; i-- > 0 && seen++ < BATCH_SIZE;) {
    const WorkerInput *input = &explorer->remembered[i % REMEMBERED_INPUTS];
    const char *path =
        arena_format(pool->scratch, "%s/latest-%d-%zu", pool->folder, worker->index, seen);
    if (!input->size)
      continue;
    file_write(path, input->bytes, input->size);
    PUSH(pool->scratch, &paths, items, path);
  }
  if (paths.n_items)
    replay(tier, worker, paths);
}

static void start_batch(Sanitizers *tier, Worker *worker, Batch *batch) {
  Arena *scratch = worker->pool->scratch;
  const Settings *settings = tier->settings;
  if (batch->size == 0 && tier->batches_begun++ % 2 && settings->aims && !settings->counts_runs)
    start_on_latest_cases(tier, worker);
  if (worker->pid)
    return;
  // What is left of a batch that a crash cut short comes first.
  if (batch->size == 0) {
    size_t waiting = tier->queue.n_items - tier->next;
    *batch = (Batch){tier->next, waiting < BATCH_SIZE ? waiting : BATCH_SIZE};
    tier->next += batch->size;
  }
  if (batch->size == 0)
    return;
  const char *paths[BATCH_SIZE];
  for (size_t i = 0; i < batch->size; i++)
    paths[i] = path_join(scratch, tier->corpus, tier->queue.items[batch->start + i]);
  replay(tier, worker, (Strings){paths, batch->size});
}

static void record_progress(Sanitizers *tier, Batch *batch, size_t done, ChildEnd end) {
  tier->cpu_s += end.cpu_seconds;
  if (batch->size == 0)
    return;
  FILE *log = fopen(tier->log, "ae");
  for (size_t i = 0; log && i < done; i++)
    fprintf(log, "%s\n", tier->queue.items[batch->start + i]);
  if (!log || fclose(log) != 0)
    fail("cannot write %s: %s", tier->log, strerror(errno));
  batch->start += done;
  batch->size -= done;
}

size_t sanitizers_tend(Sanitizers *tier, size_t spare_cores, double tick_s) {
  size_t running = 0;
  for (size_t i = 0; i < tier->n_workers; i++) {
    Worker *worker = &tier->workers[i];
    ChildEnd end;
    tier->core_s += worker->pid ? tick_s : 0;
    if (worker_poll(worker, tick_s, &end))
      record_progress(tier, &tier->batches[i], worker_inputs_begun(worker), end);
    if (!worker->pid && spare_cores > 0) {
      start_batch(tier, worker, &tier->batches[i]);
      spare_cores -= worker->pid != 0;
    }
    running += worker->pid != 0;
  }
  return running;
}

size_t sanitizers_backlog(const Sanitizers *tier) {
  size_t waiting = tier->queue.n_items - tier->next;
  for (size_t i = 0; i < tier->n_workers; i++)
    waiting += tier->batches[i].size;
  return waiting;
}

void sanitizers_stop(Sanitizers *tier) {
  for (size_t i = 0; i < tier->n_workers; i++) {
    Worker *worker = &tier->workers[i];
    if (!worker->pid)
      continue;
    ChildEnd end = worker_kill(worker);
    size_t begun = worker_inputs_begun(worker);
    record_progress(tier, &tier->batches[i], begun ? begun - 1 : 0, end);
  }
}
