// Describes how the engine's answer differs from the base's, in a finding that compares the two.
#ifndef PLANFUZZ_HARNESS_TRIAGE_CHANGED_DIFFERENCE_H
#define PLANFUZZ_HARNESS_TRIAGE_CHANGED_DIFFERENCE_H

#include "grammar/base/string_list.h"
#include "harness/triage/finding.h"

// A bit for each manner in which two answers can differ: by an error, in their number of rows or
// columns, in their order, in the last digits of a number, or by a value of one type in the place
// of a value of another, or of the same.
typedef uint64_t Manners;

// Never empty.
Manners manners_of(Arena *arena, const Finding *finding);

static inline Manners first_manner(Manners manners) {
  return manners & -manners;
}

// Numbers as they are spelt in the text of each answer, in pairs.
typedef struct {
  Strings now;
  Strings before;
} Numerals;

// Those that differ, if the answers differ in nothing else. Otherwise none.
Numerals differing_numerals(Arena *arena, const Finding *finding);

// One line that is the same for all the origins (origin.h) of one change, such as
//   SELECT CAST(<real> AS TEXT) gives other last digits
// Users commit it, so its wording must stay as it is.
const char *cause_of_change(Arena *arena, const Finding *origin);

// One line for what `answer` has and `other` has not. Users commit this too.
const char *own_part_of(Arena *arena, const Answer *answer, const Answer *other);

#endif
