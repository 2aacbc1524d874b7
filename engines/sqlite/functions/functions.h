// The SQL functions that the driver adds to a connection, and those that it finds there.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_FUNCTIONS_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_FUNCTIONS_H

#include "engines/sqlite/driver/sqlite_api.h"

// ---- extensions.c ----

// Gives the engine's VFS the means to load a library.
void extensions_equip(SqliteEngine *engine);
bool has_extensions(void);
bool extension_is_built_in(const SqliteEngine *engine, const char *path);
// Each of these ends the process with a message if one does not load. The first takes all.
void extensions_load(const SqliteEngine *engine, sqlite3 *connection);
void extensions_start_changed(const SqliteEngine *engine, sqlite3 *connection);
void extensions_load_named(const SqliteEngine *engine, sqlite3 *connection);

// ---- probe_functions.c ----

// Call it before each round of probes: the functions serve the engine that was given last.
void define_probe_functions(SqliteEngine *engine, sqlite3 *connection);

// ---- series.c ----

#define SERIES_PATH "ext/misc/series.c"

// Stands in for that file, unless it is built in. It behaves as series.html says. Only its
// arguments narrow it, and no test of `value` does.
void series_define(const SqliteEngine *engine, sqlite3 *connection);

// ---- vocabulary.c ----

// Fills in the engine's vocabulary, and on the way loads the extensions into the connection.
void vocabulary_learn(SqliteEngine *engine, sqlite3 *connection);

#endif
