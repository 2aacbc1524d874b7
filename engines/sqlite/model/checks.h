// The variants of the `model` oracle. Each pair is `applies` and `check`.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_CHECKS_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_CHECKS_H

#include "harness/oracles/oracle.h"

// ---- check_query.c ----

bool has_query_to_check(const Subject *subject, Site site);
void check_query(const Subject *subject, Site site);
// The same for any query that has given rows.
void judge_by_model(const Subject *subject, const Side *side);

// ---- check_write.c ----

// Both run the statement.
bool has_prediction_to_check(const Subject *subject, Site site);
void check_prediction(const Subject *subject, Site site);

// ---- check_compilation.c ----

bool is_compiled_wrongly(const Subject *subject, Site site);
void report_compilation(const Subject *subject, Site site);

// ---- sweep.c ----

// The site is the comparison.
bool can_be_swept(const Subject *subject, Site site);
void check_sweep(const Subject *subject, Site site);

#endif
