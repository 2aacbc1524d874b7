// planfuzz bisect: which of the pinned releases have a bug. Bugs come and go and come back, so it
// tries every release and does not halve.
#include "cli/options.h"
#include "cli/script/check_file.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "harness/triage/finding.h"

#include <stdlib.h>

typedef enum { TRIAL_PASSES, TRIAL_FAILS, TRIAL_CRASHES, TRIAL_CANNOT_RUN } TrialResult;

static const struct {
  const char *key;
  const char *words;
} RESULTS[] = {
    [TRIAL_PASSES] = {"passes", "passes"},
    [TRIAL_FAILS] = {"fails", "FAILS"},
    [TRIAL_CRASHES] = {"crashes", "CRASHES or hangs"},
    [TRIAL_CANNOT_RUN] = {"cannot-run", "cannot run the script"},
};

// In shared memory.
typedef struct {
  Arena *arena;
  const InputFile *file;
  const char *version;
  Checker checker;
  pid_t pid;
  TrialResult result;
} Trial;

static int check_configurations(void *context) {
  const Trial *trial = context;
  for (size_t i = 0; i < trial->file->directives.configurations; i++) {
    Case *script = configured_case(trial->arena, trial->file, i);
    SessionOptions options = child_session_options(&trial->checker, script);
    // A saved check may name a switch by its bit, and the bits change between releases.
    options.every_variant = true;
    if (run_case(trial->arena, &options, script, NULL))
      return EXIT_FINDING;
  }
  return EXIT_CLEAN;
}

static int try_release(void *context) {
  Trial *trial = context;
  trial->checker.library = engine_library(trial->arena, trial->version);
  ChildEnd end = child_wait(child_fork(check_configurations, trial));
  if (end.signal)
    trial->result = TRIAL_CRASHES;
  else if (end.status == EXIT_FINDING)
    trial->result = TRIAL_FAILS;
  else if (input_error(trial->arena, trial->file, trial->checker.library))
    trial->result = TRIAL_CANNOT_RUN;
  return end.status == EXIT_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_CLEAN;
}

// The first time, most of the work is compiling, so the releases go side by side.
static void run_trials(Trial *trials, size_t count) {
  size_t started = 0;
  for (size_t finished = 0; finished < count; finished++) {
    for (; started < count && started < finished + usable_cores(); started++)
      trials[started].pid = child_fork(try_release, &trials[started]);
    if (child_wait(trials[finished].pid).status != EXIT_CLEAN)
      exit(EXIT_BAD_INPUT);
  }
}

static json_t *conclude(const Trial *trials, size_t count) {
  json_t *releases = json_object();
  json_t *affected = json_array();
  const char *fixed_in = NULL;
  for (const Trial *trial = trials; trial < trials + count; trial++) {
    json_object_set_new(releases, trial->version, json_string(RESULTS[trial->result].key));
    if (trial->result == TRIAL_FAILS || trial->result == TRIAL_CRASHES) {
      json_array_append_new(affected, json_string(trial->version));
      fixed_in = NULL;
    } else if (trial->result == TRIAL_PASSES && json_array_size(affected) && !fixed_in) {
      fixed_in = trial->version;
    }
  }
  return json_pack("{so so ss?}", "releases", releases, "affected", affected, "fixed_in", fixed_in);
}

static void print_conclusion(const Trial *trials, size_t count, const json_t *conclusion) {
  for (size_t i = 0; i < count; i++)
    printf("%-8s %s\n", trials[i].version, RESULTS[trials[i].result].words);
  if (json_array_size(json_object_get(conclusion, "affected")) == 0)
    printf("\nNo pinned release has the bug. (These builds have no assertions or sanitizers.)\n");
  else if (*member_text(conclusion, "fixed_in"))
    printf("\nThe first pinned release without the bug is %s.\n",
           member_text(conclusion, "fixed_in"));
  else
    printf("\nNo pinned release has a fix.\n");
}

int command_bisect(Arena *arena, int argc, char **argv) {
  const char *oracles = NULL, *reference = NULL;
  bool as_json = false;
  const Option options[] = {
      ORACLE_OPTION(&oracles),
      REFERENCE_OPTION(&reference),
      {"json", NULL, "print the result as JSON", .flag = &as_json},
      {0},
  };
  const Usage usage = {
      "FILE [OPTION]...",
      "Checks a script, a saved case or a finding's folder on every pinned release.", options, 1,
      1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  Checker checker = {.oracles = option_oracles(oracles, reference)};
  const char *error = NULL;
  const InputFile *file = load_input_file(
      arena, path_is_folder(path) ? path_join(arena, path, "case.pb") : path, &error);
  if (!file)
    fail("%s", error);
  checker.reference = reference ? engine_library(arena, reference) : NULL;
  Strings versions = pinned_releases(arena);
  size_t count = versions.n_items;
  Trial *trials = shared_memory(count * sizeof *trials);
  for (size_t i = 0; i < count; i++)
    trials[i] = (Trial){arena, file, versions.items[i], checker};
  run_trials(trials, count);

  size_t runnable = 0;
  for (size_t i = 0; i < count; i++)
    runnable += trials[i].result != TRIAL_CANNOT_RUN;
  if (runnable == 0)
    fail("%s", input_error(arena, file, trials[count - 1].checker.library));
  json_t *conclusion = conclude(trials, count);
  if (as_json)
    puts(json_dumps(conclusion, JSON_INDENT(2)));
  else
    print_conclusion(trials, count, conclusion);
  return json_array_size(json_object_get(conclusion, "affected")) ? EXIT_FINDING : EXIT_CLEAN;
}
