// Holds what the sqlite3 shell would print to the .check commands of its script.
#include "engines/sqlite/kind.h"
#include "engines/sqlite/script/output_checks.h"
#include "grammar/base/text.h"
#include "grammar/syntax/print.h"
#include "harness/script/patterns.h"

#include <ctype.h>
#include <inttypes.h>

// ---- What is printed ----

const char *value_as_text(Arena *arena, Session *session, const Value *value, char type) {
  if (value->type == VALUE_NULL)
    return NULL;
  if (value->type == VALUE_INTEGER && type != 'R')
    return arena_format(arena, "%" PRId64, value->integer);
  if (value->type == VALUE_TEXT && type == 'T')
    return value->bytes;
  const char *literal = print_expr(arena, value_to_expr(arena, value));
  const char *sql = type == 'R' ? arena_format(arena, "SELECT printf('%%.3f', %s)", literal)
                                : arena_format(arena, "SELECT CAST(%s AS %s)", literal,
                                               type == 'I' ? "INTEGER" : "TEXT");
  Rows rows = session_ask(session, arena, sql).rows;
  return rows.count ? value_as_text(arena, session, rows.values, 'T') : NULL;
}

static const char *listed_rows(Arena *arena, Session *session, const ShellOutput *output,
                               const Rows *rows) {
  Text out = {.arena = output->arena};
  for (size_t i = 0; i < rows->count * rows->width; i++) {
    const char *text = value_as_text(arena, session, &rows->values[i], 'T');
    text_add(&out, text ? text : output->null_text);
    text_add(&out, (i + 1) % rows->width ? output->column_separator : output->row_separator);
  }
  return text_string(&out);
}

typedef struct {
  // NULL if one of the statements has not run, as after a crash.
  const char *text;
  // The message of the latest error, or NULL.
  const char *error;
} Printed;

static Printed printed_so_far(Arena *arena, const ShellOutput *last, const char *after) {
  Strings parts = {0};
  Printed printed = {0};
  for (const ShellOutput *output = last; output; output = output->previous) {
    if (!output->rows)
      return printed;
    PUSH(arena, &parts, items, output->rows);
    PUSH(arena, &parts, items, output->before);
    printed.error = !printed.error && *output->error ? output->error : printed.error;
  }
  Text text = {.arena = arena};
  while (parts.n_items)
    text_add(&text, parts.items[--parts.n_items]);
  text_add(&text, after);
  printed.text = text_string(&text);
  return printed;
}

// ---- Patterns ----

// The length of the set in brackets that starts the text, or 0.
static size_t set_length(const char *glob) {
  const char *first = glob + 1 + (glob[1] == '^');
  const char *end = *glob == '[' && *first ? strchr(first + 1, ']') : NULL;
  return end ? (size_t)(end + 1 - glob) : 0;
}

// Beside the usual wildcards, # stands for an integer, and blanks for any run of blanks.
static const char *regex_of_glob(Arena *arena, const char *glob) {
  Text regex = {.arena = arena};
  text_add(&regex, "^");
  for (const char *at = glob; *at;) {
    size_t length = set_length(at);
    if (length)
      text_add_bytes(&regex, at, length);
    else if (*at == '*' || *at == '?' || *at == '#')
      text_add(&regex, *at == '*' ? ".*" : *at == '?' ? "." : "[-+]?[0-9]+");
    else if (!isspace((unsigned char)*at))
      text_format(&regex, strchr(".[\\()+{|^$", *at) ? "\\%c" : "%c", *at);
    else if (!isspace((unsigned char)at[1]))
      text_add(&regex, "[[:space:]]+");
    at += length ? length : 1;
  }
  text_add(&regex, "[[:space:]]*$");
  return text_string(&regex);
}

static bool matches_glob(Arena *arena, const char *glob, const char *text) {
  return matches_regex(regex_of_glob(arena, glob), 0, text);
}

static const char *without_outer_line_ends(Arena *arena, const char *text) {
  text += strspn(text, "\r\n");
  size_t length = strlen(text);
  while (length && strchr("\r\n", text[length - 1]))
    length--;
  return arena_text(arena, text, length);
}

// Older shells take every pattern for a glob, and newer ones only on request. Only newer ones
// capture an error, in words of their own around SQLite's message.
static bool passes(Arena *arena, const OutputCheck *check, Printed printed) {
  const char *pattern = check->pattern;
  if (printed.error && strstr(pattern, printed.error))
    return check->test != OUTPUT_LACKS;
  if (check->test == OUTPUT_EQUALS_EXACTLY)
    return strcmp(pattern, printed.text) == 0;
  if (check->test == OUTPUT_EQUALS)
    return strcmp(without_outer_line_ends(arena, pattern),
                  without_outer_line_ends(arena, printed.text)) == 0 ||
           matches_glob(arena, pattern, printed.text);
  const char *text = arena_format(arena, "%s%s", printed.text, printed.error ? printed.error : "");
  return matches_glob(arena, arena_format(arena, "*%s*", pattern), text) ==
         (check->test == OUTPUT_HOLDS);
}

const char *unmet_output(Arena *arena, Session *session, ShellOutput *output,
                         const Answer *answer) {
  output->rows = listed_rows(arena, session, output, &answer->rows);
  output->error = arena_format(output->arena, "%s", answer->message);
  FOR_EACH(check, output->checks, output->n_checks) {
    Printed printed = printed_so_far(arena, output, check->after);
    if (printed.text && !passes(arena, check, printed))
      return arena_format(arena, "the .check at line %zu fails\n%s:\n%.*s\nactual:\n%.*s%s",
                          check->line, check->test == OUTPUT_LACKS ? "not expected" : "expected",
                          MOST_BYTES_SHOWN, check->pattern, MOST_BYTES_SHOWN, printed.text,
                          printed.error ? printed.error : "");
  }
  return NULL;
}
