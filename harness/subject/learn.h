// Asks the engine about what the catalog has not been able to follow: a table that a statement
// outside the tree made or changed, one of an unlisted module, or one that no statement creates.
// Without CAN_READ_CATALOG such a table is unknown, and only its statements' text is checked.
#ifndef PLANFUZZ_HARNESS_SUBJECT_LEARN_H
#define PLANFUZZ_HARNESS_SUBJECT_LEARN_H

#include "harness/subject/state.h"

// Learns the table or view, with its indexes and triggers. Returns whether it is now known.
bool learn_relation(State *state, const char *name);
// The catalog must have nothing of it yet.
void learn_schema(State *state, const char *schema);

#endif
