// What an engine's own variants of the `plan` oracle can build on.
#ifndef PLANFUZZ_HARNESS_ORACLES_PLAN_H
#define PLANFUZZ_HARNESS_ORACLES_PLAN_H

#include "harness/oracles/oracle.h"

// One check: the query as it is, against the same with these optimisations off.
void compare_with_switches(const Subject *subject, SwitchSet off);

#endif
