// Which kind of engine a command tests, and what follows from that for its second engine.
#ifndef PLANFUZZ_CLI_SYSTEM_ENGINE_CHOICE_H
#define PLANFUZZ_CLI_SYSTEM_ENGINE_CHOICE_H

#include "cli/system/rig.h"

// Takes KIND[:SRC], chooses the kind, and returns the source, or NULL for the kind's default. A
// library that needs a driver gets the kind that has one.
const char *engine_choose(Arena *arena, const char *named);
// The source in the value of --base, which may start with the chosen kind and no other.
const char *source_of_base(Arena *arena, const char *named);
// The value of --reference may start with any kind.
EngineBuild reference_build(Arena *arena, const char *named, const char *library);

// An engine behind a driver is compared with its judge, unless it has another second engine.
void take_judge_as_reference(Arena *arena, Rig *rig);
// So that the generator tries what such an engine has lost since its base.
void add_features_of_base(Rig *rig);
// Says what such an engine lacks, and what that costs.
void tell_of_driver(const Rig *rig);

#endif
