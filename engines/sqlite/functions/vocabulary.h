// Asks an engine which functions it has beyond those of the grammar. Releases before 3.31.0 cannot
// say, so nothing is known of theirs.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_VOCABULARY_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_VOCABULARY_H

#include "engines/sqlite/driver/sqlite_api.h"

// Fills in the engine's vocabulary, and on the way loads the extensions into the connection.
void vocabulary_learn(SqliteEngine *engine, sqlite3 *connection);

#endif
