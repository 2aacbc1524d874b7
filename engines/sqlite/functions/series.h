// generate_series(START [, STOP [, STEP]]), which the stock shell has and the library lacks.
#ifndef PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_SERIES_H
#define PLANFUZZ_ENGINES_SQLITE_FUNCTIONS_SERIES_H

#include "engines/sqlite/driver/sqlite_api.h"

// It behaves as series.html says. Only its arguments narrow it, and no test of `value` does.
void series_define(const SqliteEngine *engine, sqlite3 *connection);

#endif
