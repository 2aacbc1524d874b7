#include "fuzz/worker/crash.h"

#include "grammar/base/text.h"

#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma weak __asan_get_report_description

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);
// The linker's bounds of this executable's code.
extern const char __executable_start[], etext[];

static CrashHandler *crash_handler;

// ---- Catching ----

bool build_is_sanitized(void) {
  return __asan_get_report_description != NULL;
}

// Sessions that a jump has abandoned would count as leaks.
const char *__asan_default_options(void) {
  return "detect_leaks=0:quarantine_size_mb=32:malloc_context_size=12";
}

void stack_capture(Stack *stack) {
  stack->depth = backtrace(stack->frames, COUNT_OF(stack->frames));
}

void stack_print(const Stack *stack) {
  for (int i = 0; i < stack->depth; i++) {
    char frame[1024] = {0};
    __sanitizer_symbolize_pc(stack->frames[i], "%f %L", frame, sizeof frame - 1);
    fprintf(stderr, "    #%d %s\n", i, frame);
  }
}

static void announce(CrashKind kind, const char *what, unsigned line) {
  Crash crash = {.kind = kind, .line = line};
  snprintf(crash.what, sizeof crash.what, "%s", what);
  stack_capture(&crash.stack);
  if (crash_handler)
    crash_handler(&crash);
}

// Takes the place of the C library's. `function` is a whole declaration.
_Noreturn void __assert_fail(const char *text, const char *file, unsigned line,
                             const char *function) {
  const char *end = function + strcspn(function, "(");
  const char *name = end;
  while (name > function && name[-1] != ' ' && name[-1] != '*')
    name--;
  char what[256];
  snprintf(what, sizeof what, "assertion %.160s in %.*s", text, (int)(end - name), name);
  announce(CRASH_ASSERTION, what, 0);
  fprintf(stderr, "%s:%u: %s\n", file, line, what);
  _Exit(EXIT_FAILURE);
}

void __asan_on_error(void) {
  announce(CRASH_MEMORY, __asan_get_report_description(), 0);
}

void __ubsan_on_report(void) {
  const char *kind = NULL, *message = NULL, *file = NULL;
  unsigned line = 0, column = 0;
  char *address = NULL;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  announce(CRASH_UNDEFINED, kind, line);
}

static void on_signal(int number) {
  char what[16];
  snprintf(what, sizeof what, "SIG%s", sigabbrev_np(number));
  announce(CRASH_SIGNAL, what, 0);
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

static bool is_own_code(const void *address) {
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

typedef struct {
  const char **names;
  size_t n_names;
} Functions;

// Innermost first, without the sanitizers' frames (which have no source) and the handlers'.
static Functions functions_of(Arena *arena, const Stack *stack) {
  Functions functions = {0};
  for (int i = 0; i < stack->depth; i++) {
    if (!is_own_code(stack->frames[i]))
      continue;
    // Gives a string for each function inlined at the address, then an empty one.
    char lines[8192] = {0};
    __sanitizer_symbolize_pc(stack->frames[i], "%f %s", lines, sizeof lines - 1);
    for (const char *line = lines; *line; line += strlen(line) + 1) {
      const char *file = strchr(line, ' ');
      if (file && strstr(file, ".c") && !strstr(file, ".cpp") && !strstr(file, "fuzz/worker/crash"))
        PUSH(arena, &functions, names, arena_text(arena, line, (size_t)(file - line)));
    }
  }
  return functions;
}

const char *crash_title(Arena *arena, const Crash *crash) {
  Text title = {.arena = arena};
  text_add(&title, crash->what);
  if (crash->kind == CRASH_ASSERTION)
    return text_string(&title);
  Functions functions = functions_of(arena, &crash->stack);
  if (functions.n_names > 0)
    text_format(&title, " in %s", functions.names[0]);
  // A bad pointer is often the caller's fault.
  if (functions.n_names > 1 && crash->kind != CRASH_UNDEFINED)
    text_format(&title, ", called by %s", functions.names[1]);
  return text_string(&title);
}

const char *hang_title(Arena *arena, const Stack *samples, size_t count) {
  Functions first = functions_of(arena, &samples[0]);
  size_t shared = first.n_names;
  for (size_t i = 1; i < count; i++) {
    Functions other = functions_of(arena, &samples[i]);
    size_t same = 0;
    while (same < shared && same < other.n_names &&
           strcmp(first.names[first.n_names - 1 - same], other.names[other.n_names - 1 - same]) ==
               0)
      same++;
    shared = same;
  }
  return shared ? arena_format(arena, "hang in %s", first.names[first.n_names - shared]) : "hang";
}
