// Where one connection is in another's way: lockingv3.html, wal.html and lang_transaction.html.
#ifndef PLANFUZZ_HARNESS_SESSION_FILES_LOCKS_H
#define PLANFUZZ_HARNESS_SESSION_FILES_LOCKS_H

#include "harness/session/state.h"

// These two are about the statement under test, once it has run.
bool may_be_busy(const Subject *subject);
bool must_be_busy(const Subject *subject);

// Whether the script has begun a transaction on a file, and not yet used the file in it.
bool has_yet_to_lock(const State *state);
// Whether the SQL compiles, and reads or writes main.
bool starts_snapshot(State *state, Arena *arena, const char *sql);
// Goes before each statement runs.
void note_schemas_used(const Subject *subject);
// Whether a check that sent this would lock a database that the script's transaction has not yet
// used. That could keep another connection out, hide what it commits, or make DETACH fail.
bool would_take_lock(const Subject *subject, const char *sql);
// What such a check is told instead.
#define HELD_BACK ((Answer){STATUS_BUSY, "a check may not take this lock"})

#endif
