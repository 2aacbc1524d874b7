// What an account of a change has to know of SQLite's source.
#ifndef PLANFUZZ_ENGINES_SQLITE_RECIPE_CHANGE_RULES_H
#define PLANFUZZ_ENGINES_SQLITE_RECIPE_CHANGE_RULES_H

#include "harness/source/change_rules.h"

extern const ChangeRules SQLITE_CHANGE_RULES;

#endif
