// repro.sql: a finding as a script for the stock sqlite3 shell.
#ifndef PLANFUZZ_ENGINES_SQLITE_FINDINGS_REPRO_SCRIPT_H
#define PLANFUZZ_ENGINES_SQLITE_FINDINGS_REPRO_SCRIPT_H

#include "harness/triage/finding.h"

const char *repro_script(Arena *arena, const Finding *finding);

#endif
