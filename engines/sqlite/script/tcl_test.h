// The SQL of one of SQLite's Tcl tests, as a script.
//
// Tcl is not run. Each literal block of do_execsql_test, execsql and their kin is taken once, in
// the order of the file. A test's expected result becomes an expectation only while the database
// must be what it would be under testfixture: from where the file starts a new one, up to the first
// command that may do something else to it.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_TEST_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_TEST_H

#include "harness/script/blocks.h"

// As `is_own_test` and `read_own_test` in ScriptRules.
bool looks_like_tcl_test(const char *text, bool has_sql);
Blocks *read_tcl_test(Arena *arena, const char *text);

#endif
