// Which pragma the statement under test is, in the tree or not. It must have run.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_PRAGMAS_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_PRAGMAS_H

#include "harness/subject/subject.h"

// NULL if it is none.
const char *pragma_of(const Subject *subject);
bool is_pragma_or_explain(const Subject *subject);
// Whether it gives that pragma a value.
bool sets_pragma(const Subject *subject, const char *pragma);

// Asks the engine for the value of a pragma.
bool pragma_is_on(const Subject *subject, PragmaId pragma);

#endif
