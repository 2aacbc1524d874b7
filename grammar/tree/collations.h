// Collations as plain numbers, also those that the grammar does not list.
//
// A tree holds such a one as UNLISTED_COLLATION and a name. Types compare and pass on collations as
// numbers, so each name gets one past those of the enum, which holds for the life of the process.
#ifndef PLANFUZZ_GRAMMAR_TREE_COLLATIONS_H
#define PLANFUZZ_GRAMMAR_TREE_COLLATIONS_H

#include "grammar/tree/tree.h"

Collation collation_named(const char *name);
bool is_unlisted_collation(Collation collation);

// Whether strings that differ can be equal under it.
static inline bool equates_unlike_text(Collation collation) {
  return collation != COLLATION__UNCOLLATED && collation != COLLATION__BINARY;
}

// Of a COLLATE operator or constraint.
Collation collation_of_expr(const Expr *collate);
Collation collation_of_constraint(const Constraint *collate);
// As a tree holds it, with "" for the name of a listed one.
Collation collation_as_written(Collation collation, char **name);

#endif
