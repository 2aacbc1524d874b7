#include "engines/pipe/death.h"

#include "harness/triage/identity.h"

#include <regex.h>
#include <signal.h>
#include <sys/wait.h>

bool find_in_log(Arena *arena, const char *log, const char *pattern, const char **groups) {
  regex_t compiled;
  regmatch_t found[MOST_LOG_GROUPS];
  if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
    exit_out_of_memory();
  bool matches = regexec(&compiled, log, MOST_LOG_GROUPS, found, 0) == 0;
  regfree(&compiled);
  for (size_t i = 0; matches && i < MOST_LOG_GROUPS; i++)
    groups[i] = found[i].rm_so < 0 ? ""
                                   : arena_text(arena, log + found[i].rm_so,
                                                (size_t)(found[i].rm_eo - found[i].rm_so));
  return matches;
}

// An absolute path starts with the builder's own folders.
static const char *short_place(const char *place) {
  enum { PARTS_KEPT = 3 };
  const char *start = place + strlen(place);
  for (int parts = 0; start > place && (*place != '/' || parts < PARTS_KEPT);)
    parts += *--start == '/';
  return start + (*start == '/');
}

static const char *panic_title(Arena *arena, const char *place, const char *message) {
  return arena_format(arena, PANIC_AT "%.*s: %.*s", LONGEST_LOG_PART, short_place(place),
                      LONGEST_LOG_PART, message);
}

// NULL if it does not say.
static const char *title_in_log(Arena *arena, const char *log) {
  const char *groups[MOST_LOG_GROUPS];
  // Rust has put the message last since 1.73.
  if (find_in_log(arena, log, "panicked at '(.*)', ([^ ]+:[0-9]+):[0-9]+$", groups))
    return panic_title(arena, groups[2], groups[1]);
  if (find_in_log(arena, log, "panicked at (.+:[0-9]+):[0-9]+:\n(.*)", groups))
    return panic_title(arena, groups[1], groups[2]);
  if (find_in_log(arena, log, "([[:alnum:]_]+)(\\(.*\\))?: Assertion `(.*)' failed", groups))
    return arena_format(arena, "assertion %.*s in %s", LONGEST_LOG_PART, groups[3], groups[1]);
  if (find_in_log(arena, log, "SUMMARY: [[:alpha:]]+Sanitizer: ([^ ]+) .* in ([^ (]+)", groups))
    return arena_format(arena, "%s in %.*s", groups[1], LONGEST_LOG_PART, groups[2]);
  return strstr(log, "has overflowed its stack") ? "stack overflow" : NULL;
}

const char *death_title(Arena *arena, const char *log, int wait_status) {
  // A shell that waits for the driver reports a signal as this plus its number.
  enum { SHELL_SIGNALS = 128 };
  const char *title = title_in_log(arena, log);
  if (title)
    return title;
  int status = WEXITSTATUS(wait_status);
  int number = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : status - SHELL_SIGNALS;
  const char *name = number > 0 ? sigabbrev_np(number) : NULL;
  return name ? arena_format(arena, "SIG%s", name)
              : arena_format(arena, "the driver exits with status %d", status);
}
