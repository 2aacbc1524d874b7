// What the arguments of SQLite's own virtual tables say: rtree.html, fts3.html and fts5.html.
#ifndef PLANFUZZ_GRAMMAR_BIND_MODULES_H
#define PLANFUZZ_GRAMMAR_BIND_MODULES_H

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

#endif
