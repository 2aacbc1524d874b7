// What one SQLite build understands, so that nothing else is generated for it.
#ifndef PLANFUZZ_GRAMMAR_TREE_DIALECT_H
#define PLANFUZZ_GRAMMAR_TREE_DIALECT_H

#include <stdbool.h>

typedef struct {
  // As in SQLITE_VERSION_NUMBER: 3.41.1 is 3041001.
  int version;
  bool has_json;
  bool has_math;
  bool has_rtree;
  bool has_fts5;
} Dialect;

// The release that brought each feature. The oldest release supported is 3.28.0.
enum {
  SINCE_AGGREGATE_FILTER = 3030000,
  SINCE_NULLS_ORDER = 3030000,
  SINCE_GENERATED_COLUMNS = 3031000,
  SINCE_UPDATE_FROM = 3033000,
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
  SINCE_ORDERED_AGGREGATES = 3044000,
};

// Reads major.minor[.patch] as a version like those above. Returns false if `text` is not that.
bool version_parse(const char *text, int absent_patch, int *version);

// Everything that the grammar can spell.
#define FULL_DIALECT ((Dialect){3999999, true, true, true, true})

#endif
