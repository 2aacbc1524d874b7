// The functions behind database_allow_probes.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_PROBE_FUNCTIONS_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_PROBE_FUNCTIONS_H

#include "engines/sqlite/driver/sqlite_api.h"

// Call it before each round of probes: the functions serve the engine that was given last.
void define_probe_functions(SqliteEngine *engine, sqlite3 *connection);

#endif
