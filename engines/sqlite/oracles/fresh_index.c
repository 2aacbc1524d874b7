// SQLite's variant of the `twin` oracle: a full-text search finds the same in an index that is
// built in one go.
#include "grammar/dialects/sqlite/modules.h"
#include "grammar/tree/functions.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/scratch.h"

// Scores depend on settings and on how the index lies.
static bool reads_score(const Bound *bound) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Expr *expr = &(*node)->expr;
    const Column *column = (*node)->column;
    if (column ? column->hidden && same_name(column->name, "rank")
               : expr->op == OP__CALL && same_name(called_name(expr), "matchinfo"))
      return true;
  }
  return false;
}

// To roll back a virtual table's creation would be a test of its own.
static bool can_index_afresh(const Subject *subject, Site site) {
  const Object *table = site.range->table;
  ModuleKind kind = table ? module_options(table).kind : NO_MODULE;
  return (kind == FTS4 || kind == FTS5) && subject->bound->has_table_arguments &&
         !subject->catalog->has_left_main && !*site.range->source->schema &&
         !reads_score(subject->bound) && !in_transaction(subject);
}

static Statement *temporary_namesake(Arena *arena, const Object *table) {
  Statement *create = tree_clone(arena, table->definition);
  create->schema = "temp";
  for (size_t i = create->n_options; i-- > 0;) {
    if (is_option_named(create->options[i], "prefix") ||
        is_option_named(create->options[i], "columnsize"))
      REMOVE_AT(arena, create, options, i);
  }
  return create;
}

static Statement *copy_to_namesake(Arena *arena, const Object *table) {
  Columns columns = {0};
  Core *rows = core_from(arena, source_named(arena, table->name, ""));
  rows->from[0]->schema = "main";
  PUSH(arena, &columns, items, ((Column){.name = "rowid"}));
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->hidden)
      PUSH(arena, &columns, items, *column);
  }
  FOR_EACH(column, columns.items, columns.n_items) {
    core_add_result(arena, rows, expr_column(arena, "", column->name), "");
  }
  return scratch_insert(arena, table->name, columns, select_of(arena, rows));
}

// The copy takes the table's name, since a search spells that as a column.
static void check_fresh_index(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Object *table = site.range->table;
  Side first = ask_first(subject, NULL);
  Status status = run_statement_in_repro(subject, temporary_namesake(arena, table));
  if (status == STATUS_OK)
    status = run_statement_in_repro(subject, copy_to_namesake(arena, table));
  Side second = status == STATUS_OK
                    ? ask_second(subject, statement_with(arena, subject->bound, NULL, NULL))
                    : (Side){.answer = {STATUS_FAILED}};
  drop_scratch(subject, table->name);
  judge(subject, &first, &second,
        "A search finds the same in an index that is built in one go, without tuning.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__TWIN_FRESH_INDEX, 0, AT_RANGE, 1, can_index_afresh, check_fresh_index,
     .is_costly = true, .capabilities = CAN_MAKE_TEMP_TABLES},
};

const Oracle SQLITE_TWIN_VARIANTS = {ORACLE_ID__TWIN, VARIANTS_OF(VARIANTS)};
