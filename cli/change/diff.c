#include "cli/change/diff.h"

#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"

#include <stdlib.h>

Diff diff_units(Arena *arena, const char *engine_path, const char *base_path) {
  // In the order of Version: the number of the line before the hunk, and the hunk's length.
  const char *argv[] = {"diff",
                        "--text",
                        "--strip-trailing-cr",
                        "--ignore-matching-lines",
                        engine_kind()->source->stamp_pattern,
                        "--unchanged-group-format=",
                        "--changed-group-format=%de %dn %dE %dN\n",
                        engine_path,
                        base_path,
                        NULL};
  MemoryFile log = memory_file_open(arena);
  ChildEnd end = child_wait(child_spawn((Program){argv, .log = log.path}));
  char *output = (char *)file_read(arena, log.path, SIZE_MAX).data;
  memory_file_close(log);
  if (end.signal || end.status > 1)
    fail("cannot compare the engine's source with the base's: %s", output);
  Diff diff = {{source_map_read(arena, engine_path), source_map_read(arena, base_path)}};
  Strings rows = split_lines(arena, output);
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
