// A finding as a test in SQLite's own Tcl form, for testfixture. It fails while the bug is there.
#ifndef PLANFUZZ_CLI_FINDINGS_REGRESSION_H
#define PLANFUZZ_CLI_FINDINGS_REGRESSION_H

#include "cli/findings/entry.h"

// Where the right answer is known, the test has it as literal rows. Otherwise it compares the two.
const char *regression_for_mismatch(Arena *arena, const Engine *engine, const Entry *entry,
                                    const Finding *finding);
// The test passes if the script runs to its end.
const char *regression_for_crash(Arena *arena, const Entry *entry, const char *sql);

#endif
