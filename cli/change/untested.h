// Whether a run under a base has any change to test.
#ifndef PLANFUZZ_CLI_CHANGE_UNTESTED_H
#define PLANFUZZ_CLI_CHANGE_UNTESTED_H

#include "cli/system/rig.h"

// Why none of the rig's workers runs other code than the base's, or NULL. An edit counts if it
// survives the preprocessor in one of their builds, as that of a macro does where it is used.
const char *why_no_change_is_built(Arena *arena, const Rig *rig);

#endif
