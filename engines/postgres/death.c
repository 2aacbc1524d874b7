// Names the death of a backend, from what it printed last. A sanitizer's runtime prints the stack
// in every build.
#include "engines/pipe/death.h"
#include "engines/postgres/postgres.h"

// The function of the first frame from there on that is the server's own, or NULL. It moves past
// it.
static const char *next_function(Arena *arena, const char **log) {
  const char *groups[MOST_LOG_GROUPS];
  while (find_in_log(arena, *log, "^ +#[0-9]+ 0x[0-9a-f]+ in ([[:alnum:]_]+)(.*)", groups)) {
    *log = strstr(*log, groups[0]) + strlen(groups[0]);
    if (*groups[1] != '_' && !strstr(groups[2], "/libc.so") && !strstr(groups[2], "sysdeps/"))
      return groups[1];
  }
  return NULL;
}

// A bad pointer is often the caller's doing.
static const char *with_place(Arena *arena, const char *what, const char *log) {
  const char *function = next_function(arena, &log), *caller = next_function(arena, &log);
  return caller ? arena_format(arena, "%s in %s, called by %s", what, function, caller) : what;
}

const char *postgres_death_title(Arena *arena, const char *log, int wait_status) {
  const char *groups[MOST_LOG_GROUPS];
  // PostgreSQL has put the word "failed" first since 16.
  if (find_in_log(arena, log, "TRAP: [A-Za-z ]+\\(\"(.*)\"\\)?, File: \"(.*/)?(.*)\"", groups))
    return arena_format(arena, "assertion %.*s in %s", LONGEST_LOG_PART, groups[1], groups[3]);
  if (find_in_log(arena, log, "(PANIC|FATAL|planfuzz): +(.*)", groups))
    return arena_format(arena, "%.*s", LONGEST_LOG_PART, groups[2]);
  if (find_in_log(arena, log, "Sanitizer: (SEGV|BUS|ABRT) ", groups))
    return with_place(arena, arena_format(arena, "SIG%s", groups[1]), log);
  if (find_in_log(arena, log, "(SUMMARY|ERROR): [[:alpha:]]+Sanitizer: ([^ ]+)", groups))
    return with_place(arena, groups[2], log);
  return death_title(arena, log, wait_status);
}
