// What two builds must agree on when they run the same text on the same data, though an oracle that
// rewrites the query or adds a table could not rely on it.
#ifndef PLANFUZZ_ENGINES_SQLITE_REFERENCE_FIXED_BY_DATABASE_H
#define PLANFUZZ_ENGINES_SQLITE_REFERENCE_FIXED_BY_DATABASE_H

#include "harness/subject/subject.h"

// Of a table that the tree does not describe: whether it holds just the rows written to it.
bool holds_own_rows(const Subject *subject, const Object *table);
// Whether the statement is such a pragma. The others tell of the build, of the connection, or of
// where pages lie.
bool is_pragma_fixed_by_database(const Subject *subject);
// Of a table that describes the database: whether that holds of all that the statement reads of it.
bool range_is_fixed_by_database(const Bound *bound, const Range *range);
// Whether the node tells of the current match of a full-text search in its own SELECT, as
// matchinfo() does, or is the hidden column that such a call takes.
bool describes_own_match(Arena *arena, const Bound *bound, const Typed *node);

#endif
