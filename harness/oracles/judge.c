#include "harness/oracles/judge.h"

#include "grammar/base/text.h"
#include "harness/ambiguity/arbiter.h"
#include "harness/subject/model.h"
#include "harness/subject/state.h"
#include "harness/subject/trust.h"

static void record(const Subject *subject, Verdict verdict, Reason reason) {
  CheckResult result = {subject->progress->check.variant, subject->progress->check.oracle, verdict,
                        reason};
  PUSH(subject->progress->arena, &subject->progress->outcome, checks, result);
}

void record_agreement(const Subject *subject) {
  record(subject, VERDICT_AGREE, REASON_NONE);
}

void record_agreement_on(const Subject *subject, const Rows *rows) {
  Outcome *outcome = &subject->progress->outcome;
  record_agreement(subject);
  outcome->checks[outcome->n_checks - 1].is_empty = !rows->count;
}

void record_inherited(const Subject *subject) {
  record(subject, VERDICT_INHERITED, REASON_NONE);
}

void record_inconclusive(const Subject *subject, Reason reason) {
  record(subject, VERDICT_INCONCLUSIVE, reason);
}

void record_ruling(const Subject *subject, Ruling ruling) {
  record(subject, ruling.verdict, ruling.reason);
}

void record_failure(const Subject *subject, Status status) {
  record_inconclusive(subject, status == STATUS_OVER_BUDGET ? REASON_BUDGET : REASON_ERROR);
}

// A check binds its parameters in order, from the first.
static Rows with_binding(const Subject *subject, Rows parameters, const ReproLine *binding) {
  Rows value = run_aside(subject, arena_format(subject->arena, "SELECT %s", binding->sql)).rows;
  Rows bound = {binding->number, 1, NEW_ARRAY(subject->arena, Value, binding->number)};
  for (size_t i = 0; i + 1 < bound.width && i < parameters.width; i++)
    bound.values[i] = parameters.values[i];
  bound.values[bound.width - 1] = value.count ? value.values[0] : (Value){VALUE_NULL};
  return bound;
}

// The plan that a query had when its line ran, with the switches and bindings of that moment.
static const char *plan_of(const Subject *subject, ReproLineKind kind) {
  State *state = subject->progress->state;
  SwitchSet switches = 0;
  Rows parameters = subject_parameters(subject);
  const char *plan = NULL;
  FOR_EACH(line, subject->progress->lines, subject->progress->n_lines) {
    switches = line->kind == REPRO_SWITCHES ? line->number : switches;
    if (line->kind == REPRO_PARAMETER)
      parameters = with_binding(subject, parameters, line);
    if (line->kind != kind)
      continue;
    state_set_switches(state, switches);
    bool is_references = kind == REPRO_SECOND_QUERY && state->reference &&
                         subject->progress->traits.compares_engines;
    plan = database_plan(is_references ? state->reference : state->database, subject->arena,
                         line->sql, parameters);
  }
  state_set_switches(state, 0);
  return plan ? plan : "";
}

// An engine with a judge is young, and rewords its errors. That both refuse is the bug.
static bool is_same_refusal(const Subject *subject, const Answer *own, const Answer *on_base) {
  return subject->options->engine->facts.judge && !on_base->is_unsupported &&
         own->status == on_base->status &&
         (own->status == STATUS_REJECTED || own->status == STATUS_FAILED);
}

// Fills in the base's answers. An answer without a serial did not come from the session's own
// database: it is the reference's, the model's, or that of a replay with a fault.
static bool is_inherited(const Subject *subject, Mismatch *mismatch) {
  BaseReplay *base_replay = subject->progress->state->base_replay;
  const Answer *answers[] = {&mismatch->first, &mismatch->second};
  const Answer **on_base[] = {&mismatch->base_first, &mismatch->base_second};
  bool is_same = base_replay && (mismatch->first.serial || mismatch->second.serial);
  if (!is_same)
    return false;
  // A check may have made the engine read its schema again, and so plan otherwise than the
  // reference.
  if (mismatch->traits.compares_steps) {
    const Answer *alike = base_replay_answer(base_replay, subject->arena, mismatch->first.serial);
    return alike && !is_slower(&mismatch->first, alike, subject->options->slowdown_ratio);
  }
  for (size_t i = 0; i < COUNT_OF(answers); i++) {
    if (!answers[i]->serial)
      continue;
    *on_base[i] = base_replay_answer(base_replay, subject->arena, answers[i]->serial);
    is_same = is_same && *on_base[i] &&
              (answers_match(subject->arena, answers[i], *on_base[i], mismatch->ordered) ||
               is_same_refusal(subject, answers[i], *on_base[i]));
  }
  return is_same;
}

// The model does not say whether SQL fixes the order that it gives.
static const Answer *answer_of_model(const Subject *subject, const Mismatch *mismatch,
                                     const Side *first) {
  if (!first->select || first->answer.status != STATUS_OK || mismatch->ordered)
    return NULL;
  const Bound *bound = bind_side(subject, first);
  ModelAnswer model = model_answer_to(subject, bound);
  if (reason_of_model(&model) || !tables_are_sound(subject, bound))
    return NULL;
  return arena_copy(subject->arena, &(Answer){STATUS_OK, "", model.rows}, sizeof(Answer));
}

// The base's answer counts where it does not contradict itself.
static const Answer *right_answer(const Subject *subject, const Mismatch *mismatch,
                                  const Side *first, const Side *second) {
  Arena *arena = subject->arena;
  const Answer *on_base = mismatch->base_first;
  if (second && second->is_right)
    return &mismatch->second;
  const Answer *modelled = answer_of_model(subject, mismatch, first);
  if (modelled)
    return modelled;
  bool is_consistent = on_base && on_base->status == STATUS_OK &&
                       (!mismatch->base_second ||
                        answers_match(arena, on_base, mismatch->base_second, mismatch->ordered));
  return is_consistent ? on_base : NULL;
}

// An engine that keeps all text valid cannot give a row that has malformed text.
static bool may_have_mended_text(const Subject *subject, const Side *first, const Side *second) {
  if (dialect_has(&subject->dialect, FEATURE_MALFORMED_TEXT) || !second ||
      first->answer.status != STATUS_OK || first->answer.rows.width != second->answer.rows.width)
    return false;
  Rows missing = rows_minus(subject->arena, &second->answer.rows, &first->answer.rows);
  FOR_EACH(value, missing.values, missing.count * missing.width) {
    if (value->type == VALUE_TEXT && !is_valid_utf8(value->bytes, value->length))
      return true;
  }
  return false;
}

void record_mismatch(const Subject *subject, const Side *first, const Side *second,
                     const char *rule) {
  if (may_have_mended_text(subject, first, second)) {
    subject->progress->has_differed = true;
    record_inconclusive(subject, REASON_MALFORMED_TEXT);
    return;
  }
  Mismatch *mismatch = NEW(subject->arena, Mismatch);
  mismatch->check = subject->progress->check;
  mismatch->traits = subject->progress->traits;
  mismatch->rule = rule;
  mismatch->first = first->answer;
  mismatch->second = second ? second->answer : (Answer){.message = ""};
  subject->progress->has_differed = true;
  mismatch->ordered = second && first->answer.status == STATUS_OK &&
                      second->answer.status == STATUS_OK &&
                      !answers_differ(subject, first, second) && !mismatch->traits.compares_steps;
  if (subject->options->passes_mismatches || is_inherited(subject, mismatch)) {
    record_inherited(subject);
    return;
  }
  if (!second)
    single_out_in_repro(subject, first);
  mismatch->right = right_answer(subject, mismatch, first, second);
  mismatch->first_plan = plan_of(subject, REPRO_FIRST_QUERY);
  mismatch->second_plan = plan_of(subject, REPRO_SECOND_QUERY);
  subject->progress->outcome.mismatch = mismatch;
  record(subject, VERDICT_MISMATCH, REASON_NONE);
}

void record_wrong_rows(const Subject *subject, const Side *side, Rows right, bool has_choice,
                       const char *rule) {
  const char *sql = rows_as_query(subject->arena, &right);
  add_to_repro(subject, (ReproLine){REPRO_SECOND_QUERY, sql});
  if (has_choice)
    rule = "An answer is one of those that SQL allows. The second is, and the first is not.";
  record_mismatch(subject, side,
                  &(Side){sql, NULL, {STATUS_OK, "", right}, .is_right = !has_choice}, rule);
}

void record_wrong_status(const Subject *subject, const char *failure) {
  truncate_repro(subject, 0);
  Side first = ask_first(subject, NULL);
  first.select = NULL;
  Side second = {.answer = {failure ? STATUS_FAILED : STATUS_OK, failure ? failure : ""},
                 .is_right = true};
  record_mismatch(subject, &first, &second,
                  failure ? "A statement that breaks a rule fails."
                          : "A statement that breaks no rule succeeds.");
}

void record_unexpected_error(const Subject *subject, const Side *failed) {
  const SessionHooks *hooks = hooks_of(subject);
  if (hooks->damage_explains_error && hooks->damage_explains_error(subject, failed))
    record_inconclusive(subject, REASON_DAMAGE);
  else
    record_mismatch(subject, failed, NULL,
                    "Legal SQL never ends in corruption, misuse or an internal error.");
}

static void record_on_pair(const Subject *subject, const Side *first, const Side *second,
                           Ruling ruling, const char *rule) {
  if (ruling.verdict == VERDICT_MISMATCH)
    record_mismatch(subject, first, second, rule);
  else
    record_ruling(subject, ruling);
}

static bool order_counts(const Side *first, const Side *second) {
  return first->select && second->select && first->select->n_order_by && second->select->n_order_by;
}

// The `error` oracle also answers for the queries that the others derive.
static bool reports_as_error(const Subject *subject, const Side *side) {
  if (side->answer.status != STATUS_UNEXPECTED ||
      !oracle_set_has(subject->options->oracles, ORACLE_ID__ERROR))
    return false;
  record_unexpected_error(subject, side);
  return true;
}

// Returns whether either has failed.
static bool judge_failure(const Subject *subject, const Side *first, const Side *second) {
  const Side *failed = first->answer.status != STATUS_OK ? first : second;
  if (failed->answer.status != STATUS_OK && !reports_as_error(subject, failed))
    record_failure(subject, failed->answer.status);
  return failed->answer.status != STATUS_OK;
}

void judge(const Subject *subject, const Side *first, const Side *second, const char *rule) {
  if (judge_failure(subject, first, second))
    return;
  const Rows *a = &first->answer.rows;
  const Rows *b = &second->answer.rows;
  bool in_order = order_counts(first, second);
  bool are_same = in_order ? rows_same_sequence(a, b) : rows_same_bag(subject->arena, a, b);
  record_on_pair(subject, first, second,
                 are_same ? RULED_RIGHT : rule_on_pair(subject, first, second, in_order), rule);
}

void judge_tables_after_write(const Subject *subject, const Side *first, const Side *second,
                              const Object *table, const char *rule) {
  if (judge_failure(subject, first, second))
    return;
  record_on_pair(subject, first, second,
                 answers_differ(subject, first, second)
                     ? rule_on_tables(subject, table, &first->answer.rows, &second->answer.rows)
                     : RULED_RIGHT,
                 rule);
}

void compare_queries(const Subject *subject, const Select *first, const Select *second,
                     const char *rule) {
  Side left = ask_first(subject, first);
  if (left.answer.status != STATUS_OK) {
    judge(subject, &left, &left, rule);
    return;
  }
  Side right = ask_second(subject, second);
  judge(subject, &left, &right, rule);
}
