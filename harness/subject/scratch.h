// Temporary tables in which oracles store rows. Their columns have a given affinity and collation,
// and nothing else.
#ifndef PLANFUZZ_HARNESS_SUBJECT_SCRATCH_H
#define PLANFUZZ_HARNESS_SUBJECT_SCRATCH_H

#include "harness/subject/subject.h"

// `wish`, or that with underscores after it if the name is in use.
char *scratch_name(const Subject *subject, const char *wish);

// The statements that make a temporary table. The second is NULL if the first fills it too.
typedef struct {
  const Statement *create;
  const Statement *fill;
} ScratchTable;

ScratchTable plan_scratch(Arena *arena, const char *name, Columns columns, const Select *rows);
// Runs them, as lines of the repro.
Status make_scratch(const Subject *subject, ScratchTable table);
// INSERT INTO name(columns) rows. Without columns, it fills them all.
Statement *scratch_insert(Arena *arena, const char *name, Columns columns, const Select *rows);
void drop_scratch(const Subject *subject, const char *name);

// Returns the name of a copy of `table` with the same rows and rowids, or NULL with `*status`
// set. The copy is made once, and lasts until the next statement that is not a query.
const char *plain_copy(const Subject *subject, const Object *table, Status *status);
void drop_plain_copies(const Subject *subject);

#endif
