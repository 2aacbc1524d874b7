// A finding replays with its one check, and none of those that earlier statements got. Yet one of
// those may have set the scene, as by filling a module's cache.
#ifndef PLANFUZZ_HARNESS_TRIAGE_STANDALONE_H
#define PLANFUZZ_HARNESS_TRIAGE_STANDALONE_H

#include "harness/triage/finding.h"

// Both take the options under which it was found.
bool finding_stands_alone(Arena *arena, const SessionOptions *options, const Finding *finding);
// If it does not, this writes what the earlier checks sent into its script. Where that does not
// help either, it returns the finding as it was.
const Finding *finding_made_standalone(Arena *arena, const SessionOptions *options,
                                       const Finding *finding);

#endif
