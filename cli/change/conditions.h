// The ways to invert the conditions of a change (aim.h). Listing them takes the flip build, so a
// child does it while the fuzzing begins.
#ifndef PLANFUZZ_CLI_CHANGE_CONDITIONS_H
#define PLANFUZZ_CLI_CHANGE_CONDITIONS_H

#include "cli/change/change.h"

#include <sys/types.h>

// Returns the child, which anyone may wait for, or 0 if there is none. If it `waits`, the ways are
// listed when it returns.
pid_t conditions_begin_listing(const Change *change, const EngineBuild *engine, bool waits);
// Ends the child if it is still at work.
void conditions_end_listing(const Change *change, pid_t child);

// The comparison or the truth value at that column of a line of C, as far as the line has it, and
// without any `!` before it. "" if the column does not show one.
const char *condition_at(Arena *arena, const char *line, size_t column);

#endif
