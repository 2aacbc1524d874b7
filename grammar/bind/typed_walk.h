// Walks over a part of a typed tree (bind.h). The binder moves every CTE to the top, even one that
// reads the columns of a query around its use. These count such a CTE as part of each subquery that
// uses it, which tree_walk does not.
#ifndef PLANFUZZ_GRAMMAR_BIND_TYPED_WALK_H
#define PLANFUZZ_GRAMMAR_BIND_TYPED_WALK_H

#include "grammar/tree/tree.h"

// As tree_walk and tree_contains. The nodes of a CTE may be visited more than once.
void typed_walk(const void *node, TreeVisitor *visit, void *context);
bool typed_contains(const void *node, const void *part);

#endif
