// Making the choices that SQL leaves open: see "Choices" in model_parts.h.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <math.h>

void note_reason(Model *model, Reason reason) {
  model->answer.reasons |= reason ? REASON_BIT(reason) : 0;
}

size_t make_choice(Model *model, Reason reason, size_t count) {
  Exploration *exploration = model->exploration;
  if (count < 2)
    return 0;
  note_reason(model, reason);
  if (!exploration)
    return 0;
  if (model->trial)
    return path_take(model->arena, &model->trial->path, count);
  bool is_order = REASON_BIT(reason) & REASONS_OF_ORDER;
  exploration->has_other_choices |= !is_order;
  if (!exploration->sample)
    return path_take(exploration->arena, &exploration->path, count);
  if (is_order || exploration->other_choices == TAKE_ANY)
    return random_below(&model->random, count);
  if (exploration->other_choices == TAKE_MIDDLE)
    return count / 2;
  return exploration->other_choices == TAKE_LAST ? count - 1 : 0;
}

Value chosen_value(Model *model, Reason reason, Value usual, Value other) {
  return !are_identical(&usual, &other, 1) && make_choice(model, reason, 2) ? other : usual;
}

void leave_open(Model *model, Reason reason) {
  note_reason(model, reason);
  if (model->trial)
    model->trial->is_unknown = true;
  else if (model->exploration)
    model_stop(model, MODEL_CANNOT_BOUND);
}

void note_possible_error(Model *model, ErrorKinds kinds) {
  model->answer.possible_errors |= kinds;
}

void raise_error(Model *model, ErrorKinds kinds) {
  note_possible_error(model, kinds);
  if (!model->trial)
    model_stop(model, MODEL_MEETS_ERROR);
  note_reason(model, REASON_ERROR);
  model->trial->has_failed = true;
}

// ---- Open values ----

// Nothing overflows or turns into NULL between its ends, and neither does at them alone.
static bool is_plain_range(const Candidate *range) {
  return range->kind == CANDIDATE_RANGE && range->value.type == VALUE_REAL &&
         isfinite(range->value.real) && isfinite(range->high.real) &&
         (range->value.real > 0 || range->high.real < 0);
}

Value settled(Model *model, Value value) {
  Trial *trial = model->trial;
  if (!is_open(value))
    return value;
  if (is_failure(value)) {
    if (trial && !trial->passes_failure_on)
      trial->is_unknown = true;
    raise_error(model, 0);
    return NULL_VALUE;
  }
  const Candidate *candidate =
      &value.candidates[make_choice(model, REASON_NONE, value.n_candidates)];
  if (candidate->kind == CANDIDATE_EXACT || (trial && trial->reads_only_types))
    return candidate->value;
  if (trial && trial->is_monotonic && is_plain_range(candidate)) {
    trial->has_taken_ends = true;
    return make_choice(model, REASON_NONE, 2) ? candidate->high : candidate->value;
  }
  leave_open(model, REASON_NONE);
  return NULL_VALUE;
}

bool is_chosen_to_stay(Model *model, bool is_optional) {
  return !is_optional || !make_choice(model, REASON_NONE, 2);
}

// ---- Trials ----

bool try_each_choice(Model *model, Trial *trial, Value *outcome) {
  enum { MOST_PATHS = 256 };
  if (!model->exploration || model->settles_at_once) {
    *outcome = trial->compute(model, trial->subject, trial->context);
    return true;
  }
  Trial *outer = model->trial;
  Candidates all = {0};
  size_t paths = 0;
  model->trial = trial;
  do {
    trial->has_failed = false;
    Value value = trial->compute(model, trial->subject, trial->context);
    spend(model, is_open(value) ? value.n_candidates / 4 : 0);
    if (!trial->has_failed)
      add_candidates(model->arena, &all, value);
    trial->is_unknown |= ++paths > MOST_PATHS || paths_like(&trial->path) > MOST_PATHS;
  } while (!trial->is_unknown && path_advance(&trial->path));
  model->trial = outer;
  *outcome = trial->has_taken_ends ? hull_of(model->arena, one_of(all)) : one_of(all);
  return !trial->is_unknown;
}

Value outcome_of(Model *model, Computation *compute, const void *subject, const Context *context) {
  Value outcome;
  Trial trial = {compute, subject, context, .passes_failure_on = true};
  return try_each_choice(model, &trial, &outcome) ? outcome : any_value();
}

Presence presence_by(Model *model, Computation *is_kept, const void *subject,
                     const Context *context) {
  Value kept = outcome_of(model, is_kept, subject, context);
  if (is_open(kept) || takes_any_row(model))
    return OPTIONAL;
  return kept.integer ? CERTAIN : ABSENT;
}
