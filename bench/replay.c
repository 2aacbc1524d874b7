// Usage: replay LIBRARY TRACE
//
// Feeds the SQL that a campaign sent (PLANFUZZ_TRACE) straight to the engine, and prints as JSON
// how long that takes, how many of the queries were new, and how many shapes their plans have.
#include "engines/sqlite/driver/sqlite_api.h"
#include "harness/session/session.h"

#include "engines/engine_kind.h"
#include "grammar/base/text.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STEPS_PER_TICK = 500 };

typedef struct {
  uint64_t *items;
  size_t n_items;
} Hashes;

typedef struct {
  Arena arena;
  const SqliteApi *api;
  Heap *heap;
  sqlite3 *connection;
  uint64_t steps;
  uint64_t most_steps;
  // Of all that has changed this database so far.
  uint64_t history;
  Hashes queries;
  Hashes plans;
} Replay;

static int is_over_budget(void *context) {
  Replay *replay = context;
  return (replay->steps += STEPS_PER_TICK) > replay->most_steps;
}

static void start_case(Replay *replay) {
  const SqliteApi *api = replay->api;
  api->close_v2(replay->connection);
  if (replay->heap)
    heap_close(replay->heap);
  heap_select(replay->heap = heap_open(EXPLORING_BUDGET.memory_bytes, true));
  api->open(":memory:", &replay->connection);
  api->progress_handler(replay->connection, STEPS_PER_TICK, is_over_budget, replay);
  api->limit(replay->connection, SQLITE_LIMIT_LENGTH, (int)EXPLORING_BUDGET.value_bytes);
  replay->history = HASH_START;
}

static bool is_query(const char *line) {
  return strncmp(line, "SELECT", 6) == 0 || strncmp(line, "WITH", 4) == 0;
}

static void run_line(Replay *replay, const char *line) {
  static const char switches[] = ".testctrl optimizations";
  replay->steps = 0;
  replay->most_steps = is_query(line) ? EXPLORING_BUDGET.query_steps : EXPLORING_BUDGET.steps;
  if (!*line)
    start_case(replay);
  else if (strncmp(line, switches, strlen(switches)) == 0)
    replay->api->test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, replay->connection,
                              (uint32_t)strtoul(line + strlen(switches), NULL, 16));
  else
    replay->api->exec(replay->connection, line, NULL, NULL, NULL);
}

// Names are in lower case, so the capitals and operators of a plan are its shape.
static int add_plan_row(void *shape, int width, char **row, char **names) {
  for (const char *c = row[width - 1]; *c; c++) {
    if ((*c >= 'A' && *c <= 'Z') || strchr("<=>", *c))
      *(uint64_t *)shape = hash_bytes(*(uint64_t *)shape, c, 1);
  }
  return 0;
}

static void survey_line(Replay *replay, const char *line) {
  uint64_t hash = hash_bytes(replay->history, line, strlen(line));
  if (!is_query(line)) {
    replay->history = hash;
  } else {
    Arena scratch = {0};
    uint64_t shape = HASH_START;
    replay->api->exec(replay->connection, arena_format(&scratch, "EXPLAIN QUERY PLAN %s", line),
                      add_plan_row, &shape, NULL);
    arena_free(&scratch);
    PUSH(&replay->arena, &replay->plans, items, shape);
    PUSH(&replay->arena, &replay->queries, items, hash);
  }
  run_line(replay, line);
}

// Returns the CPU-seconds that it took, reading the trace included.
static double for_each_line(Replay *replay, FILE *trace, void (*visit)(Replay *, const char *)) {
  char *line = NULL;
  size_t capacity = 0;
  clock_t start = clock();
  rewind(trace);
  while (getdelim(&line, &capacity, '\0', trace) > 0)
    visit(replay, line);
  free(line);
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static int compare_hashes(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left;
  uint64_t b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static size_t count_distinct(Hashes hashes) {
  if (!hashes.n_items)
    return 0;
  qsort(hashes.items, hashes.n_items, sizeof *hashes.items, compare_hashes);
  size_t count = 1;
  for (size_t i = 1; i < hashes.n_items; i++)
    count += hashes.items[i] != hashes.items[i - 1];
  return count;
}

int main(int argc, char **argv) {
  const char *error = "usage: replay LIBRARY TRACE";
  Engine *engine = argc == 3 ? engine_kind()->load(argv[1], &error) : NULL;
  if (!engine)
    errx(2, "%s", error);
  FILE *trace = fopen(argv[2], "rbe");
  if (!trace)
    err(2, "%s", argv[2]);
  Replay replay = {.api = &((SqliteEngine *)engine)->api};
  double engine_s = for_each_line(&replay, trace, run_line);
  for_each_line(&replay, trace, survey_line);
  printf(
      "{\"engine_s\": %.3f, \"queries\": %zu, \"distinct_queries\": %zu, \"plan_shapes\": %zu}\n",
      engine_s, replay.queries.n_items, count_distinct(replay.queries),
      count_distinct(replay.plans));
  fclose(trace);
  arena_free(&replay.arena);
  return 0;
}
