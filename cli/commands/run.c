// planfuzz run: reads the options, builds the engine, seeds the corpus and starts the campaign.
#include "cli/campaign/campaign.h"
#include "cli/campaign/scheduling/builds.h"
#include "cli/change/edge_lines.h"
#include "cli/change/tested.h"
#include "cli/check/database_copy.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/findings/entry.h"
#include "cli/findings/out_folder.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { MAX_JOBS = 1024 };

typedef struct {
  RigOptions rig;
  const char *time, *runs, *jobs, *seed, *out, *sanitizer, *fuzzer, *database, *focus;
  const char *min_checked;
  Strings from, known;
  bool cold, fail_fast, keeps_going;
} RunOptions;

static RunOptions read_options(Arena *arena, int argc, char **argv) {
  RunOptions given = {.out = "planfuzz-out"};
  const Option options[] = {
      ENGINE_OPTION(&given.rig.source),
      BASE_OPTION(&given.rig.base),
      {"time", "T", "fuzz for this long: 90s, 10m, 8h (default: 60s)", .value = &given.time},
      {"runs", "N", "run this many cases instead", .value = &given.runs},
      {"fail-fast", NULL, "end the run at its first finding", .flag = &given.fail_fast},
      {"jobs", "N", "use this many cores (default: all)", .value = &given.jobs},
      {"seed", "N", "with --runs and --jobs 1, repeats a run exactly", .value = &given.seed},
      {"out", "DIR", "where results go, and resume from (default: planfuzz-out)",
       .value = &given.out},
      {"focus", "AREA", "planner, values, writes, virtual-tables, schemas or storage",
       .value = &given.focus},
      ORACLE_OPTION(&given.rig.oracles),
      REFERENCE_OPTION(&given.rig.reference),
      {"from", "FILE|DIR", "check these scripts or cases, then fuzz from them (repeatable)",
       .values = &given.from},
      KEEP_GOING_OPTION(&given.keeps_going),
      LOAD_OPTION(&given.rig.extensions),
      {"db", "FILE", "fuzz on this database's schema and a sample of its rows",
       .value = &given.database},
      {"min-checked", "PERCENT", "of the changed lines, for a pass (default: 75)",
       .value = &given.min_checked},
      SLOWDOWN_OPTION(&given.rig.max_slowdown),
      {"known", "FILE|DIR", "count these bugs, but do not fail on them (repeatable)",
       .values = &given.known},
      {"cold", NULL, "leave out the shipped seeds and known findings", .flag = &given.cold},
      {"sanitizer", "S", "address, none or both (default: both, in a long run)",
       .value = &given.sanitizer},
      {"fuzzer", "F", "libfuzzer (default) or afl", .value = &given.fuzzer},
      {0},
  };
  options_parse(
      arena,
      &(Usage){"[OPTION]...",
               "Fuzzes SQLite, and reduces what it finds to one small script for each bug.",
               options},
      argc, argv);
  return given;
}

static uint32_t random_seed(void) {
  uint32_t seed = 0;
  getentropy(&seed, sizeof seed);
  return seed % 1000000;
}

static FeedbackLevel feedback_from_environment(void) {
  const char *name = getenv("PLANFUZZ_FEEDBACK");
  if (!name || strcmp(name, "edges") == 0)
    return FEEDBACK_EDGES;
  if (strcmp(name, "none") != 0)
    fail("PLANFUZZ_FEEDBACK takes none or edges, not '%s'", name);
  return FEEDBACK_NONE;
}

static Area area_named(Arena *arena, const char *name) {
  Text names = {.arena = arena};
  for (Area area = 0; area < AREA_COUNT; area++) {
    if (!has_area(area))
      continue;
    if (strcmp(name, area_name(area)) == 0)
      return area;
    text_format(&names, "%s%s", area ? ", " : "", area_name(area));
  }
  fail("--focus takes one of %s, not '%s'", text_string(&names), name);
}

static unsigned min_checked_from(Arena *arena, const RunOptions *given) {
  const char *text = given->min_checked;
  if (!text)
    return USUAL_MIN_CHECKED;
  text = arena_text(arena, text, strlen(text) - has_suffix(text, "%"));
  unsigned percent = (unsigned)option_number("min-checked", text, 0, 100);
  bool can_count = given->rig.base && !given->database &&
                   !option_is_second("fuzzer", given->fuzzer, "libfuzzer", "afl") &&
                   (!given->sanitizer || strcmp(given->sanitizer, "address") != 0);
  if (percent && !can_count)
    fail("--min-checked needs --base, and no lines are counted with --db, --fuzzer afl or "
         "--sanitizer address");
  return percent;
}

static Sanitizing sanitizing_named(const char *name) {
  if (!name || strcmp(name, "both") == 0)
    return SANITIZE_CORPUS;
  if (strcmp(name, "address") != 0 && strcmp(name, "none") != 0)
    fail("--sanitizer takes address, none or both, not '%s'", name);
  return strcmp(name, "none") == 0 ? SANITIZE_NOTHING : SANITIZE_EVERYTHING;
}

static Settings settings_from(Arena *arena, const RunOptions *given) {
  if (given->time && given->runs)
    fail("give --time or --runs, not both");
  option_oracles(&given->rig);
  return (Settings){
      .out = given->out,
      .sanitizing = sanitizing_named(given->sanitizer),
      .insists_on_sanitizers = given->sanitizer != NULL,
      .uses_afl = option_is_second("fuzzer", given->fuzzer, "libfuzzer", "afl"),
      .focus = given->focus ? area_named(arena, given->focus) : AREA_ANY,
      .counts_runs = given->runs != NULL,
      .fails_fast = given->fail_fast,
      .keeps_going = given->keeps_going,
      .min_checked = min_checked_from(arena, given),
      .seconds = option_seconds("time", given->time ? given->time : "60s"),
      .runs = given->runs ? option_number("runs", given->runs, 0, INT64_MAX) : 0,
      .jobs = given->jobs ? option_number("jobs", given->jobs, 1, MAX_JOBS) : usable_cores(),
      .seed = given->seed ? option_number("seed", given->seed, 0, UINT32_MAX) : random_seed(),
      .feedback = feedback_from_environment(),
      .triage.folder = path_join(arena, given->out, ".state/staged"),
      .triage.reduction_s = USUAL_TRIAGE_SECONDS,
      // A bug that the base does not have is news, even if a release has it.
      .known = known_cases_load(arena, given->known, !given->cold && !given->rig.base),
  };
}

static void compare_sources(Arena *arena, const RigOptions *given, Settings *settings) {
  const ChangedFiles *files = changed_files_of(given->source, given->base);
  if (is_compiled(arena, files->base))
    return;
  settings->not_built = files->not_built;
  settings->untested =
      untested_between(arena, given->source, files, settings->sanitizing != SANITIZE_NOTHING);
  if (settings->untested.why_no_change)
    notice("this run cannot pass: %s", settings->untested.why_no_change);
  // All that is left is to settle what earlier runs have left in the folder.
  if (settings->untested.is_futile) {
    settings->counts_runs = false;
    settings->seconds = 0;
  }
}

// NULL if a run can tell how much of the change it has checked, or need not.
static const char *why_change_is_uncounted(Arena *arena, const Settings *settings) {
  const Rig *rig = &settings->triage.rig;
  if (!settings->aims || !settings->min_checked)
    return NULL;
  Strings rows = engine_script(arena, "--uncounted", rig->engine.source, rig->second.source);
  Strings files = {rows.items + 1, rows.n_items - 1};
  return files.n_items ? arena_format(arena,
                                      "no line is counted in %s, so nothing shows that this part "
                                      "of the change has run; --min-checked 0 passes without that",
                                      some_of(arena, files))
                       : NULL;
}

static void go_without_sanitizers(const RunOptions *given, Settings *settings, const char *where) {
  if (given->sanitizer && settings->sanitizing != SANITIZE_NOTHING)
    fail("--sanitizer needs an engine's source, and cannot work %s", where);
  settings->sanitizing = SANITIZE_NOTHING;
}

// Such an engine runs in a process of its own, and has edges only if it is a server's source.
static void start_drivers(Arena *arena, const RunOptions *given, Settings *settings) {
  const char *where = engine_kind()->is_piped ? "through a driver" : "on a binary release";
  if (settings->uses_afl)
    fail("--fuzzer afl needs an engine that is linked with the fuzzer, and cannot work %s",
         engine_kind()->is_piped ? where : "on a server");
  const Rig *rig = &settings->triage.rig;
  if (engine_kind()->is_piped)
    go_without_sanitizers(given, settings, where);
  settings->triage.rig = rig_build(arena, &given->rig, PLAIN_LIBRARY, (Strings){0});
  if (!engine_has_source(&rig->engine))
    go_without_sanitizers(given, settings, where);
  builds_add_servers(arena, settings);
  bool can_count = rig->second_is_base && rig->engine.counts_edges && rig->second.counts_edges;
  if (given->min_checked && settings->min_checked && !can_count)
    fail("--min-checked needs the source of the engine and of the base, and cannot work %s", where);
  bool is_same = rig->second_is_base && strcmp(rig->engine.library, rig->second.library) == 0;
  settings->aims = can_count && !is_same && settings->sanitizing != SANITIZE_EVERYTHING;
  settings->untested.why_no_change =
      is_same ? "the engine and the base are the same" : why_change_is_uncounted(arena, settings);
  if (settings->untested.why_no_change)
    notice("this run cannot pass: %s", settings->untested.why_no_change);
  if (!rig->engine.counts_edges)
    notice("%s reports no edges, so every case is generated afresh",
           engine_kind()->is_piped ? "a driver" : "a binary release");
}

static void build_engines(Arena *arena, const RunOptions *given, Settings *settings) {
  if (given->rig.base)
    compare_sources(arena, &given->rig, settings);
  FirstBuilds first = builds_choose_first(arena, settings, given->from.n_items > 0);
  Rig rig = rig_build(arena, &given->rig, first.library, first.workers);
  if (rig.second_is_base && !rig.slowdowns_fail)
    rig.slowdown_ratio = USUAL_SLOWDOWN_RATIO;
  settings->triage.rig = rig;
  // With a database, it is its tables that are under test, and not the lines that have changed.
  settings->aims = given->rig.base && !given->database &&
                   strcmp(first.library, AIMED_LIBRARY) == 0 && engine_has_source(&rig.second) &&
                   strcmp(rig.engine.library, rig.second.library) != 0;
  builds_assign(arena, settings);
}

static void announce(Arena *arena, const Settings *settings) {
  const Rig *rig = &settings->triage.rig;
  print_text(stdout, "Fuzzing %s %s%s%s on %zu %s, seed %u, into %s\n", engine_kind()->name,
             provenance_text(arena, &rig->engine.provenance),
             rig->second_is_base ? " against the base " : "",
             rig->second_is_base ? provenance_text(arena, &rig->second.provenance) : "",
             settings->jobs, settings->jobs == 1 ? "core" : "cores", settings->seed, settings->out);
  fflush(stdout);
}

int command_run(Arena *arena, int argc, char **argv) {
  RunOptions given = read_options(arena, argc, argv);
  Settings settings = settings_from(arena, &given);
  // Files come first, so that a bad one shows before minutes go into compiling.
  engines_load_extensions(arena, given.rig.extensions);
  settings.database_file = database_copy(arena, given.database);
  settings.database_path = given.database ? path_absolute(arena, given.database) : NULL;
  Seeds own_seeds = seeds_load(arena, given.from, settings.database_file);
  claim_out_file(arena, settings.out, OUT_SUMMARY);
  claim_out_file(arena, settings.out, OUT_REPORT);
  lock_out_folder(arena, settings.out);
  suggest_base(arena, &given.rig);
  bool is_prebuilt = engine_kind()->is_prebuilt;
  (is_prebuilt ? start_drivers : build_engines)(arena, &given, &settings);
  settings.database_damage = database_verify(arena, settings.database_file, &settings.triage.rig);
  seeds_add(arena, given.cold || is_prebuilt ? (Seeds){0} : seeds_shipped(arena),
            settings.triage.rig.engine.release, path_join(arena, settings.out, "corpus"));
  if (settings.explorer)
    announce(arena, &settings);
  return campaign_run(arena, &settings, own_seeds);
}
