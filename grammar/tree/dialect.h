// What one engine understands, as a set of features, so that nothing else is generated for it.
#ifndef PLANFUZZ_GRAMMAR_TREE_DIALECT_H
#define PLANFUZZ_GRAMMAR_TREE_DIALECT_H

#include "grammar/tree/tree.h"

// A part of SQL that an engine may have or lack. After those of features.def, each value of six
// enums is one, such as FEATURE_VERB + VERB__VACUUM. Each can be absent by itself, but for what
// repair falls back on: NULL, integers, columns and the comma join. features_test says when an enum
// has outgrown its range.
typedef enum {
#define NAMED_FEATURE(identifier, name) FEATURE_##identifier,
#include "grammar/tree/features.def"
  FEATURE_VERB,
  FEATURE_OPERATOR = FEATURE_VERB + 48,
  FEATURE_FUNCTION = FEATURE_OPERATOR + 80,
  FEATURE_PRAGMA = FEATURE_FUNCTION + 144,
  FEATURE_MODULE = FEATURE_PRAGMA + 24,
  FEATURE_JOIN = FEATURE_MODULE + 8,
  FEATURE_COUNT = FEATURE_JOIN + 8,
} Feature;

// Such as "RETURNING" or "function concat". NULL for a number that stands for nothing.
const char *feature_name(Arena *arena, Feature feature);

enum { MOST_UNLISTED_FUNCTIONS = 1000, LONGEST_FUNCTION_NAME = 63, ANY_ARGUMENTS = -1 };

typedef struct {
  char name[LONGEST_FUNCTION_NAME + 1];
  int n_args;
  // The value of Fn that stands for its kind.
  Fn fn;
  // It may do more than give a value, so a check must not call it again.
  bool has_side_effects;
  // The generator should call it.
  bool is_worth_calling;
} UnlistedFunction;

enum { MOST_UNLISTED_TABLES = 16, MOST_UNLISTED_COLUMNS = 8 };

// A table-valued function that is worth calling. Any further columns are left out.
typedef struct {
  char name[LONGEST_FUNCTION_NAME + 1];
  size_t n_args;
  size_t n_columns;
  char columns[MOST_UNLISTED_COLUMNS][LONGEST_FUNCTION_NAME + 1];
} UnlistedTable;

// The functions that an engine has and sql.proto lacks. Plain data, so that processes can share it.
typedef struct {
  size_t count;
  UnlistedFunction functions[MOST_UNLISTED_FUNCTIONS];
  // Some of them are an extension's, of which nothing is known.
  bool has_extensions;
  // An extension has also replaced one of the core functions, as ICU does.
  bool replaces_core;
  size_t n_tables;
  UnlistedTable tables[MOST_UNLISTED_TABLES];
} Vocabulary;

// Plain data but for `vocabulary`, and small enough to pass by value.
typedef struct {
  // A bit for each Feature that the engine lacks.
  uint8_t lacks[(FEATURE_COUNT + 7) / 8];
  // NULL if there is no engine to ask.
  const Vocabulary *vocabulary;
} Dialect;

// Everything that the grammar can spell.
#define FULL_DIALECT ((Dialect){{0}})

static inline bool dialect_has(const Dialect *dialect, Feature feature) {
  return !(dialect->lacks[feature / 8] >> feature % 8 & 1);
}

static inline void dialect_remove(Dialect *dialect, Feature feature) {
  dialect->lacks[feature / 8] |= 1 << feature % 8;
}

// NULL if the engine has not described a function that takes this call.
const UnlistedFunction *unlisted_function_for(Dialect dialect, const Expr *call);

// Reads major.minor[.patch] as a number: 3.41.1 is 3041001. Returns false if `text` is not that.
bool version_parse(const char *text, int absent_patch, int *version);

#endif
