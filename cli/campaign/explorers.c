// The workers that fuzz, under libFuzzer or AFL++.
#include "cli/campaign/campaign.h"
#include "cli/script/seeds.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"
#include "harness/protocol/clock.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_all(Arena *arena, Strings *strings, const char *const *more, size_t count) {
  for (size_t i = 0; i < count; i++)
    PUSH(arena, strings, items, more[i]);
}

// Differs for each worker and each start. Never 0, which libFuzzer takes to mean "choose one".
static uint32_t seed_of(const Campaign *campaign, const Worker *worker) {
  const uint32_t parts[] = {campaign->settings.seed, (uint32_t)worker->index, worker->starts};
  return (uint32_t)(hash_bytes(HASH_START, parts, sizeof parts) >> 33) | 1;
}

static void start_libfuzzer(Campaign *campaign, Worker *worker) {
  Arena *scratch = &campaign->scratch;
  const char *command[] = {
      campaign->settings.explorer,
      arena_format(scratch, "-seed=%u", seed_of(campaign, worker)),
      arena_format(scratch, "-max_len=%d", MAX_FUZZ_INPUT_BYTES),
      arena_format(scratch, "-artifact_prefix=%s/.state/", campaign->settings.out),
      // Seconds between looks at what the others have added.
      campaign->settings.jobs > 1 ? "-reload=10" : "-reload=0",
      // Its bookkeeping is quadratic in an input's features, and a case has thousands.
      "-entropic=0",
      // Otherwise most mutations go to the input before, which has earned nothing.
      "-mutate_depth=1",
      "-verbosity=0",
      "-print_funcs=0",
      // The worker, the harness's budgets and the watchdog see to all of these.
      "-timeout=0",
      "-report_slow_units=100000",
      "-rss_limit_mb=0",
      "-detect_leaks=0",
      "-handle_segv=0",
      "-handle_bus=0",
      "-handle_abrt=0",
      "-handle_ill=0",
      "-handle_fpe=0",
      campaign->corpus,
  };
  Strings argv = {0};
  add_all(scratch, &argv, command, COUNT_OF(command));
  worker_start(campaign, worker, argv, (Strings){0});
}

static const char *afl_folder(Campaign *campaign) {
  return path_join(&campaign->scratch, campaign->settings.out, ".state/afl");
}

static void start_afl(Campaign *campaign, Worker *worker) {
  Arena *scratch = &campaign->scratch;
  const Settings *settings = &campaign->settings;
  const char *command[] = {"afl-fuzz", "-i", campaign->corpus, "-o", afl_folder(campaign), "-S",
                           arena_format(scratch, "%d", worker->index), "-s",
                           arena_format(scratch, "%u", seed_of(campaign, worker)),
                           // Longer than the watchdog waits, and than any pause.
                           "-t", "3600000", "--", settings->explorer};
  const char *variables[] = {
      arena_format(scratch, "AFL_CUSTOM_MUTATOR_LIBRARY=%s",
                   resource_path(scratch, "libplanfuzz-afl.so")),
      arena_format(scratch, "PLANFUZZ_SQLITE_VERSION=%d", settings->triage.engine.dialect.version),
      "AFL_CUSTOM_MUTATOR_ONLY=1",
      "AFL_AUTORESUME=1",
      // Releases of AFL++ differ in which spelling they obey.
      "AFL_FAST_CAL=1",
      "AFL_CAL_FAST=1",
      "AFL_NO_UI=1",
      "AFL_QUIET=1",
      "AFL_NO_AFFINITY=1",
      "AFL_SKIP_CPUFREQ=1",
      "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
      // AFL++ would have UBSan halt.
      "UBSAN_OPTIONS=symbolize=0",
  };
  Strings argv = {0};
  Strings environment = {0};
  add_all(scratch, &argv, command, COUNT_OF(command));
  add_all(scratch, &environment, variables, COUNT_OF(variables));
  worker_start(campaign, worker, argv, environment);
}

static bool is_done(const Worker *worker) {
  return worker->slot->stats.cases >= worker->slot->case_limit && !worker->slot->busy;
}

void explorers_tend(Campaign *campaign, size_t cores, double tick_s) {
  const Settings *settings = &campaign->settings;
  int hang_seconds = strcmp(settings->sanitizer, "address") ? HANG_SECONDS : SANITIZED_HANG_SECONDS;
  size_t running = 0;
  for (Worker *worker = campaign->explorers; worker < campaign->explorers + settings->jobs;
       worker++) {
    worker_poll(campaign, worker, tick_s, hang_seconds, &(ChildEnd){0});
    if (is_done(worker))
      continue;
    bool has_core = running++ < cores;
    if (has_core && !worker->pid)
      (settings->uses_afl ? start_afl : start_libfuzzer)(campaign, worker);
    worker_set_paused(worker, !has_core);
  }
}

bool explorers_are_done(const Campaign *campaign) {
  for (size_t i = 0; i < campaign->settings.jobs; i++)
    if (!is_done(&campaign->explorers[i]))
      return false;
  return true;
}

// Lets each finish its input and its writing, so that no corpus file is left cut short.
void explorers_stop(Campaign *campaign) {
  const double grace_seconds = 2;
  Worker *end = campaign->explorers + campaign->settings.jobs;
  for (Worker *worker = campaign->explorers; worker < end; worker++) {
    worker->slot->case_limit = 0;
    if (worker->pid && campaign->settings.uses_afl)
      kill(worker->pid, SIGINT);
    worker_set_paused(worker, false);
  }
  double deadline = seconds_now() + grace_seconds;
  for (Worker *worker = campaign->explorers; worker < end; worker++) {
    while (worker->pid && seconds_now() < deadline) {
      if (child_poll(worker->pid, &(ChildEnd){0}))
        worker->pid = 0;
      usleep(2000);
    }
    worker_kill(worker);
  }
}

static void gather_queue(Campaign *campaign, const char *queue) {
  Arena *scratch = &campaign->scratch;
  Strings names = path_exists(queue) ? folder_list(scratch, queue) : (Strings){0};
  for (size_t i = 0; i < names.n_items; i++) {
    const char *name = names.items[i];
    if (strstr(name, "orig:") || strstr(name, "sync:") ||
        json_object_get(campaign->afl_copied, name))
      continue;
    // AFL++ may be writing or trimming the file. If so, the next look will find it whole.
    FILE *file = fopen(path_join(scratch, queue, name), "rbe");
    if (!file)
      continue;
    uint8_t data[MAX_FUZZ_INPUT_BYTES];
    Bytes input = {data, fread(data, 1, sizeof data, file)};
    fclose(file);
    if (input.size == 0 || !case_unpack(scratch, input.data, input.size))
      continue;
    corpus_add(scratch, campaign->corpus, input);
    json_object_set_new(campaign->afl_copied, name, json_true());
  }
}

void explorers_gather(Campaign *campaign) {
  for (size_t i = 0; campaign->settings.uses_afl && i < campaign->settings.jobs; i++)
    gather_queue(campaign,
                 arena_format(&campaign->scratch, "%s/%zu/queue", afl_folder(campaign), i));
}
