// The options of FTS5 that a tree can hold. None of them changes which rows the table stores.
#ifndef PLANFUZZ_GRAMMAR_TREE_MODULE_OPTIONS_H
#define PLANFUZZ_GRAMMAR_TREE_MODULE_OPTIONS_H

#include "grammar/tree/dialect.h"

bool is_module_option(const char *text);
// True of any text that is not a listed option.
bool dialect_has_option(const Dialect *dialect, const char *text);
// Whether the CREATE VIRTUAL TABLE has that column's bit set in `unindexed`.
bool is_unindexed(const Statement *create, size_t column);

#endif
