#include "harness/subject/hooks.h"

#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

const SessionHooks *hooks_of(const Subject *subject) {
  return subject->progress->state->hooks;
}

bool engine_says(const Subject *subject, Question question) {
  const SessionHooks *hooks = hooks_of(subject);
  if (hooks->answers[question])
    return hooks->answers[question](subject);
  return question == MAY_UNDO_WRITES || question == MAY_BE_BUSY || question == MAY_READ_SCHEMA;
}

bool would_take_lock(const Subject *subject, const char *sql) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->would_take_lock && hooks->would_take_lock(subject, sql);
}

// ---- trust.h ----

static DamagedTables damaged_tables(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->damaged_tables ? *hooks->damaged_tables(subject) : (DamagedTables){0};
}

bool table_is_sound(const Subject *subject, const char *name) {
  DamagedTables damaged = damaged_tables(subject);
  return !damaged.includes_all && !has_name(damaged.names, name);
}

bool tables_are_sound(const Subject *subject, const Bound *bound) {
  DamagedTables damaged = damaged_tables(subject);
  for (size_t i = 0; !bound->error.kind && i < bound->n_ranges; i++) {
    const Range *range = bound->ranges[i];
    if (range->table && has_name(damaged.names, range->table->name))
      return false;
  }
  return !damaged.includes_all;
}

bool uses_only_sound_tables(const Subject *subject) {
  DamagedTables damaged = damaged_tables(subject);
  return !damaged.includes_all &&
         !(damaged.names.n_items &&
           share_a_name(damaged.names, tables_used(subject, subject->sql)));
}

bool has_any_damage(const Subject *subject) {
  DamagedTables damaged = damaged_tables(subject);
  return damaged.includes_all || damaged.names.n_items || engine_says(subject, MAY_BE_CORRUPT);
}
