// planfuzz bisect: which of the pinned releases have a bug. Bugs come and go and come back, so it
// tries every release and does not halve.
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/script/check_file.h"
#include "cli/script/load_case.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <stdlib.h>

static const struct {
  const char *key;
  const char *words;
} RESULTS[] = {
    [TRIAL_PASSES] = {"passes", "passes"},
    [TRIAL_FAILS] = {"fails", "FAILS"},
    [TRIAL_CANNOT_RUN] = {"cannot-run", "cannot run the script"},
    [TRIAL_CRASHES] = {"crashes", "CRASHES or hangs"},
};

// In shared memory.
typedef struct {
  Arena *arena;
  const InputFile *file;
  const char *version;
  // Without its engine.
  Rig rig;
  pid_t pid;
  TrialResult result;
  size_t not_compiled;
  // Why it cannot run the file, and whether that is bad input.
  char obstacle[512];
  bool is_bad_input;
} Release;

static const char *obstacle_of(const Release *release, const Tally *tally) {
  if (tally->bad_input)
    return tally->bad_input;
  if (!release->file->script && tally->last_did_not_compile)
    return "its last statement does not compile";
  return why_no_verdict(tally);
}

// A max-version is not obeyed, since the point is to find the fix.
static int try_release(void *context) {
  Release *release = context;
  const InputFile *file = release->file;
  Rig rig = release->rig;
  rig.engine = engine_build(release->arena, release->version, PLAIN_LIBRARY, (Strings){0});
  FileCheck check = {&rig, file};
  bool is_too_old = rig.engine.dialect.version < file->directives.min_version;
  for (size_t i = 0; !is_too_old && i < file->directives.configurations; i++)
    check_configuration(release->arena, &check, i);
  const char *obstacle = is_too_old ? "it has a min-version" : obstacle_of(release, &check.tally);
  release->result = check.tally.has_crashed ? TRIAL_CRASHES
                    : check.tally.failed    ? TRIAL_FAILS
                    : obstacle              ? TRIAL_CANNOT_RUN
                                            : TRIAL_PASSES;
  release->not_compiled = file->script ? 0 : check.tally.not_compiled;
  release->is_bad_input = check.tally.bad_input;
  snprintf(release->obstacle, sizeof release->obstacle, "%s", obstacle ? obstacle : "");
  return EXIT_CLEAN;
}

// The first time, most of the work is compiling, so the releases go side by side.
static void try_releases(Release *releases, size_t count) {
  size_t started = 0;
  size_t fewest = SIZE_MAX;
  for (size_t finished = 0; finished < count; finished++) {
    for (; started < count && started < finished + usable_cores(); started++)
      releases[started].pid = child_fork(try_release, &releases[started]);
    if (child_wait(releases[finished].pid).status != EXIT_CLEAN)
      exit(EXIT_BAD_INPUT);
    if (releases[finished].result != TRIAL_CRASHES && releases[finished].not_compiled < fewest)
      fewest = releases[finished].not_compiled;
  }
  // A fuzzer's case may have statements that compile nowhere. Any more show a missing feature.
  for (size_t i = 0; i < count; i++) {
    if (releases[i].result == TRIAL_PASSES && releases[i].not_compiled > fewest)
      releases[i].result = TRIAL_CANNOT_RUN;
  }
}

static json_t *conclude(const Release *releases, size_t count) {
  json_t *results = json_object();
  json_t *affected = json_array();
  const char *fixed_in = NULL;
  FOR_EACH(release, releases, count) {
    json_object_set_new(results, release->version, json_string(RESULTS[release->result].key));
    if (release->result == TRIAL_FAILS || release->result == TRIAL_CRASHES) {
      json_array_append_new(affected, json_string(release->version));
      fixed_in = NULL;
    } else if (release->result == TRIAL_PASSES && json_array_size(affected) && !fixed_in) {
      fixed_in = release->version;
    }
  }
  return json_pack("{so so ss?}", "releases", results, "affected", affected, "fixed_in", fixed_in);
}

static void print_conclusion(const Release *releases, size_t count, const json_t *conclusion,
                             const char *doubt) {
  FOR_EACH(release, releases, count) {
    printf("%-8s %s\n", release->version, RESULTS[release->result].words);
  }
  if (doubt)
    return;
  if (json_array_size(json_object_get(conclusion, "affected")) == 0)
    printf("\nNo pinned release has the bug. (These builds have no assertions or sanitizers.)\n");
  else if (*member_text(conclusion, "fixed_in"))
    printf("\nThe first pinned release without the bug is %s.\n",
           member_text(conclusion, "fixed_in"));
  else
    printf("\nNo pinned release has a fix.\n");
}

// For when no release is affected.
static const char *doubt_of(const Release *releases, size_t count) {
  const Release *newest = &releases[count - 1];
  FOR_EACH(release, releases, count) {
    if (release->result == TRIAL_PASSES)
      return newest->file->tree->needs_sanitizers
                 ? "the case needs assertions and sanitizers, which these builds lack"
                 : NULL;
  }
  if (newest->is_bad_input)
    fail("%s", newest->obstacle);
  return newest->obstacle;
}

int command_bisect(Arena *arena, int argc, char **argv) {
  RigOptions given = {0};
  bool as_json = false;
  const Option options[] = {
      ORACLE_OPTION(&given.oracles),
      REFERENCE_OPTION(&given.reference),
      {"json", NULL, "print the result as JSON", .flag = &as_json},
      {0},
  };
  const Usage usage = {
      "FILE [OPTION]...",
      "Checks a script, a saved case or a finding's folder on every pinned release.", options, 1,
      1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  Rig rig = {.oracles = option_oracles(&given)};
  const InputFile *file =
      load_input_or_fail(arena, path_is_folder(path) ? path_join(arena, path, "case.pb") : path);
  if (given.reference)
    rig.second = engine_build(arena, given.reference, PLAIN_LIBRARY, (Strings){0});
  Strings versions = pinned_releases(arena);
  size_t count = versions.n_items;
  Release *releases = shared_memory(count * sizeof *releases);
  for (size_t i = 0; i < count; i++)
    releases[i] = (Release){arena, file, versions.items[i], rig};
  try_releases(releases, count);

  json_t *conclusion = conclude(releases, count);
  bool is_affected = json_array_size(json_object_get(conclusion, "affected"));
  const char *doubt = is_affected ? NULL : doubt_of(releases, count);
  if (as_json)
    puts(json_dumps(conclusion, JSON_INDENT(2)));
  else
    print_conclusion(releases, count, conclusion, doubt);
  if (doubt)
    notice("no verdict: %s", doubt);
  return is_affected ? EXIT_FINDING : doubt ? EXIT_NO_VERDICT : EXIT_CLEAN;
}
