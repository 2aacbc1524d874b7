#include "engines/sqlite/followers/hooks.h"

#include "engines/sqlite/driver/catalog.h"
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/files.h"
#include "engines/sqlite/followers/pragmas.h"
#include "engines/sqlite/model/host.h"
#include "engines/sqlite/oracles/fault_replay.h"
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
  return subject->catalog->file || files_of(subject)->has_attached;
}

const SessionHooks SQLITE_SESSION_HOOKS = {
    .followers = FOLLOWERS,
    .model = &SQLITE_MODEL,
    .answers = {[MAY_UNDO_WRITES] = can_roll_back,
                [MAY_BE_BUSY] = may_meet_lock,
                [MAY_READ_SCHEMA] = can_read_schema_unnoticed,
                [MUST_BE_BUSY] = must_meet_lock,
                [MAY_LOCK_FILE] = has_file,
                [MAY_BE_CORRUPT] = may_be_corrupt,
                [HAS_FORGED_STATISTICS] = has_written_statistics,
                [EVALUATES_NO_ROWS] = is_pragma_or_explain,
                [REPORT_IS_FIXED] = is_pragma_fixed_by_database},
    .would_take_lock = would_lock_unused_schema,
    .damaged_tables = damaged_tables,
    .damage_explains_error = comes_from_damage,
    .is_built_in_table = is_reflective_name,
    .bound_value = bound_value,
    .reference = {.holds_own_rows = holds_own_rows,
                  .takes_rows_from = arguments_name,
                  .range_is_fixed = range_is_fixed_by_database,
                  .value_is_fixed = describes_own_match,
                  .copy_rows = copy_rows_to_reference,
                  .copy_sequence = copy_sequence_to_reference},
};
