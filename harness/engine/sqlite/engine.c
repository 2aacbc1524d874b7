#include "harness/engine/sqlite/sandbox.h"

#include <stdio.h>

enum { SWITCH_BITS = 32 };

static const EngineSwitch *switches_named_by_mask(void) {
  static char names[SWITCH_BITS][sizeof "0x80000000"];
  static EngineSwitch switches[SWITCH_BITS + 1];
  for (unsigned bit = 0; bit < SWITCH_BITS; bit++) {
    snprintf(names[bit], sizeof names[bit], "0x%x", 1U << bit);
    switches[bit] = (EngineSwitch){names[bit], 1U << bit};
  }
  return switches;
}

static Dialect find_dialect(const SqliteApi *api) {
  sqlite3 *connection = NULL;
  api->open(":memory:", &connection);
  Dialect dialect = {.version = api->libversion_number()};
  dialect.has_json = !api->exec(connection, "SELECT json(1)", NULL, NULL, NULL);
  dialect.has_math = !api->exec(connection, "SELECT pi()", NULL, NULL, NULL);
  dialect.has_rtree = api->compileoption_used("ENABLE_RTREE");
  dialect.has_fts5 = api->compileoption_used("ENABLE_FTS5");
  api->close_v2(connection);
  return dialect;
}

void engine_start(Engine *engine, const EngineSwitch *switches) {
  sandbox_install(engine);
  engine->dialect = find_dialect(&engine->api);
  engine->switches = switches ? switches : switches_named_by_mask();
}

const char *engine_version(const Engine *engine) {
  return engine->api.libversion();
}

Dialect engine_dialect(const Engine *engine) {
  return engine->dialect;
}

const EngineSwitch *engine_switches(const Engine *engine) {
  return engine->switches;
}
