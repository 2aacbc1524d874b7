#include "harness/subject/learn.h"

#include "harness/driver/driver.h"

bool learn_relation(State *state, const char *name) {
  const Engine *engine = state->options.engine;
  if (engine_can(engine, CAN_READ_CATALOG))
    return engine->driver->learn_relation(state, name);
  catalog_forget(&state->catalog, state->arena, name);
  return false;
}

void learn_schema(State *state, const char *schema) {
  const Engine *engine = state->options.engine;
  if (engine_can(engine, CAN_READ_CATALOG))
    engine->driver->learn_schema(state, schema);
}
