// Compares two answers in all that cannot depend on a choice (dependence.h).
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_FIXED_PARTS_H
#define PLANFUZZ_HARNESS_AMBIGUITY_FIXED_PARTS_H

#include "harness/ambiguity/arbiter.h"

// Whether they are the same rows, with the same sort keys at each position. A key that is no
// result cannot be seen, and makes it false.
bool differ_only_in_ties(Arena *arena, const Query *query, const Rows *a, const Rows *b);

// It probes the data for which choices are real.
Ruling rule_on_fixed_parts(const Subject *subject, const Bound *bound, const Rows *first,
                           const Rows *second, bool in_order);
// The same for the engine's rows and the model's. A bug may hide a choice from the probes, so it
// takes every possible one for real.
Ruling rule_on_possible_parts(const Subject *subject, const Bound *bound, const Rows *first,
                              const Rows *second);

#endif
