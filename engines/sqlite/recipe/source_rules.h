// SQLite's source, whose unit is the amalgamation.
#ifndef PLANFUZZ_ENGINES_SQLITE_RECIPE_SOURCE_RULES_H
#define PLANFUZZ_ENGINES_SQLITE_RECIPE_SOURCE_RULES_H

#include "harness/source/source_map.h"

extern const SourceRules SQLITE_SOURCE_RULES;

#endif
