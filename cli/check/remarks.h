// What a user should hear of a statement, though it fails nothing.
#ifndef PLANFUZZ_CLI_CHECK_REMARKS_H
#define PLANFUZZ_CLI_CHECK_REMARKS_H

#include "cli/check/record.h"
#include "harness/session/session.h"

// Sets `parameters`, `notice`, `changed` and `slower`, where they apply. The last two are left out
// if the record has a failure, which tells of both engines' answers already.
void add_remarks(Arena *arena, Record *record, Session *session, const Statement *statement,
                 const Outcome *outcome);

#endif
