// Follows what each file holds and who has locked it: from one opening of it to the next, and from
// one connection to another.
//
// A connection that holds a snapshot keeps its own catalog, and with it the model's rows. Any other
// takes up what has been committed. So the model's checks of queries also check isolation.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_FILES_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_FILES_H

#include "harness/subject/follower.h"

extern const Follower FILES_FOLLOWER;

bool has_other_connections(const Subject *subject);
// Whether a file has been attached since main was opened.
bool has_attached(const Subject *subject);
// Whether the script has left a file that it may come back to.
bool remembers_files(const Subject *subject);
// Whether main's catalog is what the script left in that file, and was not learnt from it.
bool is_as_remembered(const Subject *subject);
// Whether the statement has opened a file or turned to another connection. It must have run.
bool has_changed_connection(const Subject *subject);

#endif
