#include "cli/campaign/scheduling/explorers.h"

#include "cli/campaign/seeds/seeds.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/protocol/libfuzzer_flags.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *afl_folder(const Explorers *explorers) {
  const WorkerPool *pool = explorers->workers->pool;
  return path_join(pool->scratch, path_absolute(pool->scratch, pool->folder), "afl");
}

Explorers explorers_open(Arena *arena, WorkerPool *pool, const Settings *settings) {
  size_t jobs = settings->jobs;
  int hang_seconds =
      settings->sanitizing == SANITIZE_EVERYTHING ? SANITIZED_HANG_SECONDS : HANG_SECONDS;
  Explorers explorers = {settings, path_absolute(arena, path_join(arena, settings->out, "corpus")),
                         worker_pool_add(arena, pool, 0, jobs, hang_seconds),
                         NEW_ARRAY(arena, double, jobs), .afl_copied = json_object()};
  for (size_t i = 0; settings->counts_runs && i < jobs; i++)
    explorers.workers[i].slot->case_limit = settings->runs / jobs + (i < settings->runs % jobs);
  path_remove(afl_folder(&explorers));
  return explorers;
}

// Differs for each worker and each start. Never 0, which libFuzzer takes to mean "choose one".
static uint32_t seed_of(const Explorers *explorers, const Worker *worker) {
  const uint32_t parts[] = {explorers->settings->seed, (uint32_t)worker->index, worker->starts};
  return (uint32_t)(hash_bytes(HASH_START, parts, sizeof parts) >> 33) | 1;
}

static void start_libfuzzer(Explorers *explorers, Worker *worker) {
  Arena *scratch = explorers->workers->pool->scratch;
  const char *command[] = {
      explorers->settings->explorer,
      arena_format(scratch, "-seed=%u", seed_of(explorers, worker)),
      arena_format(scratch, "-artifact_prefix=%s/.state/", explorers->settings->out),
      // Seconds between looks at what the others have added.
      explorers->settings->jobs > 1 ? "-reload=10" : "-reload=0",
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
      explorers->corpus,
  };
  const char *argv[COUNT_OF(command) + COUNT_OF(LIBFUZZER_FLAGS) + 1] = {0};
  memcpy(argv, command, sizeof command);
  memcpy(argv + COUNT_OF(command), LIBFUZZER_FLAGS, sizeof LIBFUZZER_FLAGS);
  worker_start(worker, argv, NULL);
}

static void start_afl(Explorers *explorers, Worker *worker) {
  Arena *scratch = explorers->workers->pool->scratch;
  const Settings *settings = explorers->settings;
  const char *command[] = {"afl-fuzz", "-i", explorers->corpus, "-o", afl_folder(explorers), "-S",
                           arena_format(scratch, "%d", worker->index), "-s",
                           arena_format(scratch, "%u", seed_of(explorers, worker)),
                           // Longer than the watchdog waits, and than any pause.
                           "-t", "3600000", "--", settings->explorer, NULL};
  const char *variables[] = {
      arena_format(scratch, "AFL_CUSTOM_MUTATOR_LIBRARY=%s",
                   resource_path(scratch, "libplanfuzz-afl.so")),
      arena_format(scratch, "PLANFUZZ_FOCUS=%s", area_name(explorers->settings->focus)),
      arena_format(scratch, "%s=%d", engine_kind()->release_variable,
                   settings->triage.rig.engine.release),
      arena_format(scratch, "PLANFUZZ_SHARED_CORPUS=%s",
                   settings->jobs > 1 ? explorers->corpus : ""),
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
      NULL,
  };
  worker_start(worker, command, variables);
}

static bool is_done(const Worker *worker) {
  return worker->slot->stats.cases >= worker->slot->case_limit && !worker->slot->busy;
}

// A large corpus must not take all of a short run, so it gets no more time than is left.
static void watch_loading(Explorers *explorers, Worker *worker, double tick_s,
                          double seconds_left) {
  double *loading_s = &explorers->loading_s[worker->index];
  WorkerSlot *slot = worker->slot;
  if (!worker_inputs_begun(worker))
    return;
  *loading_s = slot->is_loading ? *loading_s + tick_s : 0;
  explorers->has_made_inputs |= !slot->is_loading;
  if (slot->is_loading && *loading_s > seconds_left)
    explorers->has_cut_loading_short = slot->skips_corpus = true;
}

void explorers_tend(Explorers *explorers, size_t cores, double tick_s, double seconds_left) {
  const Settings *settings = explorers->settings;
  size_t running = 0;
  for (Worker *worker = explorers->workers; worker < explorers->workers + settings->jobs;
       worker++) {
    worker_poll(worker, tick_s, &(ChildEnd){0});
    watch_loading(explorers, worker, tick_s, seconds_left);
    if (is_done(worker))
      continue;
    bool has_core = running++ < cores;
    if (has_core && !worker->pid)
      (settings->uses_afl ? start_afl : start_libfuzzer)(explorers, worker);
    worker_set_paused(worker, !has_core);
  }
}

// AFL++ would take that for a crash, and starts its target afresh now and then anyway.
void explorers_restart(Explorers *explorers) {
  for (size_t i = 0; !explorers->settings->uses_afl && i < explorers->settings->jobs; i++)
    explorers->workers[i].slot->must_restart = true;
}

bool explorers_are_done(const Explorers *explorers) {
  for (size_t i = 0; i < explorers->settings->jobs; i++)
    if (!is_done(&explorers->workers[i]))
      return false;
  return true;
}

// No corpus file is left cut short this way.
bool explorers_wind_down(Explorers *explorers, double tick_s) {
  bool have_ended = true;
  for (size_t i = 0; i < explorers->settings->jobs; i++) {
    Worker *worker = &explorers->workers[i];
    worker->slot->case_limit = 0;
    worker_set_paused(worker, false);
    if (!explorers->settings->uses_afl)
      worker_poll(worker, tick_s, &(ChildEnd){0});
    // AFL++ ends its target in the middle of an input, for which that input is not to blame.
    else if (worker->pid && kill(worker->pid, SIGINT) == 0 &&
             child_poll(worker->pid, &(ChildEnd){0}))
      worker->pid = 0;
    have_ended = have_ended && !worker->pid;
  }
  return have_ended;
}

// On a full disk, libFuzzer makes a file, names it by its SHA-1, and then cannot fill it.
static void remove_empty_inputs(const Explorers *explorers) {
  enum { SHA1_DIGITS = 40 };
  Arena scratch = {0};
  Strings names = folder_list(&scratch, explorers->corpus);
  for (size_t i = 0; i < names.n_items; i++) {
    const char *path = path_join(&scratch, explorers->corpus, names.items[i]);
    struct stat status;
    if (strspn(names.items[i], "0123456789abcdef") == SHA1_DIGITS && stat(path, &status) == 0 &&
        status.st_size == 0)
      unlink(path);
  }
  arena_free(&scratch);
}

void explorers_kill(Explorers *explorers) {
  for (size_t i = 0; i < explorers->settings->jobs; i++)
    worker_kill(&explorers->workers[i]);
  remove_empty_inputs(explorers);
}

double explorers_bucket_seconds(const Explorers *explorers) {
  double seconds = 0;
  for (size_t i = 0; i < explorers->settings->jobs; i++)
    seconds += explorers->workers[i].slot->bucket_s;
  return seconds;
}

double explorers_cpu_seconds(const Explorers *explorers) {
  double seconds = 0;
  for (size_t i = 0; i < explorers->settings->jobs; i++) {
    pid_t pid = explorers->workers[i].pid;
    seconds += pid ? child_cpu_seconds(pid) : 0;
  }
  return seconds;
}

static void gather_queue(Explorers *explorers, const char *queue) {
  Arena *scratch = explorers->workers->pool->scratch;
  Strings names = path_exists(queue) ? folder_list(scratch, queue) : (Strings){0};
  for (size_t i = 0; i < names.n_items; i++) {
    const char *name = names.items[i];
    if (strstr(name, "orig:") || strstr(name, "sync:") ||
        json_object_get(explorers->afl_copied, name))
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
    corpus_add(scratch, explorers->corpus, input);
    json_object_set_new(explorers->afl_copied, name, json_true());
  }
}

void explorers_gather(Explorers *explorers) {
  for (size_t i = 0; explorers->settings->uses_afl && i < explorers->settings->jobs; i++)
    gather_queue(explorers, arena_format(explorers->workers->pool->scratch, "%s/%zu/queue",
                                         afl_folder(explorers), i));
}
