// From two answers to a verdict.
#include "harness/session/derive.h"
#include "harness/session/doubt.h"

static void record(Subject *subject, Verdict verdict, Reason reason) {
  CheckResult result = {subject->check.variant, subject->check.oracle, verdict, reason};
  PUSH(subject->arena, &subject->outcome, checks, result);
}

void record_agreement(Subject *subject) {
  record(subject, VERDICT_AGREE, REASON_NONE);
}

void record_inconclusive(Subject *subject, Reason reason) {
  record(subject, VERDICT_INCONCLUSIVE, reason);
}

void record_failure(Subject *subject, Status status) {
  record_inconclusive(subject, status == STATUS_OVER_BUDGET ? REASON_BUDGET : REASON_ERROR);
}

// The plan that a query had when its step ran: the switches of that moment are set again.
static const char *plan_of(Subject *subject, StepKind kind) {
  uint32_t mask = 0;
  const char *plan = NULL;
  for (size_t i = 0; i < subject->n_steps; i++) {
    const Step *step = &subject->steps[i];
    mask = step->kind == STEP_SWITCHES ? step->mask : mask;
    if (step->kind != kind)
      continue;
    database_set_switches(subject->state->database, mask | subject->state->switches);
    plan = query_plan(subject->state, subject->arena, step->sql);
  }
  database_set_switches(subject->state->database, subject->state->switches);
  return plan ? plan : "";
}

void record_mismatch(Subject *subject, const Side *first, const Side *second, const char *rule) {
  Mismatch *mismatch = NEW(subject->arena, Mismatch);
  mismatch->check = subject->check;
  mismatch->rule = rule;
  mismatch->first = first->answer;
  mismatch->second = second ? second->answer : (Answer){.message = ""};
  mismatch->ordered = second && !answers_differ(subject, first, second);
  mismatch->first_plan = plan_of(subject, STEP_FIRST_QUERY);
  mismatch->second_plan = plan_of(subject, STEP_SECOND_QUERY);
  subject->outcome.mismatch = mismatch;
  record(subject, VERDICT_MISMATCH, REASON_NONE);
}

void record_unexpected_error(Subject *subject, const Side *failed) {
  record_mismatch(subject, failed, NULL,
                  "Legal SQL never ends in corruption, misuse or an internal error.");
}

bool answers_differ(Subject *subject, const Side *first, const Side *second) {
  return first->answer.status == STATUS_OK && second->answer.status == STATUS_OK &&
         !rows_same_bag(subject->arena, &first->answer.rows, &second->answer.rows);
}

// Whether the orders may differ in more than ties. It is sure only of keys that are results.
static bool orders_may_differ(const Query *query, const Rows *a, const Rows *b) {
  for (size_t i = 0; i < query->select->n_order_by; i++) {
    const Expr *term = query->select->order_by[i]->expr;
    int column = ordered_result(query, term);
    if (column < 0)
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

static const Bound *bind_side(const Subject *subject, const Side *side) {
  const State *state = subject->state;
  if (side->select == subject->statement->select)
    return subject->bound;
  return bind_select(subject->arena, &state->catalog, state->dialect, side->select);
}

static void judge_difference(Subject *subject, const Side *first, const Side *second,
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

static bool order_counts(const Side *first, const Side *second) {
  return first->select && second->select && first->select->n_order_by && second->select->n_order_by;
}

// The `error` oracle also answers for the queries that the others derive.
static bool reports_as_error(Subject *subject, const Side *side) {
  if (side->answer.status != STATUS_UNEXPECTED || subject->state->is_unsafe ||
      !(subject->state->options.oracles & 1U << ORACLE_ID__ERROR))
    return false;
  record_unexpected_error(subject, side);
  return true;
}

void judge(Subject *subject, const Side *first, const Side *second, const char *rule) {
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
  else if (first->select)
    judge_difference(subject, first, second, rule);
  else if (subject->state->is_unsafe)
    record_inconclusive(subject, REASON_UNSAFE_PRAGMA);
  else
    record_mismatch(subject, first, second, rule);
}

void compare_queries(Subject *subject, const Select *first, const Select *second,
                     const char *rule) {
  Side left = ask_first(subject, first);
  if (left.answer.status != STATUS_OK) {
    judge(subject, &left, &left, rule);
    return;
  }
  Side right = ask_second(subject, second);
  judge(subject, &left, &right, rule);
}
