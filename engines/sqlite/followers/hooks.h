// What SQLite adds to a session.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_HOOKS_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_HOOKS_H

#include "harness/subject/hooks.h"

extern const SessionHooks SQLITE_SESSION_HOOKS;

// ---- bindings.c ----

extern const Follower BINDINGS_FOLLOWER;

// NULL if the connection in use has none of that name.
const Value *bound_value(const Subject *subject, const char *name);

// ---- ../reference/: see ReferenceHooks ----

bool holds_own_rows(const Subject *subject, const Object *table);
// Other pragmas tell of the build, of the connection, or of where pages lie.
bool is_pragma_fixed_by_database(const Subject *subject);
bool range_is_fixed_by_database(const Bound *bound, const Range *range);
// Whether the node tells of the current match of a full-text search in its own SELECT, as
// matchinfo() does, or is the hidden column that such a call takes.
bool describes_own_match(Arena *arena, const Bound *bound, const Typed *node);

bool copy_rows_to_reference(const Subject *subject, const Object *table, const Rows *own,
                            const Rows *other);
void copy_sequence_to_reference(const Subject *subject, const Object *table);

#endif
