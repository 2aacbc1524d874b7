#include "cli/change/change.h"

#include "cli/system/checkout.h"
#include "cli/system/engines.h"
#include "cli/system/messages.h"

#include <string.h>

// The rest of a changed function is aimed at too, as far as this many lines from the change.
enum { FARTHEST = 60, NOT_AIMED_AT };

// What is known of one line of a unit.
typedef struct {
  uint32_t distance;
  // An index into the change's lines, if the distance is 0.
  size_t changed;
} Mark;

static void bring_nearer(Mark *mark, uint32_t distance) {
  mark->distance = distance < mark->distance ? distance : mark->distance;
}

static void mark_surroundings(Mark *marks, const SourceMap *map, size_t first, size_t end) {
  for (uint32_t far = 1; far <= FARTHEST && far <= first; far++) {
    if (ends_function(&map->lines[first - far]))
      break;
    bring_nearer(&marks[first - far], far);
  }
  for (uint32_t far = 1; far <= FARTHEST && end + far <= map->n_lines; far++) {
    if (end + far > 1 && ends_function(&map->lines[end + far - 2]))
      break;
    bring_nearer(&marks[end + far - 1], far);
  }
}

static void mark_hunk(Arena *arena, Change *change, const Diff *diff, const Hunk *hunk,
                      Version version, Mark *marks) {
  const SourceMap *map = &diff->maps[version];
  size_t end = hunk->first[version] + hunk->count[version];
  if (end > map->n_lines)
    fail("cannot compare the sources: one holds a NUL byte, or has just been edited");
  mark_surroundings(marks, map, hunk->first[version], end);
  for (size_t i = hunk->first[version]; i < end; i++) {
    marks[i] = (Mark){0, change->n_lines};
    PUSH(arena, change, lines, ((ChangedLine){version, map->lines[i], i + 1}));
  }
}

static void link_line(Aim *aim, ChangedLine *line) {
  if (!line->tally)
    line->tally = &aim->lines[aim->n_lines++];
  aim->links[aim->n_links++] = (uint32_t)(line->tally - aim->lines);
  aim->edges[aim->n_edges - 1].n_links++;
}

static void aim_at_edges(Aim *aim, Change *change, Version version, EdgeLines lines,
                         const Mark *marks) {
  AimedEdge *edge = NULL;
  FOR_EACH(pair, lines.items, lines.n_items) {
    const Mark *mark = &marks[pair->line];
    if (mark->distance == NOT_AIMED_AT)
      continue;
    if (aim->n_edges == MOST_AIMED_EDGES || aim->n_links == MOST_AIMED_LINKS ||
        aim->n_lines == MOST_AIMED_LINES)
      fail("the change is too large: it has several times as much code as a whole engine");
    if (!edge || edge->counter != pair->counter)
      *(edge = &aim->edges[aim->n_edges++]) =
          (AimedEdge){version, pair->counter, mark->distance, (uint32_t)aim->n_links};
    edge->distance = mark->distance < edge->distance ? mark->distance : edge->distance;
    if (mark->distance == 0 && mark->changed < change->n_lines)
      link_line(aim, &change->lines[mark->changed]);
  }
}

static void name_as_in_checkout(Arena *arena, Change *change, const char *checkout) {
  const char *name = "", *path = "";
  for (ChangedLine *line = change->lines; line < change->lines + change->n_lines; line++) {
    if (strcmp(line->source.file, name) != 0)
      path = path_in_checkout(arena, checkout, name = line->source.file);
    line->source.file = path;
  }
}

static Mark *unmarked(Arena *arena, size_t count) {
  Mark *marks = NEW_ARRAY(arena, Mark, count);
  for (size_t i = 0; i < count; i++)
    marks[i].distance = NOT_AIMED_AT;
  return marks;
}

Change change_aim(Arena *arena, const Rig *rig, Aim *aim) {
  const EngineBuild *builds[] = {[IN_ENGINE] = &rig->engine, [IN_BASE] = &rig->second};
  Change change = {aim};
  Diff diff = diff_units(arena, engine_product(arena, rig->engine.source, "unit"),
                         engine_product(arena, rig->second.source, "unit"));
  Mark *marks[] = {unmarked(arena, diff.maps[IN_ENGINE].n_lines),
                   unmarked(arena, diff.maps[IN_BASE].n_lines)};
  FOR_EACH(hunk, diff.hunks, diff.n_hunks) {
    mark_hunk(arena, &change, &diff, hunk, IN_BASE, marks[IN_BASE]);
    mark_hunk(arena, &change, &diff, hunk, IN_ENGINE, marks[IN_ENGINE]);
  }
  for (Version version = 0; version < VERSION_COUNT; version++) {
    Arena scratch = {0};
    EdgeLines lines = edge_lines_of(&scratch, builds[version], &diff.maps[version]);
    aim_at_edges(aim, &change, version, lines, marks[version]);
    if (version == IN_ENGINE)
      change.edge_lines = (EdgeLines){
          arena_copy(arena, lines.items, lines.n_items * sizeof(EdgeLine)), lines.n_items};
    arena_free(&scratch);
  }
  change.map = diff.maps[IN_ENGINE];
  name_as_in_checkout(arena, &change, rig->engine.source);
  aim->is_set = true;
  return change;
}
