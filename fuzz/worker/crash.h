// Catches each way in which the linked engine can crash, and tells crashes apart.
#ifndef PLANFUZZ_FUZZ_WORKER_CRASH_H
#define PLANFUZZ_FUZZ_WORKER_CRASH_H

#include "grammar/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  // The handler must leave these two by a jump or by exiting.
  CRASH_ASSERTION,
  CRASH_SIGNAL,
  // UBSan's. If the handler returns, the report is printed and the engine carries on.
  CRASH_UNDEFINED,
  // ASan's. If the handler returns, the report is printed and the process ends. It must not jump.
  CRASH_MEMORY,
} CrashKind;

// Innermost first.
typedef struct {
  void *frames[128];
  int depth;
} Stack;

typedef struct {
  CrashKind kind;
  // Such as "heap-use-after-free" or "assertion nRow>0 in whereLoopAdd".
  char what[256];
  // Of undefined behaviour, in the engine's source.
  unsigned line;
  Stack stack;
} Crash;

// Whether this executable has AddressSanitizer.
bool build_is_sanitized(void);

typedef void CrashHandler(const Crash *crash);
void crash_watch(CrashHandler *handler);

void stack_capture(Stack *stack);
// To standard error. The stack may be that of a process forked from this one.
void stack_print(const Stack *stack);

// Cheap, and the same for the same crash in any process of one executable.
uint64_t crash_bucket(const Crash *crash);
// A crash's identity, which holds across builds. The first call starts a symbolizer.
const char *crash_title(Arena *arena, const Crash *crash);
// The same for a hang, from samples of its stack: the innermost function that all of them share.
const char *hang_title(Arena *arena, const Stack *samples, size_t count);

#endif
