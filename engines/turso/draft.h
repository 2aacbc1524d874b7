// One test of a .sqltest file while it is being worked out: what it runs, what it expects, whether
// an engine passes it, and its text.
#ifndef PLANFUZZ_ENGINES_TURSO_DRAFT_H
#define PLANFUZZ_ENGINES_TURSO_DRAFT_H

#include "engines/engine_kind.h"
#include "harness/driver/answer.h"
#include "harness/script/sqltest.h"

typedef struct {
  // Each is one statement, without its semicolon.
  Strings set_up;
  const char *sql;
  OutputDemand demand;
  // Lines, or the start of an error's message.
  const char *expected;
} DraftTest;

// What its statement gives on a new database. If the set-up fails, the status is STATUS_REFUSED.
Answer draft_run(Arena *arena, Engine *engine, const DraftTest *test);
// Makes it expect the answer, or mere success if the form's runners would not all print the rows
// alike. Returns false for an error that is no outcome of SQL's, such as running out of steps.
bool draft_expect(Arena *arena, DraftTest *test, const Answer *right, bool in_order);
bool draft_accepts(Arena *arena, const DraftTest *test, const Answer *answer);
const char *draft_text(Arena *arena, const DraftTest *test, const TestFacts *facts);

#endif
