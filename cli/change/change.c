#include "cli/change/change.h"

#include "cli/change/code_map.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"

#include <string.h>

// The rest of a changed function is aimed at too, as far as this many lines from the change.
enum { FARTHEST = 60, NOT_AIMED_AT };

// What is known of one line of an amalgamation.
typedef struct {
  uint32_t distance;
  // An index into the change's lines, if the distance is 0.
  size_t changed;
} Mark;

// Only a function or a definition ends with a brace in the first column.
static bool ends_function(const SourceLine *line) {
  return line->text[0] == '}';
}

static void bring_nearer(Mark *mark, uint32_t distance) {
  mark->distance = distance < mark->distance ? distance : mark->distance;
}

static void mark_surroundings(Mark *marks, const SourceLines *lines, size_t first, size_t end) {
  for (uint32_t far = 1; far <= FARTHEST && far <= first; far++) {
    if (ends_function(&lines->items[first - far]))
      break;
    bring_nearer(&marks[first - far], far);
  }
  for (uint32_t far = 1; far <= FARTHEST && end + far <= lines->n_items; far++) {
    if (end + far > 1 && ends_function(&lines->items[end + far - 2]))
      break;
    bring_nearer(&marks[end + far - 1], far);
  }
}

static void mark_hunk(Arena *arena, Change *change, const Diff *diff, const Hunk *hunk,
                      Version version, Mark *marks) {
  const SourceLines *lines = &diff->lines[version];
  size_t end = hunk->first[version] + hunk->count[version];
  if (end > lines->n_items)
    fail("cannot compare the sources: a sqlite3.c holds a NUL byte, or has just been edited");
  mark_surroundings(marks, lines, hunk->first[version], end);
  for (size_t i = hunk->first[version]; i < end; i++) {
    marks[i] = (Mark){0, change->n_lines};
    PUSH(arena, change, lines, ((ChangedLine){version, lines->items[i], i + 1}));
  }
}

static void link_line(Aim *aim, ChangedLine *line) {
  if (!line->tally)
    line->tally = &aim->lines[aim->n_lines++];
  aim->links[aim->n_links++] = (uint32_t)(line->tally - aim->lines);
  aim->edges[aim->n_edges - 1].n_links++;
}

static void aim_at_edges(Aim *aim, Change *change, Version version, CodeMap map, const Mark *marks,
                         size_t n_marks) {
  AimedEdge *edge = NULL;
  FOR_EACH(pair, map.items, map.n_items) {
    const Mark *mark = pair->line < n_marks ? &marks[pair->line] : NULL;
    if (!mark || mark->distance == NOT_AIMED_AT)
      continue;
    if (aim->n_edges == MOST_AIMED_EDGES || aim->n_links == MOST_AIMED_LINKS ||
        aim->n_lines == MOST_AIMED_LINES)
      fail("the change is too large: it has several times as much code as all of SQLite");
    if (!edge || edge->counter != pair->counter)
      *(edge = &aim->edges[aim->n_edges++]) =
          (AimedEdge){version, pair->counter, mark->distance, (uint32_t)aim->n_links};
    edge->distance = mark->distance < edge->distance ? mark->distance : edge->distance;
    if (mark->distance == 0 && mark->changed < change->n_lines)
      link_line(aim, &change->lines[mark->changed]);
  }
}

// A generated file, such as parse.c, is in no folder of the checkout.
static const char *path_in_checkout(Arena *arena, const char *checkout, const char *name) {
  const char *extensions = path_join(arena, checkout, "ext");
  Strings folders = path_is_folder(extensions) ? folder_list(arena, extensions) : (Strings){0};
  for (size_t i = 0; i <= folders.n_items; i++) {
    const char *path = i ? arena_format(arena, "ext/%s/%s", folders.items[i - 1], name)
                         : path_join(arena, "src", name);
    if (path_exists(path_join(arena, checkout, path)))
      return path;
  }
  return name;
}

static void name_as_in_checkout(Arena *arena, Change *change, const char *checkout) {
  const char *name = "", *path = "";
  for (ChangedLine *line = change->lines; line < change->lines + change->n_lines; line++) {
    if (strcmp(line->source.file, name) != 0)
      path = path_in_checkout(arena, checkout, name = line->source.file);
    line->source.file = path;
  }
}

static const char *amalgamation_of(Arena *arena, const EngineBuild *engine) {
  return path_join(arena, engine_product(arena, engine->source, "source"), "sqlite3.c");
}

static Mark *unmarked(Arena *arena, size_t count) {
  Mark *marks = NEW_ARRAY(arena, Mark, count);
  for (size_t i = 0; i < count; i++)
    marks[i].distance = NOT_AIMED_AT;
  return marks;
}

Change change_aim(Arena *arena, const Rig *rig, const char *scratch_path, Aim *aim) {
  const EngineBuild *builds[] = {[IN_ENGINE] = &rig->engine, [IN_BASE] = &rig->second};
  Change change = {aim};
  Diff diff = diff_amalgamations(arena, amalgamation_of(arena, builds[IN_ENGINE]),
                                 amalgamation_of(arena, builds[IN_BASE]), scratch_path);
  Mark *marks[] = {unmarked(arena, diff.lines[IN_ENGINE].n_items),
                   unmarked(arena, diff.lines[IN_BASE].n_items)};
  FOR_EACH(hunk, diff.hunks, diff.n_hunks) {
    mark_hunk(arena, &change, &diff, hunk, IN_BASE, marks[IN_BASE]);
    mark_hunk(arena, &change, &diff, hunk, IN_ENGINE, marks[IN_ENGINE]);
  }
  for (Version version = 0; version < VERSION_COUNT; version++) {
    Arena scratch = {0};
    aim_at_edges(aim, &change, version, code_map_of(&scratch, builds[version]), marks[version],
                 diff.lines[version].n_items);
    arena_free(&scratch);
  }
  if (path_is_folder(path_join(arena, rig->engine.source, "src")))
    name_as_in_checkout(arena, &change, rig->engine.source);
  aim->is_set = true;
  return change;
}
