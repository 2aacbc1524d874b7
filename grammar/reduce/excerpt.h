// Cuts from a large schema the part that one statement needs.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_EXCERPT_H
#define PLANFUZZ_GRAMMAR_REDUCE_EXCERPT_H

#include "grammar/tree/tree.h"

// The statements of `set_up` that make, fill or index a table or view that `root` names, or that
// those name in turn, up to a dozen of them. A root that is not one of those statements ends the
// result, which shares its statements with the two.
Case *excerpt_for(Arena *arena, const Case *set_up, const Statement *root);

#endif
