#include "fuzz/process/crash.h"

#include "grammar/base/text.h"

#include <errno.h>
#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma weak __asan_get_report_description
#pragma weak __asan_get_report_pc
#pragma weak __ubsan_get_current_report_data

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);
// The linker's bounds of this executable's code.
extern const char __executable_start[], etext[];

static CrashHandler *crash_handler;

// ---- Catching ----

bool build_is_sanitized(void) {
  return __asan_get_report_description != NULL;
}

void stack_capture(Stack *stack) {
  stack->depth = backtrace(stack->frames, COUNT_OF(stack->frames));
}

static void announce(CrashKind kind, const char *what, unsigned line, const void *address) {
  Crash crash = {.kind = kind, .line = line, .address = address};
  snprintf(crash.what, sizeof crash.what, "%s", what);
  stack_capture(&crash.stack);
  if (crash_handler)
    crash_handler(&crash);
}

// Takes the place of the C library's. `function` is a whole declaration.
_Noreturn void __assert_fail(const char *assertion, const char *file, unsigned line,
                             const char *function) {
  const char *end = function + strcspn(function, "(");
  const char *name = end;
  while (name > function && name[-1] != ' ' && name[-1] != '*')
    name--;
  char what[256];
  snprintf(what, sizeof what, "assertion %.160s in %.*s", assertion, (int)(end - name), name);
  announce(CRASH_ASSERTION, what, 0, NULL);
  // ClusterFuzz reads the C library's wording.
  fprintf(stderr, "%s: %s:%u: %s: Assertion `%s' failed.\n", program_invocation_short_name, file,
          line, function, assertion);
  abort();
}

void __asan_on_error(void) {
  announce(CRASH_MEMORY, __asan_get_report_description(), 0, __asan_get_report_pc());
}

void __ubsan_on_report(void) {
  const char *kind = NULL, *message = NULL, *file = NULL;
  unsigned line = 0, column = 0;
  char *address = NULL;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  announce(CRASH_UNDEFINED, kind, line, NULL);
}

static void on_signal(int number) {
  char what[16];
  snprintf(what, sizeof what, "SIG%s", sigabbrev_np(number));
  announce(CRASH_SIGNAL, what, 0, NULL);
  _Exit(EXIT_FAILURE);
}

void crash_watch(CrashHandler *handler) {
  crash_handler = handler;
  // The first backtrace loads the unwinder, which is not safe after a crash.
  stack_capture(&(Stack){0});
  static char signal_stack[256 * 1024];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER};
  const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    sigaction(signals[i], &action, NULL);
}

// ---- Telling apart ----

bool is_own_code(const void *address) {
  return (const char *)address >= __executable_start && (const char *)address < etext;
}

uint64_t crash_bucket(const Crash *crash) {
  // Up to half of these belong to the sanitizer and to this file.
  enum { FRAMES_HASHED = 10 };
  uint64_t hash = hash_bytes(HASH_START, crash->what, strlen(crash->what));
  if (crash->kind == CRASH_ASSERTION || crash->kind == CRASH_UNDEFINED)
    return hash_bytes(hash, &crash->line, sizeof crash->line);
  for (int i = 0; i < FRAMES_HASHED && i < crash->stack.depth; i++) {
    if (!is_own_code(crash->stack.frames[i]))
      continue;
    ptrdiff_t offset = (const char *)crash->stack.frames[i] - __executable_start;
    hash = hash_bytes(hash, &offset, sizeof offset);
  }
  return hash;
}

// The handler is called from the C library, and the next frame of our own is where it happened.
static const void *where_signal_struck(const Stack *stack) {
  int i = 0;
  while (i < stack->depth && is_own_code(stack->frames[i]))
    i++;
  while (i < stack->depth && !is_own_code(stack->frames[i]))
    i++;
  return i < stack->depth ? stack->frames[i] : NULL;
}

Identity crash_identity(Arena *arena, const Crash *crash) {
  const char *address =
      crash->kind == CRASH_SIGNAL ? where_signal_struck(&crash->stack) : crash->address;
  ptrdiff_t place = is_own_code(address) ? address - __executable_start : (ptrdiff_t)crash->line;
  return (Identity){KIND_CRASH, NULL,
                    id_of_texts(arena, crash->what, arena_format(arena, "%td", place))};
}
