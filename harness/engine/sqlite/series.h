// generate_series(START [, STOP [, STEP]]), which the stock shell has and the library lacks.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_SERIES_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_SERIES_H

#include "harness/engine/sqlite/sqlite_api.h"

// It behaves as series.html says. Only its arguments narrow it, and no test of `value` does.
void series_define(const Engine *engine, sqlite3 *connection);

#endif
