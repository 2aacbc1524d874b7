// The arbiter's means for a query. Nothing outside this folder includes it.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_ARBITER_PARTS_H
#define PLANFUZZ_HARNESS_AMBIGUITY_ARBITER_PARTS_H

#include "harness/ambiguity/arbiter.h"

// ---- legal_answers.c ----

typedef struct {
  Admission admission;
  // The choices that the query has.
  Reasons reasons;
  // Of admitted rows: every value was held to more than its type; and some rest on a borrowed call.
  bool is_bounded;
  bool is_borrowed;
  // Of refused rows: what would have been legal.
  const LegalRows *legal;
} Assessment;

// Whether some way of choosing gives these rows. What it works out for the statement under test is
// kept for its other checks.
Assessment model_admits(const Subject *subject, const Bound *bound, const Rows *rows,
                        bool in_order);
// Those that some plan could make the query raise, or all if it cannot tell.
ErrorKinds model_possible_errors(const Subject *subject, const Bound *bound);

// ---- fixed_parts.c ----

// Whether they are the same rows, with the same sort keys at each position. A key that is no
// result cannot be seen, and makes it false.
bool differ_only_in_ties(Arena *arena, const Query *query, const Rows *a, const Rows *b);

// Whether the rows break the query's ORDER BY by themselves, whichever rows it should have.
bool is_unsorted(const Bound *bound, const Rows *rows);

// It probes the data for which choices are real.
Ruling rule_on_fixed_parts(const Subject *subject, const Bound *bound, const Rows *first,
                           const Rows *second, bool in_order);
// The same for the engine's rows and the model's. A bug may hide a choice from the probes, so it
// takes every possible one for real.
Ruling rule_on_possible_parts(const Subject *subject, const Bound *bound, const Rows *first,
                              const Rows *second);

// ---- unbound.c ----

// Whether the statement under test has only one legal bag of rows.
bool text_is_determinate(const Subject *subject);

#endif
