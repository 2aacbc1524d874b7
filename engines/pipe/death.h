// Names the death of a driver.
#ifndef PLANFUZZ_ENGINES_PIPE_DEATH_H
#define PLANFUZZ_ENGINES_PIPE_DEATH_H

#include "grammar/base/arena.h"

// One line, which does not depend on addresses or on where the engine was built. `log` is what the
// driver printed last.
const char *death_title(Arena *arena, const char *log, int wait_status);

#endif
