#include "cli/findings/suspects.h"

#include "cli/change/nearness.h"
#include "cli/system/checkout.h"
#include "cli/system/engines.h"
#include "grammar/base/text.h"

enum { MOST_SUSPECTS = 5, EXCERPT_MARGIN = 3, FARTHEST_LABEL = 40 };

static bool names_function(const Diagnosis *diagnosis, const char *function) {
  FOR_EACH(suspect, diagnosis->suspects, diagnosis->n_suspects) {
    if (strcmp(suspect->function, function) == 0)
      return true;
  }
  return false;
}

static const char *unindented(const SourceLine *line) {
  return line->text + strspn(line->text, " \t");
}

// The branches of one line are told apart by their order.
static uint32_t key_of(const FlipBuild *build, const SourceMap *map, Branch branch) {
  const FlipSite *site = &build->sites[site_of(branch)];
  uint32_t order = branch % 2;
  for (const FlipSite *other = site; other > build->sites && other[-1].line == site->line; other--)
    order += 2;
  const char *text = unindented(&map->lines[site->line]);
  uint64_t hash = hash_bytes(HASH_START, site->function, strlen(site->function));
  hash = hash_bytes(hash_bytes(hash, text, strlen(text)), &order, sizeof order);
  return (uint32_t)(hash ^ hash >> 32);
}

typedef struct {
  const FlipBuild *build;
  SourceMap map;
  // For each branch.
  uint32_t *keys;
} Names;

// A campaign asks for those of one build thousands of times.
static const Names *names_of(const FlipBuild *build) {
  static Arena arena;
  static Names names;
  if (names.build == build)
    return &names;
  arena_reset(&arena);
  names = (Names){build, source_map_read(&arena, build->unit),
                  NEW_ARRAY(&arena, uint32_t, 2 * build->n_sites)};
  for (Branch branch = 0; branch < 2 * build->n_sites; branch++) {
    if (build->sites[site_of(branch)].line < names.map.n_lines)
      names.keys[branch] = key_of(build, &names.map, branch);
  }
  return &names;
}

const bool *sites_among(Arena *arena, const FlipBuild *build, const Diagnosis *among) {
  const uint32_t *keys = names_of(build)->keys;
  bool *is_among = NEW_ARRAY(arena, bool, build->n_sites);
  for (Branch branch = 0; branch < 2 * build->n_sites; branch++)
    is_among[site_of(branch)] |=
        build->is_candidate[site_of(branch)] && diagnosis_has_site(among, keys[branch]);
  return is_among;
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

// Where several labels stand together, it is the last one's.
static size_t line_to_show(const SourceMap *map, const FlipSite *site) {
  for (size_t i = site->line; site->is_case && i > 0 && site->line - i < FARTHEST_LABEL; i--) {
    if (strncmp(unindented(&map->lines[i]), "case ", strlen("case ")) == 0)
      return i;
  }
  return site->line;
}

static Suspect suspect_of(Arena *arena, const EngineBuild *engine, const SourceMap *map,
                          const FlipSite *site, Nearness nearness) {
  size_t index = line_to_show(map, site);
  const SourceLine *line = &map->lines[index];
  Suspect suspect = {site->function,
                     path_in_checkout(arena, engine->source, arena_format(arena, "%s", line->file)),
                     line->number,
                     arena_format(arena, "%s", unindented(line)),
                     .is_changed = nearness == AT_CHANGE,
                     .commit = ""};
  add_excerpt(arena, &suspect, map, index);
  // The checkout may hold the unit, and not the files that it was made of.
  if (*engine->provenance.commit)
    suspect.commit = strchr(suspect.file, '/')
                         ? checkout_blame(arena, engine->source, suspect.file, suspect.line)
                         : checkout_blame(arena, engine->source, map->rules->unit, index + 1);
  return suspect;
}

Diagnosis diagnose(Arena *arena, const Rig *rig, const FlipBuild *build, Branches cures) {
  const Names *names = names_of(build);
  const Nearness *nearness = nearness_of_sites(rig, build);
  Diagnosis diagnosis = {0};
  FOR_EACH(cure, cures.items, cures.n_items) {
    const FlipSite *site = &build->sites[site_of(*cure)];
    // The user may have edited the unit since it was built.
    if (site->line >= names->map.n_lines)
      continue;
    double reach = reach_share(build->reach, *cure);
    add_site(arena, &diagnosis, (CuringSite){names->keys[*cure], reach});
    if (diagnosis.n_suspects < MOST_SUSPECTS && !names_function(&diagnosis, site->function))
      PUSH(arena, &diagnosis, suspects,
           suspect_of(arena, &rig->engine, &names->map, site, nearness[site_of(*cure)]));
  }
  diagnosis_sort_sites(&diagnosis);
  return diagnosis;
}
