#include "harness/triage/finding.h"

#include "grammar/syntax/print.h"
#include "harness/session/feedback.h"

#include <string.h>

static const char *copy_string(Arena *arena, const char *string) {
  return arena_text(arena, string, strlen(string));
}

static Answer copy_answer(Arena *arena, Answer answer) {
  size_t count = answer.rows.count * answer.rows.width;
  answer.message = copy_string(arena, answer.message);
  answer.rows.values = arena_copy(arena, answer.rows.values, count * sizeof(Value));
  for (Value *value = answer.rows.values; value < answer.rows.values + count; value++) {
    if (value->type >= VALUE_TEXT)
      value->bytes = arena_text(arena, value->bytes, value->length);
  }
  return answer;
}

// A mismatch lives only as long as its session.
static Finding *keep_finding(Arena *arena, const Case *script, size_t tested,
                             const Mismatch *mismatch) {
  Finding *finding = NEW(arena, Finding);
  Mismatch *kept = &finding->mismatch;
  *kept = *mismatch;
  kept->first = copy_answer(arena, mismatch->first);
  kept->second = copy_answer(arena, mismatch->second);
  kept->first_plan = copy_string(arena, mismatch->first_plan);
  kept->second_plan = copy_string(arena, mismatch->second_plan);
  kept->steps = arena_copy(arena, mismatch->steps, mismatch->n_steps * sizeof(Step));
  for (size_t i = 0; i < kept->n_steps; i++)
    kept->steps[i].sql = copy_string(arena, kept->steps[i].sql);
  finding->script = tree_shallow(arena, script);
  finding->script->n_statements = tested + 1;
  finding->script->check = tree_shallow(arena, &mismatch->check);
  return finding;
}

Finding *run_case(Arena *arena, const SessionOptions *options, const Case *script,
                  volatile size_t *tested) {
  const Check *only = options->every_variant ? NULL : script->check;
  Session *session = session_open(options);
  Finding *finding = NULL;
  for (size_t i = 0; !finding && i < script->n_statements; i++) {
    if (tested)
      *tested = i;
    const Statement *statement = script->statements[i];
    const Outcome *outcome =
        only ? session_replay(session, statement, i + 1 == script->n_statements ? only : NULL)
             : session_run(session, statement, NULL);
    if (outcome->mismatch)
      finding = keep_finding(arena, script, i, outcome->mismatch);
  }
  session_close(session);
  feedback_settle();
  if (options->stats)
    options->stats->cases++;
  return finding;
}

const char *finding_kind(const Finding *finding) {
  return finding->mismatch.first.status == STATUS_UNEXPECTED ? "error" : "wrong-result";
}

static void write_step(Text *out, const Step *step) {
  switch (step->kind) {
  case STEP_SWITCHES: text_format(out, ".testctrl optimizations 0x%x\n", step->mask); break;
  case STEP_PARAMETER:
    text_format(out, ".parameter set ?%u \"%s\"\n", step->mask, step->sql);
    break;
  case STEP_FIRST_QUERY: text_format(out, ".print -- first answer\n%s;\n", step->sql); break;
  case STEP_SECOND_QUERY: text_format(out, ".print -- second answer\n%s;\n", step->sql); break;
  default: text_format(out, "%s;\n", step->sql); break;
  }
}

static bool is_query_step(const Step *step) {
  return step->kind == STEP_FIRST_QUERY || step->kind == STEP_SECOND_QUERY;
}

// What follows the last query only tidies up.
static size_t steps_that_matter(const Mismatch *mismatch) {
  size_t count = mismatch->n_steps;
  while (count && !is_query_step(&mismatch->steps[count - 1]))
    count--;
  return count;
}

const char *finding_repro_sql(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  Case setup = *finding->script;
  const char *tested = print_statement(arena, setup.statements[--setup.n_statements]);
  Text out = {.arena = arena};
  // Quoted values keep 1, 1.0, '1' and NULL apart.
  text_format(&out, "-- %s\n.mode quote\n%s", mismatch->rule, print_case(arena, &setup));
  bool shows_tested = false;
  for (size_t i = 0; i < steps_that_matter(mismatch); i++) {
    write_step(&out, &mismatch->steps[i]);
    shows_tested = shows_tested || strcmp(mismatch->steps[i].sql, tested) == 0;
  }
  if (!shows_tested)
    text_format(&out, ".print -- the query that both come from\n%s;\n", tested);
  return text_string(&out);
}

static void write_rows(Text *out, const char *heading, const Rows *rows) {
  enum { MOST_ROWS = 10 };
  if (rows->count)
    text_format(out, "%s\n", heading);
  for (size_t i = 0; i < rows->count && i < MOST_ROWS; i++)
    text_format(out, "  %s\n", rows_format_row(out->arena, rows, i));
  if (rows->count > MOST_ROWS)
    text_format(out, "  and %zu more\n", rows->count - MOST_ROWS);
}

static void write_query(Text *out, const Mismatch *mismatch, StepKind kind) {
  bool first = kind == STEP_FIRST_QUERY;
  const Answer *answer = first ? &mismatch->first : &mismatch->second;
  FOR_EACH(step, mismatch->steps, mismatch->n_steps) {
    if (step->kind != kind)
      continue;
    text_format(out, "\n%s query (%zu %s):\n  %s;\n", first ? "First" : "Second",
                answer->rows.count, answer->rows.count == 1 ? "row" : "rows", step->sql);
    for (const char *line = first ? mismatch->first_plan : mismatch->second_plan; *line;
         line += strcspn(line, "\n") + 1)
      text_format(out, "    | %.*s\n", (int)strcspn(line, "\n"), line);
  }
}

const char *finding_explanation(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  Text out = {.arena = arena};
  text_format(&out, "%s (%s, %s)\n", mismatch->rule, oracle_name(mismatch->check.oracle),
              variant_name(arena, mismatch->check.variant));
  write_query(&out, mismatch, STEP_FIRST_QUERY);
  write_query(&out, mismatch, STEP_SECOND_QUERY);
  text_add(&out, "\n");
  if (mismatch->first.status != STATUS_OK) {
    text_format(&out, "Error: %s\n", mismatch->first.message);
  } else if (mismatch->ordered) {
    write_rows(&out, "The first order:", &mismatch->first.rows);
    write_rows(&out, "The second order:", &mismatch->second.rows);
  } else {
    Rows only_first = rows_minus(arena, &mismatch->first.rows, &mismatch->second.rows);
    Rows only_second = rows_minus(arena, &mismatch->second.rows, &mismatch->first.rows);
    write_rows(&out, "Only in the first answer:", &only_first);
    write_rows(&out, "Only in the second answer:", &only_second);
  }
  return text_string(&out);
}
