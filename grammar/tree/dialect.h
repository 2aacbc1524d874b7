// What one SQLite build understands, so that nothing else is generated for it.
#ifndef PLANFUZZ_GRAMMAR_TREE_DIALECT_H
#define PLANFUZZ_GRAMMAR_TREE_DIALECT_H

#include "grammar/tree/tree.h"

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

// The functions that an engine has and sql.proto lacks. Plain data, so that processes can share it.
typedef struct {
  size_t count;
  UnlistedFunction functions[MOST_UNLISTED_FUNCTIONS];
  // Some of them are an extension's, of which nothing is known.
  bool has_extensions;
  // An extension has also replaced one of the core functions, as ICU does.
  bool replaces_core;
} Vocabulary;

typedef struct {
  // As in SQLITE_VERSION_NUMBER: 3.41.1 is 3041001.
  int version;
  bool has_json;
  bool has_math;
  bool has_rtree;
  bool has_fts5;
  // NULL if there is no engine to ask.
  const Vocabulary *vocabulary;
} Dialect;

// The release that brought each feature. The oldest release supported is 3.28.0.
enum {
  SINCE_AGGREGATE_FILTER = 3030000,
  SINCE_NULLS_ORDER = 3030000,
  SINCE_GENERATED_COLUMNS = 3031000,
  SINCE_UPDATE_FROM = 3033000,
  SINCE_SEVERAL_RECURSIVE_ARMS = 3034000,
  SINCE_RETURNING = 3035000,
  SINCE_CTE_HINTS = 3035000,
  SINCE_DROP_COLUMN = 3035000,
  SINCE_SEVERAL_UPSERTS = 3035000,
  SINCE_STRICT = 3037000,
  SINCE_JSON_ARROWS = 3038000,
  SINCE_RIGHT_JOIN = 3039000,
  SINCE_IS_DISTINCT = 3039000,
  SINCE_HAVING_ALONE = 3039000,
  SINCE_ROW_VALUE_LISTS = 3039000,
  SINCE_TYPED_NULL_ARMS = 3041000,
  SINCE_CONTENTLESS_DELETE = 3043000,
  SINCE_ORDERED_AGGREGATES = 3044000,
  SINCE_VIRTUAL_TABLE_CHECKS = 3044000,
  SINCE_JSON_VALID_FLAGS = 3045000,
  SINCE_VARIADIC_IIF = 3049000,
  SINCE_OUTER_NAMES_IN_ORDER = 3052000,
  SINCE_ALTERED_CONSTRAINTS = 3052000,
};

// NULL if the engine has not described a function that takes this call.
const UnlistedFunction *unlisted_function_for(Dialect dialect, const Expr *call);

// Reads major.minor[.patch] as a version like those above. Returns false if `text` is not that.
bool version_parse(const char *text, int absent_patch, int *version);

// Everything that the grammar can spell.
#define FULL_DIALECT ((Dialect){3999999, true, true, true, true})

#endif
