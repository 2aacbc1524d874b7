// Reads scripts as the sqlite3 shell does, and SQLite's Tcl tests. It needs no engine.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_RULES_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_RULES_H

#include "harness/script/script_rules.h"

extern const ScriptRules SQLITE_SCRIPT_RULES;

// ---- parameters.c ----

bool is_parameter_command(const DotCommand *command);

// Lists each statement's parameters in its tree, and gives it the commands that stand before it.
// In the tree each becomes ?N, which keeps its meaning wherever an oracle moves it. The Note has no
// text unless a command is malformed.
Note list_parameters(Arena *arena, Script *script);

// ---- tcl_test.c ----

// As `is_own_test` and `read_own_test` in ScriptRules.
bool looks_like_tcl_test(const char *text, bool has_sql);
Blocks *read_tcl_test(Arena *arena, const char *text);

#endif
