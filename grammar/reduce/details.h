// More words for what is left in a reduced case, beside those of constructs.h. They are for a young
// engine, in which any function, operator or clause may have bugs of its own.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_DETAILS_H
#define PLANFUZZ_GRAMMAR_REDUCE_DETAILS_H

#include "grammar/reduce/constructs.h"

// The constructs and the details together.
Words details_of(Arena *arena, const Case *script);

#endif
