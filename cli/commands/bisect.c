// planfuzz bisect: which of the pinned releases have a bug. Bugs come and go and come back, so it
// tries every release and does not halve.
#include "cli/check/load_case.h"
#include "cli/commands/bisect_git.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/system/child.h"
#include "cli/system/engine_choice.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <stdlib.h>

// The first time, most of the work is compiling, so the releases go side by side.
static void try_releases(Attempt *releases, size_t count) {
  size_t started = 0;
  size_t fewest = SIZE_MAX;
  for (size_t finished = 0; finished < count; finished++) {
    for (; started < count && started < finished + usable_cores(); started++)
      attempt_start(&releases[started]);
    if (!attempt_finish(&releases[finished]))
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

// Each is NULL if there is none.
typedef struct {
  const char *first_affected;
  // The first release that passes after the last that is affected.
  const char *fixed_in;
} Conclusion;

static Conclusion conclude(const Attempt *releases, size_t count) {
  Conclusion found = {0};
  FOR_EACH(release, releases, count) {
    if (shows_the_bug(release))
      found = (Conclusion){found.first_affected ? found.first_affected : release->name};
    else if (release->result == TRIAL_PASSES && found.first_affected && !found.fixed_in)
      found.fixed_in = release->name;
  }
  return found;
}

static void print_json(const Attempt *releases, size_t count, Conclusion found) {
  json_t *results = json_object();
  json_t *affected = json_array();
  FOR_EACH(release, releases, count) {
    json_object_set_new(results, release->name, json_string(attempt_key(release)));
    if (shows_the_bug(release))
      json_array_append_new(affected, json_string(release->name));
  }
  json_print(json_pack("{so so ss? ss?}", "releases", results, "affected", affected,
                       "first_affected", found.first_affected, "fixed_in", found.fixed_in));
}

static void print_conclusion(const Attempt *releases, size_t count, Conclusion found,
                             bool has_verdict) {
  FOR_EACH(release, releases, count) {
    printf("%-8s %s\n", release->name, attempt_words(release));
  }
  if (!has_verdict)
    return;
  if (!found.first_affected) {
    printf("\nNo pinned release has the bug. (These builds have no assertions or sanitizers.)\n");
    return;
  }
  printf("\nThe oldest pinned release with the bug is %s.\n", found.first_affected);
  if (found.fixed_in)
    printf("The first pinned release without the bug is %s.\n", found.fixed_in);
  else
    printf("No pinned release has a fix.\n");
}

// For when no release is affected.
static const char *why_unsure(const Attempt *releases, size_t count) {
  const Attempt *newest = &releases[count - 1];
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

static int bisect_releases(Arena *arena, const InputFile *file, Rig rig, bool as_json) {
  Strings versions = pinned_releases(arena);
  size_t count = versions.n_items;
  Attempt *releases = shared_memory(count * sizeof *releases);
  for (size_t i = 0; i < count; i++)
    releases[i] = (Attempt){arena, file, versions.items[i], .rig = rig};
  try_releases(releases, count);

  Conclusion found = conclude(releases, count);
  const char *reason = found.first_affected ? NULL : why_unsure(releases, count);
  if (as_json)
    print_json(releases, count, found);
  else
    print_conclusion(releases, count, found, !reason);
  if (reason)
    notice("no verdict: %s", reason);
  return found.first_affected ? EXIT_FINDING : reason ? EXIT_NO_VERDICT : EXIT_CLEAN;
}

int command_bisect(Arena *arena, int argc, char **argv) {
  RigOptions given = {0};
  const char *range = NULL;
  bool as_json = false;
  const Option options[] = {
      {"git", "GOOD..BAD", "find the commit that brought the bug in", .value = &range},
      {"sqlite", "CHECKOUT", "the git checkout for --git", .value = &given.source,
       .kind_prefix = "sqlite:"},
      {"engine", "KIND", "try the releases of this kind of engine, such as turso",
       .value = &given.source, .kind_prefix = ""},
      ORACLE_OPTION(&given.oracles),
      REFERENCE_OPTION(&given.reference),
      LOAD_OPTION(&given.extensions),
      {"json", NULL, "print the result as JSON", .flag = &as_json},
      {0},
  };
  const Usage usage = {"FILE [OPTION]...",
                       "Checks a script, a saved case or a finding's folder on every pinned "
                       "release,\nor on the commits of a checkout.",
                       options, 1, 1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  if (engine_kind()->is_piped && (range || given.source))
    fail("an engine behind a driver is bisected only over the pinned releases of its kind: give "
         "--engine KIND alone");
  if (!range != !given.source)
    fail("--git GOOD..BAD and --sqlite CHECKOUT go together");
  Rig rig = {.oracles = option_oracles(&given)};
  engines_load_extensions(arena, given.extensions);
  const InputFile *file =
      load_input_or_fail(arena, path_is_folder(path) ? path_join(arena, path, "case.pb") : path);
  if (given.reference)
    rig.second = reference_build(arena, given.reference, PLAIN_LIBRARY);
  return range ? bisect_git((Attempt){arena, file, NULL, given.source, rig}, range, as_json)
               : bisect_releases(arena, file, rig, as_json);
}
