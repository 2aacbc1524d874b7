// What database.c, which has the connections, shares with statements.c, which runs SQL on them.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_DATABASE_PARTS_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_DATABASE_PARTS_H

#include "engines/sqlite/disk/disk.h"
#include "engines/sqlite/driver/counters.h"
#include "grammar/tree/verbs.h"
#include "harness/driver/database.h"

struct Database {
  Engine *engine;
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
  uint32_t switches;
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
};

// It goes with engine_leave.
void database_enter(const Database *database);
Answer database_obey(Database *database, const Statement *shell_command);

#endif
