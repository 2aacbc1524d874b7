// Usage: pack_seeds SCRIPTS OUT
// `planfuzz import` for a build machine, where there is no planfuzz command and no network.
#include "cli/script/load_case.h"
#include "cli/system/files.h"

#include <string.h>

int main(int argc, char **argv) {
  static Arena arena;
  if (argc != 3)
    fail("usage: pack_seeds SCRIPTS OUT");
  Strings paths = find_input_files(&arena, (Strings){(const char **)argv + 1, 1});
  for (size_t i = 0; i < paths.n_items; i++) {
    const char *error = NULL;
    const InputFile *file = load_input_file(&arena, paths.items[i], &error);
    if (!file)
      fail("%s", error);
    for (size_t j = 0; j < file->directives.configurations; j++) {
      Bytes packed = case_pack(&arena, configured_case(&arena, file, j));
      file_write(arena_format(&arena, "%s/%s-%zu", argv[2], basename(file->path), j), packed.data,
                 packed.size);
    }
  }
  return EXIT_CLEAN;
}
