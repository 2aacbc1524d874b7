#include "tests/unit/fake_driver.h"

#include "tests/unit/support.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  Database head;
  Database *real;
  SwitchSet off;
} FakeDatabase;

// ---- The core ----

static EngineFacts describe(Engine *head) {
  const FakeEngine *engine = (FakeEngine *)head;
  EngineSwitch *switches = NEW_ARRAY(&test_arena, EngineSwitch, FAKE_SWITCH_COUNT + 1);
  for (int i = 0; i < FAKE_SWITCH_COUNT; i++)
    switches[i] = (EngineSwitch){arena_format(&test_arena, "switch%d", i), (SwitchSet)1 << i};
  return (EngineFacts){.version = "1.0",
                       .source_id = "",
                       .dialect = engine_dialect(engine->real),
                       .capabilities = engine->capabilities,
                       .switches = switches};
}

static Database *open_fake(Engine *engine, Budget budget, const char *path) {
  FakeDatabase *database = NEW(&test_arena, FakeDatabase);
  *database = (FakeDatabase){{engine}, database_open(((FakeEngine *)engine)->real, budget, NULL)};
  return &database->head;
}

static void require_only_the_core(const Engine *engine, const char *sql,
                                  const RunOptions *options) {
  static const char *const words[] = {"PRAGMA", "EXPLAIN", "ANALYZE", "SAVEPOINT",
                                      "BEGIN",  "TEMP ",   "temp.",   "sqlite_"};
  bool is_beyond = options->keeping || options->lowered || options->fault.kind ||
                   options->only_compiles ||
                   (strstr(sql, " INDEXED") && !engine_can(engine, CAN_HINT_INDEXES));
  FOR_EACH(word, words, COUNT_OF(words)) {
    is_beyond |= strstr(sql, *word) != NULL;
  }
  if (is_beyond)
    fail_msg("this needs a capability that the engine lacks: %s", sql);
}

static Answer run_fake(Database *head, Arena *arena, const char *sql, const RunOptions *options) {
  const FakeDatabase *database = (FakeDatabase *)head;
  const FakeEngine *engine = (FakeEngine *)head->engine;
  if (!options->is_own)
    require_only_the_core(head->engine, sql, options);
  Answer real = database_run(database->real, arena, sql,
                             &(RunOptions){options->parameters, options->n_parameters});
  if (engine->buggy_text && strstr(sql, engine->buggy_text) && !(database->off & engine->cure))
    real.rows.count -= real.rows.count > 0;
  return (Answer){real.status, real.message, real.rows, .is_read_only = real.is_read_only};
}

static void close_fake(Database *head) {
  database_close(((FakeDatabase *)head)->real);
}

// ---- Capabilities ----

static const char *plan(Database *head, Arena *arena, const char *sql, Rows parameters) {
  return database_plan(((FakeDatabase *)head)->real, arena, sql, parameters);
}

static void turn_off(Database *head, SwitchSet off) {
  ((FakeDatabase *)head)->off = off;
}

static const char *switches_command(Arena *arena, SwitchSet off) {
  return arena_format(arena, "SET switches_off = 0x%" PRIx64, off);
}

Engine *fake_engine(FakeEngine wanted) {
  Driver driver = {describe, open_fake, run_fake, close_fake};
  if (wanted.capabilities & CAN_SHOW_PLANS)
    driver.plan = plan;
  if (wanted.capabilities & CAN_SWITCH) {
    driver.set_switches = turn_off;
    driver.switches_command = switches_command;
  }
  wanted.real = release(NEWEST);
  FakeEngine *engine = arena_copy(&test_arena, &wanted, sizeof wanted);
  engine_start(&engine->head, arena_copy(&test_arena, &driver, sizeof driver));
  return &engine->head;
}
