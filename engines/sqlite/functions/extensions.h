// The extensions that the user has named (EXTENSIONS_VARIABLE). A script itself can load nothing.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_EXTENSIONS_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_EXTENSIONS_H

#include "engines/sqlite/driver/sqlite_api.h"

// Gives the engine's VFS the means to load a library.
void extensions_equip(SqliteEngine *engine);
bool has_extensions(void);
// Ends the process with a message if one does not load.
void extensions_load(const SqliteEngine *engine, sqlite3 *connection);

#endif
