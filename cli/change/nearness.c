#include "cli/change/nearness.h"

#include "cli/change/diff.h"
#include "cli/system/engines.h"

// A hunk that only removes lines takes the lines on both sides of it for its own.
static void mark_hunk(Nearness *lines, const SourceMap *map, size_t first, size_t end) {
  for (size_t i = first; i-- > 0 && !ends_function(&map->lines[i]) && !lines[i];)
    lines[i] = IN_CHANGED_FUNCTION;
  for (size_t i = end; i && i < map->n_lines && !ends_function(&map->lines[i - 1]); i++)
    lines[i] = IN_CHANGED_FUNCTION;
  size_t margin = first == end;
  for (size_t i = first > margin ? first - margin : 0; i < end + margin && i < map->n_lines; i++)
    lines[i] = AT_CHANGE;
}

static void mark_sites(Nearness *sites, const FlipBuild *build, const char *base) {
  Arena arena = {0};
  Diff diff = diff_units(&arena, build->unit, engine_product(&arena, base, "unit"));
  const SourceMap *map = &diff.maps[IN_ENGINE];
  Nearness *lines = NEW_ARRAY(&arena, Nearness, map->n_lines);
  FOR_EACH(hunk, diff.hunks, diff.n_hunks) {
    size_t end = hunk->first[IN_ENGINE] + hunk->count[IN_ENGINE];
    if (end <= map->n_lines)
      mark_hunk(lines, map, hunk->first[IN_ENGINE], end);
  }
  for (size_t i = 0; i < build->n_sites; i++)
    sites[i] = build->sites[i].line < map->n_lines ? lines[build->sites[i].line] : ELSEWHERE;
  arena_free(&arena);
}

const Nearness *nearness_of_sites(const Rig *rig, const FlipBuild *build) {
  static Arena arena;
  static const FlipBuild *marked_build;
  static const char *marked_base = "";
  static Nearness *sites;
  bool has_base = rig->second_is_base && engine_has_source(&rig->second);
  const char *base = has_base ? rig->second.library : "";
  if (sites && build == marked_build && strcmp(base, marked_base) == 0)
    return sites;
  arena_reset(&arena);
  marked_build = build;
  marked_base = arena_format(&arena, "%s", base);
  sites = NEW_ARRAY(&arena, Nearness, build->n_sites);
  if (has_base)
    mark_sites(sites, build, rig->second.source);
  return sites;
}
