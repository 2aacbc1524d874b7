// A finding as text, for people and for the sqlite3 shell.
#ifndef PLANFUZZ_HARNESS_TRIAGE_EXPLAIN_H
#define PLANFUZZ_HARNESS_TRIAGE_EXPLAIN_H

#include "grammar/base/text.h"
#include "harness/triage/finding.h"

// A script for the stock sqlite3 shell that prints both answers, and that `check` fails. What
// each query gave follows it as comments.
const char *finding_repro_sql(Arena *arena, const Finding *finding);
// The rule, both queries, the rows that differ, both plans and the base's rows. Values and names
// are as the case has them, so control characters are the caller's to escape.
const char *finding_explanation(Arena *arena, const Finding *finding);

// Parts of that. The plan may be NULL.
void write_plan(Text *out, const char *plan);
const char *slowdown_text(Arena *arena, const Answer *slow, const Answer *quick);
// The rows that only one of the two has, or all of them if they differ only in order.
void write_difference(Text *out, const char *first_name, const Answer *first,
                      const char *second_name, const Answer *second);

#endif
