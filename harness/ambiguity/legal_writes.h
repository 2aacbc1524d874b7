// The arbiter's first means, for a statement that is no query: the model tries the choices, the
// order of its rows among them.
//
// Where the orders are too many, it tries a sample. Only what all of those have in common is then
// taken to be fixed.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_LEGAL_WRITES_H
#define PLANFUZZ_HARNESS_AMBIGUITY_LEGAL_WRITES_H

#include "harness/subject/model.h"
#include "harness/subject/subject.h"

// Something that can be looked at after the statement.
typedef struct {
  enum {
    // Of `table`: its columns and then any rowid, or what AUTOINCREMENT has noted.
    ASPECT_ROWS,
    ASPECT_SEQUENCE,
    ASPECT_RETURNING,
    ASPECT_CHANGES,
  } kind;
  const Object *table;
} Aspect;

// What the prediction says of it, which may hold open values. False if it does not say.
bool predicted_rows(const Subject *subject, const Prediction *prediction, Aspect aspect,
                    Rows *rows);

typedef struct {
  Aspect aspect;
  Rows rows;
} Observation;

typedef struct {
  bool has_failed;
  Observation *seen;
  size_t n_seen;
} WriteOutcome;

typedef struct {
  Admission admission;
  Reasons reasons;
  // Of an admitted outcome: one way of choosing gives just that, and holds each value to more than
  // its type.
  bool is_exact;
  bool is_borrowed;
  // Of a refused one: what is wrong. It is NULL if that is whether the statement failed.
  const Observation *wrong;
  // A prediction that ends as the statement did, or NULL.
  const Prediction *example;
} WriteAssessment;

// Whether it holds a value, or has a number of rows, that the write cannot leave however it goes.
// That needs no list of its choices.
bool is_out_of_bounds(const Subject *subject, const Observation *seen);

// Whether some way of choosing gives all of this outcome. The statement must have run.
WriteAssessment model_admits_write(const Subject *subject, const WriteOutcome *outcome);

#endif
