// SQLite's table for the harness, and what it says of each build.
#include "engines/sqlite/driver/catalog.h"
#include "engines/sqlite/driver/database_parts.h"
#include "engines/sqlite/driver/program.h"
#include "engines/sqlite/driver/sandbox.h"
#include "engines/sqlite/followers/hooks.h"
#include "engines/sqlite/functions/functions.h"
#include "grammar/dialects/sqlite/releases.h"
#include "harness/oracles/oracle.h"

#include <stdio.h>
#include <string.h>

void sqlite_enter(const SqliteEngine *engine, Heap *heap) {
  heap_select(heap);
  engine_enter(&engine->head);
}

void sqlite_leave(void) {
  engine_leave();
  heap_select(NULL);
}

// ---- Switches ----

static unsigned traits_of_switch(const char *name) {
  static const EngineSwitch known[] = {
      {"Coroutines", .traits = SWITCH_ORDERS_WINDOW_INPUT | SWITCH_AVOIDS_STORING_ROWS},
      {"QueryFlattener", .traits = SWITCH_AVOIDS_STORING_ROWS},
      {"SimplifyJoin", .traits = SWITCH_AVOIDS_STORING_ROWS},
      {"IndexedExpr", .traits = SWITCH_READS_INDEXED_EXPRESSIONS},
  };
  FOR_EACH(option, known, COUNT_OF(known)) {
    if (strcmp(option->name, name) == 0)
      return option->traits;
  }
  return 0;
}

// A library that planfuzz has not built does not show its switches' names. One has a trait that the
// oracles cannot do without, and has always had the same bit.
static const ExportedSwitch *switches_named_by_mask(void) {
  enum { COROUTINES_BIT = 25 };
  static char names[SWITCH_BITS][sizeof "0x80000000"];
  static ExportedSwitch switches[SWITCH_BITS + 1];
  for (unsigned bit = 0; bit < SWITCH_BITS; bit++) {
    snprintf(names[bit], sizeof names[bit], "0x%x", 1U << bit);
    switches[bit] = (ExportedSwitch){bit == COROUTINES_BIT ? "Coroutines" : names[bit], 1U << bit};
  }
  return switches;
}

static const EngineSwitch *list_switches(SqliteEngine *engine) {
  const ExportedSwitch *given = engine->exported ? engine->exported : switches_named_by_mask();
  for (size_t i = 0; i < MOST_SWITCHES && given[i].name; i++)
    engine->switches[i] =
        (EngineSwitch){given[i].name, given[i].mask, traits_of_switch(given[i].name)};
  return engine->switches;
}

static const char *switches_command(Arena *arena, SwitchSet off) {
  return arena_format(arena, ".testctrl optimizations 0x%x", (unsigned)off);
}

// ---- The engine ----

static Dialect find_dialect(SqliteEngine *engine) {
  const SqliteApi *api = &engine->api;
  sqlite3 *connection = NULL;
  api->open(":memory:", &connection);
  unsigned lacked = (api->exec(connection, "SELECT json(1)", NULL, NULL, NULL) ? LACKS_JSON : 0) |
                    (api->exec(connection, "SELECT pi()", NULL, NULL, NULL) ? LACKS_MATH : 0) |
                    (api->compileoption_used("ENABLE_RTREE") ? 0 : LACKS_RTREE) |
                    (api->compileoption_used("ENABLE_FTS5") ? 0 : LACKS_FTS5);
  Dialect dialect = sqlite_dialect(api->libversion_number(), lacked);
  dialect.vocabulary = &engine->vocabulary;
  vocabulary_learn(engine, connection);
  api->close_v2(connection);
  return dialect;
}

static EngineFacts describe(Engine *head) {
  SqliteEngine *engine = (SqliteEngine *)head;
  sqlite_enter(engine, NULL);
  sandbox_install(engine);
  extensions_equip(engine);
  // In such a build, sqlite3_test_control() does nothing.
  Capabilities lacks = engine->api.compileoption_used("UNTESTABLE") ? CAN_SWITCH : 0;
  EngineFacts facts = {.version = engine->api.libversion(),
                       .release = engine->api.libversion_number(),
                       .source_id = engine->api.sourceid(),
                       .dialect = find_dialect(engine),
                       .capabilities = EVERY_CAPABILITY & ~lacks,
                       .switches = list_switches(engine),
                       .switches_are_unnamed = !engine->exported};
  sqlite_leave();
  return facts;
}

static EngineEdges edges(const Engine *engine) {
  return ((const SqliteEngine *)engine)->edges;
}

extern const Oracle MODEL_ORACLE, HISTORY_ORACLE, FAULT_ORACLE, SQLITE_DML_VARIANTS,
    SQLITE_TWIN_VARIANTS;

#define PRAGMA(name)                                                                               \
  { "PRAGMA " name, "PRAGMA " name " = 0", "PRAGMA " name " = 1" }

const Driver SQLITE_DRIVER = {
    .describe = describe,
    .open = sqlite_open,
    .run = sqlite_run,
    .close = sqlite_close,

    .plan = sqlite_plan,
    .program_difference = sqlite_program_difference,
    .compile_alike = sqlite_compile_alike,
    .set_switches = sqlite_set_switches,
    .switches_command = switches_command,
    .settings = {[SETTING_AUTOMATIC_INDEXES] = PRAGMA("automatic_index"),
                 [SETTING_REVERSE_SCANS] = PRAGMA("reverse_unordered_selects"),
                 [SETTING_FOREIGN_KEYS] = PRAGMA("foreign_keys")},
    // The forged figures invite skip-scans and Bloom filters.
    .statistics = {.gather = "ANALYZE main",
                   .forge = "UPDATE sqlite_stat1 SET stat = '100000 5000 10 2 1'",
                   .reload = "ANALYZE sqlite_master",
                   .table = "sqlite_stat1"},
    .busy_message = "database is locked",
    .in_transaction = sqlite_in_transaction,
    .changes = sqlite_changes,
    .allow_probes = sqlite_allow_probes,
    .storage_events = sqlite_storage_events,
    .edges = edges,
    .learn_relation = sqlite_learn_relation,
    .learn_schema = sqlite_learn_schema,

    .oracles = (const Oracle *const[]){&MODEL_ORACLE, &HISTORY_ORACLE, &FAULT_ORACLE,
                                       &SQLITE_DML_VARIANTS, &SQLITE_TWIN_VARIANTS, NULL},
    .session_hooks = &SQLITE_SESSION_HOOKS,
};
