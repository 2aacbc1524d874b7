#include "cli/campaign/scheduling/builds.h"

#include "cli/change/edge_lines.h"
#include "cli/findings/findings.h"
#include "cli/findings/out_folder.h"
#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  // The fast and sanitized builds take a minute each. A run needs several such minutes to gain by
  // them, and must outlast the compiler however many cores it has. The aimed one is cheaper.
  LONG_RUN_CORE_SECONDS = 300,
  LONG_RUN_SECONDS = 120,
  LONG_RUN_CASES = 50000,
  // Most bugs of a change show early, and should not wait for a compiler.
  SECONDS_BEFORE_COMPILING = 20,
};

static const char QUICK_WORKER[] = "quick:worker";
static const char ASSERT_WORKER[] = "assert:worker";

// `product` is such as "fast:worker", and `form` such as "library".
static const char *in_form(Arena *arena, const char *product, const char *form) {
  return arena_format(arena, "%.*s:%s", (int)strcspn(product, ":"), product, form);
}

static bool uses(const Settings *settings, const char *worker) {
  return has_string(settings->triage.rig.engine.worker_products, worker);
}

// ---- The first builds ----

static bool only_sanitizers_show(Arena *arena, const Findings *findings, const Entry *entry) {
  if (entry->is_gone || entry->is_signed ||
      strncmp(entry->title, "assertion ", strlen("assertion ")) == 0)
    return false;
  const Case *script = entry_case(arena, entry_folder(arena, findings, entry));
  // A record without an identity is too old to say which build it needs.
  return script && (script->needs_sanitizers || !*entry->engine.identity);
}

// Without them, what they found would seem to be gone.
static bool folder_needs_sanitizers(Arena *arena, const char *out) {
  json_t *summary = json_file_read(claim_out_file(arena, out, OUT_SUMMARY));
  const char *sanitizer = member_text(summary, "sanitizer");
  bool needs = member_count(summary, "untriaged") &&
               (strcmp(sanitizer, "both") == 0 || strcmp(sanitizer, "address") == 0);
  json_decref(summary);
  Findings findings = findings_open(arena, path_join(arena, out, "findings"));
  FOR_EACH(entry, findings.entries, findings.n_entries) {
    needs = needs || only_sanitizers_show(arena, &findings, *entry);
  }
  return needs;
}

static bool starts_with_sanitizers(Arena *arena, const Settings *settings) {
  return settings->insists_on_sanitizers || settings->uses_afl ||
         (only_catches_up(settings) && !settings->untested.is_futile) ||
         folder_needs_sanitizers(arena, settings->out);
}

static bool has_entries(Arena *arena, const char *out, const char *name) {
  const char *folder = path_join(arena, out, name);
  return path_is_folder(folder) && folder_list(arena, folder).n_items;
}

FirstBuilds builds_choose_first(Arena *arena, const Settings *settings, bool has_scripts) {
  // It then needs the engines only to say what they are.
  if (settings->untested.is_futile && !has_scripts &&
      !has_entries(arena, settings->out, "findings") &&
      !has_entries(arena, settings->out, "untriaged") &&
      !has_entries(arena, settings->out, ".state/inbox"))
    return (FirstBuilds){PLAIN_LIBRARY};
  const char *explorers[2][2] = {{QUICK_WORKER, ADDRESS_WORKER},
                                 {"afl:worker", "afl-address:worker"}};
  bool only_sanitized = settings->sanitizing == SANITIZE_EVERYTHING;
  FirstBuilds first = {settings->uses_afl || only_sanitized ? PLAIN_LIBRARY : AIMED_LIBRARY};
  if (settings->sanitizing == SANITIZE_CORPUS)
    PUSH(arena, &first.workers, items,
         starts_with_sanitizers(arena, settings) ? ADDRESS_WORKER : ASSERT_WORKER);
  PUSH(arena, &first.workers, items, explorers[settings->uses_afl][only_sanitized]);
  return first;
}

static bool is_repaid(const Settings *settings, UpgradeKind kind) {
  if (settings->counts_runs)
    return settings->runs >= LONG_RUN_CASES;
  return settings->seconds >= LONG_RUN_SECONDS &&
         (settings->seconds * (double)settings->jobs >= LONG_RUN_CORE_SECONDS ||
          (kind == OPTIMISING && settings->aims));
}

void builds_add_servers(Arena *arena, Settings *settings) {
  Rig *rig = &settings->triage.rig;
  if (settings->sanitizing == SANITIZE_CORPUS && !is_repaid(settings, SANITIZING) &&
      !starts_with_sanitizers(arena, settings))
    settings->sanitizing = SANITIZE_NOTHING;
  if (settings->sanitizing != SANITIZE_NOTHING)
    rig_add_worker(arena, rig, ADDRESS_WORKER);
  if (settings->sanitizing != SANITIZE_EVERYTHING)
    rig_add_worker(arena, rig, DRIVER_WORKER);
  builds_assign(arena, settings);
}

void builds_assign(Arena *arena, Settings *settings) {
  const Rig *rig = &settings->triage.rig;
  Strings workers = rig->engine.workers;
  if (!workers.n_items || settings->untested.is_futile)
    return;
  settings->explorer = workers.items[workers.n_items - 1];
  settings->sanitized = workers.n_items > 1 ? workers.items[0] : NULL;
  settings->has_sanitizers =
      settings->sanitizing == SANITIZE_EVERYTHING || uses(settings, ADDRESS_WORKER);
  // A debug build can answer a buggy query in its own way, so it is held against one of its kind.
  if (rig->second.workers.n_items && engine_has_source(&rig->second) &&
      (settings->sanitized || uses(settings, ADDRESS_WORKER)))
    settings->sanitized_second = engine_product(
        arena, rig->second.source, in_form(arena, rig->engine.worker_products.items[0], "library"));
}

Strings builds_in_use(Arena *arena, const Settings *settings) {
  Strings names = {0}, workers = settings->triage.rig.engine.worker_products;
  for (size_t i = 0; settings->explorer && i < workers.n_items; i++)
    PUSH(arena, &names, items, arena_text(arena, workers.items[i], strcspn(workers.items[i], ":")));
  return names;
}

const char *builds_left_out(const Settings *settings) {
  if (!settings->explorer || !engine_has_source(&settings->triage.rig.engine))
    return NULL;
  if (settings->triage.rig.engine.is_prebuilt)
    return settings->has_sanitizers ? NULL : "the sanitizers (--time 0 runs the corpus under them)";
  bool is_slow = uses(settings, QUICK_WORKER) && !only_catches_up(settings);
  if (uses(settings, ASSERT_WORKER))
    return is_slow ? "the optimised build and the sanitizers (a longer run has both, and --time 0 "
                     "sanitizes the corpus)"
                   : "the sanitizers (--time 0 runs the corpus under them)";
  if (settings->sanitizing == SANITIZE_NOTHING)
    return is_slow ? "the optimised build, assertions and the sanitizers"
                   : "assertions and the sanitizers";
  return is_slow ? "the optimised build (a longer run has it)" : NULL;
}

// ---- Upgrades ----

static const char *worker_for(const Settings *settings, UpgradeKind kind) {
  // The aimed build has the quick one's counters, so the aim and its tallies hold for it too.
  return kind == SANITIZING ? ADDRESS_WORKER : settings->aims ? "aimed:worker" : "fast:worker";
}

// Puts the upgrade into the engine, and compiles it if need be. Returns false if the source has
// been edited since the run began.
static bool upgrade_engine(Arena *arena, EngineBuild *engine, UpgradeKind kind,
                           const char *worker) {
  if (!engine->library || !engine_has_source(engine) ||
      (kind == SANITIZING && !engine->workers.n_items))
    return true;
  enum { IDENTITY, LIBRARY, WORKER };
  const char *products[] = {"identity", in_form(arena, worker, "library"), worker};
  Strings *lists[] = {&engine->workers, &engine->worker_products};
  const char **built =
      engine_products(arena, engine->source, (Strings){products, WORKER + !!lists[0]->n_items})
          .items;
  if (strncmp(engine->provenance.identity, built[IDENTITY], strlen(built[IDENTITY])) != 0)
    return false;
  engine->library = kind == OPTIMISING ? built[LIBRARY] : engine->library;
  for (size_t i = 0; i < COUNT_OF(lists) && lists[i]->n_items; i++) {
    Strings *list = lists[i];
    list->items = arena_copy(arena, list->items, list->n_items * sizeof *list->items);
    list->items[kind == SANITIZING ? 0 : list->n_items - 1] = i ? worker : built[WORKER];
  }
  return true;
}

static bool upgrade_rig(const Builds *builds, Rig *rig, UpgradeKind kind) {
  const char *worker = worker_for(builds->settings, kind);
  return upgrade_engine(builds->arena, &rig->engine, kind, worker) &&
         upgrade_engine(builds->arena, &rig->second, kind, worker);
}

static bool is_cached(const Builds *builds, UpgradeKind kind) {
  const Rig *rig = &builds->settings->triage.rig;
  const char *question = in_form(builds->arena, worker_for(builds->settings, kind), "is-cached");
  bool needs_second = kind == SANITIZING ? rig->second.workers.n_items > 0
                                         : rig->second.library && engine_has_source(&rig->second);
  return strcmp(engine_product(builds->arena, rig->engine.source, question), "yes") == 0 &&
         (!needs_second ||
          strcmp(engine_product(builds->arena, rig->second.source, question), "yes") == 0);
}

Builds builds_open(Arena *arena, Settings *settings) {
  Builds builds = {arena, settings, .cpu_s = -cpu_seconds_so_far()};
  const char *replaced[] = {[OPTIMISING] = QUICK_WORKER, [SANITIZING] = ASSERT_WORKER};
  for (UpgradeKind kind = 0; kind < UPGRADE_COUNT; kind++) {
    if (!uses(settings, replaced[kind]) || !settings->explorer || is_interrupted())
      continue;
    bool is_wanted = is_repaid(settings, kind);
    bool is_taken_now = is_repeatable(settings) ? is_wanted : is_cached(&builds, kind);
    builds.upgrades[kind].state = is_taken_now ? COMPILED : is_wanted ? WANTED : UNWANTED;
  }
  builds.cpu_s += cpu_seconds_so_far();
  return builds;
}

typedef struct {
  const Builds *builds;
  UpgradeKind kind;
} Order;

static int compile(void *context) {
  const Order *order = context;
  // So that it can be ended together with all that it has started.
  setpgid(0, 0);
  signal(SIGCHLD, SIG_DFL);
  upgrade_rig(order->builds, &order->builds->settings->triage.rig, order->kind);
  return EXIT_CLEAN;
}

void builds_tend(Builds *builds, double elapsed_s, bool has_spare_core) {
  for (UpgradeKind kind = 0; kind < UPGRADE_COUNT; kind++) {
    Upgrade *upgrade = &builds->upgrades[kind];
    ChildEnd end;
    if (upgrade->state == COMPILING && child_poll(upgrade->compiler, &end)) {
      builds->cpu_s += end.cpu_seconds;
      *upgrade = (Upgrade){end.status == EXIT_CLEAN ? COMPILED : UNWANTED};
      if (end.status != EXIT_CLEAN)
        notice("the run goes on without that build");
    }
    // Half of the cores go on fuzzing, unless there is only one.
    if (upgrade->state == WANTED && elapsed_s >= SECONDS_BEFORE_COMPILING && has_spare_core &&
        2 * builds_compiling(builds) < builds->settings->jobs) {
      *upgrade = (Upgrade){COMPILING, child_fork(compile, &(Order){builds, kind})};
      setpgid(upgrade->compiler, 0);
      has_spare_core = false;
    }
  }
}

size_t builds_compiling(const Builds *builds) {
  size_t count = 0;
  FOR_EACH(upgrade, builds->upgrades, UPGRADE_COUNT) {
    count += upgrade->state == COMPILING;
  }
  return count;
}

bool builds_include(const Builds *builds, pid_t pid) {
  return builds->upgrades[OPTIMISING].compiler == pid ||
         builds->upgrades[SANITIZING].compiler == pid;
}

bool builds_take(Builds *builds, UpgradeKind kind) {
  if (builds->upgrades[kind].state != COMPILED)
    return false;
  builds->upgrades[kind].state = UNWANTED;
  double start_s = cpu_seconds_so_far();
  Rig rig = builds->settings->triage.rig;
  bool is_same_engine = upgrade_rig(builds, &rig, kind);
  if (is_same_engine) {
    builds->settings->triage.rig = rig;
    builds_assign(builds->arena, builds->settings);
  } else {
    notice("the source has been edited, so the run keeps the builds that it has");
  }
  builds->cpu_s += cpu_seconds_so_far() - start_s;
  return is_same_engine;
}

void builds_stop(Builds *builds) {
  double start_s = cpu_seconds_so_far();
  for (Upgrade *upgrade = builds->upgrades; upgrade < builds->upgrades + UPGRADE_COUNT; upgrade++) {
    if (upgrade->state == COMPILING && kill(-upgrade->compiler, SIGKILL) == 0) {
      while (TEMP_FAILURE_RETRY(waitpid(-upgrade->compiler, NULL, 0)) > 0) {
      }
    }
    *upgrade = (Upgrade){UNWANTED};
  }
  builds->cpu_s += cpu_seconds_so_far() - start_s;
}
