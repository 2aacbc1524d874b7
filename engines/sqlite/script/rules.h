// Reads scripts as the sqlite3 shell does, and SQLite's Tcl tests. It needs no engine.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_RULES_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_RULES_H

#include "harness/script/script_rules.h"

extern const ScriptRules SQLITE_SCRIPT_RULES;

#endif
