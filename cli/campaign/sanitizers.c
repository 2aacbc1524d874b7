// The second tier: runs each input of the corpus once on the sanitized build, a batch to a process.
#include "cli/campaign/campaign.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"

#include <errno.h>
#include <string.h>

// A second or two of work, so that the core soon goes back to whoever needs it most.
enum { BATCH_SIZE = 32 };

void sanitizers_open(Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  Sanitizers *tier = &campaign->sanitizers;
  tier->noticed = json_object();
  if (!settings->sanitized)
    return;
  // The worker's path names the engine's source and flags.
  uint64_t build = hash_bytes(HASH_START, settings->sanitized, strlen(settings->sanitized));
  tier->log =
      arena_format(campaign->arena, "%s/.state/sanitized-%016" PRIx64, settings->out, build);
  if (!path_exists(tier->log))
    return;
  char *names = (char *)file_read(&campaign->scratch, tier->log, SIZE_MAX).data;
  for (const char *name = NULL; (name = strsep(&names, "\n"));)
    json_object_set_new_nocheck(tier->noticed, name, json_true());
}

void sanitizers_notice(Campaign *campaign, Strings corpus_names) {
  Sanitizers *tier = &campaign->sanitizers;
  for (size_t i = 0; tier->n_workers && i < corpus_names.n_items; i++) {
    const char *name = corpus_names.items[i];
    if (json_object_get(tier->noticed, name))
      continue;
    json_object_set_new_nocheck(tier->noticed, name, json_true());
    PUSH(campaign->arena, &tier->queue, items, arena_text(campaign->arena, name, strlen(name)));
  }
}

static void start_batch(Campaign *campaign, Worker *worker) {
  Sanitizers *tier = &campaign->sanitizers;
  Arena *scratch = &campaign->scratch;
  // What is left of a batch that a crash cut short comes first.
  if (worker->batch_size == 0) {
    size_t waiting = tier->queue.n_items - tier->next;
    worker->batch_start = tier->next;
    worker->batch_size = waiting < BATCH_SIZE ? waiting : BATCH_SIZE;
    tier->next += worker->batch_size;
  }
  if (worker->batch_size == 0)
    return;
  Strings argv = {0};
  PUSH(scratch, &argv, items, campaign->settings.sanitized);
  PUSH(scratch, &argv, items, "--replay");
  for (size_t i = 0; i < worker->batch_size; i++)
    PUSH(scratch, &argv, items,
         path_join(scratch, campaign->corpus, tier->queue.items[worker->batch_start + i]));
  Strings environment = {0};
  // Triage names the functions later. Doing so here would start a symbolizer for every batch.
  PUSH(scratch, &environment, items, "UBSAN_OPTIONS=symbolize=0");
  worker_start(campaign, worker, argv, environment);
}

static void record_progress(Sanitizers *tier, Worker *worker, size_t done, ChildEnd end) {
  tier->spent.cpu_s += end.cpu_seconds;
  FILE *log = fopen(tier->log, "ae");
  for (size_t i = 0; log && i < done; i++)
    fprintf(log, "%s\n", tier->queue.items[worker->batch_start + i]);
  if (!log || fclose(log) != 0)
    fail("cannot write %s: %s", tier->log, strerror(errno));
  worker->batch_start += done;
  worker->batch_size -= done;
}

size_t sanitizers_tend(Campaign *campaign, size_t spare_cores, double tick_s) {
  Sanitizers *tier = &campaign->sanitizers;
  size_t running = 0;
  for (Worker *worker = tier->workers; worker < tier->workers + tier->n_workers; worker++) {
    ChildEnd end;
    tier->spent.core_s += worker->pid ? tick_s : 0;
    if (worker_poll(campaign, worker, tick_s, SANITIZED_HANG_SECONDS, &end))
      record_progress(tier, worker, worker->slot->inputs - worker->inputs_at_start, end);
    if (!worker->pid && spare_cores > 0) {
      start_batch(campaign, worker);
      spare_cores -= worker->pid != 0;
    }
    running += worker->pid != 0;
  }
  return running;
}

size_t sanitizers_backlog(const Campaign *campaign) {
  const Sanitizers *tier = &campaign->sanitizers;
  size_t waiting = tier->queue.n_items - tier->next;
  for (size_t i = 0; i < tier->n_workers; i++)
    waiting += tier->workers[i].batch_size;
  return waiting;
}

void sanitizers_stop(Campaign *campaign) {
  Sanitizers *tier = &campaign->sanitizers;
  for (Worker *worker = tier->workers; worker < tier->workers + tier->n_workers; worker++) {
    if (!worker->pid)
      continue;
    ChildEnd end = worker_kill(worker);
    size_t begun = worker->slot->inputs - worker->inputs_at_start;
    record_progress(tier, worker, begun ? begun - 1 : 0, end);
  }
}
