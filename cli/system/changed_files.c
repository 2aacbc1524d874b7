#include "cli/system/changed_files.h"

#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/driver/driver.h"

#include <stdlib.h>
#include <string.h>

// What follows `key` and a tab at the start of the row, or NULL.
static const char *after(const char *row, const char *key) {
  size_t length = strlen(key);
  return strncmp(row, key, length) == 0 && row[length] == '\t' ? row + length + 1 : NULL;
}

static void build_extensions(Arena *arena, ChangedFiles *files, const char *source, Strings paths) {
  Text list = {.arena = arena};
  FOR_EACH(path, paths.items, paths.n_items) {
    text_format(&list, "%s\n", *path);
  }
  setenv(BUILT_IN_VARIABLE, text_string(&list), true);
  if (!paths.n_items)
    return;
  const char *table = path_join(arena, engine_product(arena, source, "source"), "extensions.tsv");
  Strings rows = path_exists(table)
                     ? split_lines(arena, (char *)file_read(arena, table, SIZE_MAX).data)
                     : (Strings){0};
  FOR_EACH(path, paths.items, paths.n_items) {
    const char *fate = NULL;
    for (size_t i = 0; !fate && i < rows.n_items; i++)
      fate = after(rows.items[i], *path);
    if (fate && *fate)
      PUSH(arena, &files->not_built, items, arena_format(arena, "%s (%s)", *path, fate));
    else
      PUSH(arena, &files->built, items, *path);
    if (fate && !*fate)
      PUSH(arena, &files->added_extensions, items, *path);
  }
}

static bool is_checkout(Arena *arena, const char *source) {
  return source && path_exists(path_join(arena, source, engine_kind()->source->checkout_mark));
}

static ChangedFiles compare(Arena *arena, const char *source, const char *base) {
  bool are_alike = is_checkout(arena, source) == is_checkout(arena, base);
  // What only a checkout is built with would otherwise look like a part of the change.
  if (!are_alike)
    setenv("PLANFUZZ_NOTHING_BUILT_IN", "1", true);
  ChangedFiles files = {base,
                        are_alike && source && path_is_folder(source) && path_is_folder(base)};
  if (!files.is_known)
    return files;
  Strings rows = engine_script(arena, "--changes", source, base);
  Strings extensions = {0};
  // The first row is the heading.
  FOR_EACH(row, rows.items + 1, rows.n_items - 1) {
    const char *path = strchr(*row, '\t') + 1;
    PUSH(arena, &files.all, items, path);
    if (after(*row, "engine"))
      PUSH(arena, &files.built, items, path);
    else if (after(*row, "extension"))
      PUSH(arena, &extensions, items, path);
    else if (after(*row, "program"))
      PUSH(arena, &files.not_built, items, path);
  }
  build_extensions(arena, &files, source, extensions);
  return files;
}

const ChangedFiles *changed_files_of(const char *source, const char *base) {
  static Arena arena;
  static ChangedFiles files;
  if (files.base)
    return &files;
  files = compare(&arena, source, base_source(&arena, base, source));
  files.is_of_commits = is_another_commit(&arena, base, source);
  return &files;
}
