// Names the death of a driver.
#ifndef PLANFUZZ_ENGINES_PIPE_DEATH_H
#define PLANFUZZ_ENGINES_PIPE_DEATH_H

#include "grammar/base/arena.h"

#include <stdbool.h>

// One line, which does not depend on addresses or on where the engine was built. `log` is what the
// driver printed last.
const char *death_title(Arena *arena, const char *log, int wait_status);

enum { MOST_LOG_GROUPS = 4, LONGEST_LOG_PART = 120 };

// Fills `groups` with the first match of the extended regular expression, and then with what its
// parentheses match.
bool find_in_log(Arena *arena, const char *log, const char *pattern, const char **groups);

#endif
