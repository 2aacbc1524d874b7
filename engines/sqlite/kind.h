// SQLite, as cli/ and fuzz/ see it. EngineKind describes each of these functions.
#ifndef PLANFUZZ_ENGINES_SQLITE_KIND_H
#define PLANFUZZ_ENGINES_SQLITE_KIND_H

#include "engines/engine_kind.h"

extern const EngineKind SQLITE_KIND;

// driver/engine_loaded.c
Engine *sqlite_load(const char *path, const char **error);

// check/errors.c
Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer);
const char *with_advice(Arena *arena, const char *message);
bool is_missing_name(const char *message);
const char *unknown_pragma(Arena *arena, Session *session, const ScriptStatement *source);

// check/shell_output.c
const char *value_as_text(Arena *arena, Session *session, const Value *value, char type);
const char *unmet_output(Arena *arena, Session *session, ShellOutput *output, const Answer *answer);

// dump/dump.c
Case *dump_database(Session *session, Arena *arena, DumpExtent extent);
void add_stand_ins(Session *session, Arena *arena, const Source *source, Case *script);

// findings/repro_program.c
const char *repro_program(Arena *arena, const TestFacts *facts, const Finding *finding);

// findings/regression.c. Where the right answer is known, the test has it as literal rows.
// Otherwise it compares the two.
const char *regression_for_mismatch(Arena *arena, const Engine *engine, const TestFacts *facts,
                                    const Finding *finding);
// The test passes if the script runs to its end.
const char *regression_for_crash(Arena *arena, const Engine *engine, const TestFacts *facts,
                                 const char *sql);

#endif
