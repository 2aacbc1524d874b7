#include "grammar/model/open_value.h"

#include <limits.h>
#include <math.h>

static bool are_same(const Value *a, const Value *b) {
  return !value_compare_exactly(a, b);
}

// A repeat does no harm, so a long list is not searched to its end.
static void add_candidate(Arena *arena, Candidates *all, Candidate new) {
  enum { MOST_SEARCHED = 64 };
  for (size_t i = 0; i < all->n_items && i < MOST_SEARCHED; i++) {
    const Candidate *old = &all->items[i];
    if (old->kind == new.kind &&
        old->collation == new.collation &&are_same(&old->value, &new.value) &&
        are_same(&old->high, &new.high))
      return;
  }
  PUSH(arena, all, items, new);
}

void add_candidates(Arena *arena, Candidates *all, Value value) {
  if (!is_open(value))
    add_candidate(arena, all, (Candidate){value, CANDIDATE_EXACT});
  for (size_t i = 0; is_open(value) && i < value.n_candidates; i++)
    add_candidate(arena, all, value.candidates[i]);
}

Value one_of(Candidates all) {
  return all.n_items == 1 && all.items->kind == CANDIDATE_EXACT
             ? all.items->value
             : (Value){VALUE_OPEN, .candidates = all.items, .n_candidates = all.n_items};
}

Candidates candidates_of(Arena *arena, Value value) {
  Candidates all = {0};
  add_candidates(arena, &all, value);
  return all;
}

Value either(Arena *arena, Value a, Value b) {
  Candidates all = candidates_of(arena, a);
  add_candidates(arena, &all, b);
  return one_of(all);
}

Value open_value(Arena *arena, Candidate candidate) {
  return one_of((Candidates){arena_copy(arena, &candidate, sizeof candidate), 1});
}

Value copy_of_value(Arena *arena, Value value) {
  if (value.type == VALUE_TEXT || value.type == VALUE_BLOB)
    value.bytes = arena_text(arena, value.bytes, value.length);
  if (!is_open(value))
    return value;
  Candidate *copies = arena_copy(arena, value.candidates, value.n_candidates * sizeof *copies);
  for (size_t i = 0; i < value.n_candidates; i++)
    copies[i].value = copy_of_value(arena, copies[i].value);
  value.candidates = copies;
  return value;
}

// ---- Numbers ----

static int order_of(Value a, Value b) {
  return value_compare(&a, &b, COLLATION__BINARY);
}

static Value next_number(Value number) {
  return number.type == VALUE_INTEGER
             ? (Value){VALUE_INTEGER, .integer = number.integer + 1}
             : (Value){VALUE_REAL, .real = nextafter(number.real, INFINITY)};
}

// A range that holds zero is never spelt out in reals, since that would miss one of its signs.
Value number_between(Arena *arena, Value low, Value high) {
  enum { MOST_SPELT_OUT = 16 };
  Candidates all = {0};
  bool has_zero = low.type == VALUE_REAL && low.real <= 0 && high.real >= 0;
  for (Value next = low; !has_zero && all.n_items < MOST_SPELT_OUT; next = next_number(next)) {
    PUSH(arena, &all, items, ((Candidate){next, CANDIDATE_EXACT}));
    if (order_of(next, high) >= 0)
      return one_of(all);
  }
  return open_value(arena, (Candidate){low, CANDIDATE_RANGE, .high = high});
}

static Value as_real_number(Value number, double toward) {
  return number.type == VALUE_REAL
             ? number
             : (Value){VALUE_REAL, .real = nextafter((double)number.integer, toward)};
}

static Value as_integer_number(Value number) {
  if (number.type == VALUE_INTEGER)
    return number;
  return (Value){VALUE_INTEGER, .integer = number.real >= 0x1p63    ? INT64_MAX
                                           : number.real <= -0x1p63 ? INT64_MIN
                                                                    : (int64_t)number.real};
}

Value hull_of(Arena *arena, Value value) {
  Candidates all = {0};
  Value low = {VALUE_NULL}, high = {VALUE_NULL};
  bool has_type[VALUE_OPEN] = {0};
  Candidates given = candidates_of(arena, value);
  FOR_EACH(candidate, given.items, given.n_items) {
    Value from = candidate->value;
    Value to = candidate->kind == CANDIDATE_RANGE ? candidate->high : from;
    if ((from.type != VALUE_INTEGER && from.type != VALUE_REAL) ||
        candidate->kind == CANDIDATE_TYPE) {
      add_candidate(arena, &all, *candidate);
      continue;
    }
    has_type[from.type] = true;
    low = low.type == VALUE_NULL || order_of(from, low) < 0 ? from : low;
    high = order_of(to, high) > 0 ? to : high;
  }
  if (has_type[VALUE_INTEGER])
    add_candidates(arena, &all,
                   number_between(arena, as_integer_number(low), as_integer_number(high)));
  if (has_type[VALUE_REAL])
    add_candidates(
        arena, &all,
        number_between(arena, as_real_number(low, -INFINITY), as_real_number(high, INFINITY)));
  return one_of(all);
}

// ---- Whole types ----

static const Candidate TYPES[] = {
    {{VALUE_INTEGER}, CANDIDATE_TYPE},
    {{VALUE_REAL}, CANDIDATE_TYPE},
    {{VALUE_NULL}, CANDIDATE_EXACT},
    {{VALUE_TEXT, .bytes = ""}, CANDIDATE_TYPE},
    {{VALUE_BLOB, .bytes = ""}, CANDIDATE_TYPE},
};

Value any_value(void) {
  return (Value){VALUE_OPEN, .candidates = TYPES, .n_candidates = COUNT_OF(TYPES)};
}

Value any_number(void) {
  return (Value){VALUE_OPEN, .candidates = TYPES, .n_candidates = 3};
}

Value any_text(void) {
  return (Value){VALUE_OPEN, .candidates = TYPES + 2, .n_candidates = 2};
}

Value any_truth(void) {
  static const Candidate truths[] = {{{VALUE_INTEGER, .integer = 0}, CANDIDATE_EXACT},
                                     {{VALUE_INTEGER, .integer = 1}, CANDIDATE_EXACT},
                                     {{VALUE_NULL}, CANDIDATE_EXACT}};
  return (Value){VALUE_OPEN, .candidates = truths, .n_candidates = COUNT_OF(truths)};
}

// ---- Questions ----

static bool is_made_of_bytes_of(Value text, Value pool) {
  size_t left[UCHAR_MAX + 1] = {0};
  for (size_t i = 0; i < pool.length; i++)
    left[(unsigned char)pool.bytes[i]]++;
  for (size_t i = 0; i < text.length; i++) {
    if (!left[(unsigned char)text.bytes[i]]--)
      return false;
  }
  return true;
}

static bool candidate_admits(const Candidate *candidate, Value actual) {
  if (candidate->kind == CANDIDATE_EQUAL)
    return !value_compare(&candidate->value, &actual, candidate->collation);
  if (candidate->value.type != actual.type)
    return false;
  switch (candidate->kind) {
  case CANDIDATE_EXACT: return are_same(&candidate->value, &actual);
  case CANDIDATE_RANGE:
    return order_of(candidate->value, actual) <= 0 && order_of(actual, candidate->high) <= 0;
  case CANDIDATE_ANAGRAM:
    return actual.length == candidate->value.length &&
           is_made_of_bytes_of(actual, candidate->value);
  case CANDIDATE_PARTIAL_ANAGRAM: return is_made_of_bytes_of(actual, candidate->value);
  default: return true;
  }
}

bool admits(Value legal, Value actual) {
  if (!is_open(legal))
    return are_same(&legal, &actual);
  FOR_EACH(candidate, legal.candidates, legal.n_candidates) {
    if (candidate_admits(candidate, actual))
      return true;
  }
  return false;
}

bool is_bounded(Value value) {
  for (size_t i = 0; is_open(value) && i < value.n_candidates; i++) {
    if (value.candidates[i].kind == CANDIDATE_TYPE)
      return false;
  }
  return true;
}
