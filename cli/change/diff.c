#include "cli/change/diff.h"

#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/private_folder.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/source/change_rules.h"

#include <stdlib.h>

// What is compared of each line, one to a line.
static void write_essence(const char *path, const Outline *outline) {
  const ChangeRules *rules = outline->map.rules->changes;
  Arena scratch = {0};
  Text text = {.arena = &scratch};
  for (size_t i = 0; i < outline->map.n_lines; i++) {
    const char *written = outline->map.lines[i].text, *code = outline->lines[i].code;
    const char *rule = *code ? rules->grammar_rule(&scratch, &outline->map.lines[i]) : NULL;
    size_t start = text.length;
    text_add(&text, rule ? rule : *code ? code : written);
    text_add(&text, "\n");
    rules->mask_numbering(text.bytes + start);
    text.length = start + strlen(text.bytes + start);
  }
  file_write(path, text.bytes, text.length);
  arena_free(&scratch);
}

// A row for each hunk. In the order of Version: the number of the line before it, and its length.
static char *compare_essences(Arena *arena, const Outline *outlines) {
  const char *folder = folder_make_private(arena);
  const char *engine = path_join(arena, folder, "engine"), *base = path_join(arena, folder, "base");
  const char *log = path_join(arena, folder, "log");
  write_essence(engine, &outlines[IN_ENGINE]);
  write_essence(base, &outlines[IN_BASE]);
  const char *argv[] = {"diff",
                        "--text",
                        "--ignore-matching-lines",
                        engine_kind()->source->stamp_pattern,
                        "--unchanged-group-format=",
                        "--changed-group-format=%de %dn %dE %dN\n",
                        engine,
                        base,
                        NULL};
  ChildEnd end = child_wait(child_spawn((Program){argv, .log = log}));
  char *output = (char *)file_read(arena, log, SIZE_MAX).data;
  path_remove(folder);
  if (end.signal || end.status > 1)
    fail("cannot compare the engine's source with the base's: %s", output);
  return output;
}

Diff diff_units(Arena *arena, const char *engine_path, const char *base_path) {
  Diff diff = {{source_map_read(arena, engine_path), source_map_read(arena, base_path)}};
  for (Version version = 0; version < VERSION_COUNT; version++)
    diff.outlines[version] = outline_of(arena, diff.maps[version]);
  Strings rows = split_lines(arena, compare_essences(arena, diff.outlines));
  FOR_EACH(row, rows.items, rows.n_items) {
    Hunk hunk;
    char *rest = (char *)*row;
    for (Version version = 0; version < VERSION_COUNT; version++) {
      hunk.first[version] = strtoul(rest, &rest, 10);
      hunk.count[version] = strtoul(rest, &rest, 10);
    }
    PUSH(arena, &diff, hunks, hunk);
  }
  return diff;
}

bool hunk_has_code(const Diff *diff, const Hunk *hunk, Version version) {
  bool found = false;
  FOR_EACH(line, diff->outlines[version].lines + hunk->first[version], hunk->count[version]) {
    found |= *line->code != '\0';
  }
  return found;
}
