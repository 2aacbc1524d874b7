// A finding as a test in SQLite's own Tcl form, for testfixture. It fails while the bug is there.
#ifndef PLANFUZZ_ENGINES_SQLITE_FINDINGS_REGRESSION_H
#define PLANFUZZ_ENGINES_SQLITE_FINDINGS_REGRESSION_H

#include "engines/engine_kind.h"

// Where the right answer is known, the test has it as literal rows. Otherwise it compares the two.
const char *regression_for_mismatch(Arena *arena, const Engine *engine, const TestFacts *facts,
                                    const Finding *finding);
// The test passes if the script runs to its end.
const char *regression_for_crash(Arena *arena, const TestFacts *facts, const char *sql);

#endif
