// What the session knows of each file, from one opening of it to the next.
#ifndef PLANFUZZ_HARNESS_SESSION_FILES_H
#define PLANFUZZ_HARNESS_SESSION_FILES_H

#include "harness/session/state.h"

// These go after the statement has succeeded.
void follow_opening(State *state, const Statement *open);
void follow_attachments(State *state);

#endif
