// Says where in the engine a wrong result or an error comes from (harness/source/diagnosis.h).
#ifndef PLANFUZZ_CLI_FINDINGS_LOCATE_H
#define PLANFUZZ_CLI_FINDINGS_LOCATE_H

#include "cli/system/rig.h"
#include "harness/source/diagnosis.h"

// For the case's first mismatch on the rig's engine. It flips only the sites of `among`, or all if
// that is NULL. The first call may have to wait for the flip build (flip_build.h).
Diagnosis locate_among(Arena *arena, const Rig *rig, const Case *script, const Diagnosis *among);
// Adds that to the record in the folder, if that is of a wrong result, an error or a change.
void locate_staged(Arena *arena, const Rig *rig, const char *folder);

#endif
