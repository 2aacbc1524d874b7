#include "harness/session/files/locks.h"

#include "harness/session/files/files.h"

typedef struct {
  bool exists;
  // The most that one of them holds.
  Hold hold;
} Rivals;

// The other connections to the same file.
static Rivals rivals_of(const State *state) {
  Rivals rivals = {0};
  FOR_EACH(other, state->connections, MOST_CONNECTIONS) {
    if (is_rival(state, other))
      rivals = (Rivals){true, other->hold > rivals.hold ? other->hold : rivals.hold};
  }
  return rivals;
}

bool may_be_busy(const Subject *subject) {
  const State *state = subject->progress->state;
  Verb verb = subject->statement->verb;
  Rivals rivals = rivals_of(state);
  if (state->has_unknown_locks || state->damage.has_file_twice)
    return true;
  bool is_logged = database_is_in_wal_mode(state->database);
  if (subject_is_query(subject))
    return !is_logged && rivals.hold == HOLDS_WRITE_LOCK;
  // To enter or leave WAL mode takes the whole file.
  if (verb == VERB__PRAGMA || verb == VERB__RAW)
    return rivals.exists || state->connections[state->connection].is_behind;
  return rivals.hold == HOLDS_WRITE_LOCK ||
         (is_logged ? state->connections[state->connection].is_behind : rivals.hold);
}

// The name of a doubted table may be another schema's.
static bool has_changed_main(const Subject *subject) {
  const Bound *bound = subject->bound;
  if (!is_write(subject->statement->verb) || bound->error.kind || !subject->progress->changes)
    return false;
  const Object *target = bound->target->ranges[0]->table;
  return target && stores_rows(target) && is_in_schema(target, "main") &&
         table_is_sound(&subject->progress->state->damage, target->name);
}

// There is one writer at a time, and it has the newest snapshot. Without WAL, it cannot commit
// while anyone reads.
bool must_be_busy(const Subject *subject) {
  const State *state = subject->progress->state;
  Hold rival = rivals_of(state).hold;
  if (state->connections[state->connection].has_old_snapshot)
    return has_changed_main(subject);
  if (rival != HOLDS_SNAPSHOT)
    return rival && has_changed_main(subject);
  bool commits_write = subject->statement->verb == VERB__COMMIT &&
                       subject->progress->hold_before == HOLDS_WRITE_LOCK;
  return !database_is_in_wal_mode(state->database) && !database_in_transaction(state->database) &&
         (commits_write || has_changed_main(subject));
}

bool has_yet_to_lock(const State *state) {
  const Connection *own = &state->connections[state->connection];
  return state->catalog.file && own->is_in_transaction && !own->hold;
}

// Bit N for the schema that SQLite numbers N, if the SQL compiles and reads or writes it.
static uint64_t schemas_used_by(State *state, Arena *arena, const char *sql) {
  enum { OPCODE = 1, SCHEMA_NUMBER, LAST_BIT = 63 };
  Rows program = state_ask(state, arena, arena_format(arena, "EXPLAIN %s", sql)).rows;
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

bool starts_snapshot(State *state, Arena *arena, const char *sql) {
  return schemas_used_by(state, arena, sql) & MAIN_BIT;
}

static bool can_lock_attachments(const State *state) {
  return state->catalog.attachments && state->connections[state->connection].is_in_transaction;
}

// Even to explain a pragma may set it, and DETACH numbers the schemas afresh.
void note_schemas_used(const Subject *subject) {
  State *state = subject->progress->state;
  Connection *own = &state->connections[state->connection];
  Verb verb = subject->statement->verb;
  if (!can_lock_attachments(state) || verb == VERB__DETACH)
    own->schemas_used = 0;
  else if (verb != VERB__PRAGMA && verb != VERB__RAW && !is_shell_command(verb))
    own->schemas_used |= schemas_used_by(state, subject->arena, subject->sql);
}

bool would_take_lock(const Subject *subject, const char *sql) {
  State *state = subject->progress->state;
  uint64_t used = state->connections[state->connection].schemas_used | MAIN_BIT | TEMP_BIT;
  uint64_t unlocked =
      (has_yet_to_lock(state) ? MAIN_BIT : 0) | (can_lock_attachments(state) ? ~used : 0);
  return unlocked && schemas_used_by(state, subject->arena, sql) & unlocked;
}
