// What a grouped arm reads of its rows outside any aggregate.
#ifndef PLANFUZZ_GRAMMAR_BIND_GROUP_READS_H
#define PLANFUZZ_GRAMMAR_BIND_GROUP_READS_H

#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"

typedef struct {
  // Terms of GROUP BY. The rows of a group may give equal values for them, such as 1 and 1.0.
  ExprList keys;
  // Other columns, for which the rows may give anything.
  ExprList bare;
} GroupReads;

GroupReads group_reads(Arena *arena, const Scope *arm);
bool is_group_key(const Scope *arm, const Expr *expr);
// Whether a condition that is built around the arm's HAVING may come to spell a key of its grouping
// sets, and so be NULL where a set lacks that. Even TRUE can be such a key. The arm is a typed one.
bool has_condition_as_key_of_sets(const Core *arm);
// The arm's one min() or max(), from whose row the bare columns come, or NULL.
const Expr *sole_extreme(const Scope *arm);

#endif
