// From two answers to a verdict.
#include "harness/session/derive.h"
#include "harness/session/doubt/doubt.h"
#include "harness/session/doubt/doubt_text.h"
#include "harness/session/modelling.h"
#include "harness/session/state.h"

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

void record_failure(const Subject *subject, Status status) {
  record_inconclusive(subject, status == STATUS_OVER_BUDGET ? REASON_BUDGET : REASON_ERROR);
}

// A check binds its parameters in order, from the first.
static Rows with_binding(const Subject *subject, Rows parameters, const Step *binding) {
  Rows value = run_aside(subject, arena_format(subject->arena, "SELECT %s", binding->sql)).rows;
  Rows bound = {binding->mask, 1, NEW_ARRAY(subject->arena, Value, binding->mask)};
  for (size_t i = 0; i + 1 < bound.width && i < parameters.width; i++)
    bound.values[i] = parameters.values[i];
  bound.values[bound.width - 1] = value.count ? value.values[0] : (Value){VALUE_NULL};
  return bound;
}

// The plan that a query had when its step ran, with the switches and bindings of that moment.
static const char *plan_of(const Subject *subject, StepKind kind) {
  State *state = subject->progress->state;
  uint32_t mask = 0;
  Rows parameters = subject_parameters(subject);
  const char *plan = NULL;
  FOR_EACH(step, subject->progress->steps, subject->progress->n_steps) {
    mask = step->kind == STEP_SWITCHES ? step->mask : mask;
    if (step->kind == STEP_PARAMETER)
      parameters = with_binding(subject, parameters, step);
    if (step->kind != kind)
      continue;
    state_set_switches(state, mask);
    bool is_references = kind == STEP_SECOND_QUERY && state->reference &&
                         subject->progress->check.oracle == ORACLE_ID__REFERENCE;
    plan = query_plan_on(is_references ? state->reference : state->database, subject->arena,
                         step->sql, parameters);
  }
  state_set_switches(state, 0);
  return plan ? plan : "";
}

// Fills in the base's answers. An answer without a serial is the reference's, the model's or a
// rehearsal's.
static bool is_inherited(const Subject *subject, Mismatch *mismatch) {
  Shadow *shadow = subject->progress->state->shadow;
  const Answer *answers[] = {&mismatch->first, &mismatch->second};
  const Answer **on_base[] = {&mismatch->base_first, &mismatch->base_second};
  bool is_same = shadow && mismatch->check.variant != VARIANT__REFERENCE_STEPS &&
                 (mismatch->first.serial || mismatch->second.serial);
  if (!is_same)
    return false;
  for (size_t i = 0; i < COUNT_OF(answers); i++) {
    if (!answers[i]->serial)
      continue;
    *on_base[i] = shadow_answer(shadow, subject->arena, answers[i]->serial);
    is_same = is_same && *on_base[i] &&
              answers_match(subject->arena, answers[i], *on_base[i], mismatch->ordered);
  }
  return is_same;
}

static const Bound *bind_side(const Subject *subject, const Side *side) {
  if (side->select == subject->statement->select)
    return subject->bound;
  return bind_select(subject->arena, subject->catalog, subject->dialect, side->select);
}

// The model does not say whether SQL fixes the order that it gives.
static const Answer *answer_of_model(const Subject *subject, const Mismatch *mismatch,
                                     const Side *first) {
  const Rows *rows = first->select && first->answer.status == STATUS_OK && !mismatch->ordered
                         ? only_answer(subject, bind_side(subject, first))
                         : NULL;
  return rows ? arena_copy(subject->arena, &(Answer){STATUS_OK, "", *rows}, sizeof(Answer)) : NULL;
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

Side right_side(const Subject *subject, Rows rows) {
  const char *sql = rows_as_query(subject->arena, &rows);
  add_step(subject, (Step){STEP_SECOND_QUERY, sql});
  return (Side){sql, NULL, {STATUS_OK, "", rows}, .is_right = true};
}

void record_mismatch(const Subject *subject, const Side *first, const Side *second,
                     const char *rule) {
  Mismatch *mismatch = NEW(subject->arena, Mismatch);
  mismatch->check = subject->progress->check;
  mismatch->rule = rule;
  mismatch->first = first->answer;
  mismatch->second = second ? second->answer : (Answer){.message = ""};
  subject->progress->has_differed = true;
  mismatch->ordered = second && first->answer.status == STATUS_OK &&
                      second->answer.status == STATUS_OK &&
                      !answers_differ(subject, first, second) &&
                      mismatch->check.variant != VARIANT__REFERENCE_STEPS;
  if (subject->options->passes_mismatches || is_inherited(subject, mismatch)) {
    record_inherited(subject);
    return;
  }
  mismatch->right = right_answer(subject, mismatch, first, second);
  mismatch->first_plan = plan_of(subject, STEP_FIRST_QUERY);
  mismatch->second_plan = plan_of(subject, STEP_SECOND_QUERY);
  subject->progress->outcome.mismatch = mismatch;
  record(subject, VERDICT_MISMATCH, REASON_NONE);
}

void record_unexpected_error(const Subject *subject, const Side *failed) {
  if (damage_explains_error(subject, failed))
    record_inconclusive(subject, REASON_UNSAFE_PRAGMA);
  else
    record_mismatch(subject, failed, NULL,
                    "Legal SQL never ends in corruption, misuse or an internal error.");
}

bool answers_differ(const Subject *subject, const Side *first, const Side *second) {
  return first->answer.status == STATUS_OK && second->answer.status == STATUS_OK &&
         !rows_same_bag(subject->arena, &first->answer.rows, &second->answer.rows);
}

// Whether the orders may differ in more than ties. It is sure only of keys that are results.
static bool orders_may_differ(const Query *query, const Rows *a, const Rows *b) {
  for (size_t i = 0; i < query->select->n_order_by; i++) {
    const Expr *term = query->select->order_by[i]->expr;
    int column = ordered_result(query, term);
    if (column < 0 || is_unlisted_collation(order_collation(query, term)))
      return true;
    for (size_t row = 0; row < a->count; row++) {
      if (value_compare(&rows_at(a, row)[column], &rows_at(b, row)[column],
                        order_collation(query, term)))
        return true;
    }
  }
  return false;
}

static Difference difference_of(Arena *arena, const Query *query, const Rows *a, const Rows *b) {
  if (a->count != b->count)
    return DIFFER_IN_COUNT;
  if (rows_same_bag(arena, a, b))
    return DIFFER_IN_ORDER;
  return rows_same_bag_up_to_twins(arena, a, b, output_twins(arena, query)) ? DIFFER_IN_TWINS
                                                                            : DIFFER_IN_ROWS;
}

static void judge_difference(const Subject *subject, const Side *first, const Side *second,
                             const char *rule) {
  const Bound *bound = bind_side(subject, first);
  if (bound->fault.kind) {
    record_inconclusive(subject, REASON_PROBE_FAILED);
    return;
  }
  const Rows *a = &first->answer.rows;
  const Rows *b = &second->answer.rows;
  Difference difference = difference_of(subject->arena, bound->query, a, b);
  if (difference == DIFFER_IN_ORDER && !orders_may_differ(bound->query, a, b)) {
    record_agreement(subject);
    return;
  }
  Reason doubt = find_doubt(subject, bound, difference);
  if (!doubt && second->adds_hazards)
    doubt = find_doubt(subject, bind_side(subject, second), difference);
  if (!doubt)
    record_mismatch(subject, first, second, rule);
  else if ((difference == DIFFER_IN_TWINS && doubt == REASON_CHOSEN_TWIN) ||
           difference == DIFFER_IN_ORDER)
    record_agreement(subject); // as far as SQL fixes the answer
  else
    record_inconclusive(subject, doubt);
}

static void judge_by_text(const Subject *subject, const Side *first, const Side *second,
                          const char *rule) {
  if (!answers_differ(subject, first, second))
    record_agreement(subject);
  else if (text_is_determinate(subject))
    record_mismatch(subject, first, second, rule);
  else
    record_inconclusive(subject, REASON_PROBE_FAILED);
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

void judge(const Subject *subject, const Side *first, const Side *second, const char *rule) {
  const Side *failed = first->answer.status != STATUS_OK ? first : second;
  if (failed->answer.status != STATUS_OK) {
    if (!reports_as_error(subject, failed))
      record_failure(subject, failed->answer.status);
    return;
  }
  const Rows *a = &first->answer.rows;
  const Rows *b = &second->answer.rows;
  if (order_counts(first, second) ? rows_same_sequence(a, b) : rows_same_bag(subject->arena, a, b))
    record_agreement(subject);
  else if (subject->bound->fault.kind && subject_is_query(subject))
    judge_by_text(subject, first, second, rule);
  else if (first->select)
    judge_difference(subject, first, second, rule);
  else if (!tables_are_sound(&subject->progress->state->damage, subject->bound))
    record_inconclusive(subject, REASON_UNSAFE_PRAGMA);
  else
    record_mismatch(subject, first, second, rule);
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
