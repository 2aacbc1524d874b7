// Gives any tree the shape that SQL's syntax demands, without looking at what its names mean.
//
// Afterwards every enum value is known, every operator has the right number of operands, no
// required part is missing, and no field is set that its node does not use. The printer and the
// binder rely on this. What the parser builds is already in shape.
#ifndef PLANFUZZ_GRAMMAR_TREE_SHAPE_H
#define PLANFUZZ_GRAMMAR_TREE_SHAPE_H

#include "grammar/tree/tree.h"

// Changes `node`, which may be any message, and all below it, in place.
void shape_fix(Arena *arena, void *node);

#endif
