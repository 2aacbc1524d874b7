// What the session knows of each file: from one opening of it to the next, and from one connection
// to another.
//
// A connection that holds a snapshot keeps its own catalog, and with it the model's rows. Any other
// takes up what has been committed. So the model's checks of queries also check isolation.
#ifndef PLANFUZZ_HARNESS_SESSION_FILES_FILES_H
#define PLANFUZZ_HARNESS_SESSION_FILES_FILES_H

#include "harness/session/state.h"

// These go after the statement has succeeded.
void follow_shell_command(State *state, const Statement *command);
void follow_attachments(State *state, const Statement *statement);
// This goes after every statement.
void follow_locks(State *state);

bool has_other_connections(const State *state);
// Whether it is open on the same file as the one in use.
bool is_rival(const State *state, const Connection *other);

#endif
