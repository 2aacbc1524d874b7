#include "cli/check/record.h"

#include "cli/system/json_file.h"
#include "grammar/syntax/lex.h"
#include "harness/driver/answer.h"
#include "harness/oracles/selection.h"
#include "harness/results/stats.h"
#include "harness/triage/identity.h"

const Failure *mismatch_of(const Record *record) {
  return record->n_failures && record->failures[0]->check ? record->failures[0] : NULL;
}

bool fails_directive(const Record *record) {
  return record->n_failures && record->failures[record->n_failures - 1]->kind == KIND_EXPECTATION;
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

// ---- JSON ----

static const char *const STATUS_NAMES[] = {[STATUS_OK] = "ok",
                                           [STATUS_SYNTAX_ERROR] = "syntax-error",
                                           [STATUS_REJECTED] = "rejected",
                                           [STATUS_FAILED] = "failed",
                                           [STATUS_OVER_BUDGET] = "over-budget",
                                           [STATUS_REFUSED] = "refused",
                                           [STATUS_BUSY] = "busy",
                                           [STATUS_UNEXPECTED] = "unexpected-error"};

static const char *status_name(const Record *record) {
  if (record->death)
    return kind_name(record->death);
  return record->is_ignored ? "ignored" : STATUS_NAMES[record->status];
}

static json_t *optional_text(const char *text) {
  return text ? json_text(text) : NULL;
}

static json_t *checks_json(const Record *record) {
  json_t *list = json_array();
  for (size_t i = 0; i < record->n_checks; i++) {
    const CheckCount *check = record->checks[i];
    json_array_append_new(list, json_pack("{ss ss ss* si}", "oracle", oracle_name(check->oracle),
                                          "verdict", verdict_name(check->verdict), "reason",
                                          check->reason ? reason_name(check->reason) : NULL,
                                          "count", check->count));
  }
  return list;
}

static json_t *failure_json(Arena *arena, const Failure *failure) {
  const Check *check = failure->check;
  return json_pack("{ss sI sI so ss* ss*}", "kind", failure_kind_name(failure), "line",
                   (json_int_t)failure->line, "column", (json_int_t)failure->column, "message",
                   json_text(failure->message), "oracle", check ? oracle_name(check->oracle) : NULL,
                   "variant", check ? variant_name(arena, check->variant) : NULL);
}

static json_t *failures_json(Arena *arena, const Record *record) {
  json_t *list = json_array();
  for (size_t i = 0; i < record->n_failures; i++)
    json_array_append_new(list, failure_json(arena, record->failures[i]));
  if (record->bad_input)
    json_array_append_new(list, failure_json(arena, record->bad_input));
  return list;
}

static json_t *parameters_json(const Record *record) {
  json_t *list = record->n_parameters ? json_array() : NULL;
  for (size_t i = 0; i < record->n_parameters; i++) {
    const BoundParameter *parameter = record->parameters[i];
    json_array_append_new(list,
                          json_pack("{so so sb}", "name", json_text(parameter->name), "value",
                                    json_text(parameter->literal), "drawn", parameter->is_drawn));
  }
  return list;
}

json_t *record_json(Arena *arena, const Record *record) {
  return json_pack(
      "{sI sI ss so ss so so so* so* so* so* so* so* so* so* so*}", "line",
      (json_int_t)record->line, "column", (json_int_t)record->column, "verb",
      ENUM_NAME(verb, record->verb), "sql", json_text(record->sql), "status", status_name(record),
      "checks", checks_json(record), "failures", failures_json(arena, record), "error",
      optional_text(record->error), "unchecked", optional_text(record->unchecked), "inherited",
      optional_text(record->inherited), "fixed", optional_text(record->fixed), "parameters",
      parameters_json(record), "notice", optional_text(record->notice), "changed",
      optional_text(record->changed), "slower", optional_text(record->slower), "as_expected",
      record->has_as_expected ? json_boolean(record->as_expected) : NULL);
}
