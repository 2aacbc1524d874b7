// The arbiter's first means, for a query: the model tries the choices.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_LEGAL_ANSWERS_H
#define PLANFUZZ_HARNESS_AMBIGUITY_LEGAL_ANSWERS_H

#include "harness/subject/model.h"
#include "harness/subject/subject.h"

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

#endif
