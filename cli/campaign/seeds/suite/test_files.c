#include "cli/campaign/seeds/suite/test_files.h"

#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/protocol/mapped_file.h"
#include "harness/script/input.h"

#include <fcntl.h>
#include <glob.h>

// A longer test has been written by a program, and says the same thing over and over.
enum { MOST_BYTES_READ = 128 << 10, LARGEST_FILE = 4 << 20 };

static const char *as_pattern(Arena *arena, const char *folder) {
  Text pattern = {.arena = arena};
  for (const char *c = folder; *c; c++)
    text_format(&pattern, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
  return text_string(&pattern);
}

static Strings find_tests(Arena *arena, const char *root) {
  Strings paths = {0};
  const SuiteRules *rules = engine_kind()->suite;
  if (!rules || !path_is_folder(root))
    return paths;
  size_t root_length = strlen(path_join(arena, root, ""));
  for (const char *const *pattern = rules->patterns; *pattern; pattern++) {
    glob_t found = {0};
    glob(path_join(arena, as_pattern(arena, root), *pattern), GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
      PUSH(arena, &paths, items, arena_format(arena, "%s", found.gl_pathv[i] + root_length));
    globfree(&found);
  }
  sort_strings(paths);
  return paths;
}

// "" if it cannot be had.
static const char *read_text(Arena *arena, const char *root, const char *name) {
  const char *path = path_join(arena, root, name);
  Bytes mapped = path_is_file(path) ? map_file(path, O_RDONLY) : (Bytes){0};
  Bytes text = {0};
  if (mapped.size && mapped.size <= LARGEST_FILE)
    text = as_plain_text(arena, (Bytes){arena_copy(arena, mapped.data, mapped.size), mapped.size});
  unmap_file(mapped);
  return text.data ? (const char *)text.data : "";
}

static size_t line_at(const char *text, size_t offset) {
  return position_after((Position){1, 1}, text, text + offset).line;
}

static void mark_touched_lines(TestFile *file, const char *old) {
  if (strcmp(file->text, old) == 0)
    return;
  size_t start = 0, end = file->length, old_end = strlen(old);
  while (file->text[start] == old[start])
    start++;
  for (; end > start && old_end > start && file->text[end - 1] == old[old_end - 1]; old_end--)
    end--;
  file->first_touched = line_at(file->text, start);
  file->last_touched = line_at(file->text, end);
}

TestFiles test_files_read(Arena *arena, const Rig *rig) {
  TestFiles files = {0};
  Arena scratch = {0};
  Strings paths = find_tests(arena, rig->engine.source);
  bool base_has_tests = paths.n_items && find_tests(&scratch, rig->second.source).n_items;
  FOR_EACH(path, paths.items, paths.n_items) {
    arena_reset(&scratch);
    TestFile file = {*path, read_text(&scratch, rig->engine.source, *path)};
    if (!(file.length = strlen(file.text)))
      continue;
    if (base_has_tests)
      mark_touched_lines(&file, read_text(&scratch, rig->second.source, *path));
    if (!file.first_touched && file.length > MOST_BYTES_READ)
      file.length = MOST_BYTES_READ;
    file.text = arena_text(arena, file.text, file.length);
    PUSH(arena, &files, items, file);
  }
  arena_free(&scratch);
  return files;
}
