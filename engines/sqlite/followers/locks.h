// SQLite's answers to harness/subject/locks.h: lockingv3.html, wal.html and lang_transaction.html.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_LOCKS_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_LOCKS_H

#include "harness/subject/subject.h"

bool may_meet_lock(const Subject *subject);
bool must_meet_lock(const Subject *subject);
bool would_lock_unused_schema(const Subject *subject, const char *sql);
bool can_read_schema_unnoticed(const Subject *subject);
// Whether a check's write would neither meet a lock nor leave one.
bool can_write_unnoticed(const Subject *subject);

#endif
