// A finding as a test in SQLite's own Tcl form, for testfixture. It fails while the bug is there.
#ifndef PLANFUZZ_CLI_FINDINGS_REGRESSION_H
#define PLANFUZZ_CLI_FINDINGS_REGRESSION_H

#include "harness/triage/finding.h"

const char *regression_for_mismatch(Arena *arena, const Engine *engine, const Finding *finding);
// The test passes if the script runs to its end.
const char *regression_for_crash(Arena *arena, const char *title, const char *sql);

// One Tcl word that stands for exactly `text`.
const char *tcl_word(Arena *arena, const char *text);

#endif
