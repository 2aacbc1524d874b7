// Gives each finding of a campaign its suspects, and the known finding that it resembles.
//
// A whole search for curing sites costs as much as reducing a dozen reports, and most reports
// repeat a cause. So this process remembers the findings that it has searched in full. On any other
// case, a known one too, it first flips only the sites of those that look the most like it.
#ifndef PLANFUZZ_CLI_FINDINGS_CAUSES_H
#define PLANFUZZ_CLI_FINDINGS_CAUSES_H

#include "cli/findings/known.h"

// For the finding that triage has staged, and that no known finding excuses.
void find_cause_of_staged(Arena *scratch, const Triage *triage, KnownCases *known);
// Spares a search for the entry in the folder, which must have been located on the same engines.
void causes_remember(const char *folder);

#endif
