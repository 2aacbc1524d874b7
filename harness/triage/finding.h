// Runs whole cases, and turns a mismatch into something that can be replayed and handed over.
#ifndef PLANFUZZ_HARNESS_TRIAGE_FINDING_H
#define PLANFUZZ_HARNESS_TRIAGE_FINDING_H

#include "harness/session/session.h"

typedef struct {
  // Ends with the statement under test, and names the check that fails.
  Case *script;
  Mismatch mismatch;
} Finding;

// Runs the case up to its first mismatch, and returns that (in `arena`) or NULL. If the case
// names a check, and `every_variant` is off, only that check is made, on the last statement.
// `*tested` is optional, and is set to the index of each statement before that statement runs,
// for a crash handler to read.
Finding *run_case(Arena *arena, const SessionOptions *options, const Case *script,
                  volatile size_t *tested);

// "error" for an unexpected error, and otherwise "wrong-result".
const char *finding_kind(const Finding *finding);

// A script for the stock sqlite3 shell that prints both answers.
const char *finding_repro_sql(Arena *arena, const Finding *finding);
// For people: the rule, both queries, the rows that differ and both plans. Values and names are
// as the case has them, so control characters are the caller's to escape.
const char *finding_explanation(Arena *arena, const Finding *finding);

#endif
