#include "harness/driver/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void engine_start(Engine *engine, const Driver *driver) {
  static const EngineSwitch none[1];
  *engine = (Engine){driver, .runner = RUNNER_ENGINE};
  engine->facts = driver->describe(engine);
  if (!engine_can(engine, CAN_SWITCH))
    engine->facts.switches = none;
}

int engine_release(const Engine *engine) {
  return engine->facts.release;
}

Dialect engine_dialect(const Engine *engine) {
  return engine->facts.dialect;
}

bool engine_can(const Engine *engine, Capabilities capabilities) {
  return !(capabilities & ~engine->facts.capabilities);
}

EngineEdges engine_edges(const Engine *engine) {
  return engine_can(engine, CAN_COUNT_EDGES) ? engine->driver->edges(engine) : (EngineEdges){0};
}

// ---- Switches ----

const EngineSwitch *engine_switches(const Engine *engine) {
  return engine->facts.switches;
}

SwitchSet engine_all_switches(const Engine *engine) {
  return engine_switches_with(engine, 0);
}

SwitchSet engine_switches_with(const Engine *engine, SwitchTrait trait) {
  SwitchSet found = 0;
  for (const EngineSwitch *option = engine_switches(engine); option->name; option++)
    found |= (option->traits & trait) == trait ? option->mask : 0;
  return found;
}

SwitchSet engine_switch_mask(const Engine *engine, const char *name) {
  const EngineSwitch *option = engine_switches(engine);
  while (option->name && strcmp(option->name, name) != 0)
    option++;
  return option->mask;
}

SwitchSet engine_translate_switches(const Engine *from, const Engine *to, SwitchSet switches) {
  if (from->facts.switches_are_unnamed || to->facts.switches_are_unnamed)
    return switches;
  SwitchSet translated = 0;
  for (const EngineSwitch *option = engine_switches(from); option->name; option++)
    translated |= switches & option->mask ? engine_switch_mask(to, option->name) : 0;
  return translated;
}

// ---- Watching it run ----

static Activity unwatched;
static Activity *current_activity = &unwatched;
static size_t leftovers;

void engines_report_to(Activity *activity) {
  current_activity = activity;
}

void engine_make_second(Engine *engine) {
  engine->runner = RUNNER_SECOND_ENGINE;
}

void engine_enter(const Engine *engine) {
  current_activity->heartbeat++;
  current_activity->runner = engine->runner;
}

void engine_leave(void) {
  current_activity->runner = RUNNER_PLANFUZZ;
}

void engine_tick(void) {
  current_activity->ticks++;
}

void engine_note_leftover(void) {
  leftovers++;
}

size_t engines_count_leftovers(void) {
  return leftovers;
}

static CrashListener *crash_listener;

void engines_tell_of_crashes(CrashListener *listener) {
  crash_listener = listener;
}

void engine_crashed(const char *title, const char *report) {
  if (crash_listener)
    crash_listener(title, report);
  fputs(report, stderr);
  abort();
}
