// A statement does what an independent evaluator computes (grammar/dialects/sqlite/model/model.h).
#include "engines/sqlite/model/checks.h"
#include "engines/sqlite/model/host.h"
#include "grammar/dialects/sqlite/model/laws.h"

// ---- Laws ----

static ModelAnswer answer_with_borrowed_calls(const Subject *subject) {
  const Prediction *prediction = prediction_of_statement(subject);
  if (has_query_to_check(subject, (Site){0}) && subject_answer(subject)->status == STATUS_OK)
    return model_answer_to(subject, subject->bound);
  return prediction ? prediction->answer : (ModelAnswer){0};
}

static bool has_borrowed_calls(const Subject *subject, Site site) {
  const Vocabulary *vocabulary = subject->dialect.vocabulary;
  return answer_with_borrowed_calls(subject).n_borrowed_calls &&
         !(vocabulary && vocabulary->replaces_core);
}

// A claim that fails to run, as where a release lacks one of its functions, says nothing.
static bool check_claim(const Subject *subject, const Claim *claim) {
  Arena *arena = subject->arena;
  Rows both = run_aside(subject, arena_format(arena, "SELECT %s, %s WHERE %s", claim->tested,
                                              claim->right, claim->condition))
                  .rows;
  if (!both.count)
    return true;
  if (rows_same_sequence(&(Rows){1, 1, both.values}, &(Rows){1, 1, both.values + 1})) {
    record_agreement(subject);
    return true;
  }
  Side first =
      ask_sql(subject, REPRO_FIRST_QUERY, arena_format(arena, "SELECT %s", claim->tested), NULL);
  Side second =
      ask_sql(subject, REPRO_SECOND_QUERY, arena_format(arena, "SELECT %s", claim->right), NULL);
  second.is_right = true;
  judge(subject, &first, &second, claim->rule);
  return false;
}

static void check_laws(const Subject *subject, Site site) {
  enum { MOST_CLAIMS = 24 };
  ModelAnswer answer = answer_with_borrowed_calls(subject);
  size_t checked = 0;
  for (size_t i = 0; i < answer.n_borrowed_calls && checked < MOST_CLAIMS; i++) {
    Claims claims = claims_about(subject->arena, &answer.borrowed_calls[i]);
    checked += claims.n_items;
    FOR_EACH(claim, claims.items, claims.n_items) {
      if (!check_claim(subject, claim))
        return;
    }
  }
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__MODEL_LAW, 30, AT_STATEMENT, 1, has_borrowed_calls, check_laws},
    {VARIANT__MODEL_QUERY, 100, AT_STATEMENT, 1, has_query_to_check, check_query,
     .is_costly = true},
    {VARIANT__MODEL_WRITE, 100, AT_STATEMENT, 1, has_prediction_to_check, check_prediction},
    {VARIANT__MODEL_COMPILES, 100, AT_STATEMENT, 1, is_compiled_wrongly, report_compilation,
     .traits.checks_compilation = true},
    {VARIANT__MODEL_SWEEP, 100, AT_EXPR, 1, can_be_swept, check_sweep, .is_costly = true,
     .traits = {.changes_query = true, .plain_variant = VARIANT__MODEL_QUERY}},
};

const Oracle MODEL_ORACLE = {ORACLE_ID__MODEL, PHASE_AFTER_RUN, VARIANTS_OF(VARIANTS)};
