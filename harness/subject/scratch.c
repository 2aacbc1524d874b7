#include "harness/subject/scratch.h"

#include "grammar/syntax/print.h"
#include "grammar/tree/dialect_kind.h"
#include "harness/subject/state.h"

static bool name_is_in_use(const Subject *subject, const char *name) {
  const With *with = subject->bound->with;
  for (size_t i = 0; with && i < with->n_tables; i++) {
    if (same_name(with->tables[i]->name, name))
      return true;
  }
  for (size_t i = 0; i < subject->bound->n_ranges; i++) {
    if (same_name(subject->bound->ranges[i]->alias, name))
      return true;
  }
  // Tables of two schemas may share a name, and their copies must not.
  const State *state = subject->progress->state;
  FOR_EACH(copy, state->copies, state->n_copies) {
    if (same_name(copy->made_by.create->name, name))
      return true;
  }
  return catalog_relation(subject->catalog, name) != NULL;
}

char *scratch_name(const Subject *subject, const char *wish) {
  char *name = (char *)wish;
  while (name_is_in_use(subject, name))
    name = arena_format(subject->arena, "%s_", name);
  return name;
}

static Statement *scratch_table(Arena *arena, const char *name, Columns columns) {
  Statement *create = statement_of(arena, VERB__CREATE_TABLE, name);
  create->temporary = true;
  create->table = NODE(arena, table_def);
  for (size_t i = 0; i < columns.n_items; i++) {
    Type type = columns.items[i].type;
    ColumnDef *column = NODE(arena, column_def);
    column->name = columns.items[i].name;
    column->type = (char *)declared_type_of(type.affinity);
    if (equates_unlike_text(type.collation))
      APPEND(arena, column, constraints, constraint_collate(arena, type.collation));
    PUSH(arena, create->table, columns, column);
  }
  return create;
}

Statement *scratch_insert(Arena *arena, const char *name, Columns columns, const Select *rows) {
  Statement *insert = statement_of(arena, VERB__INSERT, name);
  for (size_t i = 0; i < columns.n_items; i++)
    PUSH(arena, insert, columns, columns.items[i].name);
  insert->select = (Select *)rows;
  return insert;
}

ScratchTable plan_scratch(Arena *arena, const char *name, Columns columns, const Select *rows) {
  if (!DIALECT_KIND->semantics.tables_keep_types)
    return (ScratchTable){scratch_table(arena, name, columns),
                          scratch_insert(arena, name, (Columns){0}, rows)};
  Statement *create = statement_of(arena, VERB__CREATE_TABLE_AS, name);
  create->temporary = true;
  create->select = (Select *)rows;
  FOR_EACH(column, columns.items, columns.n_items) {
    PUSH(arena, create, columns, column->name);
  }
  return (ScratchTable){create};
}

Status make_scratch(const Subject *subject, ScratchTable table) {
  Status status = run_statement_in_repro(subject, table.create);
  return status == STATUS_OK && table.fill ? run_statement_in_repro(subject, table.fill) : status;
}

static const char *drop_scratch_sql(Arena *arena, const char *name) {
  return arena_format(arena, "DROP TABLE IF EXISTS %s.%s", DIALECT_KIND->semantics.temporary_schema,
                      print_name(arena, name));
}

void drop_scratch(const Subject *subject, const char *name) {
  run_in_repro(subject, drop_scratch_sql(subject->arena, name));
}

// An INTEGER PRIMARY KEY stays one: it is the only column that has no collation at all.
static PlainCopy plan_copy(const Subject *subject, const Object *table) {
  Arena *arena = subject->progress->state->arena;
  const char *name = arena_format(
      arena, "%s", scratch_name(subject, arena_format(arena, "plain_%s", table->name)));
  Columns columns = {0};
  const char *rowid = rowid_name(table);
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (!table->columns.items[i].hidden)
      PUSH(arena, &columns, items, table->columns.items[i]);
  }
  Statement *create = scratch_table(arena, name, columns);
  for (size_t i = 0; i < columns.n_items; i++) {
    if (!columns.items[i].is_rowid)
      continue;
    create->table->columns[i]->type = "INTEGER";
    APPEND(arena, create->table->columns[i], constraints,
           constraint_of(arena, CONSTRAINT__KIND__PRIMARY_KEY));
    rowid = NULL;
  }
  if (rowid)
    PUSH(arena, &columns, items, ((Column){.name = (char *)rowid}));
  Core *rows = core_from(arena, source_of_table(arena, subject->catalog, table));
  rows->from[0]->not_indexed = may_use(subject, CAN_HINT_INDEXES);
  for (size_t i = 0; i < columns.n_items; i++)
    core_add_result(arena, rows, expr_column(arena, "", columns.items[i].name), "");
  const Select *select = select_of(arena, rows);
  return (PlainCopy){table,
                     DIALECT_KIND->semantics.tables_keep_types
                         ? plan_scratch(arena, name, columns, select)
                         : (ScratchTable){create, scratch_insert(arena, name, columns, select)}};
}

static void add_statement_to_repro(const Subject *subject, const Statement *statement) {
  if (statement)
    add_to_repro(subject, (ReproLine){REPRO_SQL, print_statement(subject->arena, statement), 0});
}

const char *plain_copy(const Subject *subject, const Object *table, Status *status) {
  State *state = subject->progress->state;
  FOR_EACH(copy, state->copies, state->n_copies) {
    if (copy->table == table) {
      add_statement_to_repro(subject, copy->made_by.create);
      add_statement_to_repro(subject, copy->made_by.fill);
      return copy->made_by.create->name;
    }
  }
  PlainCopy copy = plan_copy(subject, table);
  *status = make_scratch(subject, copy.made_by);
  if (*status != STATUS_OK) {
    drop_scratch(subject, copy.made_by.create->name);
    return NULL;
  }
  PUSH(state->arena, state, copies, copy);
  return copy.made_by.create->name;
}

void drop_plain_copies(const Subject *subject) {
  State *state = subject->progress->state;
  FOR_EACH(copy, state->copies, state->n_copies) {
    run_aside(subject, drop_scratch_sql(subject->arena, copy->made_by.create->name));
  }
  state->n_copies = 0;
}
