// repro.sql: a finding as a script for the engine's stock shell.
#ifndef PLANFUZZ_HARNESS_TRIAGE_REPRO_SCRIPT_H
#define PLANFUZZ_HARNESS_TRIAGE_REPRO_SCRIPT_H

#include "grammar/base/text.h"
#include "harness/triage/finding.h"

typedef struct {
  // Whole lines: those that make the shell tell values apart, and show what a query costs.
  const char *start;
  const char *count_steps;
  // The command that prints the rest of its line.
  const char *print;
} ShellWords;

const char *repro_script_for(Arena *arena, const ShellWords *shell, const Finding *finding);

// These parts of it serve other forms of test too.
void write_script_statement(Text *out, const char *sql);
void write_set_up(Text *out, const Finding *finding);
// What follows the last query only tidies up.
size_t lines_that_matter(const Mismatch *mismatch);

#endif
