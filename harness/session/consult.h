// Chooses the variants and sites at which one oracle checks one statement.
#ifndef PLANFUZZ_HARNESS_SESSION_CONSULT_H
#define PLANFUZZ_HARNESS_SESSION_CONSULT_H

#include "harness/oracles/oracle.h"

void consult(const Subject *subject, const Oracle *oracle);

#endif
