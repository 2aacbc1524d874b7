// Legal SQL ends. It may fail, but only in ways that the driver knows to be legal, and on a lock
// only where another connection holds one.
#include "harness/oracles/timeouts.h"
#include "harness/subject/hooks.h"

static bool has_failed(const Subject *subject, Site site) {
  return subject_answer(subject)->status != STATUS_OK;
}

// A report says that the statement should succeed, so it must be one that breaks no rule.
static void report_needless_lock(const Subject *subject, const Side *failed) {
  const Prediction *prediction = prediction_of_statement(subject);
  if (prediction && prediction->failure)
    record_failure(subject, failed->answer.status);
  else
    record_mismatch(subject, failed, &(Side){.answer.message = "", .is_right = true},
                    "A statement meets a lock only where another connection holds one.");
}

static void check_class(const Subject *subject, Site site) {
  Side failed = ask_first(subject, NULL);
  if (failed.answer.status == STATUS_UNEXPECTED)
    record_unexpected_error(subject, &failed);
  else if (failed.answer.status == STATUS_BUSY && !engine_says(subject, MAY_BE_BUSY))
    report_needless_lock(subject, &failed);
  else
    record_agreement(subject);
}

static bool is_due_a_lock(const Subject *subject, Site site) {
  return subject_answer(subject)->status == STATUS_OK && engine_says(subject, MUST_BE_BUSY);
}

static void report_missing_lock(const Subject *subject, Site site) {
  Side passed = ask_first(subject, NULL);
  Answer refusal = {STATUS_BUSY, subject->options->engine->driver->busy_message};
  record_mismatch(subject, &passed, &(Side){.answer = refusal, .is_right = true},
                  "A write needs the lock and the newest snapshot, or it is refused.");
}

static bool has_run_out(const Subject *subject, Site site) {
  const Answer *answer = subject_answer(subject);
  return answer->status == STATUS_OVER_BUDGET && !answer->is_past_sql_limit &&
         is_query_or_write(subject->statement->verb) && !has_any_damage(subject);
}

static ModelAnswer answer_of_model(const Subject *subject) {
  if (subject->statement->verb == VERB__SELECT)
    return model_answer_with(subject, subject->bound, subject_parameters(subject));
  const Prediction *prediction = prediction_of_statement(subject);
  return prediction ? prediction->answer : (ModelAnswer){MODEL_DOES_NOT_COVER};
}

// The model comes last, since a statement that is only slow would take it long too.
static void check_end(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  if (!outlasts(subject, steps_of_worst_plan(subject), &first))
    return;
  ModelAnswer model = answer_of_model(subject);
  if (!model.end && !(model.reasons & REASON_BIT(REASON_NONDETERMINISTIC)) &&
      TIMEOUT_RATIO * model.steps <= first.answer.steps)
    record_mismatch(subject, &first, &(Side){.answer.message = "", .is_right = true},
                    "A statement that the model finishes at once comes to an end.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__ERROR_CLASS, 100, AT_STATEMENT, 1, has_failed, check_class, FROM_TEXT},
    {VARIANT__ERROR_LOCKS, 100, AT_STATEMENT, 1, is_due_a_lock, report_missing_lock, FROM_TEXT,
     .capabilities = CAN_LOCK},
    {VARIANT__ERROR_ENDS, 25, AT_STATEMENT, 1, has_run_out, check_end,
     .capabilities = CAN_COUNT_STEPS | CAN_BE_MODELLED},
};

const Oracle ERROR_ORACLE = {ORACLE_ID__ERROR, PHASE_AFTER_RUN, VARIANTS_OF(VARIANTS)};
