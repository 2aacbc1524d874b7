// What only SQLite's own followers and oracles ask of a database: its files, locks and journals.
// Each database here must be one of SQLite's driver.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_FILES_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_FILES_H

#include "harness/driver/database.h"

// One that can lose power, and leaves random() for the engine's other databases as it finds it.
// Only one may be open at a time.
Database *database_open_for_faults(Engine *engine, Budget budget);

// What the connection holds of its main file.
typedef enum { HOLDS_NOTHING, HOLDS_SNAPSHOT, HOLDS_WRITE_LOCK } Hold;
Hold database_hold(const Database *database);
// The one name that the disk has for it, or "" if it is in memory or temporary.
const char *database_file_name(const Database *database);
// The same for any path. NULL if no file can have it.
const char *canonical_path(Arena *arena, const char *path);
// False for a schema in memory. It takes no lock.
bool database_has_file_bytes(const Database *database, const char *schema);
bool database_is_in_wal_mode(const Database *database);

#endif
