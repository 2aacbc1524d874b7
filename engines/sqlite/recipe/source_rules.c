#include "engines/sqlite/recipe/source_rules.h"

#include "engines/sqlite/recipe/change_rules.h"

// What follows the words in one of the amalgamation's own comments, or NULL if it is no such line.
static const char *after_marker(const char *text, const char *words) {
  static const char stars[] = "/************** ";
  if (strncmp(text, stars, strlen(stars)) != 0)
    return NULL;
  text += strlen(stars);
  return strncmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

// os_unix.c has a comment of its own that starts like such a marker.
static bool ends_file(const char *text, const char *file) {
  const char *ended = after_marker(text, "End of ");
  return ended && strncmp(ended, file, strlen(file)) == 0;
}

static void follow_markers(Arena *arena, SourceMap *map) {
  // The latest line of each file that is being included.
  SourceMap open = {0};
  for (SourceLine *line = map->lines; line < map->lines + map->n_lines; line++) {
    const char *begun = after_marker(line->text, "Begin file ");
    if (open.n_lines) {
      SourceLine *latest = &open.lines[open.n_lines - 1];
      latest->number += !begun && !after_marker(line->text, "Continuing where we left off in ");
      line->file = latest->file;
      line->number = latest->number;
    }
    if (begun)
      PUSH(arena, &open, lines, ((SourceLine){"", arena_text(arena, begun, strcspn(begun, " "))}));
    else if (open.n_lines && ends_file(line->text, open.lines[open.n_lines - 1].file))
      open.n_lines--;
  }
}

const SourceRules SQLITE_SOURCE_RULES = {
    .unit = "sqlite3.c",
    .unit_line_key = "amalgamation_line",
    .trace_lines = follow_markers,
    // A checkout's source ID, which FTS5 has in a line that runs.
    .stamp_pattern = "[0-9-]\\{10\\} [0-9:]\\{8\\} [0-9a-z]\\{40\\}",
    .checkout_mark = "src/sqliteInt.h",
    .folders = (const char *const[]){"src", "ext", NULL},
    .optimiser_files =
        (const char *const[]){"where.c", "wherecode.c", "whereexpr.c", "select.c", NULL},
    // A flip in the tokenizer or the parser makes another statement of it, and one in an allocator
    // only fakes a lack of memory. The driver calls the function to lower a limit.
    .unflipped = (const char *const[]){"tokenize.c", "keywordhash.h", "parse.c", "malloc.c",
                                       "sqlite3_limit", NULL},
    .changes = &SQLITE_CHANGE_RULES,
};
