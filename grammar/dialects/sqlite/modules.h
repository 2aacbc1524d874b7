// What the arguments of SQLite's own virtual tables say: rtree.html, fts3.html and fts5.html.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODULES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODULES_H

#include "grammar/bind/catalog.h"

// A table whose rows come from elsewhere, or that changes them, is of no kind.
typedef enum { NO_MODULE, REAL_RTREE, INTEGER_RTREE, FTS4, FTS5 } ModuleKind;

typedef enum { TOKENIZER_UNICODE61, TOKENIZER_ASCII, TOKENIZER_TRIGRAM, TOKENIZER_OTHER } Tokenizer;

typedef struct {
  ModuleKind kind;
  Tokenizer tokenizer;
  // Bit N for column N, if a search passes it over or it is no coordinate.
  uint64_t unindexed;
} ModuleOptions;

ModuleOptions module_options(const Object *table);

// Whether `option` is one like `name = value`.
bool is_option_named(const char *option, const char *name);
// These two are false of a table that is not virtual. The second says whether the arguments hold
// that name, as those of fts5vocab and of an external content table do.
bool has_module_option(const Object *table, const char *name);
bool arguments_name(Arena *arena, const Object *table, const char *name);

#endif
