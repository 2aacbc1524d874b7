// Searches around one statement that has come close to a bug.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_VARY_CASE_H
#define PLANFUZZ_GRAMMAR_MUTATE_VARY_CASE_H

#include "grammar/generate/generate.h"

// A case of many near variants of the lead's last statement, after as much of the lead's set-up as
// that needs. Mostly the rows are new, and sometimes a type, an index or the statistics. The lead
// must not be empty. Otherwise this is as mutate_case (mutate.h).
Case *vary_case(MutationOptions options, const Case *lead);

#endif
