// Makes a case smaller and plainer while something stays true of it.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_SHRINK_H
#define PLANFUZZ_GRAMMAR_REDUCE_SHRINK_H

#include "grammar/tree/tree.h"

// Candidates are well shaped and bind, and are only valid during the call.
typedef bool ShrinkPredicate(const Case *candidate, void *context);

// Tries edits to statements, tables, columns, rows, clauses, expressions and values until none
// helps, or `still_holds` has been asked `max_attempts` times. Returns the best case, in `arena`.
Case *shrink_case(Arena *arena, const Case *script, ShrinkPredicate *still_holds, void *context,
                  size_t max_attempts);

// For trimming one statement at a time, as AFL++ does: the case without its statement number
// `index`, or NULL if the rest would not bind.
Case *case_without_statement(Arena *arena, const Case *script, size_t index);
// The case without those statements before its last that have the verb. NULL if there are none.
Case *case_without_verb(Arena *arena, const Case *script, Verb verb);

#endif
