// repro.c: a program that shows a finding which the shell cannot, with only SQLite to link.
#ifndef PLANFUZZ_CLI_FINDINGS_REPRO_PROGRAM_H
#define PLANFUZZ_CLI_FINDINGS_REPRO_PROGRAM_H

#include "cli/findings/entry.h"
#include "harness/triage/finding.h"

// It ends with status 1 where the engine has the bug, and 0 where it does not.
const char *repro_program(Arena *arena, const Entry *entry, const Finding *finding);

#endif
