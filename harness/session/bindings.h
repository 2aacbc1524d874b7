// What the shell's .parameter has set. The shell keeps that in a temporary table, so a value is
// computed once, belongs to one connection until that closes, and is undone by a rollback. The
// catalog takes the list through all of those.
#ifndef PLANFUZZ_HARNESS_SESSION_BINDINGS_H
#define PLANFUZZ_HARNESS_SESSION_BINDINGS_H

#include "harness/session/state.h"

// Goes before the statement.
void obey_parameter_commands(State *state, Arena *scratch, const Statement *statement);
// NULL if the connection in use has none of that name.
const Value *bound_value(const State *state, const char *name);

#endif
