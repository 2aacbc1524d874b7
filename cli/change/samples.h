// A short script for each changed function, which runs its changed lines without any oracle.
//
// It is reduced from a case that an explorer has kept. So it holds nothing that the fuzzer was not
// given, and of a user's private data only the stand-ins.
#ifndef PLANFUZZ_CLI_CHANGE_SAMPLES_H
#define PLANFUZZ_CLI_CHANGE_SAMPLES_H

#include "cli/change/change.h"

// Fills in the parts' samples. The explorers must have ended.
void change_make_samples(Arena *arena, Change *change, const Rig *rig);

#endif
