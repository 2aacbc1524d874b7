#include "cli/report/coverage.h"

#include "cli/campaign/scheduling/workers.h"
#include "cli/findings/out_folder.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH_SIZE = 200, LEAST_REACHED_SHOWN = 30 };

static const char *const OPTIMISER_FILES[] = {"where.c", "wherecode.c", "whereexpr.c", "select.c"};

// ---- From lines of the amalgamation to files and functions ----

typedef struct {
  const char *name;
  // Of a function.
  const char *file;
  json_int_t branches;
  json_int_t covered;
} Tally;

typedef struct {
  Tally *file;
  // Set at first only where a function starts.
  Tally *function;
} Line;

typedef struct {
  Line *lines;
  size_t n_lines;
  Tally **files;
  size_t n_files;
  Tally **functions;
  size_t n_functions;
} Layout;

static Tally *file_named(Arena *arena, Layout *layout, const char *name) {
  for (size_t i = 0; i < layout->n_files; i++)
    if (strcmp(layout->files[i]->name, name) == 0)
      return layout->files[i];
  Tally *file = NEW(arena, Tally);
  file->name = arena_format(arena, "%s", name);
  PUSH(arena, layout, files, file);
  return file;
}

static Layout read_layout(Arena *arena, char *amalgamation) {
  Layout layout = {0};
  Tally *file = file_named(arena, &layout, "sqlite3.c");
  PUSH(arena, &layout, lines, ((Line){file})); // Lines count from 1.
  for (const char *line = NULL; (line = strsep(&amalgamation, "\n"));) {
    char name[64];
    if (sscanf(line, "/************** Begin file %63s", name) == 1 ||
        sscanf(line, "/************** Continuing where we left off in %63s", name) == 1)
      file = file_named(arena, &layout, name);
    PUSH(arena, &layout, lines, ((Line){file}));
  }
  return layout;
}

// The source line of a record such as "FN:12,name", or NULL if the record has another tag.
static Line *line_of(const Layout *layout, const char *record, const char *tag) {
  if (strncmp(record, tag, strlen(tag)) != 0)
    return NULL;
  size_t number = strtoul(record + strlen(tag), NULL, 10);
  return number < layout->n_lines ? &layout->lines[number] : NULL;
}

static void count_branch(const Layout *layout, Line *line, bool taken) {
  line->file->branches++;
  line->file->covered += taken;
  while (!line->function && line > layout->lines)
    line--;
  if (line->function) {
    line->function->branches++;
    line->function->covered += taken;
  }
}

// lcov lists a file's functions before its branches. A static function's name is "FILE:NAME".
static void read_lcov(Arena *arena, Layout *layout, char *lcov) {
  bool in_amalgamation = false;
  for (const char *record = NULL; (record = strsep(&lcov, "\n"));) {
    if (strncmp(record, "SF:", 3) == 0)
      in_amalgamation = has_suffix(record, "sqlite3.c");
    Line *line = NULL;
    if (in_amalgamation && (line = line_of(layout, record, "FN:"))) {
      const char *colon = strrchr(record, ':');
      const char *comma = strrchr(record, ',');
      line->function = NEW(arena, Tally);
      *line->function = (Tally){(colon > comma ? colon : comma) + 1, line->file->name};
      PUSH(arena, layout, functions, line->function);
    } else if (in_amalgamation && (line = line_of(layout, record, "BRDA:"))) {
      count_branch(layout, line, strtoull(strrchr(record, ',') + 1, NULL, 10) > 0);
    }
  }
}

static bool is_optimiser(const char *file) {
  for (size_t i = 0; i < COUNT_OF(OPTIMISER_FILES); i++)
    if (strcmp(file, OPTIMISER_FILES[i]) == 0)
      return true;
  return false;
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

json_t *coverage_from_lcov(Arena *arena, char *amalgamation, char *lcov) {
  Layout layout = read_layout(arena, amalgamation);
  read_lcov(arena, &layout, lcov);
  Tally optimiser = {"optimiser"};
  json_t *files = json_array();
  for (size_t i = 0; i < layout.n_files; i++) {
    const Tally *file = layout.files[i];
    if (file->branches)
      json_array_append_new(files, tally_json(file));
    optimiser.branches += is_optimiser(file->name) ? file->branches : 0;
    optimiser.covered += is_optimiser(file->name) ? file->covered : 0;
  }
  if (layout.n_functions)
    qsort(layout.functions, layout.n_functions, sizeof *layout.functions, most_missed_first);
  json_t *least = json_array();
  for (size_t i = 0; i < layout.n_functions && json_array_size(least) < LEAST_REACHED_SHOWN; i++) {
    const Tally *function = layout.functions[i];
    if (is_optimiser(function->file) && function->covered < function->branches)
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
  Strings argv = {0};
  Strings environment = {0};
  PUSH(arena, &argv, items, replay->program);
  PUSH(arena, &argv, items, "--replay");
  for (size_t i = 0; i < count; i++)
    PUSH(arena, &argv, items, inputs[i]);
  PUSH(arena, &environment, items,
       arena_format(arena, "LLVM_PROFILE_FILE=%s/profiles/%%m.profraw", replay->work));
  worker_start(worker, argv, environment);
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
  files_find(arena, path_join(arena, out, "corpus"), "", &replay.inputs);
  const char *products[] = {"coverage:worker", "source", "tool:llvm-profdata", "tool:llvm-cov"};
  Strings built = engine_products(arena, source, (Strings){products, COUNT_OF(products)});
  replay.program = built.items[0];
  path_remove(replay.work);
  folder_make(replay.work);
  notice("measuring the coverage of %zu inputs", replay.inputs.n_items);
  replay_corpus(&replay, oracles);

  const char *profile = path_join(arena, replay.work, "profdata");
  tool_output(arena, (const char *[]){built.items[2], "merge", "-o", profile,
                                      path_join(arena, replay.work, "profiles"), NULL});
  char *lcov =
      tool_output(arena, (const char *[]){built.items[3], "export", "-format=lcov",
                                          "-instr-profile", profile, replay.program, NULL});
  path_remove(replay.work);
  Bytes amalgamation = file_read(arena, path_join(arena, built.items[1], "sqlite3.c"), SIZE_MAX);
  json_t *coverage = coverage_from_lcov(arena, (char *)amalgamation.data, lcov);
  member_add(coverage, "inputs", (json_int_t)replay.inputs.n_items);
  json_file_write(result, coverage);
  json_decref(coverage);
}
