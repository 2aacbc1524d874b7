// Puts the questions of trust.h and locks.h to the engine's hooks, or answers them by default.
#include "harness/subject/hooks.h"

#include "harness/subject/locks.h"
#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

const SessionHooks *hooks_of(const Subject *subject) {
  return subject->progress->state->hooks;
}

// ---- Trust ----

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
  const SessionHooks *hooks = hooks_of(subject);
  DamagedTables damaged = damaged_tables(subject);
  return damaged.includes_all || damaged.names.n_items ||
         (hooks->may_be_corrupt && hooks->may_be_corrupt(subject));
}

bool damage_explains_error(const Subject *subject, const Side *failed) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->damage_explains_error && hooks->damage_explains_error(subject, failed);
}

bool has_forged_statistics(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->has_forged_statistics && hooks->has_forged_statistics(subject);
}

bool can_undo(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return !hooks->can_undo || hooks->can_undo(subject);
}

// ---- Locks ----

bool may_lock_file(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->may_lock_file && hooks->may_lock_file(subject);
}

bool may_be_busy(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return !hooks->may_be_busy || hooks->may_be_busy(subject);
}

bool must_be_busy(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->must_be_busy && hooks->must_be_busy(subject);
}

bool would_take_lock(const Subject *subject, const char *sql) {
  const SessionHooks *hooks = hooks_of(subject);
  return hooks->would_take_lock && hooks->would_take_lock(subject, sql);
}

bool may_read_schema(const Subject *subject) {
  const SessionHooks *hooks = hooks_of(subject);
  return !hooks->may_read_schema || hooks->may_read_schema(subject);
}
