// What a user should hear of a statement, though it fails nothing.
#ifndef PLANFUZZ_CLI_CHECK_REMARKS_H
#define PLANFUZZ_CLI_CHECK_REMARKS_H

#include "harness/session/session.h"

#include <jansson.h>

// Adds `parameters`, `notice`, `changed` and `slower` to the statement's record, where they apply.
// `has_failed` means that a mismatch tells of both engines' answers already.
void add_remarks(Arena *arena, json_t *record, Session *session, const Statement *statement,
                 const Outcome *outcome, bool has_failed);

#endif
