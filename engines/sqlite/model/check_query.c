// The check of a query against the model: its rows, or that it should not have failed.
#include "engines/sqlite/model/checks.h"
#include "harness/ambiguity/arbiter.h"

bool has_query_to_check(const Subject *subject, Site site) {
  if (subject->statement->verb != VERB__SELECT || query_has_side_effects(subject))
    return false;
  Status status = subject_answer(subject)->status;
  return status == STATUS_OK || status == STATUS_FAILED;
}

void judge_by_model(const Subject *subject, const Side *side) {
  Correction correction;
  Ruling ruling = rule_on_answer(subject, side, &correction);
  if (ruling.verdict != VERDICT_MISMATCH)
    record_ruling(subject, ruling);
  else if (correction.must_fail)
    record_wrong_status(subject, "an integer overflows");
  else
    record_wrong_rows(subject, side, correction.rows, correction.has_choice,
                      "A query gives the rows that SQLite's documentation calls for.");
}

void check_query(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  // A query that may fail has had nothing checked.
  if (first.answer.status == STATUS_OK)
    judge_by_model(subject, &first);
  else if (!excuse_of_error(subject, &first))
    record_wrong_status(subject, NULL);
}
