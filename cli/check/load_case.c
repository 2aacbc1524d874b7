#include "cli/check/load_case.h"

#include "cli/system/files.h"
#include "engines/engine_kind.h"

#include <string.h>
#include <sys/stat.h>

static const char STANDARD_INPUT[] = "-";

static bool is_too_large(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_size > MAX_SCRIPT_BYTES;
}

// A comment such as "Engine: InnoDB" must not keep a file from being checked.
static InputFile *held_to_its_engines(Arena *arena, InputFile *file) {
  if (!file || !file->directives.engines.text)
    return file;
  Note named = file->directives.engines;
  char *rest = arena_format(arena, "%s", named.text);
  for (const char *id = NULL; (id = strsep(&rest, ", "));) {
    if (engine_kind_named(id) == engine_kind())
      return file;
    if (*id && !engine_kind_named(id)) {
      named.text = arena_format(arena, "'%s' is no kind of engine, so this is only a comment", id);
      APPEND(arena, &file->notices, items, named);
      return file;
    }
  }
  file->why_skipped = arena_format(arena, "it is only for --engine %s", named.text);
  return file;
}

InputFile *load_input_file(Arena *arena, const char *path, const char **error) {
  const char *source = strcmp(path, STANDARD_INPUT) == 0 ? "/dev/stdin" : path;
  if (!is_too_large(source))
    return held_to_its_engines(arena,
                               input_from_bytes(arena, engine_kind()->scripts, path,
                                                file_read(arena, source, MAX_SCRIPT_BYTES), error));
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

// The fuzzers give the files of a corpus no suffix. A finding's regression test adds nothing to its
// script.
static bool is_input_file(Arena *arena, const char *path) {
  const char *suffix = strrchr(basename(path), '.');
  if (strcmp(basename(path), engine_kind()->regression_file) == 0 &&
      path_exists(path_sibling(arena, path, "finding.json")))
    return false;
  if (suffix && !same_name(suffix, ".test"))
    return same_name(suffix, ".sql") || same_name(suffix, ".pb") || same_name(suffix, ".slt") ||
           same_name(suffix, ".sqltest");
  if (is_too_large(path))
    return false;
  Arena scratch = {0};
  Bytes bytes = file_read(&scratch, path, MAX_SCRIPT_BYTES);
  bool is_input = suffix ? looks_like_test_file(&scratch, engine_kind()->scripts, bytes)
                         : looks_like_saved_case(bytes);
  arena_free(&scratch);
  return is_input;
}

Strings find_input_files(Arena *arena, Strings paths) {
  Strings inputs = {0};
  for (size_t i = 0; i < paths.n_items; i++) {
    const char *path = paths.items[i];
    size_t before = inputs.n_items;
    Strings found = {0};
    if (strcmp(path, STANDARD_INPUT) == 0)
      PUSH(arena, &inputs, items, path);
    else
      files_find(arena, path, path_is_folder(path) ? &found : &inputs);
    FOR_EACH(file, found.items, found.n_items) {
      if (is_input_file(arena, *file))
        PUSH(arena, &inputs, items, *file);
    }
    if (inputs.n_items == before)
      fail("%s holds no .sql file and no saved case", path);
  }
  return inputs;
}
