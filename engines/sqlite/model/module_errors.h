// The errors that SQLite's virtual tables can raise.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_MODULE_ERRORS_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_MODULE_ERRORS_H

#include "harness/subject/model.h"

// As errors_of_module.
ErrorKinds errors_of_sqlite_module(const Subject *subject, const Object *table, bool has_arguments);

#endif
