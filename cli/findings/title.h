// A finding in a few words, for lists.
#ifndef PLANFUZZ_CLI_FINDINGS_TITLE_H
#define PLANFUZZ_CLI_FINDINGS_TITLE_H

#include "harness/triage/sign.h"

// Such as "Missing rows", or an error with its message.
const char *finding_effect(Arena *arena, const Finding *finding, Signature signature);
// Such as "Wrong number of rows with a RIGHT JOIN and a partial index".
const char *finding_title(Arena *arena, const Finding *finding, Signature signature);
// A sentence on what makes it go away, or "". It may run the case.
const char *cure_text(Arena *arena, const SessionOptions *options, const Finding *finding,
                      Signature signature);

#endif
