// A value that SQL leaves open: any one of its candidates.
//
// It is a Value of the type VALUE_OPEN. One without candidates is that of an expression which
// fails, so that no answer may hold it.
#ifndef PLANFUZZ_GRAMMAR_MODEL_OPEN_VALUE_H
#define PLANFUZZ_GRAMMAR_MODEL_OPEN_VALUE_H

#include "grammar/values/rows.h"

typedef enum {
  CANDIDATE_EXACT,
  // Any value that equals `value` under `collation`.
  CANDIDATE_EQUAL,
  // Any number of their type from `value` to `high`.
  CANDIDATE_RANGE,
  // All the bytes of `value`, in any order.
  CANDIDATE_ANAGRAM,
  // Some of them.
  CANDIDATE_PARTIAL_ANAGRAM,
  // Any value of the type of `value`.
  CANDIDATE_TYPE,
} CandidateKind;

typedef struct Candidate {
  Value value;
  CandidateKind kind;
  Collation collation;
  Value high;
} Candidate;

typedef struct {
  Candidate *items;
  size_t n_items;
} Candidates;

static inline bool is_open(Value value) {
  return value.type == VALUE_OPEN;
}

static inline bool is_failure(Value value) {
  return is_open(value) && !value.n_candidates;
}

// Adds the value, or each candidate of an open one.
void add_candidates(Arena *arena, Candidates *all, Value value);
// A single exact candidate gives a plain value.
Value one_of(Candidates all);
Value either(Arena *arena, Value a, Value b);
Value open_value(Arena *arena, Candidate candidate);
// With copies of its bytes and its candidates.
Value copy_of_value(Arena *arena, Value value);
// A plain value has one: itself.
Candidates candidates_of(Arena *arena, Value value);

// Both are integers or both are reals. A short range is spelt out.
Value number_between(Arena *arena, Value low, Value high);
// The same candidates, with each type of number filled in from the least number to the greatest.
Value hull_of(Arena *arena, Value value);
// Each of these may also be NULL.
Value any_value(void);
Value any_number(void);
Value any_text(void);
Value any_truth(void);

bool admits(Value legal, Value actual);
// Whether it says more of a value than its type.
bool is_bounded(Value value);

#endif
