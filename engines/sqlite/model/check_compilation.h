// A statement compiles where grammar/dialects/sqlite/validity/validity.h says that it must, and not
// where it must not.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_COMPILATION_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_COMPILATION_H

#include "harness/oracles/oracle.h"

bool is_compiled_wrongly(const Subject *subject, Site site);
void report_compilation(const Subject *subject, Site site);

#endif
