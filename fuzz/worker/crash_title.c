#include "fuzz/worker/crash_title.h"

#include "grammar/base/text.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <string.h>

void stack_print(const Stack *stack) {
  for (int i = 0; i < stack->depth; i++) {
    char frame[1024] = {0};
    __sanitizer_symbolize_pc(stack->frames[i], "%f %L", frame, sizeof frame - 1);
    fprintf(stderr, "    #%d %s\n", i, frame);
  }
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
      if (file && strstr(file, ".c") && !strstr(file, ".cpp") &&
          !strstr(file, "fuzz/process/crash") && !strstr(file, "fuzz/worker/crash"))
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
  // A bad pointer is often the caller's doing.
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
