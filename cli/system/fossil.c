#include "cli/system/fossil.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "grammar/syntax/print.h"
#include "grammar/values/rows.h"

#include <string.h>

// What it prints, or NULL if it fails. `arguments` ends with NULL.
static char *fossil_output(Arena *arena, const char *folder, const char *const *arguments) {
  return child_output_of(arena, (const char *[]){"env", "-C", folder, "fossil", NULL}, arguments);
}

const char *fossil_root(Arena *arena, const char *folder) {
  char *path = arena_format(arena, "%s/", folder);
  for (char *slash = NULL; (slash = strrchr(path, '/')); *slash = '\0') {
    slash[1] = '\0';
    if (path_is_file(path_sibling(arena, path, ".fslckout")) ||
        path_is_file(path_sibling(arena, path, "_FOSSIL_")))
      return path;
  }
  return NULL;
}

bool fossil_tracks(Arena *arena, const char *folder, const char *path) {
  const char *listed =
      fossil_root(arena, folder)
          ? fossil_output(arena, folder, (const char *[]){"ls", "-r", "current", "--", path, NULL})
          : NULL;
  return listed && *listed;
}

// The prefix of several hashes gets a block for each.
const char *fossil_commit(Arena *arena, const char *folder, const char *revision) {
  static const char label[] = "artifact:";
  const char *name = strcmp(revision, "HEAD") == 0 ? "current" : revision;
  const char *arguments[] = {"whatis", "--type", "ci", "--", name, NULL};
  Strings lines = split_lines(arena, fossil_output(arena, folder, arguments));
  Strings hashes = {0};
  FOR_EACH(line, lines.items, lines.n_items) {
    if (strncmp(*line, label, strlen(label)) == 0)
      PUSH(arena, &hashes, items, strrchr(*line, ' ') + 1);
  }
  return hashes.n_items == 1 ? hashes.items[0] : NULL;
}

// As Fossil does, it trusts a file whose size and time are as they were checked out.
bool fossil_has_edits(Arena *arena, const char *folder) {
  const char *root = fossil_root(arena, folder);
  Value below_root = value_of_text(path_join(arena, folder, "") + strlen(root));
  const char *sql = arena_format(
      arena,
      "SELECT 'edited' FROM vfile LEFT JOIN blob USING (rid) WHERE instr(pathname, %s) = 1 AND "
      "NOT islink AND (deleted OR origname <> pathname OR length(readfile(pathname)) IS NOT size "
      "OR size ISNULL OR (size > 0 AND (SELECT mtime FROM fsdir(pathname)) <> vfile.mtime AND "
      "readfile(pathname) <> content(uuid))) LIMIT 1",
      print_expr(arena, value_to_expr(arena, &below_root)));
  const char *rows = fossil_output(arena, root, (const char *[]){"sql", "--readonly", sql, NULL});
  return rows && strstr(rows, "edited");
}

// The rows that have `text` from the column `start` on. Carriage returns do not count.
static Strings rows_with(Arena *arena, Strings rows, size_t start, const char *text) {
  Strings found = {0};
  size_t length = strcspn(text, "\r");
  FOR_EACH(row, rows.items, rows.n_items) {
    if (strlen(*row) >= start && strcspn(*row + start, "\r") == length &&
        strncmp(*row + start, text, length) == 0)
      PUSH(arena, &found, items, *row);
  }
  return found;
}

// Fossil annotates only whole files, and takes many seconds over a very long file. It gives up on
// old lines after a second.
static Strings annotated_lines(Arena *arena, const char *folder, const char *path) {
  static json_t *annotations;
  annotations = annotations ? annotations : json_object();
  const char *file = path_join(arena, folder, path);
  if (!json_object_get(annotations, file)) {
    const char *output = fossil_output(arena, folder, (const char *[]){"blame", "--", path, NULL});
    json_object_set_new_nocheck(annotations, file, json_string_nocheck(output ? output : ""));
  }
  return split_lines(arena, arena_format(arena, "%s", member_text(annotations, file)));
}

// The annotation is of the file as it was committed, so the line is found there by its text.
const char *fossil_blame(Arena *arena, const char *folder, const char *path, size_t line) {
  enum { HASH_DIGITS = 10, TEXT_COLUMN = 37 };
  char *rest = (char *)file_read(arena, path_join(arena, folder, path), SIZE_MAX).data;
  Strings lines = {0};
  while (rest)
    PUSH(arena, &lines, items, strsep(&rest, "\n"));
  if (!line || line > lines.n_items)
    return NULL;
  const char *text = lines.items[line - 1];
  Strings committed = rows_with(arena, annotated_lines(arena, folder, path), TEXT_COLUMN, text);
  size_t earlier = rows_with(arena, (Strings){lines.items, line - 1}, 0, text).n_items;
  if (earlier >= committed.n_items || committed.n_items != rows_with(arena, lines, 0, text).n_items)
    return NULL;
  const char *row = committed.items[earlier];
  return *row == ' ' ? NULL : fossil_commit(arena, folder, arena_text(arena, row, HASH_DIGITS));
}
