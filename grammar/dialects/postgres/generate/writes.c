// Rows, and the statements that change them.
#include "grammar/dialects/postgres/generate/productions.h"

#include <assert.h>

// ---- Rows ----

static const ColumnDef *definition_of(const Object *table, const Column *column) {
  return table->definition->table->columns[column - table->columns.items];
}

Expr *pg_referring_value(Generator *g, const Object *table, const Column *column, size_t pivot) {
  const Constraint *reference =
      column_constraint(definition_of(table, column), CONSTRAINT__KIND__REFERENCES);
  if (!reference || !reference->foreign->n_columns)
    return NULL;
  Expr *key = sample_of(g, reference->foreign->table, reference->foreign->columns[0], pivot);
  return key ? key : expr_of(g->arena, OP__NULL);
}

// A bare literal that keeps the column's constraints.
static Expr *value_for(Generator *g, const Object *table, const Column *column) {
  const ColumnDef *definition = definition_of(table, column);
  Expr *referring = pg_referring_value(g, table, column, some_pivot(g));
  bool takes_null = !column_constraint(definition, CONSTRAINT__KIND__NOT_NULL) &&
                    !column_constraint(definition, CONSTRAINT__KIND__PRIMARY_KEY);
  DataType type = column->type.data_type;
  if (referring)
    return referring;
  if (!type || (takes_null && chance(g, PG_STORED_NULL)))
    return expr_of(g->arena, OP__NULL);
  size_t lowest = column_constraint(definition, CONSTRAINT__KIND__CHECK) != NULL;
  size_t index = lowest + below(g, pg_count_of_values(type) - lowest);
  return lowest ? pg_value_at(g, type, index) : pg_value_near(g, type, index);
}

static Columns writable_columns(Generator *g, const Object *table) {
  Columns writable = {0};
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->is_generated)
      PUSH(g->arena, &writable, items, *column);
  }
  return writable;
}

static Expr *value_for_name(Generator *g, const Object *table, const char *name) {
  const Column *column = find_column(table->columns, name);
  return column && table->kind == OBJECT_TABLE ? value_for(g, table, column)
                                               : expr_of(g->arena, OP__NULL);
}

Row *pg_row(Generator *g, const Object *table, char *const *names, size_t count) {
  Row *row = NODE(g->arena, row);
  Columns writable = writable_columns(g, table);
  for (size_t i = 0; i < (count ? count : writable.n_items); i++)
    PUSH(g->arena, row, values,
         value_for_name(g, table, count ? names[i] : writable.items[i].name));
  return row;
}

// It passes over duplicates.
static Statement *insert_into(Generator *g, const Object *table, Select *rows) {
  Statement *insert = statement_on(g, VERB__INSERT, table);
  Columns writable = writable_columns(g, table);
  for (size_t i = 0; writable.n_items < table->columns.n_items && i < writable.n_items; i++)
    PUSH(g->arena, insert, columns, writable.items[i].name);
  insert->select = rows;
  if (has_indexes(&g->catalog, table))
    PUSH(g->arena, insert->write, upserts, NODE(g->arena, upsert));
  return insert;
}

static Select *listed_rows(Generator *g, const Object *table, size_t count) {
  Core *values = NODE(g->arena, core);
  while (values->n_rows < count)
    PUSH(g->arena, values, rows, pg_row(g, table, NULL, 0));
  return select_of(g->arena, values);
}

// Enough for several batches of an incremental sort, or that a sort or a hash table outgrows the
// least work_mem. NULL if no column can count them.
static Select *counted_rows(Generator *g, const Object *table) {
  enum { ROWS_OF_BATCHES = 80, ROWS_THAT_SPILL = 1500 };
  Core *core = NODE(g->arena, core);
  bool counts = false;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    Expr *value = value_for(g, table, column);
    if (!counts && column->type.data_type == DATA_INTEGER && !has_foreign_key(table->definition) &&
        !column->is_generated) {
      value = expr_call(g->arena, FN__generate_series, expr_integer(g->arena, 1));
      APPEND(g->arena, value, args,
             expr_integer(g->arena, below(g, 2) ? ROWS_OF_BATCHES : ROWS_THAT_SPILL));
      counts = true;
    }
    if (!column->is_generated)
      core_add_result(g->arena, core, value, "");
  }
  return counts && !table->definition->table->partitioning ? select_of(g->arena, core) : NULL;
}

void pg_emit_rows(Generator *g, const Object *table) {
  size_t count = choose_count(g, PG_HOW_MANY_ROWS);
  if (count)
    emit(g, insert_into(g, table, listed_rows(g, table, count)));
  Select *counted = chance(g, PG_COUNTED_ROWS) ? counted_rows(g, table) : NULL;
  if (counted)
    emit(g, insert_into(g, table, counted));
}

// ---- Writes ----

static Assignment *assignment_of(Generator *g, char *name, Expr *value) {
  Assignment *assignment = NODE(g->arena, assignment);
  PUSH(g->arena, assignment, columns, name);
  assignment->value = value;
  return assignment;
}

static Assignment *some_assignment(Generator *g, const Sight *sight, const Object *table) {
  Columns writable = writable_columns(g, table);
  assert(writable.n_items);
  const Column *column = &writable.items[below(g, writable.n_items)];
  return assignment_of(g, column->name,
                       below(g, 2) ? value_for_name(g, table, column->name)
                                   : pg_term(g, sight, column->type.data_type));
}

// One row, since an upsert may not meet the same row twice.
static Statement *some_insert(Generator *g, const Sight *sight, const Object *table) {
  Statement *insert = insert_into(g, table, listed_rows(g, table, 1));
  FOR_EACH(column, table->definition->table->columns, table->definition->table->n_columns) {
    Upsert *upsert = insert->write->n_upserts ? insert->write->upserts[0] : NULL;
    bool is_key = column_constraint(*column, CONSTRAINT__KIND__UNIQUE) ||
                  column_constraint(*column, CONSTRAINT__KIND__PRIMARY_KEY);
    if (!upsert || upsert->n_target || !is_key || !chance(g, PG_UPSERT_UPDATES))
      continue;
    PUSH(g->arena, upsert, target,
         ordering_of(g->arena, expr_column(g->arena, "", (*column)->name)));
    PUSH(g->arena, upsert, assignments, some_assignment(g, sight, table));
    upsert->where = below(g, 2) ? pg_condition(g, sight, 1) : NULL;
  }
  return insert;
}

static MergeAction *merge_action(Generator *g, const Sight *sight, const Object *table,
                                 bool is_unmatched) {
  MergeAction *action = NODE(g->arena, merge_action);
  Columns writable = writable_columns(g, table);
  action->is_unmatched = is_unmatched;
  action->condition = below(g, 2) ? pg_condition(g, sight, 1) : NULL;
  for (size_t i = 0; is_unmatched && i < writable.n_items; i++)
    PUSH(
        g->arena, action, assignments,
        assignment_of(g, writable.items[i].name, value_for_name(g, table, writable.items[i].name)));
  action->deletes = !is_unmatched && below(g, 2);
  if (!is_unmatched && !action->deletes)
    PUSH(g->arena, action, assignments, some_assignment(g, sight, table));
  return action;
}

static void make_merge(Generator *g, Sight *sight, const Object *table, Write *write) {
  Sight of_source = {0};
  Core list = CORE__INIT;
  pg_add_source(g, &of_source, &list);
  write->from = list.from;
  write->n_from = list.n_from;
  FOR_EACH(source, of_source.sources, of_source.n_sources) {
    PUSH(g->arena, sight, sources, *source);
  }
  Expr *link = pg_link(g, sight);
  write->where = link ? link : pg_condition(g, sight, 1);
  bool inserts = below(g, 2);
  if (!inserts || below(g, 2))
    PUSH(g->arena, write, merge_actions, merge_action(g, sight, table, false));
  if (inserts)
    PUSH(g->arena, write, merge_actions, merge_action(g, &of_source, table, true));
}

Statement *pg_write(Generator *g, const Sight *outer) {
  const Object *table = pg_some_table(g);
  if (!table || !writable_columns(g, table).n_items)
    return NULL;
  Sight sight = sight_within(g, NULL);
  add_visible(g, &sight, table->name, table, table->columns);
  g->subqueries_left = 1;
  Alternative kind = choose(g, PG_WHICH_WRITE);
  if (kind == PG_INSERT)
    return some_insert(g, &sight, table);
  Statement *statement = statement_on(g, kind == PG_DELETE ? VERB__DELETE : VERB__UPDATE, table);
  if (kind == PG_MERGE) {
    make_merge(g, &sight, table, statement->write);
    return statement;
  }
  if (kind == PG_UPDATE)
    PUSH(g->arena, statement->write, assignments, some_assignment(g, &sight, table));
  statement->write->where = pg_condition(g, &sight, 2);
  return statement;
}
