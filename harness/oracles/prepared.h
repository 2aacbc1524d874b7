// What the checks of prepared statements share.
#ifndef PLANFUZZ_HARNESS_ORACLES_PREPARED_H
#define PLANFUZZ_HARNESS_ORACLES_PREPARED_H

#include "harness/oracles/oracle.h"

// Whether the query has no parameter, and a literal that one could stand for.
bool has_literal(const Subject *subject, Site site);
// The query with parameters for its first few literals, whose values go into `options`.
const Select *with_parameters_for_literals(const Subject *subject, RunOptions *options);
void add_bindings_to_repro(const Subject *subject, const RunOptions *options);

// Prepares the query and keeps it, as `options` say. A call of `resume_kept` must follow.
void keep_prepared(const Subject *subject, const char *sql, RunOptions options);
Side resume_kept(const Subject *subject, const char *sql, const Select *select, RunOptions options);

#endif
