#include "harness/triage/changed/acceptance.h"

#include "grammar/base/text.h"
#include "harness/triage/changed/difference.h"

#include <ctype.h>

static const char *const LABELS[] = {
    "-- The change: ", "-- Before the change: ", "-- After the change: "};

static const char *comments_with(Arena *arena, const char *cause, const Mismatch *mismatch) {
  return arena_format(arena, "%s%s\n%s%s\n%s%s\n", LABELS[0], cause, LABELS[1],
                      own_part_of(arena, &mismatch->second, &mismatch->first), LABELS[2],
                      own_part_of(arena, &mismatch->first, &mismatch->second));
}

const char *acceptance_comments(Arena *arena, const Finding *origin) {
  return comments_with(arena, cause_of_change(arena, origin), &origin->mismatch);
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

const char *acceptance_comments_in(Arena *arena, char *text) {
  Strings lines = split_lines(arena, text);
  Text comments = {.arena = arena};
  size_t count = 0;
  FOR_EACH(line, lines.items, lines.n_items) {
    if (!starts_with(*line, LABELS[count % COUNT_OF(LABELS)]))
      continue;
    size_t length = strlen(*line);
    while (isspace((unsigned char)(*line)[length - 1]))
      length--;
    text_format(&comments, "%.*s\n", (int)length, *line);
    count++;
  }
  // Any script may have a comment that starts like the first.
  return count < 2 ? "" : count == COUNT_OF(LABELS) ? text_string(&comments) : NULL;
}

const Acceptance *acceptance_of(Arena *arena, const SessionOptions *options, Acceptances accepted,
                                const Finding *origin) {
  const char *cause = cause_of_change(arena, origin);
  const char *first_line = arena_format(arena, "%s%s\n", LABELS[0], cause);
  const SessionOptions comparing = {.engine = options->engine,
                                    .reference = options->base,
                                    .base = options->base,
                                    .oracles = 1U << ORACLE_ID__REFERENCE,
                                    .every_variant = true,
                                    .budget = options->budget};
  FOR_EACH(one, accepted.items, accepted.n_items) {
    const Finding *shown = starts_with(one->comments, first_line)
                               ? run_case(arena, &comparing, one->script, NULL)
                               : NULL;
    if (shown && strcmp(one->comments, comments_with(arena, cause, &shown->mismatch)) == 0)
      return one;
  }
  return NULL;
}
