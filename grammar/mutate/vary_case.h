// Searches around one statement that has come close to a bug.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_VARY_CASE_H
#define PLANFUZZ_GRAMMAR_MUTATE_VARY_CASE_H

#include "grammar/generate/generate.h"

// A case with a dozen variants of the seed's last statement: simplified, put into contexts
// (contexts.h), or with other constants, operands, calls, results, order or limit. The seed must
// not be empty. Otherwise this is as mutate_case.
//
// It drops the set-up that the statement does not need, mostly refills the tables from a few values
// (the query's constants and their lookalikes), and may change a column, an index or the
// statistics. A write keeps the tables that refer to its own, and its variants are mixed with other
// writes and transactions, or rolled back.
Case *vary_case(MutationOptions options, const Case *seed);
// The same with the set-up and its rows just as they are, for a seed whose author chose them, or
// whose dialect is statically typed. That gets no contexts either.
Case *vary_last_statement(MutationOptions options, const Case *seed);

#endif
