#include "cli/system/checkout.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/fossil.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"

#include <stdlib.h>
#include <string.h>

// ---- git ----

// As `git rev-parse --local-env-vars` lists them, but for those that carry settings: CI may name a
// safe directory there.
void forget_git_environment(void) {
  static const char *const names[] = {"GIT_ALTERNATE_OBJECT_DIRECTORIES",
                                      "GIT_COMMON_DIR",
                                      "GIT_DIR",
                                      "GIT_GRAFT_FILE",
                                      "GIT_IMPLICIT_WORK_TREE",
                                      "GIT_INDEX_FILE",
                                      "GIT_INTERNAL_SUPER_PREFIX",
                                      "GIT_NAMESPACE",
                                      "GIT_OBJECT_DIRECTORY",
                                      "GIT_PREFIX",
                                      "GIT_QUARANTINE_PATH",
                                      "GIT_SHALLOW_FILE",
                                      "GIT_WORK_TREE"};
  FOR_EACH(name, names, COUNT_OF(names)) {
    unsetenv(*name);
  }
}

char *git_output(Arena *arena, const char *folder, const char *const *arguments) {
  return child_output_of(arena, (const char *[]){"git", "--no-optional-locks", "-C", folder, NULL},
                         arguments);
}

const char *ask_git(Arena *arena, const char *folder, const char *const *arguments) {
  Strings lines = split_lines(arena, git_output(arena, folder, arguments));
  return lines.n_items ? lines.items[0] : NULL;
}

bool is_git_checkout(Arena *arena, const char *folder) {
  const SourceRules *rules = engine_kind()->source;
  return ask_git(arena, folder,
                 (const char *[]){"ls-files", "--", rules->unit, rules->checkout_mark, NULL});
}

static bool is_shallow(Arena *arena, const char *checkout) {
  const char *answer =
      ask_git(arena, checkout, (const char *[]){"rev-parse", "--is-shallow-repository", NULL});
  return answer && strcmp(answer, "true") == 0;
}

// Fossil's export to git names each check-in in a trailer of its commit.
static const char *commit_of_check_in(Arena *arena, const char *checkout, const char *hash) {
  enum { FEWEST_DIGITS = 4 };
  if (strlen(hash) < FEWEST_DIGITS || hash[strspn(hash, "0123456789abcdefABCDEF")])
    return NULL;
  const char *arguments[] = {"rev-list", "--all", "--regexp-ignore-case",
                             arena_format(arena, "--grep=^FossilOrigin-Name: %s", hash), NULL};
  Strings commits = split_lines(arena, git_output(arena, checkout, arguments));
  if (commits.n_items > 1)
    fail("the Fossil hash %s fits several commits of %s, such as %.12s and %.12s", hash, checkout,
         commits.items[0], commits.items[1]);
  return commits.n_items ? commits.items[0] : NULL;
}

static const char *git_commit(Arena *arena, const char *checkout, const char *revision) {
  const char *commit =
      ask_git(arena, checkout,
              (const char *[]){"rev-parse", "--quiet", "--verify", "--end-of-options",
                               arena_format(arena, "%s^{commit}", revision), NULL});
  return commit ? commit : commit_of_check_in(arena, checkout, revision);
}

static const char *git_blame(Arena *arena, const char *checkout, const char *path, size_t line) {
  const char *rows =
      git_output(arena, checkout,
                 (const char *[]){"blame", "--porcelain", arena_format(arena, "-L%zu,+1", line),
                                  "--", path, NULL});
  // An edit that is not committed has a hash of zeros. A shallow clone puts all that is older down
  // to its first commit.
  if (!rows || rows[strspn(rows, "0")] == ' ' ||
      (strstr(rows, "\nboundary\n") && is_shallow(arena, checkout)))
    return NULL;
  return arena_text(arena, rows, strcspn(rows, " "));
}

// ---- Either ----

static const char *folder_of(Arena *arena, const char *source) {
  const char *path = path_absolute(arena, source);
  bool is_unit = has_suffix(path, path_join(arena, "", engine_kind()->source->unit));
  return is_unit ? path_absolute(arena, path_sibling(arena, path, "")) : path;
}

static bool is_fossil_checkout(Arena *arena, const char *folder) {
  const SourceRules *rules = engine_kind()->source;
  return fossil_root(arena, folder) && !is_git_checkout(arena, folder) &&
         (fossil_tracks(arena, folder, rules->checkout_mark) ||
          fossil_tracks(arena, folder, rules->unit));
}

const char *checkout_of(Arena *arena, const char *source) {
  const char *folder = path_exists(source) ? folder_of(arena, source) : "";
  return path_is_folder(folder) &&
                 (is_git_checkout(arena, folder) || is_fossil_checkout(arena, folder))
             ? folder
             : NULL;
}

const char *checkout_commit(Arena *arena, const char *checkout, const char *revision) {
  return (is_fossil_checkout(arena, checkout) ? fossil_commit : git_commit)(arena, checkout,
                                                                            revision);
}

const char *why_no_revision(Arena *arena, const char *checkout, const char *revision) {
  const char *advice = "";
  if (is_fossil_checkout(arena, checkout))
    advice = " (Fossil's are such as current, prev, a tag or a hash)";
  else if (is_shallow(arena, checkout))
    advice = ". It is a shallow clone: get more with 'git fetch --unshallow', or give GitHub's "
             "checkout action 'fetch-depth: 0'";
  return arena_format(arena, "%s has no such revision as '%s'%s", checkout, revision, advice);
}

bool checkout_has_edits(Arena *arena, const char *checkout) {
  const char *status[] = {"status", "--porcelain", "--untracked-files=no", "--", ".", NULL};
  return is_fossil_checkout(arena, checkout) ? fossil_has_edits(arena, checkout)
                                             : ask_git(arena, checkout, status) != NULL;
}

// A long history takes a second or more, and a campaign asks about the same lines again.
const char *checkout_blame(Arena *arena, const char *source, const char *path, size_t line) {
  static json_t *answers;
  answers = answers ? answers : json_object();
  const char *question = arena_format(arena, "%s/%s:%zu", source, path, line);
  if (!json_object_get(answers, question)) {
    // The user may have removed the file since the engine was built.
    const char *folder = path_is_folder(source) ? source : path_sibling(arena, source, "");
    const char *commit = path_exists(path_join(arena, folder, path))
                             ? (is_fossil_checkout(arena, folder) ? fossil_blame : git_blame)(
                                   arena, folder, path, line)
                             : NULL;
    json_object_set_new_nocheck(answers, question, json_string(commit ? commit : ""));
  }
  return member_text(answers, question);
}

const char *path_in_checkout(Arena *arena, const char *source, const char *name) {
  for (const char *const *top = engine_kind()->source->folders; *source && *top; top++) {
    const char *folder = path_join(arena, source, *top);
    Strings below = path_is_folder(folder) ? folder_list(arena, folder) : (Strings){0};
    for (size_t i = 0; i <= below.n_items; i++) {
      const char *path =
          path_join(arena, i ? path_join(arena, *top, below.items[i - 1]) : *top, name);
      if (path_exists(path_join(arena, source, path)))
        return path;
    }
  }
  return name;
}
