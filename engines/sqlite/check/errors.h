// Reads SQLite's error messages, for the author of a script. EngineKind describes each function.
#ifndef PLANFUZZ_ENGINES_SQLITE_CHECK_ERRORS_H
#define PLANFUZZ_ENGINES_SQLITE_CHECK_ERRORS_H

#include "harness/script/directives.h"
#include "harness/session/session.h"

Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer);
const char *with_advice(Arena *arena, const char *message);
bool is_missing_name(const char *message);
const char *unknown_pragma(Arena *arena, Session *session, const ScriptStatement *source);

#endif
