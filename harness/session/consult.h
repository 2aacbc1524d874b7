// Chooses the variants and sites at which one oracle checks one statement.
#ifndef PLANFUZZ_HARNESS_SESSION_CONSULT_H
#define PLANFUZZ_HARNESS_SESSION_CONSULT_H

#include "harness/oracles/oracle.h"

typedef struct {
  // The one check to make, or NULL.
  const Check *only;
  // Otherwise: whether to try every variant at every site, and not those that the seed picks.
  bool every_variant;
  bool tree_is_faithful;
} Consultation;

void consult(const Subject *subject, const Oracle *oracle, Consultation how);

#endif
