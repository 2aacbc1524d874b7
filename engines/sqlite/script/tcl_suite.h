// SQLite's Tcl tests as a source of seeds.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_SUITE_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_SUITE_H

#include "harness/script/suite_rules.h"

extern const SuiteRules SQLITE_SUITE_RULES;

#endif
