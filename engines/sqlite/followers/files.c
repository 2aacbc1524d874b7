#include "engines/sqlite/followers/files.h"

#include "engines/sqlite/driver/catalog.h"
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/pragmas.h"
#include "engines/sqlite/script/file_names.h"

#define FOR_EACH_CONNECTION(other, files)                                                          \
  for (Connection * (other) = (files)->connections;                                                \
       (other) < (files)->connections + MOST_CONNECTIONS; (other)++)

Files *files_of(const Subject *subject) {
  return follower_state(subject->progress->state, &FILES_FOLLOWER);
}

// ---- Questions ----

bool is_rival(const Files *files, const Connection *other) {
  const char *file = files->state->catalog.file;
  return other->is_idle && other->catalog.file && file && strcmp(other->catalog.file, file) == 0;
}

bool has_other_connections(const Subject *subject) {
  Files *files = files_of(subject);
  FOR_EACH_CONNECTION(other, files) {
    if (other->is_idle)
      return true;
  }
  return false;
}

// NULL if it is not known.
static Catalog *committed_to(const Files *files, const char *file) {
  for (size_t i = 0; file && i < files->n_committed; i++) {
    if (strcmp(files->committed[i].file, file) == 0)
      return &files->committed[i];
  }
  return NULL;
}

// ---- The shell's commands ----

static void leave_file(const Subject *subject, Files *files) {
  State *state = files->state;
  bool has_edited_schema = damage_of(subject)->has_edited_schema;
  Catalog closed = state->catalog;
  catalog_close(&closed, state->arena);
  files->has_changed_connection = true;
  // What is attached may be any of them.
  if (files->has_attached || has_edited_schema)
    files->n_committed = 0;
  if (!closed.file || files->in_use->is_behind)
    return;
  if (committed_to(files, closed.file))
    *committed_to(files, closed.file) = closed;
  else if (!has_edited_schema)
    PUSH(state->arena, files, committed, closed);
  FOR_EACH_CONNECTION(other, files) {
    other->is_behind |= is_rival(files, other) && other->hold != HOLDS_WRITE_LOCK;
  }
}

// Two spellings of a path, or a path and a URI, may name one file. What is shared without locks
// cannot be followed, and so counts as an attached file does.
static void follow_opening(const Subject *subject, Files *files) {
  State *state = files->state;
  Statement open = *subject->statement;
  bool is_unlocked = is_shared_without_locks(state->arena, open.new_name);
  open.new_name =
      is_unlocked ? "" : arena_format(state->arena, "%s", database_file_name(state->database));
  leave_file(subject, files);
  files->has_attached = is_unlocked;
  *files->in_use = (Connection){0};
  const Catalog *committed = committed_to(files, open.new_name);
  files->is_as_remembered = committed;
  state->catalog = committed ? *committed : (Catalog){0};
  if (committed)
    return;
  catalog_apply(&state->catalog, state->arena, &open, NULL);
  sqlite_learn_schema(state, "main");
}

static void follow_switch(const Subject *subject, Files *files, Connection *next) {
  leave_file(subject, files);
  files->in_use->is_idle = true;
  files->in_use->catalog = files->state->catalog;
  files->in_use = next;
  files->state->catalog = next->catalog;
  next->is_idle = false;
}

static void follow_shell_command(const Subject *subject, Files *files) {
  const Statement *command = subject->statement;
  if (command->verb == VERB__OPEN)
    follow_opening(subject, files);
  else if (command->verb == VERB__CLOSE_CONNECTION)
    files->connections[command->setting] = (Connection){0};
  else if (&files->connections[command->setting] != files->in_use)
    follow_switch(subject, files, &files->connections[command->setting]);
}

// ---- Attached databases ----

// Inside a transaction, reading a schema takes a lock that lasts, so no more is read than need be.
static void learn_attached(const Subject *subject, State *state) {
  const Statement *statement = subject->statement;
  if (statement->verb != VERB__ATTACH && statement->verb != VERB__DETACH)
    learn_attachments(state, subject->arena);
  else if (statement->verb == VERB__ATTACH &&
           (database_has_file_bytes(state->database, statement->name) ||
            is_shared_without_locks(state->arena, statement->new_name)))
    sqlite_learn_schema(state, statement->name);
}

static void note_attached_files(Files *files, Rows schemas) {
  enum { FILE_NAME = 2 };
  for (size_t i = 1; i < schemas.count; i++) {
    const Value *file = &rows_at(&schemas, i)[FILE_NAME];
    files->has_attached |= file->length > 0;
    for (size_t earlier = 0; file->length && earlier < i; earlier++)
      files->has_file_twice |= !value_compare_exactly(&rows_at(&schemas, earlier)[FILE_NAME], file);
  }
}

// The engine gives memory no name, so only the statement tells that it is shared. A raw one cannot.
static void follow_attachments(const Subject *subject, Files *files) {
  State *state = files->state;
  const Statement *statement = subject->statement;
  files->has_file_twice = files->has_attached && is_shared_memdb(state->arena, statement->new_name);
  learn_attached(subject, state);
  note_attached_files(files, list_schemas(state, subject->arena));
  files->has_attached |=
      statement->verb == VERB__RAW || is_shared_without_locks(state->arena, statement->new_name);
  if (files->has_file_twice)
    damage_of(subject)->tables.includes_all = true;
}

// ---- Locks ----

// A name that an attached table has answered to does not make SQLite read main's schema again.
static void distrust_hidden_tables(const Subject *subject) {
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (object->schema && is_relation(object) && !is_in_schema(object, "main") &&
        !is_in_schema(object, "temp") &&
        catalog_relation_in(subject->catalog, "main", object->name))
      distrust_table(subject, object->name);
  }
}

static void catch_up(const Subject *subject, Files *files) {
  State *state = files->state;
  const Catalog *committed = committed_to(files, state->catalog.file);
  if (committed)
    catalog_catch_up(&state->catalog, state->arena, committed);
  else
    damage_of(subject)->tables.includes_all = true;
  distrust_hidden_tables(subject);
  files->in_use->is_behind = false;
}

// A write that changes no byte logs nothing, so only the disk can tell.
static void age_snapshots(Files *files) {
  uint64_t commits = database_storage_events(files->state->database).commits_logged;
  bool has_committed_to_main = commits != files->commits_logged && !files->has_attached;
  files->commits_logged = commits;
  FOR_EACH_CONNECTION(other, files) {
    other->has_old_snapshot |=
        has_committed_to_main && is_rival(files, other) && other->hold == HOLDS_SNAPSHOT;
  }
}

static void follow_locks(const Subject *subject, Files *files) {
  const State *state = files->state;
  Connection *own = files->in_use;
  age_snapshots(files);
  if (!state->catalog.file || !state->is_in_transaction)
    own->hold = HOLDS_NOTHING;
  else if (database_hold(state->database) > own->hold)
    own->hold = database_hold(state->database);
  own->has_old_snapshot &= own->hold != HOLDS_NOTHING;
  own->is_behind &= own->hold != HOLDS_WRITE_LOCK;
  if (own->is_behind && !own->hold)
    catch_up(subject, files);
  if (files->has_attached && has_other_connections(subject)) {
    files->has_unknown_locks = true;
    damage_of(subject)->tables.includes_all = true;
  }
}

// ---- The follower ----

static void open_files(State *state) {
  Files *files = follower_state(state, &FILES_FOLLOWER);
  files->state = state;
  files->in_use = files->connections;
}

// Even to explain a pragma may set it, and DETACH numbers the schemas afresh.
static void after_binding(const Subject *subject) {
  Files *files = files_of(subject);
  Verb verb = subject->statement->verb;
  files->has_changed_connection = false;
  if (!can_lock_attachments(files->state) || verb == VERB__DETACH)
    files->in_use->schemas_used = 0;
  else if (verb != VERB__PRAGMA && verb != VERB__RAW && !is_shell_command(verb))
    files->in_use->schemas_used |= schemas_used_by(subject, subject->sql);
}

static void after_success(const Subject *subject) {
  Verb verb = subject->statement->verb;
  if (is_shell_command(verb))
    follow_shell_command(subject, files_of(subject));
  else if (verb == VERB__ATTACH || subject->progress->effects.attaches)
    follow_attachments(subject, files_of(subject));
}

static void after_run(const Subject *subject) {
  Files *files = files_of(subject);
  files->has_unknown_locks |= sets_pragma(subject, "locking_mode");
  files->hold_before = files->in_use->hold;
  follow_locks(subject, files);
}

// A lock that the check has taken stays until the script's transaction ends.
static void after_check(const Subject *subject) {
  const Progress *progress = subject->progress;
  if (progress->state->is_in_transaction || progress->has_lost_transaction)
    follow_locks(subject, files_of(subject));
}

const Follower FILES_FOLLOWER = {sizeof(Files),
                                 {[AFTER_BINDING] = after_binding,
                                  [AFTER_SUCCESS] = after_success,
                                  [AFTER_RUN] = after_run,
                                  [AFTER_EACH_CHECK] = after_check},
                                 open_files};
