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

void suite_seeds_add(const Settings *settings, const Change *change, bool is_repeatable) {
  Arena arena = {0};
  const Rig *rig = &settings->triage.rig;
  TestFiles files = test_files_read(&arena, rig);
  if (files.n_items) {
    const RankedFile *ranked = rank_tests(&arena, files, change, !is_repeatable);
    SuiteYield yield = suite_search(&arena, (SuiteSearch){&rig->engine, change, ranked,
                                                          files.n_items, budget_seconds(settings),
                                                          .reads_clock = !settings->counts_runs});
    FOR_EACH(seed, yield.seeds.items, yield.seeds.n_items) {
      corpus_add(&arena, path_join(&arena, settings->out, "corpus"), *seed);
    }
    tell_of_yield(yield, files.n_items);
  }
  arena_free(&arena);
}
