// Makes a table of the reference hold what the engine's does, without firing a trigger or a key.
#ifndef PLANFUZZ_ENGINES_SQLITE_REFERENCE_COPY_ROWS_H
#define PLANFUZZ_ENGINES_SQLITE_REFERENCE_COPY_ROWS_H

#include "harness/subject/subject.h"

// See ReferenceHooks. The sequence is AUTOINCREMENT's.
bool copy_rows_to_reference(const Subject *subject, const Object *table, const Rows *own,
                            const Rows *other);
void copy_sequence_to_reference(const Subject *subject, const Object *table);

#endif
