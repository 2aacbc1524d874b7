// Chooses the variants and sites at which one oracle checks one statement.
#ifndef PLANFUZZ_HARNESS_SESSION_CHECKS_H
#define PLANFUZZ_HARNESS_SESSION_CHECKS_H

#include "harness/oracles/oracle.h"

// Makes those checks, and stops at the first mismatch.
void run_oracle(const Subject *subject, const Oracle *oracle);

#endif
