// Follows what each file holds and who has locked it: from one opening of it to the next, and from
// one connection to another.
//
// A connection that holds a snapshot keeps its own catalog, and with it the model's rows. Any other
// takes up what has been committed. So the model's checks of queries also check isolation.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_FILES_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_FILES_H

#include "engines/sqlite/driver/files.h"
#include "harness/subject/state.h"

typedef struct {
  // It is open, and not the one in use.
  bool is_idle;
  // The most that it has held in the script's transaction.
  Hold hold;
  // A bit for each schema that it has used in that, by SQLite's numbers.
  uint64_t schemas_used;
  // Another connection may have committed since its catalog was brought up to date.
  bool is_behind;
  // Another connection has logged a commit since it took the snapshot that it holds.
  bool has_old_snapshot;
  // As it left it. The one in use has the session's.
  Catalog catalog;
} Connection;

typedef struct {
  State *state;
  Connection connections[MOST_CONNECTIONS];
  Connection *in_use;
  // What had been committed to each file when a connection last left it.
  Catalog *committed;
  size_t n_committed;
  // It has attached a file since main was opened.
  bool has_attached;
  // Two schemas are of one file, so each locks the other out.
  bool has_file_twice;
  // A connection may hold a lock outside its transactions, or on another file than main.
  bool has_unknown_locks;
  // The catalog was not learnt from the file when main was opened.
  bool is_as_remembered;
  // As the disk had counted them after the latest statement.
  uint64_t commits_logged;
  // What the connection held before the latest statement.
  Hold hold_before;
  // The latest statement has opened a file, or turned to another connection.
  bool has_changed_connection;
} Files;

extern const Follower FILES_FOLLOWER;

Files *files_of(const Subject *subject);
// Whether it is open on the same file as the one in use.
bool is_rival(const Files *files, const Connection *other);
bool has_other_connections(const Subject *subject);

// ---- locks.c ----

// Bit N for the schema that SQLite numbers N, if the SQL compiles and reads or writes it.
uint64_t schemas_used_by(const Subject *subject, const char *sql);
// Whether the script is in a transaction, with databases attached.
bool can_lock_attachments(const State *state);

// For the session's hooks.
bool may_meet_lock(const Subject *subject);
bool must_meet_lock(const Subject *subject);
bool would_lock_unused_schema(const Subject *subject, const char *sql);
bool can_read_schema_unnoticed(const Subject *subject);
// Whether a check's write would neither meet a lock nor leave one.
bool can_write_unnoticed(const Subject *subject);

#endif
