#include "cli/system/flip_build.h"

#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "harness/isolate/process.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static double deadline_s = INFINITY;
static double waited_s;

void flip_builds_end_by(double time_s) {
  deadline_s = time_s;
}

double flip_build_seconds(void) {
  return waited_s;
}

static bool is_too_late(void) {
  return is_interrupted() || seconds_now() > deadline_s;
}

// The messages that the job sends, in order.
enum { PART_LIBRARY, PART_UNIT, PART_SITES, PART_REACH, PART_COUNT };

typedef struct {
  Arena *arena;
  const EngineBuild *engine;
  Bytes parts[PART_COUNT];
  size_t n_parts;
} Delivery;

// ---- In the job ----

typedef struct {
  const char *library;
  // In shared memory.
  Reach *reach;
} Sampling;

static TrialResult run_sample(TrialChild *child) {
  const Sampling *sampling = child->context;
  if (!flips_attach(child->options.engine, sampling->library))
    return TRIAL_CANNOT_RUN;
  reach_measure(sampling->reach, child->options.engine);
  return TRIAL_PASSES;
}

// Each case that crashes or hangs the engine costs another trial.
static Reach *measure_reach(Arena *arena, const char *library, size_t n_branches) {
  Rig rig = {{.library = library}};
  Case *generated = NODE(arena, case);
  generated->is_generated = true;
  Sampling sampling = {library, shared_memory(reach_size(n_branches))};
  Reach *reach = sampling.reach;
  reach->n_branches = (uint32_t)n_branches;
  while (!reach->is_whole) {
    uint32_t begun = reach->cases_begun;
    trial_run(arena, (Trial){&rig, generated, .body = run_sample, .context = &sampling});
    if (reach->cases_begun == begun && !reach->is_whole)
      return NULL;
  }
  return reach;
}

// It is kept in the cache, beside the library. Empty if the engine does not start.
static Bytes reach_of(Arena *arena, const EngineBuild *engine, const char *library, Bytes sites) {
  size_t n_branches = 0;
  for (size_t i = 0; i < sites.size; i++)
    n_branches += sites.data[i] == '\n' ? 2 : 0;
  const char *path = path_sibling(
      arena, library,
      arena_format(arena, "reach-%016" PRIx64, reach_sample_identity(engine->dialect)));
  Bytes reach = path_exists(path) ? file_read(arena, path, SIZE_MAX) : (Bytes){0};
  if (reach.data && reach.size == reach_size(n_branches) &&
      ((Reach *)reach.data)->n_branches == n_branches)
    return reach;
  reach.data = (uint8_t *)measure_reach(arena, library, n_branches);
  reach.size = reach.data ? reach_size(n_branches) : 0;
  if (reach.size && access(path_sibling(arena, library, "."), W_OK) == 0)
    file_write(path, reach.data, reach.size);
  return reach;
}

// The job ends if the engine does not compile, which is no failure of the command's.
static int make_parts(JobChild *job) {
  Arena *arena = job->arena;
  const EngineBuild *engine = ((const Delivery *)job->context)->engine;
  const char *products[] = {"flip:library", "unit", "flip:sites"};
  const char **built =
      engine_products(arena, engine->source, (Strings){products, COUNT_OF(products)}).items;
  job_send(job, built[PART_LIBRARY], strlen(built[PART_LIBRARY]));
  job_send(job, built[PART_UNIT], strlen(built[PART_UNIT]));
  Bytes sites = file_read(arena, built[PART_SITES], SIZE_MAX);
  job_send(job, sites.data, sites.size);
  Bytes reach = reach_of(arena, engine, built[PART_LIBRARY], sites);
  job_send(job, reach.data, reach.size);
  return EXIT_CLEAN;
}

// ---- In the command ----

static void take_part(Bytes message, void *context) {
  Delivery *delivery = context;
  delivery->parts[delivery->n_parts++] =
      (Bytes){arena_copy(delivery->arena, message.data, message.size + 1), message.size};
}

FlipSites flip_sites_parse(Arena *arena, const SourceMap *map, char *table) {
  Strings rows = split_lines(arena, table);
  FlipSites sites = {NEW_ARRAY(arena, FlipSite, rows.n_items), rows.n_items};
  for (size_t i = 0; i < rows.n_items; i++) {
    char *rest = (char *)rows.items[i];
    size_t number = strtoul(strsep(&rest, "\t"), NULL, 10);
    size_t column = strtoul(strsep(&rest, "\t"), NULL, 10);
    const char *function = strsep(&rest, "\t");
    const SourceLine *line = source_map_find(map, strsep(&rest, "\t"), number);
    sites.items[i] =
        (FlipSite){function, line ? (size_t)(line - map->lines) : SIZE_MAX, rest != NULL, column};
  }
  return sites;
}

static void read_sites(Arena *arena, FlipBuild *build, char *table) {
  Arena scratch = {0};
  SourceMap map = source_map_read(&scratch, build->unit);
  FlipSites sites = flip_sites_parse(arena, &map, table);
  build->sites = sites.items;
  build->n_sites = sites.n_items;
  build->is_candidate = NEW_ARRAY(arena, bool, sites.n_items);
  for (size_t i = 0; i < sites.n_items; i++) {
    const FlipSite *site = &sites.items[i];
    build->is_candidate[i] = site->line < map.n_lines &&
                             !is_listed(map.rules->unflipped, map.lines[site->line].file) &&
                             !is_listed(map.rules->unflipped, site->function);
  }
  arena_free(&scratch);
}

static FlipBuild make_build(Arena *arena, const EngineBuild *engine) {
  if (!engine_has_source(engine))
    return (FlipBuild){"the engine has no source"};
  Delivery delivery = {arena, engine};
  JobEnd end =
      job_run((Job){make_parts, &delivery, .listen = take_part, .is_cancelled = is_too_late});
  const Bytes *parts = delivery.parts;
  if (end.how == JOB_CANCELLED)
    return (FlipBuild){"the run ended first; 'planfuzz reduce' on its case.pb finds them"};
  if (!parts[PART_REACH].size)
    return (FlipBuild){"the engine's flip build could not be made"};
  FlipBuild build = {.library = (char *)parts[PART_LIBRARY].data,
                     .unit = (char *)parts[PART_UNIT].data,
                     .reach = (Reach *)parts[PART_REACH].data};
  read_sites(arena, &build, (char *)parts[PART_SITES].data);
  return build;
}

const FlipBuild *flip_build_of(const EngineBuild *engine) {
  static Arena arena;
  static const char *library;
  static FlipBuild *build;
  if (!library || strcmp(library, engine->library) != 0) {
    double start_s = seconds_now();
    library = arena_format(&arena, "%s", engine->library);
    *(build = NEW(&arena, FlipBuild)) = make_build(&arena, engine);
    waited_s += seconds_now() - start_s;
  }
  return build;
}
