#include "cli/check/record.h"

#include "grammar/syntax/lex.h"
#include "harness/driver/answer.h"
#include "harness/results/stats.h"
#include "harness/triage/kind.h"

const Failure *mismatch_of(const Record *record) {
  return record->n_failures && record->failures[0]->check ? record->failures[0] : NULL;
}

void inherit_mismatch(Record *record) {
  record->failures++;
  record->n_failures--;
  record->inherited = "it fails with the base on both sides";
}

const char *failure_kind_name(const Failure *failure) {
  return failure->kind == KIND_NONE ? "bad-input" : kind_name(failure->kind);
}

// A query that the tree cannot hold is RAW.
static bool is_query(const Record *record) {
  Token first = lex_significant_token(record->sql);
  return !record->is_ignored && (record->verb == VERB__SELECT || token_is(&first, "SELECT"));
}

static bool has_verdict(const Record *record) {
  FOR_EACH(check, record->checks, record->n_checks) {
    if ((*check)->verdict != VERDICT_INCONCLUSIVE)
      return true;
  }
  return record->n_failures || record->inherited || record->fixed || record->has_as_expected;
}

void count_record(RecordCounts *counts, const Record *record) {
  bool is_decided = has_verdict(record);
  counts->failed += record->n_failures > 0;
  counts->decided += is_decided;
  counts->queries += is_query(record);
  counts->queries_decided += is_query(record) && is_decided;
  counts->unchecked += !is_decided && !record->n_checks && record->unchecked;
  counts->inconclusive += !is_decided && record->n_checks;
  counts->inherited += record->inherited != NULL;
  counts->fixed += record->fixed != NULL;
  counts->changed += record->changed != NULL;
  counts->slower += record->slower != NULL;
  counts->last_did_not_compile = did_not_compile(record->status);
  counts->not_compiled += counts->last_did_not_compile;
}
