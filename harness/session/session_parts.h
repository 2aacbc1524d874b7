// What the session does with each statement, besides running it.
#ifndef PLANFUZZ_HARNESS_SESSION_SESSION_PARTS_H
#define PLANFUZZ_HARNESS_SESSION_SESSION_PARTS_H

#include "harness/oracles/oracle.h"

// parameters.c. Fills in the outcome's `parameters` and `are_drawn`. It changes nothing in the
// database.
void bind_parameters(const Subject *subject);

// checks.c. Makes the oracle's checks, and stops at the first mismatch.
void run_oracle(const Subject *subject, const Oracle *oracle);

#endif
