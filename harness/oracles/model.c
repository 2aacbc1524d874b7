// A query gives the answer that an independent evaluator computes (grammar/model/model.h).
#include "grammar/model/model.h"

#include "grammar/base/text.h"
#include "grammar/syntax/print.h"
#include "harness/session/oracle.h"

#include <string.h>

static bool read_table(void *context, const Object *table, Rows *rows) {
  const Subject *subject = context;
  Arena *arena = subject->arena;
  Core *core = core_from(arena, source_named(arena, table->name, "t"));
  core->from[0]->not_indexed = true;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    core_add_result(
        arena, core,
        column->hidden ? expr_of(arena, OP__NULL) : expr_column(arena, "t", column->name), "");
  }
  if (rowid_name(table))
    core_add_result(arena, core, expr_column(arena, "t", rowid_name(table)), "");
  Answer answer = run_aside(subject, print_select(arena, select_of(arena, core)));
  *rows = answer.rows;
  return answer.status == STATUS_OK;
}

static bool evaluate(void *context, const Expr *expr, const Rows *parameters, Value *value) {
  const Subject *subject = context;
  const char *sql = arena_format(subject->arena, "SELECT %s", print_expr(subject->arena, expr));
  Answer answer = run_aside_with(subject, sql, parameters);
  if (answer.status == STATUS_OK)
    *value = answer.rows.values[0];
  return answer.status == STATUS_OK;
}

static Encoding encoding_of(const Subject *subject) {
  Answer answer = run_aside(subject, "PRAGMA encoding");
  const char *name = answer.rows.count ? answer.rows.values[0].bytes : "";
  return strcmp(name, "UTF-16le") == 0   ? ENCODING_UTF16LE
         : strcmp(name, "UTF-16be") == 0 ? ENCODING_UTF16BE
                                         : ENCODING_UTF8;
}

static ModelAnswer ask_model(const Subject *subject) {
  enum { FACTOR = 20, LEAST_STEPS = 20000, MOST_STEPS = 2000000 };
  uint64_t steps = LEAST_STEPS + FACTOR * subject_answer(subject)->steps;
  steps = subject->options->every_variant ? MOST_STEPS : steps;
  ModelHost host = {read_table,
                    evaluate,
                    (void *)subject,
                    encoding_of(subject),
                    subject_parameters(subject),
                    subject->dialect.vocabulary->replaces_core,
                    steps < MOST_STEPS ? steps : MOST_STEPS};
  return model_answer(subject->arena, &host, subject->bound);
}

// What a report shows as the second query.
static const char *rows_as_sql(Arena *arena, const Rows *rows) {
  Text sql = {.arena = arena};
  for (size_t i = 0; i < rows->count; i++)
    text_format(&sql, "%s(%s)", i ? ", " : "VALUES ", rows_format_row(arena, rows, i));
  return rows->count ? text_string(&sql) : "SELECT NULL WHERE 0";
}

static Reason reason_of(const ModelAnswer *answer) {
  static const Reason reasons[] = {[LEEWAY_INEXACT_SUM] = REASON_INEXACT_SUM,
                                   [LEEWAY_MIXED_AFFINITY] = REASON_MIXED_AFFINITY,
                                   [LEEWAY_JSON_SUBTYPE] = REASON_JSON_SUBTYPE,
                                   [LEEWAY_MALFORMED_TEXT] = REASON_MALFORMED_TEXT,
                                   [LEEWAY_UNDOCUMENTED] = REASON_UNDOCUMENTED};
  return answer->end == MODEL_MEETS_ERROR   ? REASON_ERROR
         : answer->end == MODEL_OVER_BUDGET ? REASON_BUDGET
                                            : reasons[answer->leeway];
}

static bool is_covered(const Subject *subject, Site site) {
  return model_covers(subject->bound);
}

static void check_query(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  ModelAnswer answer = ask_model(subject);
  if (answer.end == MODEL_ANSWERS && rows_same_sequence(&first.answer.rows, &answer.rows)) {
    record_agreement(subject);
    return;
  }
  Side second = {"", first.select, {STATUS_OK, "", answer.rows}, .is_right = true};
  if (reason_of(&answer)) {
    if (answer.end == MODEL_ANSWERS && !answers_differ(subject, &first, &second))
      record_agreement(subject);
    else
      record_inconclusive(subject, reason_of(&answer));
    return;
  }
  second.sql = rows_as_sql(subject->arena, &answer.rows);
  add_step(subject, (Step){STEP_SECOND_QUERY, second.sql});
  judge(subject, &first, &second, "A query gives the rows that SQLite's documentation calls for.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__MODEL_QUERY, 1, AT_STATEMENT, 1, is_covered, check_query, .is_costly = true},
};

const Oracle MODEL_ORACLE = {ORACLE_ID__MODEL,     "model",     PHASE_AFTER_RUN,
                             NEEDS_ROWS,           .share = 50, .share_if_empty = 25,
                             VARIANTS_OF(VARIANTS)};
