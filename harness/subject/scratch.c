#include "harness/subject/scratch.h"

#include "grammar/syntax/print.h"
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
  return catalog_relation(subject->catalog, name) != NULL;
}

char *scratch_name(const Subject *subject, const char *wish) {
  char *name = (char *)wish;
  while (name_is_in_use(subject, name))
    name = arena_format(subject->arena, "%s_", name);
  return name;
}

Statement *scratch_table(Arena *arena, const char *name, Columns columns) {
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

static const char *drop_scratch_sql(Arena *arena, const char *name) {
  return arena_format(arena, "DROP TABLE IF EXISTS temp.%s", print_name(arena, name));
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
  return (PlainCopy){table, create, scratch_insert(arena, name, columns, select_of(arena, rows))};
}

const char *plain_copy(const Subject *subject, const Object *table, Status *status) {
  State *state = subject->progress->state;
  for (size_t i = 0; i < state->n_copies; i++) {
    const PlainCopy *copy = &state->copies[i];
    if (copy->table == table) {
      add_to_repro(subject,
                   (ReproLine){REPRO_SQL, print_statement(subject->arena, copy->create), 0});
      add_to_repro(subject, (ReproLine){REPRO_SQL, print_statement(subject->arena, copy->fill), 0});
      return copy->create->name;
    }
  }
  PlainCopy copy = plan_copy(subject, table);
  *status = run_statement_in_repro(subject, copy.create);
  if (*status != STATUS_OK)
    return NULL;
  *status = run_statement_in_repro(subject, copy.fill);
  if (*status != STATUS_OK) {
    drop_scratch(subject, copy.create->name);
    return NULL;
  }
  PUSH(state->arena, state, copies, copy);
  return copy.create->name;
}

void drop_plain_copies(const Subject *subject) {
  State *state = subject->progress->state;
  for (size_t i = 0; i < state->n_copies; i++)
    run_aside(subject, drop_scratch_sql(subject->arena, state->copies[i].create->name));
  state->n_copies = 0;
}
