// The model's `sweep`: a literal that is compared with a column gives way to a parameter, which
// takes in turn the values at which the answer may change. The query is compiled once for them all.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_SWEEP_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_SWEEP_H

#include "harness/oracles/oracle.h"

// The site is the comparison.
bool can_be_swept(const Subject *subject, Site site);
void check_sweep(const Subject *subject, Site site);

#endif
