// Loads an engine, finds out what it has, and fills in the Driver.
#include "engines/postgres/postgres.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "harness/protocol/mapped_file.h"
#include "harness/subject/hooks.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// ---- What it has. The recipe has asked it, since a backend takes a while to start. ----

static void add_switch(PostgresEngine *engine, const char *setting) {
  EngineSwitch *end = engine->switches;
  while (end->name)
    end++;
  for (size_t i = 0; SWITCHES[i].setting; i++) {
    if (strcmp(SWITCHES[i].setting, setting) == 0)
      *end = (EngineSwitch){SWITCHES[i].setting, (SwitchSet)1 << i};
  }
}

static void add_function(Vocabulary *vocabulary, const char *name, const char *kind) {
  if (vocabulary->count == MOST_UNLISTED_FUNCTIONS)
    return;
  UnlistedFunction *function = &vocabulary->functions[vocabulary->count++];
  snprintf(function->name, sizeof function->name, "%s", name);
  function->n_args = ANY_ARGUMENTS;
  function->has_side_effects = strcmp(kind, "volatile") == 0;
  function->fn = function->has_side_effects       ? FN__unlisted_function
                 : strcmp(kind, "aggregate") == 0 ? FN__unlisted_aggregate
                                                  : FN__unlisted_scalar;
}

// recipe/facts.sql says what the rows are, and the recipe adds the engine's folder.
static void take_fact(PostgresEngine *engine, EngineFacts *facts, Reply row) {
  const char *kind = take_field(&row), *name = take_field(&row);
  if (strcmp(kind, "version") == 0) {
    facts->version = arena_text(&engine->arena, name, strcspn(name, " "));
    int number = (int)take_number(&row);
    facts->release = number / 10000 * 1000000 + number % 10000 * 1000;
  } else if (strcmp(kind, "home") == 0) {
    engine->home = arena_format(&engine->arena, "%s", name);
  } else if (strcmp(kind, "setting") == 0) {
    add_switch(engine, name);
  } else if (strcmp(kind, "no-virtual-columns") == 0) {
    dialect_remove(&facts->dialect, FEATURE_VIRTUAL_COLUMNS);
  } else if (strcmp(kind, "no-icu") == 0) {
    dialect_remove(&facts->dialect, FEATURE_VERB + VERB__CREATE_COLLATION);
  } else {
    add_function(&engine->vocabulary, name, kind);
  }
}

static EngineEdges read_edges(PostgresEngine *engine) {
  const char *path = arena_format(&engine->arena, "%s/places", engine->home);
  Bytes places = access(path, F_OK) == 0 ? map_file(path, O_RDONLY) : (Bytes){0};
  size_t count = places.size / sizeof(EdgePlace);
  return (EngineEdges){NEW_ARRAY(&engine->arena, uint8_t, count), (const EdgePlace *)places.data,
                       count};
}

static EngineFacts describe(Engine *head) {
  PostgresEngine *engine = (PostgresEngine *)head;
  EngineFacts facts = {"",
                       .source_id = "",
                       DIALECT_KIND->of_release(0),
                       CAN_READ_CATALOG | CAN_SHOW_PLANS | CAN_SWITCH | CAN_FORGE_STATISTICS |
                           CAN_UNDO | CAN_COUNT_CHANGES | CAN_PROBE | CAN_COUNT_STEPS |
                           CAN_WATCH_EFFECTS | CAN_MAKE_TEMP_TABLES,
                       engine->switches,
                       .is_remote = true};
  facts.dialect.vocabulary = &engine->vocabulary;
  FILE *file = fopen(engine->facts_path, "re");
  for (char line[PATH_MAX]; file && fgets(line, sizeof line, file);) {
    line[strcspn(line, "\n")] = '\0';
    take_fact(engine, &facts, (Reply){line});
  }
  if (file)
    fclose(file);
  engine->edges = engine->home ? read_edges(engine) : (EngineEdges){0};
  facts.capabilities |= engine->edges.count ? CAN_COUNT_EDGES : 0;
  return facts;
}

// ---- The rest of the table ----

static EngineEdges edges_of(const Engine *engine) {
  return ((const PostgresEngine *)engine)->edges;
}

static const char *plan_of(Database *database, Arena *arena, const char *sql, Rows parameters) {
  Answer answer = postgres_run(database, arena, arena_format(arena, "EXPLAIN (COSTS OFF) %s", sql),
                               &(RunOptions){0});
  Text plan = {.arena = arena};
  FOR_EACH(line, answer.rows.values, answer.rows.count) {
    text_format(&plan, "%s\n", line->bytes);
  }
  return answer.status == STATUS_OK ? text_string(&plan) : NULL;
}

static bool parse_alike(const Subject *subject, const char *first, const char *second) {
  Arena *arena = subject->arena;
  Answer answer =
      run_aside(subject, arena_format(arena, "SELECT 1 WHERE planfuzz.parse_alike(%s, %s)",
                                      print_expr(arena, expr_text(arena, first)),
                                      print_expr(arena, expr_text(arena, second))));
  return answer.status == STATUS_OK && answer.rows.count;
}

// The template has their functions already.
static void allow_probes(Database *database) {
}

static bool is_system_relation(const char *name) {
  return is_reserved_name(name) || same_name(name, "information_schema");
}

static const SessionHooks HOOKS = {.is_built_in_table = is_system_relation};

static const Driver DRIVER = {
    .describe = describe,
    .open = postgres_open,
    .run = postgres_run,
    .close = postgres_close,
    .plan = plan_of,
    .parse_alike = parse_alike,
    .set_switches = postgres_set_switches,
    .switches_command = postgres_switches_command,
    // ANALYZE overwrites the rows of pg_class in place, so it is given new versions of them. The
    // planner multiplies a table's true number of pages by the density that is recorded.
    .statistics = {.needs_transaction = true,
                   .prepare = "UPDATE pg_class SET relpages = relpages "
                              "WHERE relnamespace = 'public'::regnamespace",
                   .gather = "ANALYZE",
                   .forge = "UPDATE pg_class SET relpages = 1, reltuples = 1e6 "
                            "WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'"},
    .in_transaction = postgres_in_transaction,
    .changes = postgres_changes,
    .allow_probes = allow_probes,
    .edges = edges_of,
    .run_flipped = postgres_run_flipped,
    .learn_relation = postgres_learn_relation,
    .oracles = POSTGRES_ORACLES,
    .admits = postgres_admits,
    .share_percent = postgres_share_percent,
    .session_hooks = &HOOKS,
};

Engine *postgres_load(const char *path, const char **error) {
  PostgresEngine *engine = calloc(1, sizeof *engine);
  if (!engine)
    exit_out_of_memory();
  engine->facts_path = path;
  let_clock_run();
  engine_start(&engine->engine, &DRIVER);
  *error = arena_format(&engine->arena, "%s is no PostgreSQL that planfuzz has prepared", path);
  return *engine->engine.facts.version ? &engine->engine : NULL;
}
