// A query gives the same answer whatever has happened to its prepared statement, and around it.
#include "grammar/syntax/print.h"
#include "harness/oracles/prepared.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"

// ---- New bindings ----

// Each parameter first has the value of the next, and the last one NULL.
static void check_new_bindings(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  RunOptions right = {0};
  const Select *select = with_parameters_for_literals(subject, &right);
  const char *sql = print_select(subject->arena, select);
  Value *others = NEW_ARRAY(subject->arena, Value, right.n_parameters);
  for (size_t i = 1; i < right.n_parameters; i++)
    others[i - 1] = right.parameters[i];
  keep_prepared(subject, sql, (RunOptions){others, right.n_parameters, KEEP_AFTER_RUN});
  Side second = resume_kept(subject, sql, select, right);
  judge(subject, &first, &second, "A prepared statement keeps nothing of its earlier bindings.");
}

// ---- Writes in between ----

// A write that runs out of its budget would take the script's transaction with it.
static bool can_write_between(const Subject *subject, Site site) {
  const Object *table = site.range->table;
  return table && table->kind == OBJECT_TABLE && table->schema && !table->is_reflective &&
         !reads_reflective_table(subject->bound) && engine_says(subject, MAY_UNDO_WRITES) &&
         !in_transaction(subject);
}

static void take_back(const Subject *subject) {
  if (!in_transaction(subject))
    return;
  run_in_repro(subject, "ROLLBACK TO meanwhile");
  run_in_repro(subject, "RELEASE meanwhile");
}

static const char *column_to_index(const Subject *subject, const Range *range) {
  const Column *chosen = range->table->columns.items;
  FOR_EACH(node, subject->bound->exprs, subject->bound->n_exprs) {
    if ((*node)->column && (*node)->range == range &&
        find_column(range->table->columns, (*node)->column->name))
      chosen = (*node)->column;
  }
  return chosen->name;
}

static void check_new_schema(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Object *table = site.range->table;
  Side first = ask_first(subject, NULL);
  keep_prepared(subject, subject->sql, (RunOptions){.keeping = KEEP_AFTER_RUN});
  run_in_repro(subject, "SAVEPOINT meanwhile");
  run_in_repro(subject,
               arena_format(arena, "CREATE INDEX %s.meanwhile ON %s(%s)",
                            print_name(arena, table->schema), print_name(arena, table->name),
                            print_name(arena, column_to_index(subject, site.range))));
  Side second = resume_kept(subject, subject->sql, first.select, (RunOptions){0});
  take_back(subject);
  judge(subject, &first, &second, "A prepared statement follows a change of the schema.");
}

// A trigger could write a virtual table, whose cursors need not survive a rollback.
static bool can_pause(const Subject *subject, Site site) {
  return subject_answer(subject)->rows.count && can_write_between(subject, site) &&
         !catalog_has_kind(subject->catalog, OBJECT_TRIGGER) &&
         !catalog_has_kind(subject->catalog, OBJECT_OPAQUE_PART);
}

// Without a WHERE, the table would be emptied in one step.
static void check_pause(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Object *table = site.range->table;
  Side first = ask_first(subject, NULL);
  keep_prepared(subject, subject->sql, (RunOptions){.keeping = KEEP_AT_FIRST_ROW});
  run_in_repro(subject, "SAVEPOINT meanwhile");
  run_in_repro(subject,
               arena_format(arena, "DELETE FROM %s.%s WHERE 1", print_name(arena, table->schema),
                            print_name(arena, table->name)));
  take_back(subject);
  Side second = resume_kept(subject, subject->sql, first.select, (RunOptions){0});
  // lang_transaction.html lets a rollback end a pending read.
  if (strcmp(second.answer.message, "abort due to ROLLBACK") == 0)
    second.answer.status = STATUS_FAILED;
  judge(subject, &first, &second,
        "A query goes on as it would have, after a write that was rolled back.");
}

// ---- Limits ----

// A module runs statements of its own, and one that meets a limit may leave it unusable.
static bool reads_no_module(const Subject *subject, Site site) {
  FOR_EACH(range, subject->bound->ranges, subject->bound->n_ranges) {
    if ((*range)->table && (*range)->table->kind != OBJECT_TABLE)
      return false;
  }
  return true;
}

static int longest_value(const Rows *rows) {
  size_t longest = 0;
  FOR_EACH(value, rows->values, rows->count * rows->width) {
    if ((value->type == VALUE_TEXT || value->type == VALUE_BLOB) && value->length > longest)
      longest = value->length;
  }
  return (int)longest;
}

// Each limit just lets the answer through, but perhaps not what leads to it.
static void check_limits(const Subject *subject, Site site) {
  enum { LEAST_LENGTH_LIMIT = 30 };
  Side first = ask_first(subject, NULL);
  int length = longest_value(&first.answer.rows);
  RunOptions options = {.lowered = LIMIT_OF_COLUMNS, .limit = (int)first.answer.rows.width};
  if (site.way)
    options = (RunOptions){.lowered = LIMIT_OF_LENGTH, .limit = LEAST_LENGTH_LIMIT + length};
  add_to_repro(subject,
               (ReproLine){REPRO_LIMIT, site.way ? "SQLITE_LIMIT_LENGTH" : "SQLITE_LIMIT_COLUMN",
                           (uint32_t)options.limit});
  Side second = ask_sql(subject, REPRO_SECOND_QUERY, subject->sql, &options);
  second.select = first.select;
  if (second.answer.status == STATUS_OK)
    judge(subject, &first, &second, "Under a lower limit, a query fails or gives the same answer.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__HISTORY_NEW_BINDINGS, 3, AT_STATEMENT, 1, has_literal, check_new_bindings,
     .capabilities = CAN_KEEP_STATEMENTS},
    {VARIANT__HISTORY_NEW_SCHEMA, 1, AT_RANGE, 1, can_write_between, check_new_schema,
     .is_costly = true, .capabilities = CAN_KEEP_STATEMENTS | CAN_UNDO},
    {VARIANT__HISTORY_PAUSE, 4, AT_RANGE, 1, can_pause, check_pause, .is_costly = true,
     .capabilities = CAN_KEEP_STATEMENTS | CAN_UNDO},
    {VARIANT__HISTORY_LIMITS, 2, AT_STATEMENT, 2, reads_no_module, check_limits,
     .capabilities = CAN_LOWER_LIMITS},
};

const Oracle HISTORY_ORACLE = {ORACLE_ID__HISTORY, PHASE_AFTER_RUN,     NEEDS_ROWS,
                               .share = 8,         .share_if_empty = 2, VARIANTS_OF(VARIANTS)};
