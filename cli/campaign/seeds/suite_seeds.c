#include "cli/campaign/seeds/suite_seeds.h"

#include "cli/campaign/seeds/seeds.h"
#include "cli/campaign/seeds/suite/search.h"
#include "cli/system/files.h"

#include <math.h>

static double budget_seconds(const Settings *settings) {
  const double share_of_run = 0.05, least_s = 1, most_s = 20, cases_in_a_second = 500;
  double run_s =
      settings->counts_runs ? (double)settings->runs / cases_in_a_second : settings->seconds;
  double budget_s = fmin(fmax(share_of_run * run_s, least_s), most_s);
  return settings->counts_runs ? budget_s : fmin(budget_s, run_s / 2);
}

static void tell_of_yield(SuiteYield yield, size_t n_files) {
  enum { MOST_DEATHS_TOLD = 3 };
  for (size_t i = 0; i < yield.deaths.n_items && i < MOST_DEATHS_TOLD; i++)
    notice("%s. The rest of this test gives no seeds.", yield.deaths.items[i]);
  if (yield.was_refused)
    notice("the checkout's tests are not run, since this system cannot keep them from real files");
  print_text(stdout,
             "Took %zu %s the change from the checkout's tests, after running %zu of %zu %s\n",
             yield.seeds.n_items,
             yield.seeds.n_items == 1 ? "statement that reaches" : "statements that reach",
             yield.files_run, n_files, n_files == 1 ? "file" : "files");
  fflush(stdout);
}

static void save_seeds(Arena *arena, const char *out, Messages seeds, SeedFolder *folder) {
  const char *path = path_join(arena, path_absolute(arena, out), ".state/suite-seeds");
  path_remove(path);
  folder_make(path);
  snprintf(folder->path, sizeof folder->path, "%s", path);
  FOR_EACH(seed, seeds.items, seeds.n_items) {
    file_write(arena_format(arena, "%s/%zu", path, folder->count++), seed->data, seed->size);
    corpus_add(arena, path_join(arena, out, "corpus"), *seed);
  }
}

void suite_seeds_write(const Settings *settings, const Change *change, SeedFolder *folder) {
  Arena arena = {0};
  const Rig *rig = &settings->triage.rig;
  TestFiles files = test_files_read(&arena, rig);
  if (files.n_items) {
    // A repeatable run adds to the index, but does not read it.
    const RankedFile *ranked = rank_tests(&arena, files, change, !is_repeatable(settings));
    SuiteYield yield = suite_search(&arena, (SuiteSearch){&rig->engine, change, ranked,
                                                          files.n_items, budget_seconds(settings),
                                                          .reads_clock = !settings->counts_runs});
    save_seeds(&arena, settings->out, yield.seeds, folder);
    tell_of_yield(yield, files.n_items);
  }
  arena_free(&arena);
}
