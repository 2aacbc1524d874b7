// Usage: pack_seeds OUT SCRIPT...
// `planfuzz import` for a build machine, where there is no planfuzz command and no network.
#include "engines/sqlite/script/rules.h"
#include "harness/script/input.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Bytes read_seed(Arena *arena, const char *path) {
  enum { MOST_BYTES = 1 << 20 };
  FILE *file = fopen(path, "rb");
  if (!file)
    err(EXIT_FAILURE, "%s", path);
  Bytes bytes = {arena_alloc(arena, MOST_BYTES)};
  bytes.size = fread(bytes.data, 1, MOST_BYTES, file);
  if (!feof(file))
    errx(EXIT_FAILURE, "cannot read all of %s", path);
  fclose(file);
  return bytes;
}

static void write_seed(const char *path, Bytes bytes) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
    err(EXIT_FAILURE, "%s", path);
}

int main(int argc, char **argv) {
  static Arena arena;
  if (argc < 3)
    errx(EXIT_FAILURE, "usage: pack_seeds OUT SCRIPT...");
  for (int i = 2; i < argc; i++, arena_reset(&arena)) {
    const char *error = NULL;
    const InputFile *file =
        input_from_bytes(&arena, &SQLITE_SCRIPT_RULES, argv[i], read_seed(&arena, argv[i]), &error);
    if (!file)
      errx(EXIT_FAILURE, "%s", error);
    for (size_t j = 0; j < file->directives.configurations; j++)
      write_seed(arena_format(&arena, "%s/%s-%zu", argv[1], basename(file->path), j),
                 case_pack(&arena, configured_case(&arena, file, j)));
  }
  return EXIT_SUCCESS;
}
