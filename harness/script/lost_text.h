// Finds a comment or a shell command that swallows statements without its author seeing it.
#ifndef PLANFUZZ_HARNESS_SCRIPT_LOST_TEXT_H
#define PLANFUZZ_HARNESS_SCRIPT_LOST_TEXT_H

#include "harness/script/directives.h"

// The Note has no text if there is none.
Note find_lost_text(const Script *script);

#endif
