// Narrows the comparison of a large table, so that neither build's rows are all in memory at once.
#include "grammar/syntax/print.h"
#include "harness/oracles/reference/divergence.h"

#include <inttypes.h>

enum { ROWS_IN_A_SLICE = 50000 };

// Both ends are included.
typedef struct {
  int64_t first;
  int64_t last;
} Rowids;

static const char *all_rows_sql(const Subject *subject, const Object *table) {
  Arena *arena = subject->arena;
  Select *all = select_all_from(arena, source_of_table(arena, subject->catalog, table));
  if (rowid_name(table))
    core_add_result(arena, all->cores[0], expr_column(arena, "", rowid_name(table)), "");
  return print_select(arena, all);
}

static const char *slice_sql(const Subject *subject, const Object *table, Rowids slice) {
  return arena_format(subject->arena, "%s WHERE %s BETWEEN %" PRId64 " AND %" PRId64,
                      all_rows_sql(subject, table), rowid_name(table), slice.first, slice.last);
}

static Rowids slice_from(const Subject *subject, const Object *table, int64_t first) {
  Rowids slice = {first, INT64_MAX};
  const char *sql =
      arena_format(subject->arena, "%s ORDER BY %s LIMIT 1 OFFSET %d",
                   slice_sql(subject, table, slice), rowid_name(table), ROWS_IN_A_SLICE - 1);
  Rows last = run_aside_in_full(subject, sql).rows;
  slice.last = last.count ? last.values[last.width - 1].integer : INT64_MAX;
  return slice;
}

static bool is_same_on_both(const Subject *subject, const Object *table, Rowids slice) {
  Arena scratch = {0};
  Subject with_scratch = *subject;
  with_scratch.arena = &scratch;
  const char *sql = slice_sql(subject, table, slice);
  Answer own = run_aside_in_full(&with_scratch, sql);
  Answer other = run_on_reference_aside(&with_scratch, sql);
  bool is_same = own.status == STATUS_OK && answers_match(&scratch, &own, &other, false);
  arena_free(&scratch);
  return is_same;
}

const char *differing_rows_sql(const Subject *subject, const Object *table) {
  bool may_be_large =
      subject->options->database_file && table->kind == OBJECT_TABLE && rowid_name(table);
  Rowids slice = may_be_large ? slice_from(subject, table, INT64_MIN) : (Rowids){0, INT64_MAX};
  if (slice.last == INT64_MAX)
    return all_rows_sql(subject, table);
  Rowids differing = {INT64_MAX, INT64_MIN};
  for (;; slice = slice_from(subject, table, slice.last + 1)) {
    if (!is_same_on_both(subject, table, slice))
      differing =
          (Rowids){slice.first < differing.first ? slice.first : differing.first, slice.last};
    // An engine with a bug must not keep this going.
    if (slice.last == INT64_MAX || slice.last < slice.first)
      return slice.last == INT64_MAX ? slice_sql(subject, table, differing)
                                     : all_rows_sql(subject, table);
  }
}
