// planfuzz import: SQL scripts into saved cases.
#include "cli/check/check_file.h"
#include "cli/check/load_case.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  const char *folder;
  EngineBuild engine;
} Importer;

static bool holds_other_bytes(Arena *arena, const char *path, Bytes bytes) {
  if (!path_exists(path))
    return false;
  Bytes old = file_read(arena, path, SIZE_MAX);
  return old.size != bytes.size || memcmp(old.data, bytes.data, old.size) != 0;
}

// NAME.pb, or NAME-HASH.pb if another case has that name: nothing is overwritten.
static const char *path_for_case(Arena *arena, const char *folder, const char *source,
                                 Bytes packed) {
  const char *name = basename(source);
  const char *suffix = strrchr(name, '.');
  size_t length = suffix && suffix != name ? (size_t)(suffix - name) : strlen(name);
  const char *stem = path_join(arena, folder, arena_text(arena, name, length));
  const char *path = arena_format(arena, "%s.pb", stem);
  if (!holds_other_bytes(arena, path, packed))
    return path;
  return arena_format(arena, "%s-%016" PRIx64 ".pb", stem,
                      hash_bytes(HASH_START, packed.data, packed.size));
}

static void save_case(Arena *arena, const char *folder, const char *source, const Case *script) {
  Bytes packed = case_pack(arena, script);
  const char *path = path_for_case(arena, folder, source, packed);
  folder_make(folder);
  file_write(path, packed.data, packed.size);
  size_t raw = 0;
  for (size_t i = 0; i < script->n_statements; i++)
    raw += script->statements[i]->verb == VERB__RAW;
  print_text(stdout, "%s -> %s (statements: %zu, kept as text: %zu)\n", source, path,
             script->n_statements, raw);
  if (packed.size > MAX_FUZZ_INPUT_BYTES || script->n_statements > MAX_FUZZ_STATEMENTS)
    notice("%s can be checked but not fuzzed: the fuzzer takes up to %d statements and %d KiB",
           path, MAX_FUZZ_STATEMENTS, MAX_FUZZ_INPUT_BYTES >> 10);
}

static void give_notices(Arena *arena, const InputFile *file) {
  for (size_t i = 0; i < file->notices.n_items; i++)
    notice("%s", located(arena, file->path, file->notices.items[i]));
  for (size_t i = 0; file->script && i < file->script->n_statements; i++) {
    const ScriptStatement *statement = &file->script->statements[i];
    if (statement->why_raw)
      notice("%s", located(arena, file->path,
                           (Note){statement->stop,
                                  arena_format(arena, "kept as text: %s", statement->why_raw)}));
  }
}

// Returns what is wrong with the file, or NULL.
static const char *import_path(Arena *arena, const Importer *importer, const char *path) {
  const char *error = NULL;
  const InputFile *file = load_input_file(arena, path, &error);
  if (!file)
    return error;
  const char *skip = file->tree->n_statements
                         ? version_exclusion(arena, file, importer->engine.release)
                         : "it has no statements";
  if (skip) {
    notice("%s: skipped: %s", path, skip);
    return NULL;
  }
  // The fuzzer would quietly point a wrong name at something else, so it has to be caught here.
  error = input_error(arena, file, &importer->engine);
  if (error)
    return arena_format(arena, "%s (%s %s)", error, engine_kind()->name,
                        importer->engine.provenance.version);
  give_notices(arena, file);
  for (size_t i = 0; i < file->directives.configurations; i++)
    save_case(arena, importer->folder, path, configured_case(arena, file, i));
  return NULL;
}

int command_import(Arena *arena, int argc, char **argv) {
  const char *source = NULL;
  Importer importer = {0};
  const Option options[] = {
      {"out", "DIR", "the folder for the saved cases", .value = &importer.folder, .required = true},
      ENGINE_OPTION(&source),
      {0}};
  const Usage usage = {"FILE|DIR... --out DIR [OPTION]...",
                       "Turns SQL scripts into saved cases. Each script is run first, so that a "
                       "syntax error\nor a wrong name is reported.",
                       options, 1, SIZE_MAX};
  Strings paths = find_input_files(arena, options_parse(arena, &usage, argc, argv));
  importer.engine = engine_build(arena, source, PLAIN_LIBRARY, (Strings){0});
  int status = EXIT_CLEAN;
  for (size_t i = 0; i < paths.n_items; i++) {
    Arena scratch = {0};
    const char *error = import_path(&scratch, &importer, paths.items[i]);
    if (error) {
      notice("%s", error);
      status = EXIT_BAD_INPUT;
    }
    arena_free(&scratch);
  }
  return status;
}
