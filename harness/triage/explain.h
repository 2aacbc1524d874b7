// A finding as text for people.
#ifndef PLANFUZZ_HARNESS_TRIAGE_EXPLAIN_H
#define PLANFUZZ_HARNESS_TRIAGE_EXPLAIN_H

#include "grammar/base/text.h"
#include "harness/triage/finding.h"

// The rule, both queries, the rows that differ, both plans and the base's rows. Values and names
// are as the case has them, so control characters are the caller's to escape.
const char *finding_explanation(Arena *arena, const Finding *finding);

// The rest are parts of that.

// The sentence that says what is amiss.
const char *rule_of(const Finding *finding);
// A sentence, or NULL if it is not known.
const char *which_is_right(Arena *arena, const Finding *finding);
// The plan may be NULL.
void write_plan(Text *out, const char *plan);
const char *slowdown_text(Arena *arena, const Answer *slow, const Answer *quick);
// The rows that only one of the two has, or all of them if they differ only in order.
void write_difference(Text *out, const char *first_name, const Answer *first,
                      const char *second_name, const Answer *second);

#endif
