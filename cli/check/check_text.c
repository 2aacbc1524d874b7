#include "cli/check/check_text.h"

#include "cli/system/messages.h"
#include "grammar/base/text.h"

#include <stdlib.h>
#include <string.h>

// NULL if there is no such member.
static const char *string_at(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static json_int_t integer_at(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

static void start_part(Text *out) {
  text_add(out, out->length ? "; " : "");
}

// agree: norec 2, tlp 1; inconclusive: plan 1 (unordered-limit)
static void describe_checks(Text *out, const json_t *checks) {
  const char *verdict = "";
  for (size_t i = 0; i < json_array_size(checks); i++) {
    const json_t *check = json_array_get(checks, i);
    if (strcmp(verdict, string_at(check, "verdict")) == 0) {
      text_add(out, ", ");
    } else {
      verdict = string_at(check, "verdict");
      start_part(out);
      text_format(out, "%s: ", verdict);
    }
    text_format(out, "%s %lld", string_at(check, "oracle"), integer_at(check, "count"));
    if (string_at(check, "reason"))
      text_format(out, " (%s)", string_at(check, "reason"));
  }
}

// with :a = 1, :b = 'x' (drawn)
static void describe_parameters(Text *out, const json_t *parameters) {
  enum { MOST_SHOWN = 20, WIDEST = 60 };
  if (json_array_size(parameters))
    start_part(out);
  for (size_t i = 0; i < json_array_size(parameters) && i < MOST_SHOWN; i++) {
    const json_t *parameter = json_array_get(parameters, i);
    const char *value = string_at(parameter, "value");
    size_t length = strcspn(value, "\n") < WIDEST ? strcspn(value, "\n") : WIDEST;
    text_format(out, "%s%s = %.*s%s%s", i ? ", " : "with ", string_at(parameter, "name"),
                (int)length, value, value[length] ? "..." : "",
                json_is_true(json_object_get(parameter, "drawn")) ? " (drawn)" : "");
  }
}

// "" if there is nothing to say, as for most of a schema.
static const char *describe(Arena *arena, const json_t *record) {
  Text out = {.arena = arena};
  const char *error = string_at(record, "error");
  bool as_expected = json_is_true(json_object_get(record, "as_expected"));
  bool has_failures = json_array_size(json_object_get(record, "failures")) > 0;
  if (error && !has_failures)
    text_format(&out, "failed%s: %s", as_expected ? " as expected" : "", error);
  else if (as_expected)
    text_add(&out, "as expected");
  describe_checks(&out, json_object_get(record, "checks"));
  if (string_at(record, "unchecked") && !error) {
    start_part(&out);
    text_format(&out, "unchecked: %s", string_at(record, "unchecked"));
  }
  describe_parameters(&out, json_object_get(record, "parameters"));
  const char *const notes[] = {"inherited", "fixed"};
  for (size_t i = 0; i < COUNT_OF(notes); i++) {
    const char *note = string_at(record, notes[i]);
    if (!note)
      continue;
    start_part(&out);
    text_format(&out, "%s: %.*s", i ? "fixed, for on the base" : "inherited",
                (int)strcspn(note, "\n"), note);
  }
  if (!out.length)
    return "";
  const char *verb = string_at(record, "verb");
  return strcmp(verb, "RAW") == 0 ? text_string(&out)
                                  : arena_format(arena, "%s: %s", verb, text_string(&out));
}

static void print_held(TextReport *report) {
  if (report->repeats > 1)
    print_text(stdout, "%s:%lld-%lld: each of %zu: %s\n", report->path, report->first_line,
               report->last_line, report->repeats, report->held);
  else if (report->repeats)
    print_text(stdout, "%s:%lld: %s\n", report->path, report->first_line, report->held);
  free(report->held);
  report->held = NULL;
  report->repeats = 0;
}

static void print_message(const TextReport *report, const json_t *place, const char *kind,
                          const char *message) {
  print_text(stdout, "%s:%lld:%lld: %s: ", report->path, integer_at(place, "line"),
             integer_at(place, "column"), kind);
  const char *indent = "";
  for (const char *line = message; *line; indent = "    ") {
    size_t length = strcspn(line, "\n");
    print_text(stdout, "%s%.*s\n", length ? indent : "", (int)length, line);
    line += length + (line[length] == '\n');
  }
}

void report_statement(TextReport *report, json_t *record) {
  const char *description = describe(&report->scratch, record);
  bool merges = report->held && strcmp(description, report->held) == 0 &&
                strcmp(string_at(record, "verb"), "INSERT") == 0;
  if (!merges)
    print_held(report);
  if (!merges && *description) {
    report->held = strdup(description);
    report->first_line = integer_at(record, "line");
  }
  report->repeats += report->held != NULL;
  report->last_line = integer_at(record, "line");
  const json_t *failures = json_object_get(record, "failures");
  for (size_t i = 0; i < json_array_size(failures); i++) {
    print_held(report);
    const json_t *failure = json_array_get(failures, i);
    print_message(report, failure, string_at(failure, "kind"), string_at(failure, "message"));
  }
  const char *const remarks[] = {"notice", "changed", "slower"};
  for (size_t i = 0; i < COUNT_OF(remarks); i++) {
    if (!string_at(record, remarks[i]))
      continue;
    print_held(report);
    print_message(report, record, remarks[i], string_at(record, remarks[i]));
  }
  arena_reset(&report->scratch);
}

void report_flush(TextReport *report) {
  print_held(report);
  arena_free(&report->scratch);
}
