// The check of a statement that is no query against what the model has predicted.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_WRITE_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_WRITE_H

#include "harness/oracles/oracle.h"

// Both run the statement.
bool has_prediction_to_check(const Subject *subject, Site site);
void check_prediction(const Subject *subject, Site site);

#endif
