// A legal answer: what is fixed about a query's rows, and what is open.
//
// It may admit more than SQL does, since it forgets how two open parts hang together. It never
// admits less, so rows that it refuses are wrong.
#ifndef PLANFUZZ_GRAMMAR_MODEL_LEGAL_ROWS_H
#define PLANFUZZ_GRAMMAR_MODEL_LEGAL_ROWS_H

#include "grammar/model/open_value.h"

typedef struct {
  size_t least;
  size_t most;
} Bounds;

typedef struct {
  // Any of them may be open.
  const Value *values;
  bool is_optional;
  // Where it may stand in the answer, from 0.
  Bounds position;
  // Its sort key, as a number that is equal for rows that tie.
  Bounds key;
} LegalRow;

typedef struct {
  size_t width;
  LegalRow *rows;
  size_t n_rows;
  Bounds count;
} LegalRows;

// All of these, which may hold open values, in any order.
LegalRows legal_bag_of(Arena *arena, const Rows *rows);

typedef enum { ROWS_REFUSED, ROWS_ADMITTED, ROWS_UNDECIDED } Admission;

// Pairs each row with a legal one of its own, and each that is not optional with a row.
Admission admit_rows(Arena *arena, const LegalRows *legal, const Rows *rows, bool in_order);
// Whether every value is held to more than its type.
bool are_all_bounded(const LegalRows *legal);
// Whether a row that is not optional has a value that fails, so that no answer is legal.
bool requires_failure(const LegalRows *legal);
// As few rows as it allows, each with its first candidates.
Rows example_of(Arena *arena, const LegalRows *legal);

#endif
