#include "grammar/dialects/sqlite/releases.h"

#include "grammar/tree/functions.h"

#define VERB(name) (FEATURE_VERB + VERB__##name)
#define OP(name) (FEATURE_OPERATOR + OP__##name)
#define FN(name) (FEATURE_FUNCTION + FN__##name)
#define JOIN(name) (FEATURE_JOIN + JOIN__##name)
#define MODULE(name) (FEATURE_MODULE + MODULE__##name)
// A list that ends with FEATURE_COUNT.
#define FEATURES(...) ((const Feature[]){__VA_ARGS__, FEATURE_COUNT})

// What each release brought.
static const struct {
  int release;
  const Feature *features;
} RELEASES[] = {
    {3030000, FEATURES(FEATURE_AGGREGATE_FILTER, FEATURE_NULLS_ORDER)},
    {3031000, FEATURES(FEATURE_GENERATED_COLUMNS)},
    {3032000, FEATURES(FN(iif))},
    {3033000, FEATURES(FEATURE_UPDATE_FROM)},
    {3034000, FEATURES(FEATURE_SEVERAL_RECURSIVE_ARMS, FEATURE_TRIGRAMS, FN(substring))},
    {3035000, FEATURES(FEATURE_RETURNING, FEATURE_CTE_HINTS, VERB(DROP_COLUMN),
                       FEATURE_SEVERAL_UPSERTS, FN(sign))},
    {3037000, FEATURES(FEATURE_STRICT_TABLES, FEATURE_CHECKED_NEW_COLUMNS)},
    {3038000, FEATURES(OP(JSON_ARROW), OP(JSON_DOUBLE_ARROW), FN(format), FN(unixepoch))},
    {3039000, FEATURES(JOIN(RIGHT), JOIN(FULL), OP(IS_DISTINCT), OP(IS_NOT_DISTINCT),
                       FEATURE_HAVING_ALONE, FEATURE_ROW_VALUE_LISTS)},
    {3041000, FEATURES(FEATURE_TYPED_NULL_ARMS, FN(unhex))},
    {3042000, FEATURES(FN(json_error_position))},
    {3043000, FEATURES(FEATURE_CONTENTLESS_DELETE, FN(octet_length), FN(timediff))},
    {3044000, FEATURES(FEATURE_ORDERED_AGGREGATES, FEATURE_VIRTUAL_TABLE_CHECKS, FN(concat),
                       FN(concat_ws), FN(string_agg))},
    {3045000, FEATURES(FEATURE_JSON_VALID_FLAGS, FEATURE_TOKEN_DATA, FN(jsonb), FN(jsonb_array),
                       FN(jsonb_extract), FN(jsonb_insert), FN(jsonb_object), FN(jsonb_patch),
                       FN(jsonb_remove), FN(jsonb_replace), FN(jsonb_set))},
    {3046000, FEATURES(FN(json_pretty))},
    {3047000, FEATURES(FEATURE_LOCALES)},
    {3049000, FEATURES(FEATURE_VARIADIC_IIF)},
    {3050000, FEATURES(FN(unistr))},
    {3052000, FEATURES(FEATURE_OUTER_NAMES_IN_ORDER, VERB(ADD_CHECK), VERB(DROP_CONSTRAINT),
                       VERB(SET_NOT_NULL), VERB(DROP_NOT_NULL))},
};

static void remove_all(Dialect *dialect, const Feature *features) {
  for (; *features != FEATURE_COUNT; features++)
    dialect_remove(dialect, *features);
}

Dialect sqlite_dialect(int release, unsigned lacked_parts) {
  Dialect dialect = FULL_DIALECT;
  FOR_EACH(row, RELEASES, COUNT_OF(RELEASES)) {
    if (release < row->release)
      remove_all(&dialect, row->features);
  }
  for (Fn fn = 0; fn < fn__descriptor.n_values; fn++) {
    if ((lacked_parts & LACKS_JSON && is_json_function(fn)) ||
        (lacked_parts & LACKS_MATH && function_of(fn)->family == FAMILY_MATH))
      dialect_remove(&dialect, FEATURE_FUNCTION + fn);
  }
  if (lacked_parts & LACKS_JSON)
    remove_all(&dialect, FEATURES(FEATURE_JSON_TABLES, OP(JSON_ARROW), OP(JSON_DOUBLE_ARROW)));
  if (lacked_parts & LACKS_RTREE)
    remove_all(&dialect, FEATURES(MODULE(rtree), MODULE(rtree_i32)));
  if (lacked_parts & LACKS_FTS5)
    dialect_remove(&dialect, MODULE(fts5));
  return dialect;
}
