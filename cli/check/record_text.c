#include "cli/check/record_text.h"

#include "cli/system/messages.h"
#include "grammar/base/text.h"
#include "harness/oracles/selection.h"
#include "harness/results/stats.h"

#include <stdlib.h>
#include <string.h>

static void start_part(Text *out) {
  text_add(out, out->length ? "; " : "");
}

// agree: norec 2, tlp 1; inconclusive: plan 1 (unordered-limit)
static void describe_checks(Text *out, const Record *record) {
  for (size_t i = 0; i < record->n_checks; i++) {
    const CheckCount *check = record->checks[i];
    if (i > 0 && check->verdict == record->checks[i - 1]->verdict) {
      text_add(out, ", ");
    } else {
      start_part(out);
      text_format(out, "%s: ", verdict_name(check->verdict));
    }
    text_format(out, "%s %u", oracle_name(check->oracle), check->count);
    if (check->reason)
      text_format(out, " (%s)", reason_name(check->reason));
  }
}

// with :a = 1, :b = 'x' (drawn)
static void describe_parameters(Text *out, const Record *record) {
  enum { MOST_SHOWN = 20, WIDEST = 60 };
  if (record->n_parameters)
    start_part(out);
  for (size_t i = 0; i < record->n_parameters && i < MOST_SHOWN; i++) {
    const BoundParameter *parameter = record->parameters[i];
    const char *value = printable(out->arena, parameter->literal);
    size_t length = strcspn(value, "\n") < WIDEST ? strcspn(value, "\n") : WIDEST;
    text_format(out, "%s%s = %.*s%s%s", i ? ", " : "with ", parameter->name, (int)length, value,
                value[length] ? "..." : "", parameter->is_drawn ? " (drawn)" : "");
  }
}

static void add_first_line(Text *out, const char *label, const char *text) {
  if (!text)
    return;
  start_part(out);
  text_format(out, "%s: %.*s", label, (int)strcspn(text, "\n"), text);
}

// "" if there is nothing to say, as for most of a schema.
static const char *describe(Arena *arena, const Record *record) {
  Text out = {.arena = arena};
  if (record->error && !record->n_failures && !record->bad_input)
    text_format(&out, "failed%s: %s", record->as_expected ? " as expected" : "", record->error);
  else if (record->as_expected)
    text_add(&out, "as expected");
  describe_checks(&out, record);
  if (record->unchecked && !record->error) {
    start_part(&out);
    text_format(&out, "unchecked: %s", record->unchecked);
  }
  describe_parameters(&out, record);
  add_first_line(&out, "inherited", record->inherited);
  add_first_line(&out, "fixed, for on the base", record->fixed);
  if (!out.length || record->verb == VERB__RAW)
    return text_string(&out);
  return arena_format(arena, "%s: %s", ENUM_NAME(verb, record->verb), text_string(&out));
}

static void print_held(TextReport *report) {
  if (report->repeats > 1)
    print_text(stdout, "%s:%zu-%zu: each of %zu: %s\n", report->path, report->first_line,
               report->last_line, report->repeats, report->held);
  else if (report->repeats)
    print_text(stdout, "%s:%zu: %s\n", report->path, report->first_line, report->held);
  free(report->held);
  report->held = NULL;
  report->repeats = 0;
}

static void print_message(TextReport *report, size_t line_number, size_t column, const char *kind,
                          const char *message) {
  if (!message)
    return;
  print_held(report);
  print_text(stdout, "%s:%zu:%zu: %s: ", report->path, line_number, column, kind);
  const char *indent = "";
  for (const char *line = message; *line; indent = "    ") {
    size_t length = strcspn(line, "\n");
    print_text(stdout, "%s%.*s\n", length ? indent : "", (int)length, line);
    line += length + (line[length] == '\n');
  }
}

static void print_failure(TextReport *report, const Failure *failure) {
  print_message(report, failure->line, failure->column, failure_kind_name(failure),
                failure->message);
}

void report_statement(TextReport *report, const Record *record) {
  const char *description = describe(&report->scratch, record);
  bool merges =
      report->held && strcmp(description, report->held) == 0 && record->verb == VERB__INSERT;
  if (!merges)
    print_held(report);
  if (!merges && *description) {
    report->held = strdup(description);
    report->first_line = record->line;
  }
  report->repeats += report->held != NULL;
  report->last_line = record->line;
  for (size_t i = 0; i < record->n_failures; i++)
    print_failure(report, record->failures[i]);
  if (record->bad_input)
    print_failure(report, record->bad_input);
  print_message(report, record->line, record->column, "notice", record->notice);
  print_message(report, record->line, record->column, "changed", record->changed);
  print_message(report, record->line, record->column, "slower", record->slower);
  arena_reset(&report->scratch);
}

void report_flush(TextReport *report) {
  print_held(report);
  arena_free(&report->scratch);
}
