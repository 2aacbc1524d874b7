// Makes a table of the reference hold what the engine's does, without firing a trigger or a key.
#ifndef PLANFUZZ_HARNESS_SESSION_REFERENCE_COPY_ROWS_H
#define PLANFUZZ_HARNESS_SESSION_REFERENCE_COPY_ROWS_H

#include "harness/session/oracle.h"

typedef enum { ROWS_WERE_SAME, ROWS_ARE_COPIED, ROWS_STILL_DIFFER } CopyResult;

// With their rowids, and what AUTOINCREMENT has noted for the table.
CopyResult copy_rows_to_reference(const Subject *subject, const Object *table);
// Only the last, for every table. A row that is skipped may have used up a number.
void copy_sequences_to_reference(const Subject *subject);

#endif
