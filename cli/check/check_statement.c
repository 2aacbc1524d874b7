#include "cli/check/check_statement.h"

#include "cli/check/expectations.h"
#include "cli/check/test_output.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"
#include "harness/session/session.h"
#include "harness/triage/explain.h"
#include "harness/triage/reduce.h"

// ---- Writing records ----

static Record *new_record(Arena *arena, const ScriptStatement *source) {
  Record *record = NODE(arena, record);
  record->line = source->start.line;
  record->column = source->start.column;
  record->verb = source->tree->verb;
  record->sql = (char *)(source->text ? source->text : print_statement(arena, source->tree));
  return record;
}

static Failure *new_failure(Arena *arena, FindingKind kind, Note note) {
  Failure *failure = NODE(arena, failure);
  failure->kind = kind;
  failure->line = note.at.line;
  failure->column = note.at.column;
  failure->message = (char *)note.text;
  return failure;
}

static Failure *add_failure(Arena *arena, Record *record, FindingKind kind, const char *message) {
  Failure *failure = new_failure(arena, kind, (Note){{record->line, record->column}, message});
  PUSH(arena, record, failures, failure);
  return failure;
}

Record *death_record(Arena *arena, const FileStatement *statement, Death death) {
  Record *record = new_record(arena, &statement->source);
  record->death = death.kind;
  if (death.blame == BLAME_ENGINE)
    add_failure(arena, record, death.kind, death.message);
  else if (death.blame == BLAME_BOTH)
    record->inherited = (char *)death.message;
  else
    record->fixed = (char *)death.message;
  return record;
}

static void add_checks(Arena *arena, Record *record, const Outcome *outcome) {
  unsigned counts[VERDICT_COUNT][MAX_ORACLES][REASON_COUNT] = {0};
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    counts[check->verdict][check->oracle][check->reason] += !only_admits_error(check);
    if (check->verdict == VERDICT_INHERITED)
      record->inherited = "the base gives the same answers";
  }
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    FOR_EACH_ORACLE_IN(oracle, every_oracle()) {
      for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        CheckCount entry = {PROTOBUF_C_MESSAGE_INIT(&check_count__descriptor), oracle, verdict,
                            reason, counts[verdict][oracle][reason]};
        if (entry.count)
          PUSH(arena, record, checks, arena_copy(arena, &entry, sizeof entry));
      }
    }
  }
}

static void add_mismatch(Arena *arena, Record *record, const Finding *finding) {
  add_failure(arena, record, finding_kind(finding), finding_explanation(arena, finding))->check =
      tree_shallow(arena, &finding->mismatch.check);
}

// For one that no directive shows to be wrong. Only to see whether it is accepted is it reduced.
static void add_mismatch_or_change(Arena *arena, Record *record, const SessionOptions *options,
                                   Acceptances accepted, const Finding *finding) {
  Finding shown = *finding_without_old_bug(arena, options, finding);
  if (!options->base || !compares_engines(&shown) || is_timeout(&shown) || is_slowdown(&shown)) {
    add_mismatch(arena, record, &shown);
    return;
  }
  Assessment assessed = assess_with_changes(arena, options, &shown,
                                            accepted.n_items ? USUAL_TRIAGE_SECONDS : 0, accepted);
  if (assessed.result == ASSESSED_ACCEPTED) {
    record->changed = arena_format(arena, "it is accepted by %s", assessed.accepted_by);
    return;
  }
  shown.is_mere_change = assessed.finding->is_mere_change;
  add_mismatch(arena, record, &shown);
  Failure *failure = record->failures[record->n_failures - 1];
  if (shown.is_mere_change)
    failure->message =
        arena_format(arena,
                     "%sIf you intend this change, make its entry: 'planfuzz run --from FILE "
                     "--time 0', with these engines.\nCommit a copy of the entry's repro.sql, and "
                     "pass that to --known from now on.\n",
                     failure->message);
}

Record *finding_record(Arena *arena, const SessionOptions *options, const FileStatement *statement,
                       const Finding *finding) {
  Record *record = new_record(arena, &statement->source);
  record->status = finding->mismatch.first.status;
  add_mismatch_or_change(arena, record, options, statement->accepted, finding);
  return record;
}

// ---- Remarks: what a user should hear of a statement, though it fails nothing ----

static void add_parameters(Arena *arena, Record *record, const Statement *statement,
                           const Outcome *outcome) {
  const Statement *valued = with_parameter_values(arena, statement, outcome);
  for (size_t i = 0; i < valued->n_parameters; i++) {
    const Parameter *parameter = valued->parameters[i];
    BoundParameter *bound = NODE(arena, bound_parameter);
    bound->name = parameter->name;
    bound->literal = (char *)(parameter->value ? print_expr(arena, parameter->value) : "NULL");
    bound->is_drawn = outcome->are_drawn[i];
    PUSH(arena, record, parameters, bound);
  }
}

static const char *how_it_changed(Arena *arena, const Outcome *outcome) {
  const Comparison *both = outcome->comparison;
  if (answers_match(arena, &both->on_engine, &both->on_reference, false))
    return "the same rows come in another order";
  if (both->on_engine.status != both->on_reference.status)
    return "it ends differently";
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->oracle == ORACLE_ID__REFERENCE && check->verdict == VERDICT_MISMATCH)
      return "the answer has been corrected";
    if (check->oracle == ORACLE_ID__REFERENCE && check->reason)
      return arena_format(arena, "the answer differs, as SQL may allow (%s)",
                          reason_name(check->reason));
  }
  return "the answer differs, as SQL allows";
}

static const char *describe_change(Arena *arena, const Outcome *outcome) {
  const Comparison *both = outcome->comparison;
  Text out = {.arena = arena};
  text_add(&out, how_it_changed(arena, outcome));
  text_add(&out, outcome->ends_comparing ? ", so the rest of the file is not compared\n" : "\n");
  if (both->sql != outcome->sql)
    text_format(&out, "%s;\n", both->sql);
  write_difference(&out, "Before", &both->on_reference, "Now", &both->on_engine);
  return text_string(&out);
}

static const char *describe_slowdown(Arena *arena, Session *session, const Comparison *both) {
  Text out = {.arena = arena};
  text_format(&out, "%s\nThe plan before:\n",
              slowdown_text(arena, &both->on_engine, &both->on_reference));
  write_plan(&out, session_reference_plan(session, arena, both->sql));
  text_add(&out, "The plan now:\n");
  write_plan(&out, session_query_plan(session, arena, both->sql));
  return text_string(&out);
}

// A failure tells of both engines' answers already, so it needs no `changed` or `slower`.
static void add_remarks(Arena *arena, Record *record, Session *session, const Statement *statement,
                        const Outcome *outcome) {
  const Comparison *both = record->n_failures ? NULL : outcome->comparison;
  if (statement->n_parameters)
    add_parameters(arena, record, statement, outcome);
  if (outcome->answer.legacy_string)
    record->notice = arena_format(arena, "no column is called %s, so %s takes it for a string",
                                  outcome->answer.legacy_string, engine_kind()->name);
  if (both && !record->changed &&
      !answers_match(arena, &both->on_engine, &both->on_reference, both->sql == outcome->sql))
    record->changed = (char *)describe_change(arena, outcome);
  if (both && both->sql == outcome->sql &&
      is_slower(&both->on_engine, &both->on_reference, USUAL_SLOWDOWN_RATIO))
    record->slower = (char *)describe_slowdown(arena, session, both);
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
    return (Note){source->start, arena_format(arena, "it names a file that cannot be opened: %s",
                                              answer->message)};
  const Expectations *expected = statement->expected;
  if (names_real_file(arena, source->tree))
    return (Note){source->start,
                  "a file of that name exists, but scripts get only a disk in memory, "
                  "which starts empty; give the file to --db"};
  if (!source->text ||
      (expected && (expected->error_pattern || expected->ignore_reason || expected->test_output)))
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

static Record *record_of_outcome(Arena *arena, const FileStatement *statement,
                                 const Outcome *outcome) {
  Record *record = new_record(arena, &statement->source);
  Status status = record->status = outcome->answer.status;
  record->error = status == STATUS_OK ? NULL : (char *)outcome->answer.message;
  record->unchecked = (char *)why_unchecked(&statement->source, outcome);
  add_checks(arena, record, outcome);
  // That a rejection did no harm is no verdict on the statement.
  if (statement->may_be_rejected && !outcome->mismatch &&
      (did_not_compile(status) || status == STATUS_REFUSED)) {
    record->n_checks = 0;
    record->unchecked = arena_format(arena, "%s rejected it", engine_kind()->name);
    record->is_passed_over = true;
  }
  return record;
}

// A wrong answer that the base gives too is inherited.
static void add_expectations(Arena *arena, Record *record, Session *session,
                             const FileStatement *statement, const Answer *answer,
                             const char *plan) {
  const ScriptStatement *source = &statement->source;
  const char *wrong_answer =
      unmet_answer(arena, session, statement->expected, source->text, answer);
  const char *wrong_plan = unmet_plan(arena, statement->expected, plan);
  const TestOutput *test = statement->expected->test_output;
  const Answer *on_base = wrong_answer ? session_base_answer(session) : NULL;
  if (on_base && answers_match(arena, answer, on_base, false) &&
      !(test && test->differs_from_base) &&
      unmet_answer(arena, session, statement->expected, source->text, on_base))
    record->inherited = (char *)wrong_answer;
  else if (wrong_answer)
    add_failure(arena, record, KIND_EXPECTATION, wrong_answer);
  if (wrong_plan)
    add_failure(arena, record, KIND_EXPECTATION, wrong_plan);
  if (test && !wrong_answer)
    keep_test_output(arena, statement->expected, answer, session_base_answer(session));
  record->has_as_expected = true;
  record->as_expected = !wrong_answer && !wrong_plan;
  record->is_passed_over = false;
}

// What is wrong with the base, if the oracles or the script show the engine to be right. Or NULL.
static const char *what_was_fixed(Arena *arena, Session *session, const SessionOptions *options,
                                  const FileStatement *statement, const Outcome *outcome,
                                  const Finding *finding) {
  const Finding *bug = bug_that_was_fixed(arena, options, finding);
  if (bug)
    return bug->mismatch.rule;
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

// Then the file is not to blame if the statement does not compile or end, even on the base.
static bool is_engines_bug(const Outcome *outcome) {
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->verdict == VERDICT_INHERITED)
      return true;
  }
  return outcome->mismatch;
}

static Record *ignored_record(Arena *arena, const FileStatement *statement) {
  Record *record = new_record(arena, &statement->source);
  record->is_ignored = true;
  record->unchecked = arena_format(arena, "ignored: %s", statement->expected->ignore_reason);
  return record;
}

Record *check_statement(Arena *arena, Session *session, const SessionOptions *options,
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
  const Outcome *outcome = statement->is_repeat
                               ? session_run_unchecked(session, source->tree, source->text)
                               : session_run(session, source->tree, source->text);
  Note problem = statement->is_vetted || is_engines_bug(outcome)
                     ? (Note){0}
                     : input_problem(arena, statement, &outcome->answer);
  const char *unknown = statement->is_config && !problem.text
                            ? engine_kind()->unknown_setting(arena, session, source)
                            : NULL;
  if (unknown)
    problem = (Note){source->start, arena_format(arena, "config: %s", unknown)};
  if (ignored && !problem.text)
    return ignored_record(arena, statement);
  Record *record = record_of_outcome(arena, statement, outcome);
  if (outcome->mismatch) {
    const Finding finding = {so_far, *outcome->mismatch};
    record->failed_check = tree_shallow(arena, &outcome->mismatch->check);
    record->fixed = (char *)what_was_fixed(arena, session, options, statement, outcome, &finding);
    if (!record->fixed && expected &&
        unmet_answer(arena, session, expected, source->text, &outcome->answer))
      add_mismatch(arena, record, finding_without_old_bug(arena, options, &finding));
    else if (!record->fixed)
      add_mismatch_or_change(arena, record, options, statement->accepted, &finding);
  }
  add_remarks(arena, record, session, source->tree, outcome);
  if (problem.text)
    record->bad_input = new_failure(arena, KIND_NONE, problem);
  else if (expected && !(statement->is_extracted && needs_own_runner(&outcome->answer)))
    add_expectations(arena, record, session, statement, &outcome->answer, plan);
  return record;
}
