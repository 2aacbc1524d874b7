// git bisect keeps its state in a repository, so it gets a bare one of its own, which borrows the
// checkout's objects. Each commit is built from an export in the cache.
#include "cli/commands/bisect_git.h"

#include "cli/system/checkout.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "cli/system/private_folder.h"
#include "engines/engine_kind.h"

#include <string.h>

typedef struct {
  Arena *arena;
  Attempt model;
  // Each commit that was tried, with its result. NULL without --json.
  json_t *tried;
  // What the bad end does not compile of a saved case. Any more show a missing feature.
  size_t not_compiled;
} Search;

static const char *commit_named(const Search *search, const char *revision) {
  const char *commit = checkout_commit(search->arena, search->model.checkout, revision);
  if (!commit)
    fail("%s", why_no_revision(search->arena, search->model.checkout, revision));
  return commit;
}

static const char *summary_of(const Search *search, const char *commit) {
  return ask_git(
      search->arena, search->model.checkout,
      (const char *[]){"log", "-1", "--no-show-signature", "--format=%h %s", commit, NULL});
}

static const Attempt *try_commit(const Search *search, const char *commit) {
  Attempt *attempt = shared_memory(sizeof *attempt);
  *attempt = search->model;
  attempt->name = commit;
  attempt_start(attempt);
  attempt_finish(attempt);
  if (attempt->result == TRIAL_PASSES && attempt->not_compiled > search->not_compiled) {
    attempt->result = TRIAL_CANNOT_RUN;
    snprintf(attempt->obstacle, sizeof attempt->obstacle, "some statements do not compile");
  }
  bool is_skipped = attempt->result == TRIAL_CANNOT_RUN;
  if (search->tried)
    json_object_set_new(search->tried, commit, json_string(attempt_key(attempt)));
  else
    print_text(stdout, "%s: %s%s\n", summary_of(search, commit), is_skipped ? "skipped, for " : "",
               is_skipped ? attempt->obstacle : attempt_words(attempt));
  fflush(stdout);
  return attempt;
}

static const char *private_repository(const Search *search) {
  Arena *arena = search->arena;
  const char *checkout = search->model.checkout;
  const char *absolute = path_absolute(arena, folder_make_private(arena));
  const char *top =
      ask_git(arena, checkout, (const char *[]){"rev-parse", "--show-toplevel", NULL});
  if (!git_output(arena, checkout,
                  (const char *[]){"clone", "--quiet", "--bare", "--shared", top, absolute, NULL}))
    fail("git cannot clone %s", checkout);
  return absolute;
}

static Strings commits_left(Arena *arena, const char *repository) {
  const char *arguments[] = {"rev-list", "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*",
                             NULL};
  return split_lines(arena, git_output(arena, repository, arguments));
}

// Returns the commits that may be the first bad one. There are several only if some were skipped.
static Strings halve(const Search *search, const char *good, const char *bad) {
  Arena *arena = search->arena;
  const char *repository = private_repository(search);
  bool goes_on = git_output(arena, repository,
                            (const char *[]){"bisect", "start", "--no-checkout", bad, good, NULL});
  Strings left = commits_left(arena, repository);
  for (; goes_on && left.n_items > 1; left = commits_left(arena, repository)) {
    const Attempt *attempt = try_commit(search, checkout_commit(arena, repository, "BISECT_HEAD"));
    const char *word = shows_the_bug(attempt)            ? "bad"
                       : attempt->result == TRIAL_PASSES ? "good"
                                                         : "skip";
    goes_on = git_output(arena, repository, (const char *[]){"bisect", word, attempt->name, NULL});
  }
  path_remove(repository);
  if (!left.n_items)
    fail("git bisect does not start on %s..%s", good, bad);
  return left;
}

typedef struct {
  int status;
  const char *message;
  Strings commits;
} Conclusion;

static Conclusion search_between(Search *search, const char *good, const char *bad) {
  const Attempt *last = try_commit(search, bad);
  if (last->is_bad_input && !shows_the_bug(last))
    fail("%s", last->obstacle);
  if (last->result == TRIAL_PASSES && !search->model.file->tree->needs_sanitizers)
    return (Conclusion){EXIT_CLEAN, "BAD does not have the bug."};
  if (!shows_the_bug(last))
    return (Conclusion){EXIT_NO_VERDICT, "No verdict: a plain build of BAD cannot show the bug."};
  search->not_compiled = last->not_compiled;
  const Attempt *first = try_commit(search, good);
  if (shows_the_bug(first))
    return (Conclusion){EXIT_NO_VERDICT, "No verdict: GOOD has the bug too. Name an older commit."};
  if (first->result != TRIAL_PASSES)
    return (Conclusion){EXIT_NO_VERDICT,
                        "No verdict: GOOD cannot run the file. Name a newer commit."};
  Strings commits = halve(search, good, bad);
  return (Conclusion){EXIT_FINDING,
                      commits.n_items == 1
                          ? "The commit that brought the bug in:"
                          : "Commits had to be skipped, so any of these brought the bug in:",
                      commits};
}

static void print_conclusion(const Search *search, Conclusion conclusion) {
  if (!search->tried) {
    printf("\n%s\n", conclusion.message);
    for (size_t i = 0; i < conclusion.commits.n_items; i++)
      print_text(stdout, "%s\n", summary_of(search, conclusion.commits.items[i]));
    return;
  }
  json_t *commits = json_array();
  for (size_t i = 0; i < conclusion.commits.n_items; i++)
    json_array_append_new(commits, json_string(conclusion.commits.items[i]));
  json_print(json_pack("{so so}", "tried", search->tried, "first_bad", commits));
  if (conclusion.status == EXIT_NO_VERDICT)
    notice("%s", conclusion.message);
}

int bisect_git(Attempt model, const char *range, bool as_json) {
  Arena *arena = model.arena;
  const char *dots = strstr(range, "..");
  if (!dots || dots == range)
    fail("--git takes GOOD..BAD, not '%s'", range);
  const char *named = model.checkout;
  if (!(model.checkout = checkout_of(arena, named)) || !is_git_checkout(arena, model.checkout))
    fail("%s is not a git checkout of %s", named, engine_kind()->name);
  Search search = {arena, model, as_json ? json_object() : NULL, SIZE_MAX};
  const char *good = commit_named(&search, arena_text(arena, range, (size_t)(dots - range)));
  const char *bad = commit_named(&search, dots[2] ? dots + 2 : "HEAD");
  if (!git_output(arena, model.checkout,
                  (const char *[]){"merge-base", "--is-ancestor", good, bad, NULL}))
    fail("in --git %s, the good commit is not an ancestor of the bad one", range);
  Conclusion conclusion = search_between(&search, good, bad);
  print_conclusion(&search, conclusion);
  return conclusion.status;
}
