#include "cli/script/load_case.h"

#include "cli/system/files.h"

#include <string.h>
#include <sys/stat.h>

static bool is_too_large(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_size > MAX_SCRIPT_BYTES;
}

InputFile *load_input_file(Arena *arena, const char *path, const char **error) {
  if (!is_too_large(path))
    return input_from_bytes(arena, path, file_read(arena, path, MAX_SCRIPT_BYTES), error);
  *error = arena_format(arena, "%s: the file is larger than the limit of %d MiB", path,
                        MAX_SCRIPT_BYTES >> 20);
  return NULL;
}

InputFile *load_input_or_fail(Arena *arena, const char *path) {
  const char *error = NULL;
  InputFile *file = load_input_file(arena, path, &error);
  if (!file)
    fail("%s", error);
  return file;
}

// The fuzzers give the files of a corpus no suffix.
static bool is_input_file(const char *path) {
  const char *suffix = strrchr(basename(path), '.');
  if (suffix)
    return same_name(suffix, ".sql") || same_name(suffix, ".pb");
  Arena scratch = {0};
  bool is_case =
      !is_too_large(path) && looks_like_saved_case(file_read(&scratch, path, MAX_SCRIPT_BYTES));
  arena_free(&scratch);
  return is_case;
}

Strings find_input_files(Arena *arena, Strings paths) {
  Strings inputs = {0};
  for (size_t i = 0; i < paths.n_items; i++) {
    Strings found = {0};
    files_find(arena, paths.items[i], "", &found);
    bool in_folder = path_is_folder(paths.items[i]);
    size_t before = inputs.n_items;
    for (size_t j = 0; j < found.n_items; j++) {
      if (!in_folder || is_input_file(found.items[j]))
        PUSH(arena, &inputs, items, found.items[j]);
    }
    if (inputs.n_items == before)
      fail("%s holds no .sql file and no saved case", paths.items[i]);
  }
  return inputs;
}
