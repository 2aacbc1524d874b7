// Narrows the comparison of a large table, so that neither build's rows are all in memory at once.
#ifndef PLANFUZZ_HARNESS_ORACLES_REFERENCE_DIFFERING_ROWS_H
#define PLANFUZZ_HARNESS_ORACLES_REFERENCE_DIFFERING_ROWS_H

#include "harness/oracles/oracle.h"

// A query for the table's columns, and then its rowid if that can be named. On a large table of a
// user's database, it has only a range of rowids, outside which the two builds hold the same.
const char *differing_rows_sql(const Subject *subject, const Object *table);

#endif
