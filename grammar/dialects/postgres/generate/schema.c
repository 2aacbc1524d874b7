// Tables and indexes.
#include "grammar/dialects/postgres/generate/productions.h"

// ---- Tables ----

static bool is_unique(const ColumnDef *column) {
  return column_constraint(column, CONSTRAINT__KIND__UNIQUE) ||
         column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY);
}

// NULL if the table that it tries has no unique column. The column takes that one's type.
static Constraint *reference_from(Generator *g, ColumnDef *column) {
  const Object *parent = pg_some_table(g);
  const TableDef *table = parent ? parent->definition->table : NULL;
  for (size_t i = 0; table && i < table->n_columns; i++) {
    if (!is_unique(table->columns[i]))
      continue;
    Constraint *reference = constraint_of(g->arena, CONSTRAINT__KIND__REFERENCES);
    reference->foreign = NODE(g->arena, foreign_key);
    reference->foreign->table = parent->name;
    reference->foreign->on_delete = reference->foreign->on_update = FOREIGN_KEY__ACTION__CASCADE;
    PUSH(g->arena, reference->foreign, columns, table->columns[i]->name);
    column->type = table->columns[i]->type;
    return reference;
  }
  return NULL;
}

// pg_row keeps to it, by leaving out the lowest value.
static Constraint *check_on(Generator *g, const ColumnDef *column) {
  DataType type = data_type_named(column->type);
  Constraint *check = constraint_of(g->arena, CONSTRAINT__KIND__CHECK);
  check->expr = expr_binary(g->arena, below(g, 2) ? OP__GT : OP__NE,
                            expr_column(g->arena, "", column->name), pg_value_at(g, type, 0));
  return check;
}

static Constraint *generated_from(Generator *g, const ColumnDef *other, ColumnDef *column) {
  Constraint *generated = constraint_of(g->arena, CONSTRAINT__KIND__GENERATED);
  generated->stored = !below(g, 3);
  Expr *plain = expr_column(g->arena, "", other->name);
  Expr *value = pg_value_at(g, data_type_named(other->type), 1);
  generated->expr = below(g, 2)   ? expr_coalesce(g->arena, plain, value)
                    : below(g, 2) ? plain
                                  : value;
  column->type = other->type;
  return generated;
}

static bool has_primary_key(const TableDef *table) {
  FOR_EACH(column, table->columns, table->n_columns) {
    if (column_constraint(*column, CONSTRAINT__KIND__PRIMARY_KEY))
      return true;
  }
  return false;
}

static Constraint *some_constraint(Generator *g, const TableDef *table, ColumnDef *column) {
  switch (choose(g, PG_WHICH_CONSTRAINT)) {
  case PG_NOT_NULL: return constraint_of(g->arena, CONSTRAINT__KIND__NOT_NULL);
  case PG_UNIQUE: return constraint_of(g->arena, CONSTRAINT__KIND__UNIQUE);
  case PG_PRIMARY_KEY:
    return has_primary_key(table) ? NULL : constraint_of(g->arena, CONSTRAINT__KIND__PRIMARY_KEY);
  case PG_CHECK: return check_on(g, column);
  case PG_REFERENCES: return reference_from(g, column);
  case PG_GENERATED:
    return table->n_columns && data_type_named(table->columns[0]->type)
               ? generated_from(g, table->columns[0], column)
               : NULL;
  default: return NULL;
  }
}

// Columns of one name mostly have one type, which gives joins something to compare.
ColumnDef *pg_column_def(Generator *g, TableDef *table, size_t index) {
  ColumnDef *column = NODE(g->arena, column_def);
  column->name = column_name_at(g, index);
  const Object *other = pg_some_table(g);
  const Column *namesake =
      other && chance(g, PG_TYPE_OF_NAMESAKE) ? find_column(other->columns, column->name) : NULL;
  DataType type = namesake && namesake->type.data_type ? namesake->type.data_type : pg_some_type(g);
  column->type = (char *)pg_declared_type(g, type);
  Constraint *constraint = some_constraint(g, table, column);
  if (data_type_named(column->type) == DATA_TEXT && pg_has_collation(g) &&
      chance(g, PG_COLLATED_COLUMN))
    APPEND(g->arena, column, constraints,
           constraint_collate(g->arena, collation_named(LOOSE_COLLATION)));
  if (constraint)
    APPEND(g->arena, column, constraints, constraint);
  return column;
}

static TableDef *some_table_def(Generator *g) {
  TableDef *table = NODE(g->arena, table_def);
  for (size_t count = choose_count(g, PG_HOW_MANY_COLUMNS); table->n_columns < count;)
    APPEND(g->arena, table, columns, pg_column_def(g, table, table->n_columns));
  if (table->n_columns > 1 && !column_constraint(table->columns[1], CONSTRAINT__KIND__GENERATED) &&
      chance(g, PG_KEY_OF_TWO)) {
    Constraint *key = constraint_of(g->arena, CONSTRAINT__KIND__UNIQUE);
    for (size_t i = 0; i < 2; i++)
      PUSH(g->arena, key, key,
           ordering_of(g->arena, expr_column(g->arena, "", table->columns[i]->name)));
    PUSH(g->arena, table, constraints, key);
  }
  if (chance(g, PG_PARTITIONED))
    pg_partition(g, table);
  return table;
}

// A column that is dropped leaves a gap in the numbers of the others, which a partition lacks.
static void emit_with_dropped_column(Generator *g, Statement *create) {
  ColumnDef *spare = NODE(g->arena, column_def);
  spare->name = "spare";
  spare->type = "int";
  INSERT_AT(g->arena, create->table, columns, 0, spare);
  emit(g, create);
  Statement *drop = statement_of(g->arena, VERB__DROP_COLUMN, create->name);
  PUSH(g->arena, drop, columns, spare->name);
  emit(g, drop);
}

// Indexes come before the rows, so that a unique one keeps duplicates out and does not fail.
void pg_emit_table(Generator *g) {
  Statement *create = statement_of(g->arena, VERB__CREATE_TABLE, fresh_name(g, "t"));
  create->table = some_table_def(g);
  if (create->table->partitioning && chance(g, PG_DROPPED_COLUMN))
    emit_with_dropped_column(g, create);
  else
    emit(g, create);
  const Object *table = catalog_relation(&g->catalog, create->name);
  if (!table)
    return;
  if (create->table->partitioning)
    pg_emit_partitions(g, table);
  for (size_t left = 2; left && chance(g, PG_ANOTHER_INDEX); left--)
    pg_emit_index(g, table, !create->table->partitioning);
  pg_emit_rows(g, table);
}

// ---- Indexes ----

// What is computed from a date or a time may depend on a setting, and cannot be indexed.
static Sight sight_for_index(Generator *g, const Object *table) {
  Sight sight = {.is_schema = true};
  Columns steady = {0};
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (column->type.data_type != DATA_DATE && column->type.data_type != DATA_TIMESTAMP)
      PUSH(g->arena, &steady, items, *column);
  }
  add_visible(g, &sight, "", NULL, steady);
  return sight;
}

static Ordering *index_term(Generator *g, const Sight *sight, const Column *column,
                            bool is_ordered) {
  Expr *term =
      sight->n_sources && chance(g, PG_EXPRESSION_INDEX)
          ? pg_expr(g, sight, DATA_UNKNOWN, 1)
          : pg_perhaps_collated(g, expr_column(g->arena, "", column->name), column->type.data_type);
  return is_ordered ? pg_ordering(g, term) : ordering_of(g->arena, term);
}

void pg_emit_index(Generator *g, const Object *table, bool may_be_unique) {
  Statement *create = statement_of(g->arena, VERB__CREATE_INDEX, fresh_name(g, "i"));
  IndexDef *index = create->index = NODE(g->arena, index_def);
  Sight sight = sight_for_index(g, table);
  size_t width = table->columns.n_items, first = below(g, width);
  DataType type = table->columns.items[first].type.data_type;
  index->table = table->name;
  index->method =
      type == DATA_BOOLEAN || type == DATA_ARRAY ? "" : (char *)choose_text(g, PG_WHICH_METHOD);
  bool is_btree = !*index->method;
  do
    PUSH(g->arena, index, key,
         index_term(g, is_btree ? &sight : &(Sight){0},
                    &table->columns.items[(first + index->n_key) % width], is_btree));
  while (is_btree && index->n_key < width && chance(g, PG_LONGER_INDEX));
  index->unique = is_btree && may_be_unique && chance(g, PG_UNIQUE_INDEX);
  if (is_btree && chance(g, PG_COVERING_INDEX))
    PUSH(g->arena, index, included, table->columns.items[below(g, width)].name);
  if (sight.n_sources && chance(g, PG_PARTIAL_INDEX))
    index->where = pg_condition(g, &sight, 1);
  emit(g, create);
}
