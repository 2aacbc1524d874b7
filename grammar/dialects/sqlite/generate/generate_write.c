// INSERT, UPDATE and DELETE.
#include "grammar/dialects/sqlite/generate/productions.h"

#include <assert.h>

static Columns writable_columns(Generator *g, const Object *table) {
  Columns columns = {0};
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (!table->columns.items[i].is_generated && !table->columns.items[i].hidden)
      PUSH(g->arena, &columns, items, table->columns.items[i]);
  }
  return columns;
}

static bool refuses_null(const TableDef *table, const Column *column) {
  for (size_t i = 0; table && column && i < table->n_columns; i++) {
    const ColumnDef *definition = table->columns[i];
    if (same_name(definition->name, column->name))
      return table->without_rowid || column_constraint(definition, CONSTRAINT__KIND__NOT_NULL);
  }
  return false;
}

static Expr *padded(Generator *g, const char *format, Expr *number) {
  Expr *call = expr_call(g->arena, FN__printf, expr_text(g->arena, format));
  APPEND(g->arena, call, args, number);
  return call;
}

Expr *generate_long_value(Generator *g) {
  return padded(g, below(g, 2) ? "%-4200d" : "x%4200d",
                expr_integer(g->arena, (int64_t)below(g, 3)));
}

// A value of any other type would make the whole statement fail.
static Expr *storable_value(Generator *g, const Object *table, const Column *column) {
  const TableDef *definition = table->definition ? table->definition->table : NULL;
  Affinity affinity = column ? column->type.affinity : AFFINITY_INTEGER;
  bool needs_number =
      !column || column->is_rowid || (table->kind == OBJECT_RTREE && affinity != AFFINITY_BLOB);
  if (column && holds_polygons(column))
    return generate_polygon(g);
  if (column && is_searched(table) && chance(g, STORED_DOCUMENT))
    return generate_document(g);
  // Constants come from listed rows, so only one of those can be singled out and overflow too.
  Expr *value = chance(g, LONG_LISTED_VALUE) ? padded(g, choose_text(g, WHICH_PADDING),
                                                      expr_integer(g->arena, (int64_t)below(g, 8)))
                                             : generate_value(g, affinity);
  if (value->op == OP__NULL && refuses_null(definition, column) && chance(g, REDRAW_REFUSED_NULL))
    value = generate_value(g, affinity);
  if (!needs_number && !(definition && definition->strict && affinity != AFFINITY_BLOB))
    return value;
  return value->op == OP__INTEGER || (value->op == OP__TEXT && affinity == AFFINITY_TEXT)
             ? value
             : expr_integer(g->arena, (int64_t)below(g, 8));
}

Row *generate_row(Generator *g, const Object *table, char *const *names, size_t count) {
  Columns columns = writable_columns(g, table);
  Row *row = NODE(g->arena, row);
  size_t pivot = below(g, 60);
  // A load that breaks a foreign key would leave the table empty.
  bool refers = !has_samples(g, table) || chance(g, ROW_HAS_A_PARENT);
  for (size_t i = 0; i < (count ? count : columns.n_items); i++) {
    const Column *column = count ? find_column(columns, names[i]) : &columns.items[i];
    Expr *value = refers ? referring_value(g, table, column, pivot) : NULL;
    PUSH(g->arena, row, values, value ? value : storable_value(g, table, column));
  }
  return row;
}

static bool takes_any_value(const Object *table) {
  return table->kind == OBJECT_TABLE && !table->definition->table->strict;
}

// Where the rows of the INSERT have the rowid, which takes only integers. SIZE_MAX if they do not.
static size_t place_of_key(Generator *g, const Object *table, const Statement *insert) {
  Columns columns = writable_columns(g, table);
  for (size_t i = 0; i < (insert->n_columns ? insert->n_columns : columns.n_items); i++) {
    const Column *column =
        insert->n_columns ? find_column(columns, insert->columns[i]) : &columns.items[i];
    if (!column || column->is_rowid)
      return i;
  }
  return SIZE_MAX;
}

// Duplicates, and values that are equal under only some collation or affinity, within a column.
static void echo_values(Generator *g, Row *row, const Row *earlier, size_t spared) {
  for (size_t i = 0; i < row->n_values; i++) {
    if (i != spared && chance(g, ECHOED_VALUE))
      row->values[i] = chance(g, ECHOED_AS_A_LOOKALIKE) ? lookalike_of(g, earlier->values[i])
                                                        : tree_clone(g->arena, earlier->values[i]);
  }
}

static Select *generate_listed_rows(Generator *g, const Object *table, const Statement *insert,
                                    size_t count) {
  Core *values = NODE(g->arena, core);
  while (values->n_rows < count) {
    Row *row = generate_row(g, table, insert->columns, insert->n_columns);
    if (values->n_rows && takes_any_value(table))
      echo_values(g, row, values->rows[below(g, values->n_rows)], place_of_key(g, table, insert));
    PUSH(g->arena, values, rows, row);
  }
  return select_of(g->arena, values);
}

// The rows come in the order of this key, against it or in none. Its size sets that of a cell.
static Expr *generate_counted_key(Generator *g) {
  Arena *arena = g->arena;
  Expr *number = expr_column(arena, "", "n");
  int factor = choose_value(g, WHICH_COUNTED_ORDER);
  if (factor != 1)
    number = expr_binary(arena, OP__MULTIPLY, number, expr_integer(arena, factor));
  if (factor > 1)
    number = expr_binary(arena, OP__REMAINDER, number, expr_integer(arena, 4001));
  int shift = choose_value(g, WHICH_COUNTED_START);
  int64_t start = shift < 0 ? -(INT64_C(1) << -shift) : INT64_C(1) << shift;
  return shift ? expr_binary(arena, OP__ADD, number, expr_integer(arena, start)) : number;
}

// A few values that repeat, or a count, or text long enough to overflow a page or fill a sorter.
static Expr *generate_counted_value(Generator *g, const Column *column, size_t count) {
  Arena *arena = g->arena;
  switch (column->is_rowid ? COUNTED_NUMBER : choose(g, WHICH_COUNTED_VALUE)) {
  case COUNTED_REMAINDER:
    return expr_binary(arena, OP__REMAINDER, expr_column(arena, "", "n"),
                       expr_integer(arena, 2 + (int64_t)below(g, 4)));
  case COUNTED_NUMBER: return generate_counted_key(g);
  case COUNTED_CONSTANT: return generate_value(g, column->type.affinity);
  default: {
    const char *format = count > 500 ? "x%-300d" : choose_text(g, WHICH_PADDING);
    return padded(g, format, generate_counted_key(g));
  }
  }
}

// WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < count) SELECT ...
static Select *generate_counted_rows(Generator *g, const Object *table, size_t count) {
  Arena *arena = g->arena;
  Cte *up = NODE(arena, cte);
  up->name = "up";
  up->select = select_value(arena, expr_integer(arena, 1), "n");
  Core *arm = core_from(arena, source_named(arena, up->name, ""));
  core_add_result(arena, arm,
                  expr_binary(arena, OP__ADD, expr_column(arena, "", "n"), expr_integer(arena, 1)),
                  "");
  arm->where =
      expr_binary(arena, OP__LT, expr_column(arena, "", "n"), expr_integer(arena, (int64_t)count));
  APPEND(arena, up->select, cores, arm);
  Select *select = select_of(arena, core_from(arena, source_named(arena, up->name, "")));
  select->with = NODE(arena, with);
  select->with->recursive = true;
  APPEND(arena, select->with, tables, up);
  Columns columns = writable_columns(g, table);
  for (size_t i = 0; i < columns.n_items; i++)
    core_add_result(arena, select->cores[0], generate_counted_value(g, &columns.items[i], count),
                    "");
  return select;
}

// Leaves some columns with two or three values, so that there are long runs of equal keys, and ties
// for the other columns to break.
static void crowd_values(Generator *g, Core *values, size_t spared) {
  for (size_t column = 0; column < values->rows[0]->n_values; column++) {
    if (column == spared)
      continue;
    size_t kept = choose_count(g, HOW_MANY_CROWDED_VALUES);
    if (chance(g, CROWD_OF_NULLS))
      values->rows[0]->values[column] = expr_of(g->arena, OP__NULL);
    for (size_t row = kept; row < values->n_rows; row++) {
      const Expr *earlier = values->rows[below(g, kept)]->values[column];
      values->rows[row]->values[column] = chance(g, CROWDED_AS_A_LOOKALIKE)
                                              ? lookalike_of(g, earlier)
                                              : tree_clone(g->arena, earlier);
    }
  }
}

static Select *generate_first_rows(Generator *g, const Object *table, const Statement *insert) {
  if (table->columns.n_items > 8)
    return generate_listed_rows(g, table, insert, 2);
  if (!takes_any_value(table) || !chance(g, CROWDED_ROWS))
    return generate_listed_rows(g, table, insert, choose_count(g, HOW_MANY_ROWS));
  Select *rows = generate_listed_rows(g, table, insert, 5 + below(g, 4));
  crowd_values(g, rows->cores[0], place_of_key(g, table, insert));
  return rows;
}

// SELECT * FROM another table with as many columns, or NULL.
static Select *rows_of_sibling(Generator *g, const Object *table, size_t width) {
  const Object *sibling = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(other, &g->catalog) {
    if (other->kind == OBJECT_TABLE && other != table && other->columns.n_items == width &&
        !below(g, ++seen))
      sibling = other;
  }
  return sibling ? select_all_from(g->arena, source_named(g->arena, sibling->name, "")) : NULL;
}

void emit_rows(Generator *g, const Object *table) {
  Statement *copy = statement_on(g, VERB__INSERT, table);
  copy->select = chance(g, LOAD_COPIES_A_TABLE)
                     ? rows_of_sibling(g, table, writable_columns(g, table).n_items)
                     : NULL;
  if (copy->select)
    emit_as_checked(g, copy);
  Statement *insert = statement_on(g, VERB__INSERT, table);
  insert->write->conflict =
      chance(g, LOAD_IGNORES_CONFLICTS) ? CONFLICT__OR_IGNORE : CONFLICT__OR_REPLACE;
  insert->select = generate_first_rows(g, table, insert);
  set_checked(g, insert, chance(g, CHECKED_LOAD));
  emit(g, insert);
  if (!chance(g, COUNTED_ROWS))
    return;
  Statement *more = statement_on(g, VERB__INSERT, table);
  more->write->conflict = CONFLICT__OR_IGNORE;
  more->select = generate_counted_rows(
      g, table, choose(g, WHICH_LOAD) == SMALL_LOAD ? 12 + below(g, 30) : 2000);
  set_checked(g, more, g->catalog.file != NULL);
  emit(g, more);
}

void set_column(Generator *g, Statement *write, char *column, Expr *value) {
  Arena *arena = g->arena;
  if (write->verb == VERB__UPDATE) {
    Assignment *assignment = NODE(arena, assignment);
    APPEND(arena, assignment, columns, column);
    assignment->value = value;
    APPEND(arena, write->write, assignments, assignment);
    return;
  }
  if (!write->select) {
    write->select = select_of(arena, NODE(arena, core));
    APPEND(arena, write->select->cores[0], rows, NODE(arena, row));
  }
  APPEND(arena, write, columns, column);
  APPEND(arena, write->select->cores[0]->rows[0], values, value);
}

static Assignment *generate_assignment(Generator *g, const Sight *sight, const Object *table) {
  Columns columns = writable_columns(g, table);
  assert(columns.n_items > 0);
  size_t first = below(g, columns.n_items);
  size_t width = columns.n_items > 1 && chance(g, ROW_ASSIGNMENT) ? 2 : 1;
  Assignment *assignment = NODE(g->arena, assignment);
  Expr *values[2];
  for (size_t i = 0; i < width; i++) {
    const Column *column = &columns.items[first + i < columns.n_items ? first + i : 0];
    bool is_rowid = table->has_rowid && chance(g, WRITE_TO_ROWID);
    APPEND(g->arena, assignment, columns, is_rowid ? "rowid" : column->name);
    values[i] = chance(g, ASSIGN_LITERAL) ? storable_value(g, table, is_rowid ? NULL : column)
                                          : generate_expr(g, sight, chance(g, ASSIGN_COMPUTED));
  }
  assignment->value =
      width == 1 ? values[0]
      : chance(g, ASSIGN_LISTED_ROW)
          ? expr_list(g->arena, OP__ROW, values, width)
          : expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, width, USE_SCALAR));
  return assignment;
}

// Aims the clause at a unique key, if the one that it draws is unique.
static void aim_upsert(Generator *g, const Object *table, Upsert *upsert) {
  const IndexDef *index = some_declared_index(g, table);
  if (!index || !index->unique)
    return;
  for (size_t i = 0; i < index->n_key; i++)
    APPEND(g->arena, upsert, target,
           ordering_of(g->arena, tree_clone(g->arena, index->key[i]->expr)));
  upsert->target_where = tree_clone(g->arena, index->where);
}

static Upsert *generate_upsert(Generator *g, const Object *table, const char *qualifier) {
  Upsert *upsert = NODE(g->arena, upsert);
  if (chance(g, UPSERT_HAS_TARGET))
    aim_upsert(g, table, upsert);
  Sight sight = sight_within(g, NULL);
  add_visible(g, &sight, qualifier, table, table->columns);
  add_visible(g, &sight, "excluded", NULL, table->columns);
  while (chance(g, upsert->n_assignments ? ANOTHER_ASSIGNMENT : UPSERT_UPDATES))
    APPEND(g->arena, upsert, assignments, generate_assignment(g, &sight, table));
  if (chance(g, UPSERT_HAS_WHERE))
    upsert->where = generate_predicate(g, &sight, 0);
  return upsert;
}

// A trigger's rows mostly pass on what it sees.
static void compute_values(Generator *g, const Sight *outer, Core *values) {
  FOR_EACH(row, values->rows, values->n_rows) {
    for (size_t i = 0; i < (*row)->n_values; i++) {
      if (chance(g, TRIGGER_PASSES_VALUE_ON))
        (*row)->values[i] = generate_expr(g, outer, chance(g, ASSIGN_COMPUTED));
    }
  }
}

static void generate_insert(Generator *g, const Sight *sight, const Object *table,
                            Statement *insert) {
  Columns columns = writable_columns(g, table);
  for (size_t i = 0, listed = chance(g, INSERT_LISTS_COLUMNS) ? 1 + below(g, columns.n_items) : 0,
              start = below(g, columns.n_items);
       i < listed; i++)
    APPEND(g->arena, insert, columns, columns.items[(start + i) % columns.n_items].name);
  if (insert->n_columns && table->has_rowid && chance(g, WRITE_TO_ROWID))
    APPEND(g->arena, insert, columns, "rowid");
  size_t width = insert->n_columns ? insert->n_columns : columns.n_items;
  Sight around = *sight;
  around.n_sources = 0;
  Select *copied = chance(g, INSERT_COPIES_A_TABLE) ? rows_of_sibling(g, table, width) : NULL;
  if (copied)
    insert->select = copied;
  else if (chance(g, INSERT_FROM_QUERY) && width < 8)
    insert->select = generate_select(g, &around, width, USE_IN);
  else if (insert->n_columns || chance(g, INSERT_HAS_VALUES))
    insert->select =
        generate_listed_rows(g, table, insert, choose_count(g, HOW_MANY_INSERTED_ROWS));
  if (insert->select && (sight->outer || chance(g, COMPUTED_INSERTED_VALUES)))
    compute_values(g, sight->outer ? sight->outer : &around, insert->select->cores[0]);
  while (!copied && table->kind == OBJECT_TABLE && has_indexes(&g->catalog, table) &&
         insert->write->n_upserts < 2 &&
         chance(g, insert->write->n_upserts ? SECOND_UPSERT : FIRST_UPSERT))
    APPEND(g->arena, insert->write, upserts,
           generate_upsert(g, table, sight->sources[0].qualifier));
}

static void generate_update(Generator *g, Sight *sight, const Object *table, Write *update) {
  if (dialect_has(&g->dialect, FEATURE_UPDATE_FROM) && chance(g, UPDATE_FROM)) {
    Core list = CORE__INIT;
    do
      add_source(g, sight, &list);
    while (list.n_from < 3 && chance(g, ANOTHER_UPDATE_SOURCE));
    update->from = list.from;
    update->n_from = list.n_from;
    update->where = generate_join_condition(g, sight);
  }
  do
    APPEND(g->arena, update, assignments, generate_assignment(g, sight, table));
  while (chance(g, ANOTHER_ASSIGNMENT));
}

static Write *with_options(Generator *g, Sight *sight, const Object *table, Write *write) {
  write->conflict = (Conflict)choose_value(g, WHICH_CONFLICT_ACTION);
  if (sight->outer)
    return write;
  write->alias = chance(g, ALIASED_TARGET) ? "target" : "";
  write->with = chance(g, WRITE_WITH_CTE) ? generate_with(g, sight) : NULL;
  write->not_indexed = chance(g, TARGET_NOT_INDEXED);
  const Object *index = chance(g, TARGET_INDEXED_BY) ? some_object(g, OBJECT_INDEX) : NULL;
  write->indexed_by = index && !index->definition->index->where ? index->name : "";
  Sight returned = sight_within(g, NULL);
  add_visible(g, &returned, table->name, table, table->columns);
  while ((table->kind == OBJECT_TABLE || table->kind == OBJECT_VIEW) && write->n_returning < 3 &&
         chance(g, write->n_returning ? ANOTHER_RETURNED : WRITE_RETURNING))
    APPEND(
        g->arena, write, returning,
        result_of(g->arena, chance(g, RETURNING_STAR) ? NULL : generate_expr(g, &returned, 1), ""));
  return write;
}

Statement *generate_write(Generator *g, const Sight *outer) {
  Statement *on_key = !outer && chance(g, WRITE_MEETS_FOREIGN_KEY) ? generate_key_write(g) : NULL;
  if (on_key)
    return on_key;
  const Object *trigger =
      !outer && chance(g, WRITE_FIRES_TRIGGER) ? some_object(g, OBJECT_TRIGGER) : NULL;
  const Object *table = trigger ? catalog_relation(&g->catalog, trigger->owner) : some_table(g);
  const Object *view = !trigger && chance(g, WRITE_TO_A_VIEW) ? some_object(g, OBJECT_VIEW) : NULL;
  table = view ? view : table;
  if (!table || !writable_columns(g, table).n_items)
    return NULL;
  g->subqueries_left = 2;
  Verb verb = trigger ? verb_of_event(trigger->definition->trigger->event)
                      : (Verb)choose_value(g, WHICH_WRITE);
  Statement *statement =
      outer ? statement_of(g->arena, verb, table->name) : statement_on(g, verb, table);
  Sight sight = sight_within(g, outer);
  Write *write = with_options(g, &sight, table, statement->write);
  add_visible(g, &sight, *write->alias ? write->alias : table->name, table, table->columns);
  if (statement->verb == VERB__INSERT)
    generate_insert(g, &sight, table, statement);
  else if (statement->verb == VERB__UPDATE)
    generate_update(g, &sight, table, write);
  if (!write->where && chance(g, verb == VERB__DELETE ? DELETE_HAS_WHERE : UPDATE_HAS_WHERE))
    write->where = generate_predicate(g, &sight, 1);
  return statement;
}
