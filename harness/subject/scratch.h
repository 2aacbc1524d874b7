// Temporary tables in which oracles store rows. Their columns have a given affinity and collation,
// and nothing else.
#ifndef PLANFUZZ_HARNESS_SUBJECT_SCRATCH_H
#define PLANFUZZ_HARNESS_SUBJECT_SCRATCH_H

#include "harness/subject/subject.h"

// `wish`, or that with underscores after it if the name is in use.
char *scratch_name(const Subject *subject, const char *wish);
// CREATE TEMP TABLE name(columns)
Statement *scratch_table(Arena *arena, const char *name, Columns columns);
// INSERT INTO name(columns) rows. Without columns, it fills them all.
Statement *scratch_insert(Arena *arena, const char *name, Columns columns, const Select *rows);
void drop_scratch(const Subject *subject, const char *name);

// Returns the name of a copy of `table` with the same rows and rowids, or NULL with `*status`
// set. The copy is made once, and lasts until the next statement that is not a query.
const char *plain_copy(const Subject *subject, const Object *table, Status *status);
void drop_plain_copies(const Subject *subject);

#endif
