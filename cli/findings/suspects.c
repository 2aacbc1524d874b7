#include "cli/findings/suspects.h"

#include "cli/change/diff.h"
#include "cli/system/checkout.h"
#include "cli/system/engines.h"
#include "grammar/base/text.h"

#include <stdlib.h>

enum { MOST_SUSPECTS = 5, EXCERPT_MARGIN = 3 };

// ---- Nearness to the change ----

typedef enum { ELSEWHERE, IN_CHANGED_FUNCTION, AT_CHANGE } Nearness;

// The lines on both sides of a hunk count as part of it, since it may only have removed some.
static void mark_hunk(uint8_t *nearness, const SourceMap *map, size_t first, size_t end) {
  for (size_t i = first; i-- > 0 && !ends_function(&map->lines[i]) && !nearness[i];)
    nearness[i] = IN_CHANGED_FUNCTION;
  for (size_t i = end; i && i < map->n_lines && !ends_function(&map->lines[i - 1]); i++)
    nearness[i] = nearness[i] ? nearness[i] : IN_CHANGED_FUNCTION;
  size_t margin = first == end;
  for (size_t i = first > margin ? first - margin : 0; i < end + margin && i < map->n_lines; i++)
    nearness[i] = AT_CHANGE;
}

// For each line of the map.
static const uint8_t *nearness_to_change(Arena *arena, const Rig *rig, const char *unit,
                                         const SourceMap *map) {
  uint8_t *nearness = NEW_ARRAY(arena, uint8_t, map->n_lines);
  if (!rig->second_is_base || !engine_has_source(&rig->second))
    return nearness;
  Diff diff = diff_units(arena, unit, engine_product(arena, rig->second.source, "unit"));
  FOR_EACH(hunk, diff.hunks, diff.n_hunks) {
    size_t end = hunk->first[IN_ENGINE] + hunk->count[IN_ENGINE];
    if (end <= map->n_lines)
      mark_hunk(nearness, map, hunk->first[IN_ENGINE], end);
  }
  return nearness;
}

// ---- Ranking ----

typedef struct {
  Branch branch;
  const FlipSite *site;
  Nearness nearness;
  double reach;
} Cure;

static int best_first(const void *left, const void *right) {
  const Cure *a = left, *b = right;
  if (a->nearness != b->nearness)
    return (int)b->nearness - (int)a->nearness;
  if (a->reach != b->reach)
    return a->reach < b->reach ? -1 : 1;
  return (a->branch > b->branch) - (a->branch < b->branch);
}

static bool names_function(const Diagnosis *diagnosis, const char *function) {
  FOR_EACH(suspect, diagnosis->suspects, diagnosis->n_suspects) {
    if (strcmp(suspect->function, function) == 0)
      return true;
  }
  return false;
}

// ---- Naming ----

static const char *unindented(const SourceLine *line) {
  return line->text + strspn(line->text, " \t");
}

// The branches of one line are told apart by their order.
static uint32_t key_of(const FlipBuild *build, const SourceMap *map, const Cure *cure) {
  const FlipSite *site = cure->site;
  uint32_t order = cure->branch % 2;
  for (const FlipSite *other = site; other > build->sites && other[-1].line == site->line; other--)
    order += 2;
  const char *text = unindented(&map->lines[site->line]);
  uint64_t hash = hash_bytes(HASH_START, site->function, strlen(site->function));
  hash = hash_bytes(hash_bytes(hash, text, strlen(text)), &order, sizeof order);
  return (uint32_t)(hash ^ hash >> 32);
}

static void add_site(Arena *arena, Diagnosis *diagnosis, CuringSite site) {
  FOR_EACH(earlier, diagnosis->sites, diagnosis->n_sites) {
    if (earlier->key == site.key)
      return;
  }
  PUSH(arena, diagnosis, sites, site);
}

static void add_excerpt(Arena *arena, Suspect *suspect, const SourceMap *map, size_t index) {
  const SourceLine *line = &map->lines[index];
  size_t before = line->number <= EXCERPT_MARGIN ? line->number - 1 : EXCERPT_MARGIN;
  Text text = {.arena = arena};
  for (size_t i = index - before; i <= index + EXCERPT_MARGIN && i < map->n_lines; i++)
    text_format(&text, "%s\n", map->lines[i].text);
  suspect->excerpt = text_string(&text);
  suspect->excerpt_line = line->number - before;
}

static Suspect suspect_of(Arena *arena, const EngineBuild *engine, const SourceMap *map,
                          const Cure *cure) {
  size_t index = cure->site->line;
  const SourceLine *line = &map->lines[index];
  Suspect suspect = {cure->site->function,
                     path_in_checkout(arena, engine->source, arena_format(arena, "%s", line->file)),
                     line->number,
                     arena_format(arena, "%s", unindented(line)),
                     .is_changed = cure->nearness == AT_CHANGE,
                     .commit = ""};
  add_excerpt(arena, &suspect, map, index);
  // Git may hold the unit, and not the files that it was made of.
  if (*engine->provenance.commit)
    suspect.commit = strchr(suspect.file, '/')
                         ? checkout_blame(arena, engine->source, suspect.file, suspect.line)
                         : checkout_blame(arena, engine->source, map->rules->unit, index + 1);
  return suspect;
}

Diagnosis diagnose(Arena *arena, const Rig *rig, const FlipBuild *build, Branches branches) {
  Arena scratch = {0};
  SourceMap map = source_map_read(&scratch, build->unit);
  const uint8_t *nearness = nearness_to_change(&scratch, rig, build->unit, &map);
  Cure *cures = NEW_ARRAY(&scratch, Cure, branches.n_items);
  size_t count = 0;
  FOR_EACH(branch, branches.items, branches.n_items) {
    const FlipSite *site = &build->sites[site_of(*branch)];
    // The user may have edited the unit since it was built.
    if (site->line < map.n_lines)
      cures[count++] =
          (Cure){*branch, site, nearness[site->line], reach_share(build->reach, *branch)};
  }
  qsort(cures, count, sizeof *cures, best_first);
  Diagnosis diagnosis = {0};
  FOR_EACH(cure, cures, count) {
    add_site(arena, &diagnosis, (CuringSite){key_of(build, &map, cure), cure->reach});
    if (diagnosis.n_suspects < MOST_SUSPECTS && !names_function(&diagnosis, cure->site->function))
      PUSH(arena, &diagnosis, suspects, suspect_of(arena, &rig->engine, &map, cure));
  }
  diagnosis_sort_sites(&diagnosis);
  arena_free(&scratch);
  return diagnosis;
}
