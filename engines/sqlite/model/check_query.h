// The check of a query against the model: its rows, or that it should not have failed.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_QUERY_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_CHECK_QUERY_H

#include "harness/oracles/oracle.h"

bool has_query_to_check(const Subject *subject, Site site);
void check_query(const Subject *subject, Site site);
// The same for any query that has given rows.
void judge_by_model(const Subject *subject, const Side *side);

#endif
