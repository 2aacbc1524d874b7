// What SQLite asks of the queries and expressions in a statement, besides that their names resolve.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_QUERY_RULES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_QUERY_RULES_H

#include "grammar/dialects/sqlite/validity/validity.h"

// True only where that is certain.
bool keeps_query_rules(const Compilation *compilation, const Statement *statement,
                       const Bound *bound);

#endif
