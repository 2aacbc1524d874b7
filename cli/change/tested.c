#include "cli/change/tested.h"

#include "cli/system/json_file.h"
#include "cli/system/messages.h"
#include "engines/engine_kind.h"

#include <inttypes.h>

enum {
  MOST_LINES_PRINTED = 20,
  // A larger change, as between two releases, is listed without the lines that have no code.
  MOST_LINES_IN_FULL = 2000,
};

typedef enum { NEVER_REACHED, REACHED, CHECKED, NO_CODE, STATE_COUNT } State;
static const char *const STATE_NAMES[] = {"never-reached", "reached", "checked", "no-code"};

static State state_of(const ChangedLine *line) {
  const LineTally *tally = line->tally;
  return !tally ? NO_CODE : tally->checked ? CHECKED : tally->reached ? REACHED : NEVER_REACHED;
}

static size_t count_lines(const Change *change, State state) {
  size_t count = 0;
  FOR_EACH(line, change->lines, change->n_lines) {
    count += state_of(line) == state;
  }
  return count;
}

bool change_was_missed(const Change *change) {
  return count_lines(change, NEVER_REACHED) && !count_lines(change, REACHED) &&
         !count_lines(change, CHECKED);
}

static void print_line(Arena *arena, const ChangedLine *line) {
  const LineTally *tally = line->tally;
  const char *how =
      tally->checked ? arena_format(arena, "checked by %" PRIu64 " statements", tally->checked)
      : tally->reached
          ? arena_format(arena, "reached %" PRIu64 " times, but never by a check", tally->reached)
          : "never reached";
  print_text(stdout, "  %c %s:%zu: %s\n", line->version == IN_BASE ? '-' : '+', line->source.file,
             line->source.number, how);
  if (*tally->sample)
    print_text(stdout, "        %s\n", tally->sample);
}

static void print_lines(Arena *arena, const Change *change) {
  size_t runnable = change->aim->n_lines;
  printf("\nChanged lines that can run: %zu checked, %zu only reached, %zu never reached.\n",
         count_lines(change, CHECKED), count_lines(change, REACHED),
         count_lines(change, NEVER_REACHED));
  size_t printed = 0;
  // The least tested come first, since they are the news.
  for (State state = NEVER_REACHED; state <= CHECKED; state++) {
    FOR_EACH(line, change->lines, change->n_lines) {
      if (state_of(line) == state && printed++ < MOST_LINES_PRINTED)
        print_line(arena, line);
    }
  }
  if (runnable > MOST_LINES_PRINTED)
    printf("  The report has the other %zu.\n", runnable - MOST_LINES_PRINTED);
}

void change_print(Arena *arena, const Change *change) {
  if (change->aim->n_lines)
    print_lines(arena, change);
  else
    printf("\nNo line that differs from the base has code of its own.\n");
  printf("  %" PRIu64 " statements were compiled differently by the base.\n",
         change->aim->programs_differing);
}

static json_t *line_json(const ChangedLine *line) {
  static const LineTally none;
  const LineTally *tally = line->tally ? line->tally : &none;
  return json_pack("{ss so sI sI so ss sI sI so?}", "in",
                   line->version == IN_BASE ? "base" : "engine", "file",
                   json_text(line->source.file), "line", (json_int_t)line->source.number,
                   engine_kind()->source->unit_line_key, (json_int_t)line->unit_line, "text",
                   json_text(line->source.text), "state", STATE_NAMES[state_of(line)], "reached",
                   (json_int_t)tally->reached, "checked", (json_int_t)tally->checked, "sample",
                   *tally->sample ? json_text(tally->sample) : NULL);
}

json_t *change_json(const Change *change, bool lists_lines) {
  json_t *counts = json_object();
  for (State state = 0; state < STATE_COUNT; state++)
    member_add(counts, STATE_NAMES[state], (json_int_t)count_lines(change, state));
  json_t *lines = lists_lines ? json_array() : NULL;
  for (size_t i = 0; lines && i < change->n_lines; i++) {
    if (change->lines[i].tally || change->n_lines <= MOST_LINES_IN_FULL)
      json_array_append_new(lines, line_json(&change->lines[i]));
  }
  return json_pack("{so sI so*}", "counts", counts, "programs_differing",
                   (json_int_t)change->aim->programs_differing, "lines", lines);
}
