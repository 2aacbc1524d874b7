// Where one connection is in another's way: lockingv3.html, wal.html and lang_transaction.html.
#include "engines/sqlite/followers/files.h"
#include "harness/subject/trust.h"

typedef struct {
  bool exists;
  // The most that one of them holds.
  Hold hold;
} Rivals;

// The other connections to the same file.
static Rivals rivals_of(const Files *files) {
  Rivals rivals = {0};
  FOR_EACH(other, files->connections, MOST_CONNECTIONS) {
    if (is_rival(files, other))
      rivals = (Rivals){true, other->hold > rivals.hold ? other->hold : rivals.hold};
  }
  return rivals;
}

bool may_meet_lock(const Subject *subject) {
  const Files *files = files_of(subject);
  Verb verb = subject->statement->verb;
  Rivals rivals = rivals_of(files);
  if (files->has_unknown_locks || files->has_file_twice)
    return true;
  bool is_logged = database_is_in_wal_mode(subject->progress->state->database);
  if (subject_is_query(subject))
    return !is_logged && rivals.hold == HOLDS_WRITE_LOCK;
  // To enter or leave WAL mode takes the whole file.
  if (verb == VERB__PRAGMA || verb == VERB__RAW)
    return rivals.exists || files->in_use->is_behind;
  return rivals.hold == HOLDS_WRITE_LOCK || (is_logged ? files->in_use->is_behind : rivals.hold);
}

// The name of a distrusted table may be another schema's.
static bool has_changed_main(const Subject *subject) {
  const Bound *bound = subject->bound;
  if (!is_write(subject->statement->verb) || bound->error.kind || !subject->progress->changes)
    return false;
  const Object *target = bound->target->ranges[0]->table;
  return target && stores_rows(target) && is_in_schema(target, "main") &&
         table_is_sound(subject, target->name);
}

// There is one writer at a time, and it has the newest snapshot. Without WAL, it cannot commit
// while anyone reads.
bool must_meet_lock(const Subject *subject) {
  const Files *files = files_of(subject);
  Hold rival = rivals_of(files).hold;
  if (files->in_use->has_old_snapshot)
    return has_changed_main(subject);
  if (rival != HOLDS_SNAPSHOT)
    return rival && has_changed_main(subject);
  bool commits_write =
      subject->statement->verb == VERB__COMMIT && files->hold_before == HOLDS_WRITE_LOCK;
  return !database_is_in_wal_mode(subject->progress->state->database) && !in_transaction(subject) &&
         (commits_write || has_changed_main(subject));
}

uint64_t schemas_used_by(const Subject *subject, const char *sql) {
  enum { OPCODE = 1, SCHEMA_NUMBER, LAST_BIT = 63 };
  Arena *arena = subject->arena;
  Rows program =
      state_ask(subject->progress->state, arena, arena_format(arena, "EXPLAIN %s", sql)).rows;
  uint64_t used = 0;
  for (size_t i = 0; i < program.count; i++) {
    const Value *row = rows_at(&program, i);
    int64_t number = row[SCHEMA_NUMBER].integer;
    if (strcmp(row[OPCODE].bytes, "Transaction") == 0)
      used |= UINT64_C(1) << (number < LAST_BIT ? number : LAST_BIT);
  }
  return used;
}

enum { MAIN_BIT = 1, TEMP_BIT = 2 };

// Whether the script has begun a transaction on a file, and not yet used the file in it.
static bool has_yet_to_lock(const Subject *subject) {
  return subject->catalog->file && subject->progress->state->is_in_transaction &&
         !files_of(subject)->in_use->hold;
}

bool can_lock_attachments(const State *state) {
  return state->catalog.attachments && state->is_in_transaction;
}

bool would_lock_unused_schema(const Subject *subject, const char *sql) {
  uint64_t unlocked = has_yet_to_lock(subject) ? MAIN_BIT : 0;
  if (can_lock_attachments(subject->progress->state))
    unlocked |= ~(files_of(subject)->in_use->schemas_used | MAIN_BIT | TEMP_BIT);
  return unlocked && schemas_used_by(subject, sql) & unlocked;
}

// The statement may have just taken the lock. A query that reads main is about to take it anyway.
bool can_read_schema_unnoticed(const Subject *subject) {
  if (!has_yet_to_lock(subject))
    return true;
  if (subject_has_run(subject))
    return database_hold(subject->progress->state->database) != HOLDS_NOTHING;
  return subject->statement->verb == VERB__SELECT &&
         schemas_used_by(subject, subject->sql) & MAIN_BIT;
}

// The lock on a file would last as long as the script's transaction.
bool can_write_unnoticed(const Subject *subject) {
  return !has_other_connections(subject) && !(subject->catalog->file && in_transaction(subject));
}
