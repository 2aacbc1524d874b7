#include "grammar/base/text.h"
#include "harness/driver/driver.h"

#include "harness/driver/side_work.h"
#include <ctype.h>

static const Driver *driver_of(const Database *database) {
  return database->engine->driver;
}

static bool can(const Database *database, Capability capability) {
  return engine_can(database->engine, capability);
}

Database *database_open(Engine *engine, Budget budget, const char *path) {
  return engine->driver->open(engine, budget, path);
}

void database_close(Database *database) {
  driver_of(database)->close(database);
}

Answer database_run(Database *database, Arena *arena, const char *sql, const RunOptions *options) {
  static const RunOptions plain;
  return driver_of(database)->run(database, arena, sql, options ? options : &plain);
}

Database *database_judge(Database *database) {
  return driver_of(database)->judge ? driver_of(database)->judge(database) : database;
}

const char *database_plan(Database *database, Arena *arena, const char *sql, Rows parameters) {
  if (!can(database, CAN_SHOW_PLANS))
    return NULL;
  note_side_work(true);
  const char *plan = driver_of(database)->plan(database, arena, sql, parameters);
  note_side_work(false);
  return plan;
}

// The first line in which they differ, without its names and numbers, stands for the kind.
static uint64_t plan_difference(const char *first, const char *second) {
  if (!first || !second || strcmp(first, second) == 0)
    return 0;
  size_t start = 0;
  for (size_t i = 0; first[i] == second[i]; i++)
    start = first[i] == '\n' ? i + 1 : start;
  uint64_t hash = HASH_START;
  const char *const plans[] = {first, second};
  FOR_EACH(plan, plans, COUNT_OF(plans)) {
    for (const char *c = *plan + start; *c && *c != '\n'; c++)
      hash = isupper((unsigned char)*c) ? hash_bytes(hash, c, 1) : hash;
  }
  return hash | 1;
}

uint64_t database_program_difference(Database *first, Database *second, Arena *arena,
                                     const char *sql) {
  if (driver_of(first) == driver_of(second) && can(first, CAN_COUNT_EDGES) &&
      !can(first, CAN_COMPARE_PROGRAMS))
    return plan_difference(database_plan(first, arena, sql, (Rows){0}),
                           database_plan(second, arena, sql, (Rows){0}));
  return driver_of(first) == driver_of(second) && can(first, CAN_COMPARE_PROGRAMS) &&
                 driver_of(first)->program_difference
             ? driver_of(first)->program_difference(first, second, arena, sql)
             : 0;
}

void database_set_switches(Database *database, SwitchSet off) {
  if (can(database, CAN_SWITCH))
    driver_of(database)->set_switches(database, off);
}

void database_allow_probes(Database *database) {
  if (can(database, CAN_PROBE))
    driver_of(database)->allow_probes(database);
}

bool database_in_transaction(const Database *database) {
  return can(database, CAN_UNDO) && driver_of(database)->in_transaction(database);
}

Changes database_changes(const Database *database) {
  return can(database, CAN_COUNT_CHANGES) ? driver_of(database)->changes(database) : (Changes){0};
}

StorageEvents database_storage_events(const Database *database) {
  return can(database, CAN_INJECT_FAULTS) ? driver_of(database)->storage_events(database)
                                          : (StorageEvents){0};
}
