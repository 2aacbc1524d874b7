#include "engines/sqlite/followers/hooks.h"

#include "engines/sqlite/driver/catalog.h"
#include "engines/sqlite/followers/bindings.h"
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/damage_tracking.h"
#include "engines/sqlite/followers/files.h"
#include "engines/sqlite/followers/locks.h"
#include "engines/sqlite/followers/pragmas.h"
#include "engines/sqlite/model/host.h"
#include "engines/sqlite/oracles/fault_replay.h"
#include "engines/sqlite/reference/copy_rows.h"
#include "engines/sqlite/reference/fixed_by_database.h"
#include "grammar/dialects/sqlite/modules.h"

// Damage comes before files, since it needs the catalog of a connection that is being left.
static const Follower *const FOLLOWERS[] = {&BINDINGS_FOLLOWER, &DAMAGE_FOLLOWER, &FILES_FOLLOWER,
                                            &MODEL_FOLLOWER,    &REPLAY_FOLLOWER, NULL};

static const DamagedTables *damaged_tables(const Subject *subject) {
  return &damage_of(subject)->tables;
}

static bool may_be_corrupt(const Subject *subject) {
  return !integrity_must_hold(damage_of(subject));
}

static bool has_written_statistics(const Subject *subject) {
  return damage_of(subject)->has_forged_statistics;
}

static bool can_roll_back(const Subject *subject) {
  return undo_is_safe(damage_of(subject)) && can_write_unnoticed(subject);
}

static bool has_file(const Subject *subject) {
  return subject->catalog->file || has_attached(subject);
}

const SessionHooks SQLITE_SESSION_HOOKS = {
    .followers = FOLLOWERS,
    .model = &SQLITE_MODEL,
    .is_built_in_table = is_reflective_name,
    .damaged_tables = damaged_tables,
    .may_be_corrupt = may_be_corrupt,
    .damage_explains_error = comes_from_damage,
    .has_forged_statistics = has_written_statistics,
    .can_undo = can_roll_back,
    .may_lock_file = has_file,
    .may_be_busy = may_meet_lock,
    .must_be_busy = must_meet_lock,
    .would_take_lock = would_lock_unused_schema,
    .may_read_schema = can_read_schema_unnoticed,
    .bound_value = bound_value,
    .reference = {.holds_own_rows = holds_own_rows,
                  .takes_rows_from = arguments_name,
                  .evaluates_no_rows = is_pragma_or_explain,
                  .report_is_fixed = is_pragma_fixed_by_database,
                  .range_is_fixed = range_is_fixed_by_database,
                  .value_is_fixed = describes_own_match,
                  .copy_rows = copy_rows_to_reference,
                  .copy_sequence = copy_sequence_to_reference},
};
