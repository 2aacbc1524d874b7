// What a mismatch must pass before a change is blamed for it.
#ifndef PLANFUZZ_CLI_FINDINGS_CONFIRM_H
#define PLANFUZZ_CLI_FINDINGS_CONFIRM_H

#include "cli/system/rig.h"

// Whether the case fails with the base on both sides.
bool base_differs_from_itself(Arena *arena, const Rig *rig, const Case *script, bool every_variant);
// Whether `check` fails the repro.sql in a finding's folder. It is true too of a finding whose
// script says that it cannot show the bug, and that only its saved case or its repro.c does.
bool repro_fails(Arena *arena, const Rig *rig, const char *folder);

#endif
