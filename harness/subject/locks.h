// Where one connection is in another's way. Only the engine's followers can tell (hooks.h). Without
// them, no verdict rests on a lock, and no SQL is held back.
#ifndef PLANFUZZ_HARNESS_SUBJECT_LOCKS_H
#define PLANFUZZ_HARNESS_SUBJECT_LOCKS_H

#include "harness/subject/subject.h"

// Whether the connection has a file that others could open, so that even a query may leave a lock.
bool may_lock_file(const Subject *subject);

// These two are about the statement under test, once it has run.
bool may_be_busy(const Subject *subject);
bool must_be_busy(const Subject *subject);

// Whether a check that sent this would lock a database that the script's transaction has not yet
// used. That could keep another connection out, hide what it commits, or make DETACH fail.
bool would_take_lock(const Subject *subject, const char *sql);
// What such a check is told instead.
#define HELD_BACK ((Answer){STATUS_BUSY, "a check may not take this lock"})

// Whether the session can ask the engine about a table without taking such a lock.
bool may_read_schema(const Subject *subject);

#endif
