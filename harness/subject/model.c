#include "harness/subject/model.h"

#include "grammar/tree/verbs.h"
#include "harness/subject/hooks.h"

static const ModelAnswer NOT_COVERED = {.end = MODEL_DOES_NOT_COVER};

static const ModelHooks *model_of(const Subject *subject) {
  return hooks_of(subject)->model;
}

// ---- Queries ----

static bool can_be_modelled(const Subject *subject, const Bound *bound) {
  return model_of(subject) && subject->statement->verb == VERB__SELECT && !subject->is_throttled &&
         !bound->error.kind;
}

ModelAnswer model_answer_with(const Subject *subject, const Bound *bound, Rows parameters) {
  return model_of(subject) ? model_of(subject)->answer(subject, bound, parameters, NULL)
                           : NOT_COVERED;
}

ModelAnswer model_answer_to(const Subject *subject, const Bound *bound) {
  if (!can_be_modelled(subject, bound))
    return NOT_COVERED;
  return bound == subject->bound ? model_of(subject)->answer_to_statement(subject)
                                 : model_answer_with(subject, bound, subject_parameters(subject));
}

ModelAnswer model_explore(const Subject *subject, const Bound *bound, Exploration *exploration) {
  return can_be_modelled(subject, bound)
             ? model_of(subject)->answer(subject, bound, subject_parameters(subject), exploration)
             : NOT_COVERED;
}

uint64_t effort_for_choices(const Subject *subject) {
  enum { SHARE_OF_BUDGET = 4 };
  uint64_t steps = subject->options->budget.steps / SHARE_OF_BUDGET;
  return steps < MOST_MODEL_STEPS ? steps : MOST_MODEL_STEPS;
}

// ---- Other statements ----

const Prediction *prediction_of_statement(const Subject *subject) {
  return model_of(subject) ? model_of(subject)->prediction(subject) : NULL;
}

Prediction predict_again(const Subject *subject, Exploration *exploration) {
  return model_of(subject)->predict_again(subject, exploration);
}

const WriteBounds *bounds_of_write(const Subject *subject) {
  static const WriteBounds unknown = {ANY_ERROR};
  return prediction_of_statement(subject) && is_write(subject->statement->verb)
             ? model_of(subject)->write_bounds(subject)
             : &unknown;
}

const Contents *predicted_contents(const Subject *subject, const Prediction *prediction,
                                   const Object *table) {
  return model_of(subject)->contents(subject, prediction, table);
}

// ---- Tables ----

size_t rowid_place(const Subject *subject, const Object *table) {
  if (model_of(subject))
    return model_of(subject)->rowid_place(table);
  size_t place = 0;
  while (place < table->columns.n_items && !table->columns.items[place].is_rowid)
    place++;
  return place;
}

ErrorKinds errors_of_module(const Subject *subject, const Object *table, bool has_arguments) {
  return model_of(subject) ? model_of(subject)->errors_of_module(subject, table, has_arguments)
                           : ANY_ERROR;
}
