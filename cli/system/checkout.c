#include "cli/system/checkout.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"

#include <string.h>

char *git_output(Arena *arena, const char *folder, const char *const *arguments) {
  Strings argv = {0};
  for (const char *const *word = (const char *[]){"git", "--no-optional-locks", "-C", folder, NULL};
       *word; word++)
    PUSH(arena, &argv, items, *word);
  do
    PUSH(arena, &argv, items, *arguments);
  while (*arguments++);
  return child_output(arena, (Program){argv.items, .log = "/dev/null"});
}

const char *ask_git(Arena *arena, const char *folder, const char *const *arguments) {
  Strings lines = split_lines(arena, git_output(arena, folder, arguments));
  return lines.n_items ? lines.items[0] : NULL;
}

const char *checkout_of(Arena *arena, const char *source) {
  if (!path_exists(source))
    return NULL;
  const char *folder = path_absolute(arena, source);
  const SourceRules *rules = engine_kind()->source;
  if (has_suffix(folder, path_join(arena, "", rules->unit)))
    folder = path_sibling(arena, folder, "");
  const char *tracked[] = {"ls-files", "--", rules->unit, rules->checkout_mark, NULL};
  return path_is_folder(folder) && ask_git(arena, folder, tracked) ? folder : NULL;
}

const char *checkout_commit(Arena *arena, const char *checkout, const char *revision) {
  return ask_git(arena, checkout,
                 (const char *[]){"rev-parse", "--quiet", "--verify", "--end-of-options",
                                  arena_format(arena, "%s^{commit}", revision), NULL});
}

bool checkout_has_edits(Arena *arena, const char *checkout) {
  return ask_git(
      arena, checkout,
      (const char *[]){"status", "--porcelain", "--untracked-files=no", "--", ".", NULL});
}

// A long history takes git a second or more, and a campaign asks about the same lines again.
const char *checkout_blame(Arena *arena, const char *source, const char *path, size_t line) {
  static json_t *answers;
  answers = answers ? answers : json_object();
  const char *question = arena_format(arena, "%s/%s:%zu", source, path, line);
  if (!json_object_get(answers, question)) {
    const char *row =
        ask_git(arena, path_is_folder(source) ? source : path_sibling(arena, source, ""),
                (const char *[]){"blame", "--porcelain", arena_format(arena, "-L%zu,+1", line),
                                 "--", path, NULL});
    // An edit that is not committed has a hash of zeros.
    size_t length = row && row[strspn(row, "0")] != ' ' ? strcspn(row, " ") : 0;
    json_object_set_new_nocheck(answers, question, json_stringn(length ? row : "", length));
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
