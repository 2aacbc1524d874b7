// Keeps last_insert_rowid(), changes() and total_changes() as a script's own statements left them,
// whatever the oracles have written in between.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_COUNTERS_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_COUNTERS_H

#include "engines/sqlite/driver/sqlite_api.h"

typedef struct {
  const SqliteApi *api;
  sqlite3 *connection;
  int64_t last_rowid;
  int changes;
  int total_changes;
  // The connection's own figures when the script's latest statement began.
  int changes_at_start;
  int total_at_start;
  bool has_functions;
} Counters;

// Goes before any SQL is sent to the connection.
void counters_select(const Counters *counters);
// These two go around each statement of the script.
void counters_begin(Counters *counters, const char *sql);
void counters_end(Counters *counters, bool is_write);

#endif
