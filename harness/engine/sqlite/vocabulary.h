// Asks an engine which functions it has beyond those of the grammar. Releases before 3.31.0 cannot
// say, so nothing is known of theirs.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_VOCABULARY_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_VOCABULARY_H

#include "harness/engine/sqlite/sqlite_api.h"

// Fills in the engine's vocabulary, and on the way loads the extensions into the connection.
void vocabulary_learn(Engine *engine, sqlite3 *connection);

#endif
