// SQLite's variants of the `dml` oracle: a write does what the model predicts, and keeps indexes in
// step with their tables.
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/model/checks.h"
#include "grammar/syntax/lex.h"
#include "harness/oracles/oracle.h"

// ---- The outcome ----

// The `model` oracle makes the same check, so this makes it only without that, or for a saved case.
static bool needs_outcome_check(const Subject *subject, Site site) {
  return (subject->replayed || !oracle_set_has(subject->options->oracles, ORACLE_ID__MODEL)) &&
         has_prediction_to_check(subject, site);
}

// ---- Integrity ----

static bool may_break_integrity(const Subject *subject, Site site) {
  const Statement *statement = subject->statement;
  Verb verb = statement->verb;
  if (verb == VERB__RAW)
    return !starts_with_keyword(subject->sql, (const char *const[]){"EXPLAIN", NULL}) &&
           !subject_is_query(subject);
  // The check would hide what a failed RENAME has done to the schema in memory. DROP COLUMN also
  // rewrites rows, which its failure must leave sound.
  if (is_alter(verb))
    return verb == VERB__DROP_COLUMN || subject_answer(subject)->status == STATUS_OK;
  if (verb == VERB__PRAGMA)
    return pragma_traits(statement->pragma)->checks_integrity;
  return is_write(verb) || verb == VERB__CREATE_INDEX || verb == VERB__REINDEX ||
         verb == VERB__VACUUM || verb == VERB__OPEN || verb == VERB__ROLLBACK_TO;
}

static void check_integrity(const Subject *subject, Site site) {
  add_to_repro(subject, (ReproLine){REPRO_WRITE, subject->sql, 0});
  subject_answer(subject);
  Side report = ask_sql(subject, REPRO_FIRST_QUERY, "PRAGMA integrity_check", NULL);
  Side healthy = ask_sql(subject, REPRO_SECOND_QUERY, "SELECT 'ok'", NULL);
  healthy.is_right = true;
  Reason excuse = answers_differ(subject, &report, &healthy)
                      ? excuse_of_complaints(subject, &report.answer.rows)
                      : REASON_NONE;
  if (excuse)
    record_inconclusive(subject, excuse);
  else
    judge(subject, &report, &healthy,
          "Every index agrees with its table, and every row with its constraints.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__DML_OUTCOME, 100, AT_STATEMENT, 1, needs_outcome_check, check_prediction},
    {VARIANT__DML_INTEGRITY, 40, AT_STATEMENT, 1, may_break_integrity, check_integrity, FROM_TEXT,
     .traits.checks_integrity = true},
};

const Oracle SQLITE_DML_VARIANTS = {ORACLE_ID__DML, VARIANTS_OF(VARIANTS)};
