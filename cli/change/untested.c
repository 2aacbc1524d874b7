#include "cli/change/untested.h"

#include "cli/system/engines.h"
#include "grammar/base/text.h"

#include <string.h>

const char *some_of(Arena *arena, Strings names) {
  enum { MOST_NAMED = 8 };
  Text text = {.arena = arena};
  for (size_t i = 0; i < names.n_items && i < MOST_NAMED; i++)
    text_format(&text, "%s%s", i ? ", " : "", names.items[i]);
  if (names.n_items > MOST_NAMED)
    text_format(&text, " and %zu more", names.n_items - MOST_NAMED);
  return text_string(&text);
}

static bool differ_in(Arena *arena, const char *source, const char *base, const char *product) {
  return strcmp(engine_product(arena, source, product), engine_product(arena, base, product)) != 0;
}

static const char *why_edits_are_harmless(Arena *arena, const ChangedFiles *files) {
  if (files->built.n_items)
    return arena_format(arena, "only comments or white space changed in %s",
                        some_of(arena, files->built));
  return arena_format(arena, "no source of the engine changed, only %s",
                      some_of(arena, files->all));
}

static const char *why_edits_are_unseen(Arena *arena, const ChangedFiles *files) {
  return arena_format(
      arena, "the engine and the base are the same, but for any edits that were not compiled%s%s",
      files->built.n_items ? ", in " : "", some_of(arena, files->built));
}

static Untested nothing_to_test(const char *why) {
  return (Untested){.why_nothing_to_test = why, .is_futile = true};
}

Untested untested_between(Arena *arena, const char *source, const ChangedFiles *files,
                          bool has_assertions) {
  const char *base = files->base;
  if (differ_in(arena, source, base, "code:quick"))
    return (Untested){0};
  if (has_assertions && differ_in(arena, source, base, "code:assert"))
    return (Untested){.only_assertions_differ = true};
  bool is_outside_engine = files->all.n_items && !files->built.n_items;
  if (!is_outside_engine && differ_in(arena, source, base, "text"))
    return (Untested){why_edits_are_unseen(arena, files), .is_futile = true};
  if (files->all.n_items)
    return nothing_to_test(why_edits_are_harmless(arena, files));
  if (files->is_known && files->is_of_commits)
    return nothing_to_test("the commits since the base change no file");
  if (!files->is_known && differ_in(arena, source, base, "bytes"))
    return nothing_to_test("only comments or white space changed");
  return (Untested){"the engine and the base are the same"};
}
