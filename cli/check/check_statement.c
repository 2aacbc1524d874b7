#include "cli/check/check_statement.h"

#include "cli/check/expectations.h"
#include "cli/check/remarks.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "harness/triage/explain.h"
#include "harness/triage/inherited.h"

#include <string.h>

static const char BAD_INPUT[] = "bad-input";
static const char PASSED_OVER[] = "SQLite rejected it";

static const char *const STATUS_NAMES[] = {[STATUS_OK] = "ok",
                                           [STATUS_SYNTAX_ERROR] = "syntax-error",
                                           [STATUS_REJECTED] = "rejected",
                                           [STATUS_FAILED] = "failed",
                                           [STATUS_OVER_BUDGET] = "over-budget",
                                           [STATUS_REFUSED] = "refused",
                                           [STATUS_BUSY] = "busy",
                                           [STATUS_UNEXPECTED] = "unexpected-error"};

// ---- Writing records ----

static const char *sql_of(Arena *arena, const ScriptStatement *source) {
  return source->text ? source->text : print_statement(arena, source->tree);
}

static json_t *new_record(Arena *arena, const ScriptStatement *source, const char *status) {
  return json_pack("{sI sI ss so ss s[] s[]}", "line", (json_int_t)source->start.line, "column",
                   (json_int_t)source->start.column, "verb", ENUM_NAME(verb, source->tree->verb),
                   "sql", json_text(sql_of(arena, source)), "status", status, "checks", "failures");
}

static json_t *add_failure(json_t *record, const char *kind, Note note) {
  json_t *failure =
      json_pack("{ss sI sI so}", "kind", kind, "line", (json_int_t)note.at.line, "column",
                (json_int_t)note.at.column, "message", json_text(note.text));
  json_array_append_new(json_object_get(record, "failures"), failure);
  return failure;
}

json_t *death_record(Arena *arena, const FileStatement *statement, Death death) {
  json_t *record = new_record(arena, &statement->source, death.kind);
  if (death.blame == BLAME_ENGINE)
    add_failure(record, death.kind, (Note){statement->source.start, death.message});
  else
    json_object_set_new(record, death.blame == BLAME_BOTH ? "inherited" : "fixed",
                        json_text(death.message));
  return record;
}

// One entry for each combination of oracle, verdict and reason.
static void add_checks(json_t *record, const Outcome *outcome) {
  int counts[VERDICT_COUNT][MAX_ORACLES][REASON_COUNT] = {0};
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    counts[check->verdict][check->oracle][check->reason] += !only_admits_error(check);
    if (check->verdict == VERDICT_INHERITED)
      json_object_set_new(record, "inherited", json_string("the base gives the same answers"));
  }
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    FOR_EACH_ORACLE_IN(oracle, every_oracle()) {
      for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        int count = counts[verdict][oracle][reason];
        if (count)
          json_array_append_new(json_object_get(record, "checks"),
                                json_pack("{ss ss ss* si}", "oracle", oracle_name(oracle),
                                          "verdict", verdict_name(verdict), "reason",
                                          reason ? reason_name(reason) : NULL, "count", count));
      }
    }
  }
}

static void add_mismatch(Arena *arena, json_t *record, Position at, const Finding *finding) {
  const Check *check = &finding->mismatch.check;
  json_t *failure = add_failure(record, kind_name(finding_kind(finding)),
                                (Note){at, finding_explanation(arena, finding)});
  json_object_set_new(failure, "oracle", json_string(oracle_name(check->oracle)));
  json_object_set_new(failure, "variant", json_string(variant_name(arena, check->variant)));
}

json_t *finding_record(Arena *arena, const FileStatement *statement, const Finding *finding) {
  json_t *record =
      new_record(arena, &statement->source, STATUS_NAMES[finding->mismatch.first.status]);
  add_mismatch(arena, record, statement->source.start, finding);
  return record;
}

// ---- Running a statement ----

// The script would pass on other data than its author meant.
static bool names_real_file(Arena *arena, const Statement *statement) {
  return (statement->verb == VERB__OPEN || statement->verb == VERB__ATTACH) &&
         path_exists(engine_kind()->path_of_name(arena, statement->new_name));
}

// Why the file cannot go on, or a Note without text. A fuzzer's cases are full of statements that
// do not compile or end, so only a script is held to that.
static Note input_problem(Arena *arena, const FileStatement *statement, const Answer *answer) {
  const ScriptStatement *source = &statement->source;
  if (statement->is_extracted)
    return (Note){0};
  if (answer->status == STATUS_REFUSED)
    return (Note){source->start, "it names a file that cannot be opened"};
  const Expectations *expected = statement->expected;
  if (names_real_file(arena, source->tree))
    return (Note){source->start,
                  "a file of that name exists, but scripts get only a disk in memory, "
                  "which starts empty; give the file to --db"};
  if (!source->text || (expected && (expected->error_pattern || expected->ignore_reason)))
    return (Note){0};
  if (statement->may_be_rejected && !expected)
    return (Note){0};
  if (did_not_compile(answer->status))
    return engine_kind()->explain_error(arena, source, answer);
  if (answer->status == STATUS_OVER_BUDGET)
    return (Note){source->start,
                  arena_format(arena,
                               "the statement is past the limits on steps, memory or rows (%s)",
                               answer->message)};
  return (Note){0};
}

// NULL if it was checked, or is not of a kind that could be.
static const char *why_unchecked(const ScriptStatement *source, const Outcome *outcome) {
  Verb verb = source->tree->verb;
  return verb == VERB__RAW && outcome->unchecked && source->why_raw ? source->why_raw
                                                                    : outcome->unchecked;
}

static json_t *record_of_outcome(Arena *arena, const ScriptStatement *source,
                                 const Outcome *outcome) {
  json_t *record = new_record(arena, source, STATUS_NAMES[outcome->answer.status]);
  if (outcome->answer.status != STATUS_OK)
    json_object_set_new(record, "error", json_text(outcome->answer.message));
  const char *unchecked = why_unchecked(source, outcome);
  if (unchecked)
    json_object_set_new(record, "unchecked", json_text(unchecked));
  add_checks(record, outcome);
  return record;
}

// A wrong answer that the base gives too is inherited.
static void add_expectations(Arena *arena, json_t *record, Session *session,
                             const FileStatement *statement, const Answer *answer,
                             const char *plan) {
  const ScriptStatement *source = &statement->source;
  const char *wrong_answer =
      unmet_answer(arena, session, statement->expected, source->text, answer);
  const char *wrong_plan = unmet_plan(arena, statement->expected, plan);
  const Answer *on_base = wrong_answer ? session_base_answer(session) : NULL;
  if (on_base && answers_match(arena, answer, on_base, false) &&
      unmet_answer(arena, session, statement->expected, source->text, on_base))
    json_object_set_new(record, "inherited", json_text(wrong_answer));
  else if (wrong_answer)
    add_failure(record, "expectation", (Note){source->start, wrong_answer});
  if (wrong_plan)
    add_failure(record, "expectation", (Note){source->start, wrong_plan});
  json_object_set_new(record, "as_expected", json_boolean(!wrong_answer && !wrong_plan));
}

// What is wrong with the base, if the oracles or the script show the engine to be right. Or NULL.
static const char *what_was_fixed(Arena *arena, Session *session, const SessionOptions *options,
                                  const FileStatement *statement, const Outcome *outcome,
                                  const Finding *finding) {
  const Finding *fault = bug_that_was_fixed(arena, options, finding);
  if (fault)
    return fault->mismatch.rule;
  const Expectations *expected = statement->expected;
  const char *sql = statement->source.text;
  if (!options->base || !expected || !compares_engines(finding) ||
      unmet_answer(arena, session, expected, sql, &outcome->answer))
    return NULL;
  return unmet_answer(arena, session, expected, sql, session_base_answer(session));
}

// The program that an engine's own test is written for has functions, collations and modules of its
// own, real files, and no budget.
static bool needs_own_runner(const Answer *answer) {
  return answer->status == STATUS_OVER_BUDGET ||
         (answer->status == STATUS_REJECTED && engine_kind()->is_missing_name(answer->message));
}

// Then it is not the file's fault if the statement does not compile or end, even on the base.
static bool is_engines_fault(const Outcome *outcome) {
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->verdict == VERDICT_INHERITED)
      return true;
  }
  return outcome->mismatch;
}

static json_t *ignored_record(Arena *arena, const FileStatement *statement) {
  json_t *record = new_record(arena, &statement->source, "ignored");
  const char *why = arena_format(arena, "ignored: %s", statement->expected->ignore_reason);
  json_object_set_new(record, "unchecked", json_text(why));
  return record;
}

json_t *check_statement(Arena *arena, Session *session, const SessionOptions *options,
                        const FileStatement *statement, Case *so_far) {
  const ScriptStatement *source = &statement->source;
  const Expectations *expected = statement->expected;
  bool ignored = expected && expected->ignore_reason;
  // An ignored query may be one that crashes. Anything else may be needed by what follows.
  if (ignored && source->tree->verb == VERB__SELECT)
    return ignored_record(arena, statement);
  // The plan is taken first, since the statement may change what it depends on.
  bool needs_plan = expected && (expected->in_plan.n_items || expected->not_in_plan.n_items);
  const char *plan = needs_plan ? session_query_plan(session, arena, source->text) : NULL;
  const Outcome *outcome = session_run(session, source->tree, source->text);
  Note problem =
      is_engines_fault(outcome) ? (Note){0} : input_problem(arena, statement, &outcome->answer);
  const char *unknown = statement->is_config && !problem.text
                            ? engine_kind()->unknown_setting(arena, session, source)
                            : NULL;
  if (unknown)
    problem = (Note){source->start, arena_format(arena, "config: %s", unknown)};
  if (ignored && !problem.text)
    return ignored_record(arena, statement);
  json_t *record = record_of_outcome(arena, source, outcome);
  // That a rejection did no harm is no verdict on the statement.
  Status status = outcome->answer.status;
  if (statement->may_be_rejected && !outcome->mismatch &&
      (did_not_compile(status) || status == STATUS_REFUSED)) {
    json_array_clear(json_object_get(record, "checks"));
    json_object_set_new(record, "unchecked", json_string(PASSED_OVER));
  }
  if (outcome->mismatch) {
    const Finding finding = {so_far, *outcome->mismatch};
    const char *fixed = what_was_fixed(arena, session, options, statement, outcome, &finding);
    if (fixed)
      json_object_set_new(record, "fixed", json_text(fixed));
    else
      add_mismatch(arena, record, source->start, finding_without_old_bug(arena, options, &finding));
  }
  add_remarks(arena, record, session, source->tree, outcome,
              json_array_size(json_object_get(record, "failures")));
  if (problem.text)
    add_failure(record, BAD_INPUT, problem);
  else if (expected && !(statement->is_extracted && needs_own_runner(&outcome->answer)))
    add_expectations(arena, record, session, statement, &outcome->answer, plan);
  return record;
}

// ---- Reading records ----

const json_t *bad_input_of(const json_t *record) {
  const json_t *first = json_array_get(json_object_get(record, "failures"), 0);
  return strcmp(member_text(first, "kind"), BAD_INPUT) == 0 ? first : NULL;
}

bool was_passed_over(const json_t *record) {
  return strcmp(member_text(record, "unchecked"), PASSED_OVER) == 0 &&
         !json_object_get(record, "as_expected");
}

const json_t *mismatch_of(const json_t *record) {
  const json_t *first = json_array_get(json_object_get(record, "failures"), 0);
  return json_object_get(first, "oracle") ? first : NULL;
}

void inherit_mismatch(json_t *record) {
  json_array_remove(json_object_get(record, "failures"), 0);
  json_object_set_new(record, "inherited", json_string("it fails with the base on both sides"));
}

static bool is_query(const json_t *record) {
  Token first = lex_significant_token(member_text(record, "sql"));
  return strcmp(member_text(record, "verb"), ENUM_NAME(verb, VERB__SELECT)) == 0 ||
         token_is(&first, "SELECT");
}

StatementFacts facts_of_record(const json_t *record) {
  const json_t *checks = json_object_get(record, "checks");
  const char *status = member_text(record, "status");
  StatementFacts facts = {
      .is_query = is_query(record) && strcmp(status, "ignored") != 0,
      .has_failed = json_array_size(json_object_get(record, "failures")) && !bad_input_of(record),
      .is_inherited = json_object_get(record, "inherited"),
      .is_fixed = json_object_get(record, "fixed"),
      .has_changed = json_object_get(record, "changed"),
      .is_slower = json_object_get(record, "slower"),
      .did_not_compile = strcmp(status, STATUS_NAMES[STATUS_SYNTAX_ERROR]) == 0 ||
                         strcmp(status, STATUS_NAMES[STATUS_REJECTED]) == 0};
  facts.is_decided = facts.has_failed || facts.is_inherited || facts.is_fixed ||
                     json_object_get(record, "as_expected");
  for (size_t i = 0; i < json_array_size(checks); i++)
    facts.is_decided |= strcmp(member_text(json_array_get(checks, i), "verdict"),
                               verdict_name(VERDICT_INCONCLUSIVE)) != 0;
  facts.is_inconclusive = !facts.is_decided && json_array_size(checks);
  facts.is_unchecked =
      !facts.is_decided && !facts.is_inconclusive && json_object_get(record, "unchecked");
  return facts;
}
