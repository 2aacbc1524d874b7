// repro.c: a program that shows a finding which the shell cannot, with only SQLite to link.
#ifndef PLANFUZZ_ENGINES_SQLITE_FINDINGS_REPRO_PROGRAM_H
#define PLANFUZZ_ENGINES_SQLITE_FINDINGS_REPRO_PROGRAM_H

#include "engines/engine_kind.h"

const char *repro_program(Arena *arena, const TestFacts *facts, const Finding *finding);

#endif
