#include "cli/change/diff.h"

#include "cli/system/child.h"
#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>

// A checkout's source ID changes with any edit, and FTS5 has it in a line that runs.
static const char SKIPS_SOURCE_ID[] =
    "--ignore-matching-lines=[0-9-]\\{10\\} [0-9:]\\{8\\} [0-9a-z]\\{40\\}";

// What follows the words in one of the amalgamation's own comments, or NULL if it is no such line.
static const char *after_marker(const char *text, const char *words) {
  static const char stars[] = "/************** ";
  if (strncmp(text, stars, strlen(stars)) != 0)
    return NULL;
  text += strlen(stars);
  return strncmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

SourceLines lines_of_amalgamation(Arena *arena, char *text) {
  SourceLines lines = {0};
  // The latest line of each file that is being included.
  SourceLines open = {0};
  PUSH(arena, &open, items, ((SourceLine){"", "sqlite3.c"}));
  for (char *line = NULL; (line = strsep(&text, "\n"));) {
    line[strcspn(line, "\r")] = '\0';
    const char *begun = after_marker(line, "Begin file ");
    SourceLine *place = &open.items[open.n_items - 1];
    place->number += !begun && !after_marker(line, "Continuing where we left off in ");
    size_t number = open.n_items == 1 ? lines.n_items + 1 : place->number;
    PUSH(arena, &lines, items, ((SourceLine){line, place->file, number}));
    if (begun)
      PUSH(arena, &open, items, ((SourceLine){"", arena_text(arena, begun, strcspn(begun, " "))}));
    else if (after_marker(line, "End of ") && open.n_items > 1)
      open.n_items--;
  }
  return lines;
}

Diff diff_amalgamations(Arena *arena, const char *engine_path, const char *base_path,
                        const char *scratch_path) {
  // In the order of Version: the number of the line before the hunk, and the hunk's length.
  const char *argv[] = {"diff",
                        "--text",
                        "--strip-trailing-cr",
                        SKIPS_SOURCE_ID,
                        "--unchanged-group-format=",
                        "--changed-group-format=%de %dn %dE %dN\n",
                        engine_path,
                        base_path,
                        NULL};
  path_remove(scratch_path);
  ChildEnd end = child_wait(child_spawn((Program){argv, .log = scratch_path}));
  char *output = (char *)file_read(arena, scratch_path, SIZE_MAX).data;
  if (end.signal || end.status > 1)
    fail("cannot compare the engine's source with the base's: %s", output);
  Diff diff = {{lines_of_amalgamation(arena, (char *)file_read(arena, engine_path, SIZE_MAX).data),
                lines_of_amalgamation(arena, (char *)file_read(arena, base_path, SIZE_MAX).data)}};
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
