// The oracles of one engine: those that all engines share, and its driver's own.
#ifndef PLANFUZZ_HARNESS_ORACLES_REGISTRY_H
#define PLANFUZZ_HARNESS_ORACLES_REGISTRY_H

#include "harness/oracles/oracle.h"

// In the order in which they see a statement. Each has only the variants that the engine has the
// capabilities for, and the list ends with one that has none.
const Oracle *oracles_of(Engine *engine);

#define FOR_EACH_ORACLE(oracle, engine)                                                            \
  for (const Oracle *(oracle) = oracles_of(engine); (oracle)->n_variants; (oracle)++)

#endif
