// planfuzz run: reads the options, builds the engine, seeds the corpus and starts the campaign.
#include "cli/campaign/campaign.h"
#include "cli/options.h"
#include "cli/script/seeds.h"
#include "cli/system/files.h"
#include "grammar/generate/mutate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { MAX_JOBS = 1024 };

typedef struct {
  const char *sqlite, *reference, *time, *runs, *jobs, *seed, *out, *oracles, *sanitizer, *fuzzer;
  Strings from, known;
  bool cold;
} RunOptions;

static RunOptions read_options(Arena *arena, int argc, char **argv) {
  RunOptions given = {.out = "planfuzz-out"};
  const Option options[] = {
      SQLITE_OPTION(&given.sqlite),
      {"time", "T", "fuzz for this long: 90s, 10m, 8h (default: 60s)", .value = &given.time},
      {"runs", "N", "run this many cases instead", .value = &given.runs},
      {"jobs", "N", "use this many cores (default: all)", .value = &given.jobs},
      {"seed", "N", "with --runs and --jobs 1, repeats a run exactly", .value = &given.seed},
      {"out", "DIR", "where results go, and resume from (default: planfuzz-out)",
       .value = &given.out},
      ORACLE_OPTION(&given.oracles),
      REFERENCE_OPTION(&given.reference),
      {"from", "FILE|DIR", "also start from these scripts or cases (repeatable)",
       .values = &given.from},
      {"known", "FILE|DIR", "count these bugs, but do not fail on them (repeatable)",
       .values = &given.known},
      {"cold", NULL, "leave out the shipped seeds and known findings", .flag = &given.cold},
      {"sanitizer", "S", "address or none (default: explore fast, then sanitize)",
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
  // Scripts may still ask for "plans".
  if (!name || strcmp(name, "edges") == 0 || strcmp(name, "plans") == 0)
    return FEEDBACK_EDGES;
  if (strcmp(name, "none") != 0)
    fail("PLANFUZZ_FEEDBACK takes none or edges, not '%s'", name);
  return FEEDBACK_NONE;
}

static Settings settings_from(Arena *arena, const RunOptions *given) {
  if (given->time && given->runs)
    fail("give --time or --runs, not both");
  option_is_second("sanitizer", given->sanitizer, "address", "none");
  const char *source = given->sqlite ? given->sqlite : "";
  return (Settings){
      .out = given->out,
      .source = path_exists(source) ? path_absolute(arena, source) : source,
      .sanitizer = given->sanitizer ? given->sanitizer : "both",
      .uses_afl = option_is_second("fuzzer", given->fuzzer, "libfuzzer", "afl"),
      .counts_runs = given->runs != NULL,
      .seconds = option_seconds("time", given->time ? given->time : "60s"),
      .runs = given->runs ? option_number("runs", given->runs, 0, INT64_MAX) : 0,
      .jobs = given->jobs ? option_number("jobs", given->jobs, 1, MAX_JOBS) : usable_cores(),
      .seed = given->seed ? option_number("seed", given->seed, 0, UINT32_MAX) : random_seed(),
      .feedback = feedback_from_environment(),
      .triage.oracles = option_oracles(given->oracles, given->reference),
      .triage.folder = path_join(arena, given->out, ".state/staged"),
      .known = known_cases_load(arena, given->known, !given->cold),
  };
}

static void build_engines(Arena *arena, const RunOptions *given, Settings *settings) {
  bool two_tiers = !given->sanitizer;
  bool only_sanitized = strcmp(settings->sanitizer, "address") == 0;
  const char *explorers[2][2] = {{"fast:worker", "address:worker"},
                                 {"afl:worker", "afl-address:worker"}};
  // Triage is quickest on the optimised engine, but not by enough to compile one for it.
  const char *products[] = {settings->uses_afl || only_sanitized ? "plain:library" : "fast:library",
                            explorers[settings->uses_afl][only_sanitized], "address:worker"};
  if (given->reference)
    settings->triage.reference = engine_product(arena, given->reference, "fast:library");
  Strings built = engine_products(arena, given->sqlite, (Strings){products, two_tiers ? 3 : 2});
  settings->triage.library = built.items[0];
  settings->triage.engine = engine_facts(built.items[0]);
  if (given->reference)
    engine_facts(settings->triage.reference);
  settings->explorer = built.items[1];
  if (two_tiers) {
    settings->sanitized = built.items[2];
    PUSH(arena, &settings->triage.workers, items, settings->sanitized);
  }
  PUSH(arena, &settings->triage.workers, items, settings->explorer);
}

int command_run(Arena *arena, int argc, char **argv) {
  RunOptions given = read_options(arena, argc, argv);
  Settings settings = settings_from(arena, &given);
  // Files are read first, so that a bad one shows before minutes go into compiling.
  Seeds own_seeds = seeds_load(arena, given.from);
  lock_out_folder(arena, settings.out);
  build_engines(arena, &given, &settings);
  seeds_verify(arena, own_seeds, settings.triage.library, settings.triage.engine);
  const char *corpus = path_join(arena, settings.out, "corpus");
  Dialect dialect = settings.triage.engine.dialect;
  seeds_add(arena, own_seeds, dialect, corpus);
  if (!given.cold)
    seeds_add(arena, seeds_shipped(arena), dialect, corpus);
  // AFL++ cannot start from nothing.
  if (settings.uses_afl && folder_list(arena, corpus).n_items == 0)
    corpus_add(arena, corpus,
               mutate_input((MutationOptions){arena, dialect, settings.seed, MAX_FUZZ_INPUT_BYTES},
                            NULL, 0));
  print_text(stdout, "Fuzzing SQLite %s on %zu %s, seed %u, into %s\n",
             settings.triage.engine.version, settings.jobs, settings.jobs == 1 ? "core" : "cores",
             settings.seed, settings.out);
  fflush(stdout);
  return campaign_run(arena, &settings);
}
