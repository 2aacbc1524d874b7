// Asks the engine about what the catalog has not been able to follow: a table that a statement
// outside the tree made or changed, one of an unlisted module, or one that no statement creates.
//
// Stored SQL that the tree can hold gives full knowledge. Any other table is OBJECT_OPAQUE. Only a
// view whose SQL the tree cannot hold stays unknown.
#ifndef PLANFUZZ_HARNESS_SESSION_LEARN_H
#define PLANFUZZ_HARNESS_SESSION_LEARN_H

#include "harness/session/state.h"

// Learns the table or view, with its indexes and triggers. Returns whether it is now known.
bool learn_relation(State *state, const char *name);
// The catalog must have nothing of it yet.
void learn_schema(State *state, const char *schema);
// Learns anew which databases are attached, and what they hold.
void learn_attachments(State *state);
// Whether any attached database outlasts its connection.
bool has_attached_file(State *state);
// Whether two schemas are of one file, so that a write to either changes both.
bool has_file_twice(State *state);

#endif
