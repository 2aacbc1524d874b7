#include "harness/triage/repro_script.h"

#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/triage/changed/acceptance.h"
#include "harness/triage/explain.h"

#include <string.h>

// The shell takes a line such as "go" or ".print" for a command of its own.
void write_script_statement(Text *out, const char *sql) {
  if (parse_shell_command(out->arena, sql)) {
    text_format(out, "%s\n", sql);
    return;
  }
  for (Token token = lex_token(sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    bool is_gap = token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT;
    text_add_bytes(out, is_gap ? " " : token.text, is_gap ? 1 : token.length);
  }
  text_add(out, ";\n");
}

static bool has_only_literals(Arena *arena, const Rows *rows, size_t row) {
  FOR_EACH(value, rows_at(rows, row), rows->width) {
    if (value_to_expr(arena, value)->op == OP__CAST)
      return false;
  }
  return true;
}

// The other engine is not at hand, so its answer is written out for `check`.
static void write_expectation(Text *out, const Answer *answer) {
  Text lines = {.arena = out->arena};
  text_add(&lines, answer->rows.count ? "" : "-- expect: no rows\n");
  for (size_t i = 0; i < answer->rows.count; i++) {
    const char *row = rows_format_row(out->arena, &answer->rows, i);
    if (strpbrk(row, "\r\n") || !has_only_literals(out->arena, &answer->rows, i))
      return;
    text_format(&lines, "-- expect: %s\n", row);
  }
  text_add(out, text_string(&lines));
}

// A value may hold a line break, after which it would be SQL.
static void write_comment(Text *out, const char *text) {
  size_t length = strcspn(text, "\r\n");
  text_format(out, "--> %.*s%s\n", (int)length, text, text[length] ? "..." : "");
}

static void write_observed(Text *out, const Answer *answer) {
  enum { MOST_ROWS = 20 };
  const Rows *rows = &answer->rows;
  if (answer->status == STATUS_OVER_BUDGET)
    write_comment(out, "It does not end.");
  else if (answer->status != STATUS_OK)
    write_comment(out, arena_format(out->arena, "Error: %s", answer->message));
  else if (!rows->count)
    write_comment(out, "no rows");
  for (size_t i = 0; i < rows->count && i < MOST_ROWS; i++)
    write_comment(out, rows_format_row(out->arena, rows, i));
  if (rows->count > MOST_ROWS)
    write_comment(out, arena_format(out->arena, "and %zu more", rows->count - MOST_ROWS));
}

static void write_slow_query(Text *out, const ShellWords *shell, const Finding *finding,
                             const ReproLine *line) {
  if (line->kind != REPRO_FIRST_QUERY)
    return;
  text_add(out, shell->count_steps);
  write_script_statement(out, line->sql);
  write_comment(out,
                slowdown_text(out->arena, &finding->mismatch.first, &finding->mismatch.second));
}

static void write_repro_line(Text *out, const ShellWords *shell, const Finding *finding,
                             const ReproLine *line) {
  if (line->kind == REPRO_SWITCHES) {
    text_format(out, "%s\n", line->sql);
  } else if (line->kind == REPRO_PARAMETER) {
    text_format(out, "%s\n", print_parameter_command(out->arena, line->number, line->sql));
  } else if (is_slowdown(finding)) {
    write_slow_query(out, shell, finding, line);
    return;
  } else if (compares_engines(finding)) {
    if (line->kind == REPRO_FIRST_QUERY && !finding->is_mere_change)
      write_expectation(out, &finding->mismatch.second);
    if (line->kind != REPRO_SECOND_QUERY)
      write_script_statement(out, line->sql);
  } else {
    if (is_query_line(line))
      text_format(out, "%s -- %s answer\n", shell->print,
                  line->kind == REPRO_FIRST_QUERY ? "first" : "second");
    write_script_statement(out, line->sql);
  }
  if (line->kind == REPRO_FIRST_QUERY)
    write_observed(out, &finding->mismatch.first);
  if (line->kind == REPRO_SECOND_QUERY && !compares_engines(finding))
    write_observed(out, &finding->mismatch.second);
}

size_t lines_that_matter(const Mismatch *mismatch) {
  size_t count = mismatch->n_lines;
  while (count && !is_query_line(&mismatch->lines[count - 1]))
    count--;
  return count;
}

// One that did not compile or end has left nothing behind, and would stop `check` or the shell.
void write_set_up(Text *out, const Finding *finding) {
  for (size_t i = 0; i + 1 < finding->script->n_statements; i++) {
    Status status = finding->statuses ? finding->statuses[i] : STATUS_OK;
    if (did_not_compile(status) || status == STATUS_OVER_BUDGET)
      continue;
    text_add(out, print_parameters(out->arena, finding->script->statements[i]));
    write_script_statement(out, print_statement(out->arena, finding->script->statements[i]));
  }
  const Case *script = finding->script;
  text_add(out, print_parameters(out->arena, script->statements[script->n_statements - 1]));
}

const char *repro_script_for(Arena *arena, const ShellWords *shell, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const Case *script = finding->script;
  const char *tested = print_statement(arena, script->statements[script->n_statements - 1]);
  Text out = {.arena = arena};
  text_format(&out, "-- %s\n%s%s", rule_of(finding),
              finding->is_mere_change ? acceptance_comments(arena, finding) : "", shell->start);
  write_set_up(&out, finding);
  if (needs_program(finding)) {
    text_add(&out, "-- The shell cannot show what goes wrong with this statement. repro.c does.\n");
    write_script_statement(&out, tested);
    return text_string(&out);
  }
  bool shows_tested = false;
  for (size_t i = 0; i < lines_that_matter(mismatch); i++) {
    write_repro_line(&out, shell, finding, &mismatch->lines[i]);
    shows_tested = shows_tested || strcmp(mismatch->lines[i].sql, tested) == 0;
  }
  if (which_is_right(arena, finding))
    text_format(&out, "-- %s\n", which_is_right(arena, finding));
  if (!shows_tested) {
    text_format(&out, "%s -- the query that both come from\n", shell->print);
    write_script_statement(&out, tested);
  }
  return text_string(&out);
}
