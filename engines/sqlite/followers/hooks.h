// What SQLite adds to a session.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_HOOKS_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_HOOKS_H

#include "harness/subject/hooks.h"

extern const SessionHooks SQLITE_SESSION_HOOKS;

#endif
