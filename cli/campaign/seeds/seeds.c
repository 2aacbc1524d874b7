#include "cli/campaign/seeds/seeds.h"

#include "cli/system/files.h"
#include "grammar/base/text.h"

#include <inttypes.h>

static bool is_small_enough(const Case *script) {
  return script->n_statements <= MAX_FUZZ_STATEMENTS &&
         case__get_packed_size(script) <= MAX_FUZZ_INPUT_BYTES;
}

Seeds seeds_load(Arena *arena, Strings paths, const char *database_file) {
  Strings files = find_input_files(arena, paths);
  Seeds seeds = {0};
  for (size_t i = 0; i < files.n_items; i++) {
    InputFile *file = load_input_or_fail(arena, files.items[i]);
    file->database_file = database_file;
    PUSH(arena, &seeds, items, file);
  }
  return seeds;
}

Seeds seeds_shipped(Arena *arena) {
  const char *folder = resource_path(arena, "seeds");
  return seeds_load(arena, (Strings){&folder, 1}, NULL);
}

void seeds_add(Arena *arena, Seeds seeds, int release, const char *corpus) {
  folder_make(corpus);
  // libFuzzer would drop all that it keeps without a word.
  const char *probe = path_join(arena, corpus, ".writable");
  file_write_text(probe, "");
  path_remove(probe);
  for (size_t i = 0; i < seeds.n_items; i++) {
    const InputFile *file = seeds.items[i];
    if (version_exclusion(arena, file, release) || !file->tree->n_statements ||
        !is_small_enough(file->tree))
      continue;
    for (size_t j = 0; j < file->directives.configurations; j++) {
      Case *script = configured_case(arena, file, j);
      // A finding's case would be put to its one check only, and so would all its descendants.
      script->check = NULL;
      script->n_earlier = 0;
      script->needs_sanitizers = false;
      corpus_add(arena, corpus, case_pack(arena, script));
    }
  }
}

void corpus_add(Arena *arena, const char *corpus, Bytes input) {
  uint64_t hash = hash_bytes(HASH_START, input.data, input.size);
  const char *path = arena_format(arena, "%s/%016" PRIx64, corpus, hash);
  if (!path_exists(path))
    file_write(path, input.data, input.size);
}
