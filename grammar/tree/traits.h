// What is known of each kind of join and of constraint.
//
// The enums of sql.proto only grow at the end, so their order means nothing: ask a table, here or
// in verbs.h, operators.h and functions.h. `has_row` tells a value without traits from one that was
// forgotten.
#ifndef PLANFUZZ_GRAMMAR_TREE_TRAITS_H
#define PLANFUZZ_GRAMMAR_TREE_TRAITS_H

#include "grammar/tree/tree.h"

typedef struct {
  bool has_row;
  // Whether rows of that side that match nothing are kept, padded with NULLs.
  bool keeps_left;
  bool keeps_right;
  // Whether the planner may choose which side is the outer loop.
  bool can_be_reordered;
} JoinTraits;
const JoinTraits *join_traits(Join join);
bool is_outer_join(Join join);

typedef struct {
  bool has_row;
  // It demands unique values, and so implies an index.
  bool is_key;
  // It may stand after the columns as well as on one.
  bool suits_table;
  bool has_conflict_clause;
} ConstraintTraits;
const ConstraintTraits *constraint_traits(Constraint__Kind kind);

Verb verb_of_event(TriggerDef__Event event);

#endif
