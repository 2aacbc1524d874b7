// What an engine's model makes of the statement under test (grammar/model/answers.h). The statement
// must have run. An engine need not have a model, and then nothing is covered.
#ifndef PLANFUZZ_HARNESS_SUBJECT_MODEL_H
#define PLANFUZZ_HARNESS_SUBJECT_MODEL_H

#include "grammar/model/answers.h"
#include "harness/subject/subject.h"

// Of a query that stands for the statement, which must be a query too. That of the statement itself
// is computed once.
ModelAnswer model_answer_to(const Subject *subject, const Bound *bound);
// Of any query, with that one row for ?1, ?2 and so on.
ModelAnswer model_answer_with(const Subject *subject, const Bound *bound, Rows parameters);
// The legal answer on the exploration's path, in the exploration's arena.
ModelAnswer model_explore(const Subject *subject, const Bound *bound, Exploration *exploration);
// The model's steps that all paths of one exploration may take together.
uint64_t effort_for_choices(const Subject *subject);
enum { MOST_MODEL_STEPS = 2000000 };

// Of a statement that is no query. NULL if the model was not asked.
const Prediction *prediction_of_statement(const Subject *subject);
// The same under an exploration, in its arena. There must be a prediction.
Prediction predict_again(const Subject *subject, Exploration *exploration);
// Its errors are ANY_ERROR if the model cannot tell. It is computed once.
const WriteBounds *bounds_of_write(const Subject *subject);
// What the table holds after the statement, by that prediction. NULL if the model does not know.
const Contents *predicted_contents(const Subject *subject, const Prediction *prediction,
                                   const Object *table);

// In a row: the place of the column that is another name for the rowid, or else the rowid's own.
size_t rowid_place(const Subject *subject, const Object *table);
// What reading or writing a virtual table may raise. `has_arguments` if the statement may search
// it.
ErrorKinds errors_of_module(const Subject *subject, const Object *table, bool has_arguments);

// An engine's model has all of these, which answer the calls above.
typedef struct {
  ModelAnswer (*answer_to_statement)(const Subject *subject);
  ModelAnswer (*answer)(const Subject *subject, const Bound *bound, Rows parameters,
                        Exploration *exploration);
  const Prediction *(*prediction)(const Subject *subject);
  Prediction (*predict_again)(const Subject *subject, Exploration *exploration);
  const WriteBounds *(*write_bounds)(const Subject *subject);
  const Contents *(*contents)(const Subject *subject, const Prediction *prediction,
                              const Object *table);
  size_t (*rowid_place)(const Object *table);
  ErrorKinds (*errors_of_module)(const Subject *subject, const Object *table, bool has_arguments);
} ModelHooks;

#endif
