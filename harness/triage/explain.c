#include "harness/triage/explain.h"

#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"

#include <inttypes.h>
#include <string.h>

// ---- For the shell ----

// The shell takes a line such as "go" or ".print" for a command of its own.
static void write_statement(Text *out, const char *sql) {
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

static const char NEITHER_IS_RIGHT[] = "Neither answer is right.";

// NULL if it is not known.
static const char *which_is_right(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const Answer *right = mismatch->right;
  if (!right || compares_engines(finding) || mismatch->first.status == STATUS_UNEXPECTED)
    return NULL;
  if (is_about_fate(finding))
    return is_error(finding) ? "It should succeed."
                             : arena_format(arena, "It should fail: %s.", right->message);
  if (answers_match(arena, right, &mismatch->second, mismatch->ordered))
    return "The second answer is right.";
  return answers_match(arena, right, &mismatch->first, mismatch->ordered)
             ? "The first answer is right."
             : NEITHER_IS_RIGHT;
}

static void write_slow_query(Text *out, const Finding *finding, const ReproStep *step) {
  if (step->kind != REPRO_FIRST_QUERY)
    return;
  text_add(out, ".stats vmstep\n");
  write_statement(out, step->sql);
  write_comment(out,
                slowdown_text(out->arena, &finding->mismatch.first, &finding->mismatch.second));
}

static void write_step(Text *out, const Finding *finding, const ReproStep *step) {
  if (step->kind == REPRO_SWITCHES) {
    text_format(out, ".testctrl optimizations 0x%x\n", step->mask);
  } else if (step->kind == REPRO_PARAMETER) {
    text_format(out, "%s\n", print_parameter_command(out->arena, step->mask, step->sql));
  } else if (is_slowdown(finding)) {
    write_slow_query(out, finding, step);
    return;
  } else if (compares_engines(finding)) {
    if (step->kind == REPRO_FIRST_QUERY)
      write_expectation(out, &finding->mismatch.second);
    if (step->kind != REPRO_SECOND_QUERY)
      write_statement(out, step->sql);
  } else {
    text_add(out, step->kind == REPRO_FIRST_QUERY    ? ".print -- first answer\n"
                  : step->kind == REPRO_SECOND_QUERY ? ".print -- second answer\n"
                                                     : "");
    write_statement(out, step->sql);
  }
  if (step->kind == REPRO_FIRST_QUERY)
    write_observed(out, &finding->mismatch.first);
  if (step->kind == REPRO_SECOND_QUERY && !compares_engines(finding))
    write_observed(out, &finding->mismatch.second);
}

static bool is_query_step(const ReproStep *step) {
  return step->kind == REPRO_FIRST_QUERY || step->kind == REPRO_SECOND_QUERY;
}

// What follows the last query only tidies up.
static size_t steps_that_matter(const Mismatch *mismatch) {
  size_t count = mismatch->n_steps;
  while (count && !is_query_step(&mismatch->steps[count - 1]))
    count--;
  return count;
}

// One that did not compile or end has left nothing behind, and would stop `check` or the shell.
static void write_set_up(Text *out, const Finding *finding) {
  for (size_t i = 0; i + 1 < finding->script->n_statements; i++) {
    Status status = finding->statuses ? finding->statuses[i] : STATUS_OK;
    if (did_not_compile(status) || status == STATUS_OVER_BUDGET)
      continue;
    text_add(out, print_parameters(out->arena, finding->script->statements[i]));
    write_statement(out, print_statement(out->arena, finding->script->statements[i]));
  }
  const Case *script = finding->script;
  text_add(out, print_parameters(out->arena, script->statements[script->n_statements - 1]));
}

const char *finding_repro_sql(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const Case *script = finding->script;
  const char *tested = print_statement(arena, script->statements[script->n_statements - 1]);
  Text out = {.arena = arena};
  // Quoted values keep 1, 1.0, '1' and NULL apart.
  text_format(&out, "-- %s\n.mode quote\n", mismatch->rule);
  write_set_up(&out, finding);
  if (needs_program(finding)) {
    text_add(&out, "-- The shell cannot show what goes wrong with this statement. repro.c does.\n");
    write_statement(&out, tested);
    return text_string(&out);
  }
  bool shows_tested = false;
  for (size_t i = 0; i < steps_that_matter(mismatch); i++) {
    write_step(&out, finding, &mismatch->steps[i]);
    shows_tested = shows_tested || strcmp(mismatch->steps[i].sql, tested) == 0;
  }
  if (which_is_right(arena, finding))
    text_format(&out, "-- %s\n", which_is_right(arena, finding));
  if (!shows_tested) {
    text_add(&out, ".print -- the query that both come from\n");
    write_statement(&out, tested);
  }
  return text_string(&out);
}

// ---- For people ----

static void write_rows(Text *out, const char *heading, const Rows *rows) {
  enum { MOST_ROWS = 10 };
  if (rows->count)
    text_format(out, "%s\n", heading);
  for (size_t i = 0; i < rows->count && i < MOST_ROWS; i++)
    text_format(out, "  %s\n", rows_format_row(out->arena, rows, i));
  if (rows->count > MOST_ROWS)
    text_format(out, "  and %zu more\n", rows->count - MOST_ROWS);
}

void write_plan(Text *out, const char *plan) {
  for (const char *line = plan; line && *line; line += strcspn(line, "\n") + 1)
    text_format(out, "    | %.*s\n", (int)strcspn(line, "\n"), line);
}

const char *slowdown_text(Arena *arena, const Answer *slow, const Answer *quick) {
  return arena_format(arena, "%s%" PRIu64 " steps, where the base takes %" PRIu64,
                      slow->status == STATUS_OK ? "" : "over ", slow->steps, quick->steps);
}

static void write_side(Text *out, const char *name, const Answer *answer, Rows shown) {
  if (answer->status != STATUS_OK)
    text_format(out, "%s:\n  Error: %s\n", name, answer->message);
  else if (!shown.count)
    text_format(out, "%s:\n  no %srows\n", name, answer->rows.count ? "other " : "");
  write_rows(out, arena_format(out->arena, "%s:", name), &shown);
}

void write_difference(Text *out, const char *first_name, const Answer *first,
                      const char *second_name, const Answer *second) {
  Rows only_first = rows_minus(out->arena, &first->rows, &second->rows);
  Rows only_second = rows_minus(out->arena, &second->rows, &first->rows);
  bool is_order = !only_first.count && !only_second.count;
  write_side(out, first_name, first, is_order ? first->rows : only_first);
  write_side(out, second_name, second, is_order ? second->rows : only_second);
}

static void write_query(Text *out, const Mismatch *mismatch, ReproStepKind kind) {
  bool first = kind == REPRO_FIRST_QUERY;
  const Answer *answer = first ? &mismatch->first : &mismatch->second;
  FOR_EACH(step, mismatch->steps, mismatch->n_steps) {
    if (step->kind != kind)
      continue;
    text_format(out, "\n%s query (%zu %s):\n  %s;\n", first ? "First" : "Second",
                answer->rows.count, answer->rows.count == 1 ? "row" : "rows", step->sql);
    write_plan(out, first ? mismatch->first_plan : mismatch->second_plan);
  }
}

static void write_answer(Text *out, const char *which, const char *engine, const Answer *answer) {
  write_side(out, arena_format(out->arena, "The %s answer on the %s", which, engine), answer,
             answer->rows);
}

static void write_both_engines(Text *out, const char *which, const Answer *on_change,
                               const Answer *on_base) {
  if (!on_base)
    return;
  text_add(out, "\n");
  write_answer(out, which, "change", on_change);
  write_answer(out, which, "base", on_base);
}

const char *finding_explanation(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  Text out = {.arena = arena};
  text_format(&out, "%s (%s, %s)\n", mismatch->rule, oracle_name(mismatch->check.oracle),
              variant_name(arena, mismatch->check.variant));
  if (fault_phrase(finding))
    text_format(&out,
                "\nThe first answer is from after %s at call %u of:\n  %s;\nThe second is what "
                "should be there.\n",
                fault_phrase(finding), mismatch->steps->mask, mismatch->steps->sql);
  write_query(&out, mismatch, REPRO_FIRST_QUERY);
  write_query(&out, mismatch, REPRO_SECOND_QUERY);
  text_add(&out, "\n");
  if (is_slowdown(finding)) {
    text_format(&out, "It takes %s.\n", slowdown_text(arena, &mismatch->first, &mismatch->second));
  } else if (is_timeout(finding)) {
    text_format(&out, "It had not ended after %" PRIu64 " steps.\n", mismatch->first.steps);
  } else if (mismatch->first.status != STATUS_OK) {
    text_format(&out, "Error: %s\n", mismatch->first.message);
  } else if (mismatch->ordered) {
    write_rows(&out, "The first order:", &mismatch->first.rows);
    write_rows(&out, "The second order:", &mismatch->second.rows);
  } else if (!is_about_fate(finding)) {
    Rows only_first = rows_minus(arena, &mismatch->first.rows, &mismatch->second.rows);
    Rows only_second = rows_minus(arena, &mismatch->second.rows, &mismatch->first.rows);
    write_rows(&out, "Only in the first answer:", &only_first);
    write_rows(&out, "Only in the second answer:", &only_second);
  }
  const char *verdict = which_is_right(arena, finding);
  if (verdict)
    text_format(&out, "%s\n", verdict);
  if (verdict == NEITHER_IS_RIGHT)
    write_side(&out, "The right answer", mismatch->right, mismatch->right->rows);
  write_both_engines(&out, "first", &mismatch->first, mismatch->base_first);
  write_both_engines(&out, "second", &mismatch->second, mismatch->base_second);
  return text_string(&out);
}
