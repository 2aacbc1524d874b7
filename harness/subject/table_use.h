// Which tables a statement uses.
//
// The tree says what a statement names. The engine (Effects) adds what it reaches through views,
// triggers and foreign keys, and all of a statement that the tree cannot hold. The first two calls
// therefore compile it again, which makes them too slow for every statement.
#ifndef PLANFUZZ_HARNESS_SUBJECT_TABLE_USE_H
#define PLANFUZZ_HARNESS_SUBJECT_TABLE_USE_H

#include "grammar/base/string_list.h"
#include "harness/subject/subject.h"

// All that `sql` may read or write, views too. It is the statement under test, or a check's.
Strings tables_used(const Subject *subject, const char *sql);
// All that the statement under test may write.
Strings tables_written(const Subject *subject);

// Whether the statement's effects may go beyond what its tree shows, so that they have to be
// watched as it runs.
bool needs_watching(const Subject *subject);
// Goes after the statement has run. Where the engine cannot say what it has done, this assumes the
// worst: one outside the tree has then changed every table.
void assume_unreported_effects(const Subject *subject);

#endif
