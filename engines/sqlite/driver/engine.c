#include "engines/sqlite/driver/extensions.h"
#include "engines/sqlite/driver/sandbox.h"
#include "engines/sqlite/driver/vocabulary.h"
#include "grammar/dialects/sqlite/releases.h"

#include <stdio.h>
#include <string.h>

// A library does not show its switches' names, but the oracles have to know this one.
enum { SWITCH_BITS = 32, COROUTINES_BIT = 25 };

static Activity unwatched;
static Activity *current_activity = &unwatched;

void engines_report_to(Activity *activity) {
  current_activity = activity;
}

void engine_enter(const Engine *engine, Heap *heap) {
  heap_select(heap);
  current_activity->heartbeat++;
  current_activity->runner = engine->runner;
}

void engine_tick(void) {
  current_activity->ticks++;
}

void engine_leave(void) {
  current_activity->runner = RUNNER_PLANFUZZ;
  heap_select(NULL);
}

void engine_make_second(Engine *engine) {
  engine->runner = RUNNER_SECOND_ENGINE;
}

static const EngineSwitch *switches_named_by_mask(void) {
  static char names[SWITCH_BITS][sizeof "0x80000000"];
  static EngineSwitch switches[SWITCH_BITS + 1];
  for (unsigned bit = 0; bit < SWITCH_BITS; bit++) {
    snprintf(names[bit], sizeof names[bit], "0x%x", 1U << bit);
    switches[bit] = (EngineSwitch){bit == COROUTINES_BIT ? "Coroutines" : names[bit], 1U << bit};
  }
  return switches;
}

static Dialect find_dialect(Engine *engine) {
  const SqliteApi *api = &engine->api;
  sqlite3 *connection = NULL;
  api->open(":memory:", &connection);
  unsigned lacked = (api->exec(connection, "SELECT json(1)", NULL, NULL, NULL) ? LACKS_JSON : 0) |
                    (api->exec(connection, "SELECT pi()", NULL, NULL, NULL) ? LACKS_MATH : 0) |
                    (api->compileoption_used("ENABLE_RTREE") ? 0 : LACKS_RTREE) |
                    (api->compileoption_used("ENABLE_FTS5") ? 0 : LACKS_FTS5);
  Dialect dialect = sqlite_dialect(engine_release(engine), lacked);
  dialect.vocabulary = &engine->vocabulary;
  vocabulary_learn(engine, connection);
  api->close_v2(connection);
  return dialect;
}

void engine_start(Engine *engine, const EngineSwitch *switches) {
  engine->runner = RUNNER_ENGINE;
  engine_enter(engine, NULL);
  sandbox_install(engine);
  extensions_equip(engine);
  engine->dialect = find_dialect(engine);
  engine_leave();
  engine->has_named_switches = switches != NULL;
  engine->switches = switches ? switches : switches_named_by_mask();
}

const char *engine_version(const Engine *engine) {
  return engine->api.libversion();
}

int engine_release(const Engine *engine) {
  return engine->api.libversion_number();
}

Dialect engine_dialect(const Engine *engine) {
  return engine->dialect;
}

const EngineSwitch *engine_switches(const Engine *engine) {
  return engine->switches;
}

const char *engine_source_id(const Engine *engine) {
  return engine->api.sourceid();
}

uint32_t engine_switch_mask(const Engine *engine, const char *name) {
  const EngineSwitch *option = engine->switches;
  while (option->name && strcmp(option->name, name) != 0)
    option++;
  return option->mask;
}

uint32_t engine_translate_switches(const Engine *from, const Engine *to, uint32_t mask) {
  if (!from->has_named_switches || !to->has_named_switches)
    return mask;
  uint32_t translated = 0;
  for (const EngineSwitch *option = from->switches; option->name; option++)
    translated |= mask & option->mask ? engine_switch_mask(to, option->name) : 0;
  return translated;
}
