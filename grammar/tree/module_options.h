// The options of FTS5 that a tree can hold. None of them changes which rows the table stores.
#ifndef PLANFUZZ_GRAMMAR_TREE_MODULE_OPTIONS_H
#define PLANFUZZ_GRAMMAR_TREE_MODULE_OPTIONS_H

#include "grammar/tree/tree.h"

// The release that brought the option, as in Dialect. 0 if `text` does not spell a listed one.
int module_option_since(const char *text);
// Whether the CREATE VIRTUAL TABLE has that column's bit set in `unindexed`.
bool is_unindexed(const Statement *create, size_t column);

#endif
