#include "cli/report/coverage.h"

#include "cli/campaign/scheduling/workers.h"
#include "cli/findings/out_folder.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH_SIZE = 200, LEAST_REACHED_SHOWN = 30 };

// ---- Branches by file and function ----

typedef struct {
  const char *name;
  // Of a function.
  const char *file;
  json_int_t branches;
  json_int_t covered;
} Tally;

typedef struct {
  const SourceMap *map;
  // For each line of the map, the function that starts there, if any.
  Tally **starts;
  Tally **files;
  size_t n_files;
  Tally **functions;
  size_t n_functions;
} Tallies;

static Tally *file_named(Arena *arena, Tallies *tallies, const char *name) {
  for (size_t i = 0; i < tallies->n_files; i++)
    if (strcmp(tallies->files[i]->name, name) == 0)
      return tallies->files[i];
  PUSH(arena, tallies, files, arena_copy(arena, &(Tally){name}, sizeof(Tally)));
  return tallies->files[tallies->n_files - 1];
}

// The source line of a record such as "FN:12,name", or NULL if the record has another tag.
static const SourceLine *line_of(const Tallies *tallies, const char *path, const char *record,
                                 const char *tag) {
  return strncmp(record, tag, strlen(tag)) == 0
             ? source_map_find(tallies->map, path, strtoul(record + strlen(tag), NULL, 10))
             : NULL;
}

static void count_branch(Arena *arena, Tallies *tallies, const SourceLine *line, bool taken) {
  Tally **start = &tallies->starts[line - tallies->map->lines];
  while (!*start && start > tallies->starts)
    start--;
  Tally *both[] = {file_named(arena, tallies, line->file), *start};
  for (size_t i = 0; i < COUNT_OF(both) && both[i]; i++) {
    both[i]->branches++;
    both[i]->covered += taken;
  }
}

// lcov lists a file's functions before its branches. A static function's name is "FILE:NAME".
static Tallies read_lcov(Arena *arena, const SourceMap *map, char *lcov) {
  Tallies tallies = {map, NEW_ARRAY(arena, Tally *, map->n_lines)};
  const char *path = "";
  for (const char *record = NULL; (record = strsep(&lcov, "\n"));) {
    const SourceLine *line = NULL;
    if (strncmp(record, "SF:", 3) == 0) {
      path = record + 3;
    } else if ((line = line_of(&tallies, path, record, "FN:"))) {
      const char *colon = strrchr(record, ':');
      const char *comma = strrchr(record, ',');
      Tally *function = tallies.starts[line - map->lines] = NEW(arena, Tally);
      *function = (Tally){(colon > comma ? colon : comma) + 1, line->file};
      PUSH(arena, &tallies, functions, function);
    } else if ((line = line_of(&tallies, path, record, "BRDA:"))) {
      count_branch(arena, &tallies, line, strtoull(strrchr(record, ',') + 1, NULL, 10) > 0);
    }
  }
  return tallies;
}

static int most_missed_first(const void *left, const void *right) {
  const Tally *a = *(Tally *const *)left;
  const Tally *b = *(Tally *const *)right;
  json_int_t difference = (b->branches - b->covered) - (a->branches - a->covered);
  return difference ? (int)difference : strcmp(a->name, b->name);
}

static json_t *tally_json(const Tally *tally) {
  return json_pack("{ss ss* sI sI}", "name", tally->name, "file", tally->file, "branches",
                   tally->branches, "covered", tally->covered);
}

json_t *coverage_from_lcov(Arena *arena, const SourceMap *map, char *lcov) {
  Tallies tallies = read_lcov(arena, map, lcov);
  const char *const *optimiser_files = map->rules->optimiser_files;
  Tally optimiser = {"optimiser"};
  json_t *files = json_array();
  for (size_t i = 0; i < tallies.n_files; i++) {
    const Tally *file = tallies.files[i];
    json_array_append_new(files, tally_json(file));
    optimiser.branches += is_listed(optimiser_files, file->name) ? file->branches : 0;
    optimiser.covered += is_listed(optimiser_files, file->name) ? file->covered : 0;
  }
  if (tallies.n_functions)
    qsort(tallies.functions, tallies.n_functions, sizeof *tallies.functions, most_missed_first);
  json_t *least = json_array();
  for (size_t i = 0; i < tallies.n_functions && json_array_size(least) < LEAST_REACHED_SHOWN; i++) {
    const Tally *function = tallies.functions[i];
    if (is_listed(optimiser_files, function->file) && function->covered < function->branches)
      json_array_append_new(least, tally_json(function));
  }
  return json_pack("{so so so}", "optimiser", tally_json(&optimiser), "files", files,
                   "least_reached", least);
}

// ---- Running the corpus ----

typedef struct {
  Arena *arena;
  const char *program;
  const char *work;
  Worker *workers;
  Strings inputs;
  size_t lanes;
  size_t lane;
} Replay;

// Returns how many of the inputs the worker began, and whether it lived to write its profile.
static bool replay_batch(const Replay *replay, const char **inputs, size_t count, size_t *begun) {
  enum { TICK_US = 20000 };
  Arena *arena = replay->arena;
  Worker *worker = &replay->workers[replay->lane];
  worker_replay(worker, replay->program, (Strings){inputs, count},
                arena_format(arena, "LLVM_PROFILE_FILE=%s/profiles/%%m.profraw", replay->work));
  ChildEnd end;
  while (!worker_poll(worker, TICK_US / 1e6, &end))
    usleep(TICK_US);
  *begun = worker_inputs_begun(worker);
  return end.status == EXIT_SUCCESS;
}

static int replay_lane(void *context) {
  const Replay *replay = context;
  size_t next = replay->inputs.n_items * replay->lane / replay->lanes;
  size_t end = replay->inputs.n_items * (replay->lane + 1) / replay->lanes;
  for (size_t begun = 0; next < end; next += begun) {
    const char **batch = replay->inputs.items + next;
    if (replay_batch(replay, batch, end - next < BATCH_SIZE ? end - next : BATCH_SIZE, &begun))
      continue;
    if (begun == 0)
      return EXIT_BAD_INPUT;
    // Those before the input that killed it have to run again.
    if (begun > 1)
      replay_batch(replay, batch, begun - 1, &(size_t){0});
  }
  return EXIT_CLEAN;
}

static void replay_corpus(Replay *replay, OracleSet oracles) {
  replay->lanes = usable_cores();
  // What the workers report has been reported before, and is thrown away.
  WorkerPool *pool =
      worker_pool_open(replay->arena, replay->arena, replay->work, replay->work, replay->lanes);
  pool->board->oracles = oracles;
  pool->board->feedback = FEEDBACK_EDGES;
  replay->workers = worker_pool_add(replay->arena, pool, 0, replay->lanes, SANITIZED_HANG_SECONDS);
  pid_t *children = NEW_ARRAY(replay->arena, pid_t, replay->lanes);
  for (replay->lane = 0; replay->lane < replay->lanes; replay->lane++)
    children[replay->lane] = child_fork(replay_lane, replay);
  for (size_t i = 0; i < replay->lanes; i++)
    if (child_wait(children[i]).status != EXIT_CLEAN)
      fail("the engine's coverage build does not start");
}

static char *tool_output(Arena *arena, const char *const *argv) {
  char *output = child_output(arena, (Program){argv});
  if (!output)
    fail("%s failed; it is in the package llvm", argv[0]);
  return output;
}

void coverage_measure(Arena *arena, const char *out, const char *source, OracleSet oracles) {
  const char *result = claim_out_file(arena, out, OUT_COVERAGE);
  Replay replay = {arena, .work = path_join(arena, path_absolute(arena, out), ".state/coverage")};
  files_find(arena, path_join(arena, out, "corpus"), &replay.inputs);
  const char *products[] = {"coverage:worker", "tool:llvm-profdata", "tool:llvm-cov"};
  Strings built = engine_products(arena, source, (Strings){products, COUNT_OF(products)});
  replay.program = built.items[0];
  path_remove(replay.work);
  folder_make(replay.work);
  notice("measuring the coverage of %zu inputs", replay.inputs.n_items);
  replay_corpus(&replay, oracles);

  const char *profile = path_join(arena, replay.work, "profdata");
  tool_output(arena, (const char *[]){built.items[1], "merge", "-o", profile,
                                      path_join(arena, replay.work, "profiles"), NULL});
  char *lcov =
      tool_output(arena, (const char *[]){built.items[2], "export", "-format=lcov",
                                          "-instr-profile", profile, replay.program, NULL});
  path_remove(replay.work);
  SourceMap map = source_map_read(arena, engine_product(arena, source, "unit"));
  json_t *coverage = coverage_from_lcov(arena, &map, lcov);
  member_add(coverage, "inputs", (json_int_t)replay.inputs.n_items);
  json_file_write(result, coverage);
  json_decref(coverage);
}
