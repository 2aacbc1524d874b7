// What must hold of the calls that the model leaves to its host, as pairs of expressions that are
// equal.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_LAWS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_LAWS_H

#include "grammar/dialects/sqlite/model/model.h"

// A law for one call. The three are SQL without columns or parameters.
typedef struct {
  // One sentence.
  const char *rule;
  const char *tested;
  const char *right;
  const char *condition;
} Claim;

typedef struct {
  Claim *items;
  size_t n_items;
} Claims;

Claims claims_about(Arena *arena, const BorrowedCall *borrowed);

#endif
