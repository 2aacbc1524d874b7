// The checks of the `reference` oracle that read whole tables.
#ifndef PLANFUZZ_HARNESS_ORACLES_REFERENCE_COMPARE_TABLES_H
#define PLANFUZZ_HARNESS_ORACLES_REFERENCE_COMPARE_TABLES_H

#include "harness/oracles/oracle.h"

extern const char SAME_ON_BOTH[];

// What the statement has left in every table. With an `excuse`, a difference is inconclusive.
void compare_tables_after_write(const Subject *subject, Reason excuse);

// The variant `tables`, for the writes that were not compared when they ran.
bool ends_with_uncompared_writes(const Subject *subject, Site site);
void compare_tables_at_end(const Subject *subject, Site site);

#endif
