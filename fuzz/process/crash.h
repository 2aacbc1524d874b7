// Catches each way in which the linked engine can crash, and tells crashes apart.
#ifndef PLANFUZZ_FUZZ_PROCESS_CRASH_H
#define PLANFUZZ_FUZZ_PROCESS_CRASH_H

#include "harness/triage/identity.h"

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
  // The instruction, for CRASH_MEMORY.
  const void *address;
  Stack stack;
} Crash;

// Whether this executable has AddressSanitizer.
bool build_is_sanitized(void);

typedef void CrashHandler(const Crash *crash);
void crash_watch(CrashHandler *handler);

void stack_capture(Stack *stack);
// Whether it is in this executable, and not in a library.
bool is_own_code(const void *address);

// Both are cheap, need no symbolizer, and hold in any process of one executable. The first tells
// apart the paths to a crash, and the second only where it happened.
uint64_t crash_bucket(const Crash *crash);
Identity crash_identity(Arena *arena, const Crash *crash);

#endif
