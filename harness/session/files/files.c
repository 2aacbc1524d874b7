#include "harness/session/files/files.h"

#include "harness/ambiguity/damage_tracking.h"
#include "harness/script/file_names.h"
#include "harness/session/learn.h"

static Connection *in_use(State *state) {
  return &state->connections[state->connection];
}

// NULL if it is not known.
static Catalog *committed_to(const State *state, const char *file) {
  for (size_t i = 0; file && i < state->n_files; i++) {
    if (strcmp(state->files[i].file, file) == 0)
      return &state->files[i];
  }
  return NULL;
}

bool is_rival(const State *state, const Connection *other) {
  return other->is_idle && other->catalog.file && state->catalog.file &&
         strcmp(other->catalog.file, state->catalog.file) == 0;
}

static void leave_file(State *state) {
  Catalog closed = state->catalog;
  catalog_close(&closed, state->arena);
  // What is attached may be any of them.
  if (state->has_attached || state->damage.has_edited_schema)
    state->n_files = 0;
  if (!closed.file || in_use(state)->is_behind)
    return;
  if (committed_to(state, closed.file))
    *committed_to(state, closed.file) = closed;
  else if (!state->damage.has_edited_schema)
    PUSH(state->arena, state, files, closed);
  for (Connection *other = state->connections; other < state->connections + MOST_CONNECTIONS;
       other++) {
    other->is_behind |= is_rival(state, other) && other->hold != HOLDS_WRITE_LOCK;
  }
}

static void take_up_settings(State *state, UnsafePragmas as_left) {
  state->n_copies = 0;
  state->modelling.settings_are_stale = true;
  state->modelling.owns_violations = false;
  damage_switch_connection(&state->damage, as_left, &state->catalog, state->arena);
}

// Two spellings of a path, or a path and a URI, may name one file. What is shared without locks
// cannot be followed, and so counts as an attached file does.
static void follow_opening(State *state, const Statement *as_written) {
  bool is_unlocked = is_shared_without_locks(state->arena, as_written->new_name);
  Statement open = *as_written;
  open.new_name =
      is_unlocked ? "" : arena_format(state->arena, "%s", database_file_name(state->database));
  leave_file(state);
  take_up_settings(state, (UnsafePragmas){0});
  state->has_attached = is_unlocked;
  *in_use(state) = (Connection){0};
  const Catalog *committed = committed_to(state, open.new_name);
  state->is_as_remembered = committed;
  state->catalog = committed ? *committed : (Catalog){0};
  if (committed)
    return;
  catalog_apply(&state->catalog, state->arena, &open, NULL);
  learn_schema(state, "main");
}

static void follow_switch(State *state, int number) {
  leave_file(state);
  Connection *left = in_use(state);
  left->is_idle = true;
  left->catalog = state->catalog;
  left->pragmas = state->damage.pragmas;
  state->connection = number;
  take_up_settings(state, in_use(state)->pragmas);
  state->catalog = in_use(state)->catalog;
  in_use(state)->is_idle = false;
}

void follow_shell_command(State *state, const Statement *command) {
  if (command->verb == VERB__OPEN)
    follow_opening(state, command);
  else if (command->verb == VERB__CLOSE_CONNECTION)
    state->connections[command->setting] = (Connection){0};
  else if (command->setting != state->connection)
    follow_switch(state, command->setting);
}

// Inside a transaction, reading a schema takes a lock that lasts, so no more is read than need be.
static void learn_attached(State *state, const Statement *statement) {
  if (statement->verb != VERB__ATTACH && statement->verb != VERB__DETACH)
    learn_attachments(state);
  else if (statement->verb == VERB__ATTACH &&
           (database_has_file_bytes(state->database, statement->name) ||
            is_shared_without_locks(state->arena, statement->new_name)))
    learn_schema(state, statement->name);
}

// The engine gives memory no name, so only the statement tells that it is shared. A raw one cannot.
void follow_attachments(State *state, const Statement *statement) {
  bool may_repeat = state->has_attached && is_shared_memdb(state->arena, statement->new_name);
  learn_attached(state, statement);
  state->has_attached |= has_attached_file(state) || statement->verb == VERB__RAW ||
                         is_shared_without_locks(state->arena, statement->new_name);
  state->damage.has_file_twice = may_repeat || has_file_twice(state);
  state->damage.affects_every_table |= state->damage.has_file_twice;
}

bool has_other_connections(const State *state) {
  FOR_EACH(other, state->connections, MOST_CONNECTIONS) {
    if (other->is_idle)
      return true;
  }
  return false;
}

// A name that an attached table has answered to does not make SQLite read main's schema again.
static void doubt_shadowed_tables(State *state) {
  FOR_EACH_OBJECT(object, &state->catalog) {
    if (object->schema && is_relation(object) && !is_in_schema(object, "main") &&
        !is_in_schema(object, "temp") && catalog_relation_in(&state->catalog, "main", object->name))
      damage_add_table(&state->damage, state->arena, object->name);
  }
}

static void catch_up(State *state) {
  const Catalog *committed = committed_to(state, state->catalog.file);
  if (committed)
    catalog_catch_up(&state->catalog, state->arena, committed);
  state->damage.affects_every_table |= !committed;
  doubt_shadowed_tables(state);
  in_use(state)->is_behind = false;
}

// A write that changes no byte logs nothing, so only the disk can tell.
static void age_snapshots(State *state) {
  uint64_t commits = database_storage_events(state->database).commits_logged;
  bool has_committed_to_main = commits != state->commits_logged && !state->has_attached;
  state->commits_logged = commits;
  for (Connection *other = state->connections; other < state->connections + MOST_CONNECTIONS;
       other++)
    other->has_old_snapshot |=
        has_committed_to_main && is_rival(state, other) && other->hold == HOLDS_SNAPSHOT;
}

void follow_locks(State *state) {
  Connection *own = in_use(state);
  age_snapshots(state);
  own->is_in_transaction = database_in_transaction(state->database);
  if (!state->catalog.file || !own->is_in_transaction)
    own->hold = HOLDS_NOTHING;
  else if (database_hold(state->database) > own->hold)
    own->hold = database_hold(state->database);
  own->has_old_snapshot &= own->hold != HOLDS_NOTHING;
  own->is_behind &= own->hold != HOLDS_WRITE_LOCK;
  if (own->is_behind && !own->hold)
    catch_up(state);
  if (state->has_attached && has_other_connections(state))
    state->damage.affects_every_table = state->has_unknown_locks = true;
}
