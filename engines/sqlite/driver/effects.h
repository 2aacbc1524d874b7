// Learns from SQLite's authorizer what a statement does.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_EFFECTS_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_EFFECTS_H

#include "engines/sqlite/driver/database_parts.h"

// Fills in the effects of the database's options, until the authorizer is taken away.
void watch_effects(SqliteDatabase *database, const char *sql);

#endif
