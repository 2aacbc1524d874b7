// Writes random cases in which things coincide, since that is where wrong results live: constants
// come from the stored rows and their near twins, predicates borrow from indexes and indexes from
// predicates, and tiny tables get forged statistics.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_GENERATE_H
#define PLANFUZZ_GRAMMAR_GENERATE_GENERATE_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/tree.h"

// A repaired case (repair.h). One seed gives one case.
Case *generate_case(Arena *arena, Dialect dialect, uint64_t seed);

#endif
