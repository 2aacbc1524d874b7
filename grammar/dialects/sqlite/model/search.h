// FTS5's queries as trees. Nothing outside this folder includes it.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_SEARCH_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_SEARCH_H

#include "grammar/dialects/sqlite/model/model_parts.h"
#include "grammar/dialects/sqlite/modules.h"

// A token, in lower case, with its place in the text.
typedef struct {
  const char *bytes;
  size_t offset;
  size_t length;
  bool is_prefix;
} Word;

typedef struct {
  Word *items;
  size_t n_items;
} Words;

typedef struct {
  Words words;
  // It must start its column.
  bool is_initial;
} Phrase;

// From the one that binds least tightly.
typedef enum { SEARCH_OR, SEARCH_AND, SEARCH_NOT, SEARCH_JUXTAPOSED, SEARCH_PHRASES } SearchKind;

typedef struct Search Search;
struct Search {
  SearchKind kind;
  const Search *left;
  const Search *right;
  // One phrase, or several that must be near each other, in one of these columns.
  Phrase *phrases;
  size_t n_phrases;
  uint64_t columns;
  size_t distance;
};

Words words_of(Model *model, Tokenizer tokenizer, Value text);
const Search *read_search(Model *model, const Object *table, const char *query, uint64_t columns);

#endif
