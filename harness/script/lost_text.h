// Finds where a script means to do something that planfuzz would pass over in silence.
#ifndef PLANFUZZ_HARNESS_SCRIPT_LOST_TEXT_H
#define PLANFUZZ_HARNESS_SCRIPT_LOST_TEXT_H

#include "harness/script/directives.h"

// A shell command that changes the database, or a comment that swallows statements. The Note has no
// text if there is neither.
Note find_lost_text(Arena *arena, const Script *script);

#endif
