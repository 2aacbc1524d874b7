// What the shell's .parameter has set. The shell keeps that in a temporary table, so a value is
// computed once, belongs to one connection until that closes, and is undone by a rollback. The
// catalog takes the list through all of those.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_BINDINGS_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_BINDINGS_H

#include "harness/subject/follower.h"

extern const Follower BINDINGS_FOLLOWER;

// NULL if the connection in use has none of that name.
const Value *bound_value(const Subject *subject, const char *name);

#endif
