// Crashes in words. The first call starts a symbolizer.
#ifndef PLANFUZZ_FUZZ_WORKER_CRASH_TITLE_H
#define PLANFUZZ_FUZZ_WORKER_CRASH_TITLE_H

#include "fuzz/process/crash.h"
#include "grammar/base/arena.h"

// To standard error. The stack may be that of a process forked from this one.
void stack_print(const Stack *stack);

// A crash's identity, which holds across builds.
const char *crash_title(Arena *arena, const Crash *crash);
// The same for a hang, from samples of its stack: the innermost function that all of them share.
const char *hang_title(Arena *arena, const Stack *samples, size_t count);

#endif
