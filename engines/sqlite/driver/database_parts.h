// What the files of the driver share. database.c has the connections, and statements.c runs SQL.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_DATABASE_PARTS_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_DATABASE_PARTS_H

#include "engines/sqlite/disk/disk.h"
#include "engines/sqlite/functions/counters.h"
#include "grammar/tree/verbs.h"

typedef struct {
  Database head;
  SqliteEngine *engine;
  const SqliteApi *api;
  // The one in use, with its number.
  sqlite3 *connection;
  Counters counters;
  int number;
  // The others. One that is not open has no connection.
  Counters idle[MOST_CONNECTIONS];
  Budget budget;
  Heap *heap;
  Disk *disk;
  StorageEvents events;
  SwitchSet switches;
  bool has_saved_randomness;
  sqlite3_stmt *kept;
  bool kept_has_row;
  // Of the statement that is running.
  uint64_t steps;
  uint64_t most_steps;
  Arena *arena;
  const RunOptions *options;
  // Its functions may run SQL of their own.
  bool is_query_or_write;
  bool compiled;
} SqliteDatabase;

// For the driver's table.
Database *sqlite_open(Engine *engine, Budget budget, const char *path);
Answer sqlite_run(Database *head, Arena *arena, const char *sql, const RunOptions *options);
void sqlite_close(Database *head);
void sqlite_set_switches(Database *head, SwitchSet off);
void sqlite_allow_probes(Database *head);
bool sqlite_in_transaction(const Database *head);
Changes sqlite_changes(const Database *head);
StorageEvents sqlite_storage_events(const Database *head);

// BINARY where SQLite does not say, as for a table-valued function. `schema` may be NULL.
Collation sqlite_column_collation(Database *head, const char *schema, const char *table,
                                  const char *column);

// It goes with sqlite_leave.
void database_enter(const SqliteDatabase *database);
Answer database_obey(SqliteDatabase *database, const Statement *shell_command);

// effects.c. Fills in the effects of the database's options, until the authorizer is taken away.
void watch_effects(SqliteDatabase *database, const char *sql);

// disk/storage_events.c. A watcher for disk_watch. `events` is a StorageEvents.
void note_storage_events(void *events, DiskWrite write);

#endif
