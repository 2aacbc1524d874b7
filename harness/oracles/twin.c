// A query gives the same answer on plain copies of its tables: the same values, affinities and
// collations, and no indexes, keys, constraints, generated columns, partitions or virtual tables.
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/scratch.h"

#include <math.h>

static bool can_be_copied(const Range *range) {
  return range->table && stores_rows(range->table) && !range->source->n_arguments;
}

static bool is_plain_already(const Catalog *catalog, const Object *table) {
  const TableDef *definition = table->definition->table;
  if (!definition || definition->strict || definition->partitioning || definition->bound ||
      table->is_partly_known || has_indexes(catalog, table))
    return false;
  for (size_t i = 0; i < definition->n_columns; i++) {
    if (table->columns.items[i].is_generated ||
        column_constraint(definition->columns[i], CONSTRAINT__KIND__NOT_NULL))
      return false;
  }
  return true;
}

static bool copies_would_differ(const Subject *subject, Site site) {
  const Bound *bound = subject->bound;
  bool can_use_copies = !bound->has_table_arguments && !reads_reflective_table(bound);
  for (size_t i = 0; can_use_copies && i < bound->n_ranges; i++) {
    if (can_be_copied(bound->ranges[i]) &&
        !is_plain_already(subject->catalog, bound->ranges[i]->table))
      return true;
  }
  return false;
}

typedef struct {
  const Subject *subject;
  // The copy of each table met so far.
  struct Copied {
    const Object *table;
    const char *name;
  } * copied;
  size_t n_copied;
  Status status;
} Copying;

static const char *copy_name(Copying *copying, const Object *table) {
  for (size_t i = 0; i < copying->n_copied; i++) {
    if (copying->copied[i].table == table)
      return copying->copied[i].name;
  }
  const char *name = plain_copy(copying->subject, table, &copying->status);
  PUSH(copying->subject->arena, copying, copied, ((struct Copied){table, name}));
  return name;
}

static void *use_copy(const void *node, void *context) {
  Copying *copying = context;
  const Subject *subject = copying->subject;
  const Range *range = range_of_source(subject->bound, node);
  if (!range || !can_be_copied(range) || copying->status != STATUS_OK ||
      is_plain_already(subject->catalog, range->table))
    return NULL;
  Source *source = tree_shallow(subject->arena, node);
  source->name = (char *)copy_name(copying, range->table);
  source->schema = "";
  source->alias = range->alias;
  source->on = tree_rewrite(subject->arena, source->on, use_copy, context);
  return source;
}

// A virtual table or column may hold one, but a plain REAL column drops its sign.
static bool has_copied_negative_zero(const Copying *copying) {
  const Subject *subject = copying->subject;
  FOR_EACH(copied, copying->copied, copying->n_copied) {
    Columns columns = copied->table->columns;
    Rows rows = run_aside(subject, contents_sql(subject, copied->table, false)).rows;
    for (size_t i = 0; i < rows.count * rows.width; i++) {
      const Value *value = &rows.values[i];
      if (columns.items[i % rows.width].type.affinity == AFFINITY_REAL &&
          value->type == VALUE_REAL && value->real == 0 && signbit(value->real))
        return true;
    }
  }
  return false;
}

static void check_plain_copy(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  Copying copying = {.subject = subject};
  const Select *on_copies = rewritten_statement(subject->arena, subject->bound, use_copy, &copying);
  if (copying.status != STATUS_OK) {
    record_failure(subject, copying.status);
    return;
  }
  Side second = ask_second(subject, on_copies);
  if (answers_differ(subject, &first, &second) && has_copied_negative_zero(&copying))
    record_inconclusive(subject, REASON_UNDOCUMENTED);
  else
    judge(subject, &first, &second, "A query gives the same answer on plain copies of its tables.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__TWIN_PLAIN_COPY, 1, AT_STATEMENT, 1, copies_would_differ, check_plain_copy,
     .is_costly = true, .capabilities = CAN_MAKE_TEMP_TABLES},
};

const Oracle TWIN_ORACLE = {ORACLE_ID__TWIN, PHASE_AFTER_RUN,      NEEDS_ROWS,
                            .share = 45,     .share_if_empty = 15, VARIANTS_OF(VARIANTS)};
