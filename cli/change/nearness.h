// How near each site of a flip build lies to the change against the base.
#ifndef PLANFUZZ_CLI_CHANGE_NEARNESS_H
#define PLANFUZZ_CLI_CHANGE_NEARNESS_H

#include "cli/system/flip_build.h"
#include "harness/source/diagnosis.h"

// `build` is that of the rig's engine. Without the source of a base, all are ELSEWHERE. The result
// holds until a call with another build or base.
const Nearness *nearness_of_sites(const Rig *rig, const FlipBuild *build);

#endif
