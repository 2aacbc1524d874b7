// From the branches that cure a finding to its suspects: the first in each function, by name.
#ifndef PLANFUZZ_CLI_FINDINGS_SUSPECTS_H
#define PLANFUZZ_CLI_FINDINGS_SUSPECTS_H

#include "cli/system/flip_build.h"
#include "harness/source/diagnosis.h"

// `build` is that of the rig's engine. The cures are as cures_found (cures.h) gives them.
Diagnosis diagnose(Arena *arena, const Rig *rig, const FlipBuild *build, Branches cures);
// For each site of the build, whether it is a candidate and one of those curing sites.
const bool *sites_among(Arena *arena, const FlipBuild *build, const Diagnosis *among);

#endif
