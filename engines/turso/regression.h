// A finding as a .sqltest file, for Turso's own suite. EngineKind describes both functions.
//
// The test expects what SQLite prints. The form cannot bind a parameter or go on after an error, so
// for a bug that needs either they return NULL.
#ifndef PLANFUZZ_ENGINES_TURSO_REGRESSION_H
#define PLANFUZZ_ENGINES_TURSO_REGRESSION_H

#include "engines/engine_kind.h"

const char *sqltest_for_mismatch(Arena *arena, const Engine *engine, const TestFacts *facts,
                                 const Finding *finding);
const char *sqltest_for_crash(Arena *arena, const Engine *engine, const TestFacts *facts,
                              const char *sql);

#endif
