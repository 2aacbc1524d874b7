#include "harness/triage/explain.h"

#include <inttypes.h>
#include <string.h>

static const char NEITHER_IS_RIGHT[] = "Neither answer is right.";

const char *rule_of(const Finding *finding) {
  return finding->is_mere_change
             ? "The base gives another answer, and nothing shows either to be wrong."
             : finding->mismatch.rule;
}

const char *which_is_right(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const Answer *right = mismatch->right;
  if (!right || compares_engines(finding) || mismatch->first.status == STATUS_UNEXPECTED)
    return NULL;
  if (ends_wrongly(finding))
    return is_error(finding) ? "It should succeed."
                             : arena_format(arena, "It should fail: %s.", right->message);
  if (answers_match(arena, right, &mismatch->second, mismatch->ordered))
    return "The second answer is right.";
  return answers_match(arena, right, &mismatch->first, mismatch->ordered)
             ? "The first answer is right."
             : NEITHER_IS_RIGHT;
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

static void write_query(Text *out, const Mismatch *mismatch, ReproLineKind kind) {
  bool first = kind == REPRO_FIRST_QUERY;
  const Answer *answer = first ? &mismatch->first : &mismatch->second;
  FOR_EACH(line, mismatch->lines, mismatch->n_lines) {
    if (line->kind != kind)
      continue;
    text_format(out, "\n%s query (%zu %s):\n  %s;\n", first ? "First" : "Second",
                answer->rows.count, answer->rows.count == 1 ? "row" : "rows", line->sql);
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
  text_format(&out, "%s (%s, %s)\n", rule_of(finding), oracle_name(mismatch->check.oracle),
              variant_name(arena, mismatch->check.variant));
  if (fault_phrase(finding))
    text_format(&out,
                "\nThe first answer is from after %s at call %u of:\n  %s;\nThe second is what "
                "should be there.\n",
                fault_phrase(finding), (unsigned)mismatch->lines->number, mismatch->lines->sql);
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
  } else if (!ends_wrongly(finding)) {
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
