// Rows as a table holds them: lang_createtable.html, gencol.html and autoinc.html.
#include "grammar/dialects/sqlite/model/writes/writer.h"

size_t place_of(const Object *table, const char *name) {
  const Column *column = find_column(table->columns, name);
  return column ? (size_t)(column - table->columns.items) : place_of_rowid(table);
}

Value *copy_of_row(Model *model, const Object *table, const Value *row) {
  size_t width = table->columns.n_items + 1;
  spend(model, 1 + width / 2);
  return row ? arena_copy(model->arena, row, width * sizeof *row)
             : NEW_ARRAY(model->arena, Value, width);
}

// ---- The definition ----

// SELECT expr FROM table, or without FROM.
static const Bound *binding_of(Model *model, const Object *table, const Expr *expr) {
  Writer *writer = model->writer;
  FOR_EACH(binding, writer->bindings, writer->n_bindings) {
    if (binding->origin == expr)
      return binding->bound;
  }
  Arena *arena = model->arena;
  Core *core =
      table ? core_from(arena, source_of_table(arena, writer->catalog, table)) : NODE(arena, core);
  core_add_result(arena, core, expr, "");
  const Bound *bound =
      bind_select(arena, writer->catalog, model->host->dialect, select_of(arena, core));
  require_cover_of(model, bound);
  PUSH(arena, writer, bindings, ((Binding){expr, bound}));
  return bound;
}

const Expr *bound_in_table(Model *model, const Object *table, const Expr *expr) {
  return binding_of(model, table, expr)->query->arms[0]->core->results[0]->expr;
}

static Value open_value_in_row(Model *model, const Object *table, const Expr *expr,
                               const Value *row) {
  if (table && expr->op == OP__COLUMN && find_column(table->columns, expr->name))
    return passing_invalid_text(model, row[place_of(table, expr->name)]);
  const Scope *scope = binding_of(model, table, expr)->query->arms[0];
  return evaluate_open(model, scope->core->results[0]->expr, &(Context){NULL, scope, &row});
}

Value value_in_row(Model *model, const Object *table, const Expr *expr, const Value *row) {
  return settled(model, open_value_in_row(model, table, expr, row));
}

static const Constraint *constraint_on(const Object *table, size_t column, Constraint__Kind kind) {
  const TableDef *definition = table->kind == OBJECT_TABLE ? table->definition->table : NULL;
  return definition ? column_constraint(definition->columns[column], kind) : NULL;
}

Value default_of(Model *model, const Object *table, size_t column) {
  const Constraint *given = constraint_on(table, column, CONSTRAINT__KIND__DEFAULT);
  return given ? open_value_in_row(model, NULL, given->expr, NULL) : NULL_VALUE;
}

Constraints constraints_of(Model *model, const Object *table, Constraint__Kind kind) {
  Arena *arena = model->arena;
  const TableDef *definition = table->definition->table;
  Constraints found = {0};
  spend(model, definition->n_columns / 8);
  PlacedConstraints all = all_constraints(arena, definition);
  FOR_EACH(at, all.items, all.n_items) {
    if (at->constraint->kind != kind)
      continue;
    Constraint *copy =
        at->column ? tree_shallow(arena, at->constraint) : (Constraint *)at->constraint;
    if (at->column)
      APPEND(arena, copy, key, ordering_of(arena, expr_column(arena, "", at->column->name)));
    PUSH(arena, &found, items, copy);
  }
  return found;
}

bool has_autoincrement(const Object *table) {
  size_t key = place_of_rowid(table);
  if (table->kind != OBJECT_TABLE || key == table->columns.n_items)
    return false;
  const TableDef *definition = table->definition->table;
  const Constraint *own = constraint_on(table, key, CONSTRAINT__KIND__PRIMARY_KEY);
  bool found = own && own->autoincrement;
  FOR_EACH(constraint, definition->constraints, definition->n_constraints) {
    found |= (*constraint)->autoincrement;
  }
  return found;
}

// ---- New rows ----

typedef struct {
  Value value;
  Affinity affinity;
  bool is_for_view;
} Storing;

// No page says whether a view's columns convert what is written to them.
static Value compute_stored(Model *model, const void *subject, const Context *context) {
  const Storing *storing = subject;
  Value given = settled(model, storing->value);
  Value stored = with_affinity(model, given, storing->affinity);
  return storing->is_for_view ? chosen_value(model, REASON_UNDOCUMENTED, stored, given) : stored;
}

static bool keeps_type(Affinity affinity, ValueType type) {
  switch (affinity) {
  case AFFINITY_TEXT: return type == VALUE_TEXT || type == VALUE_BLOB;
  case AFFINITY_REAL: return type == VALUE_REAL || type == VALUE_BLOB;
  case AFFINITY_NUMERIC:
  case AFFINITY_INTEGER: return type == VALUE_INTEGER || type == VALUE_BLOB;
  default: return affinity != AFFINITY_UNKNOWN;
  }
}

// What a range of values, or an anagram, may become.
static Value stored_candidate(Model *model, const Candidate *candidate, Storing storing) {
  Arena *arena = model->arena;
  storing.value = open_value(arena, *candidate);
  if (candidate->kind != CANDIDATE_EXACT && keeps_type(storing.affinity, candidate->value.type))
    return storing.value;
  if (candidate->kind == CANDIDATE_RANGE && storing.affinity != AFFINITY_TEXT &&
      storing.affinity != AFFINITY_UNKNOWN)
    return hull_of(arena, either(arena, storing.value,
                                 candidate->value.type == VALUE_REAL
                                     ? integer_value(as_integer(model, candidate->value))
                                     : real_value(as_real(model, candidate->value))));
  return outcome_of(model, compute_stored, &storing, NULL);
}

static Value stored_candidates(Model *model, Storing storing) {
  Candidates given = candidates_of(model->arena, storing.value);
  Candidates stored = {0};
  FOR_EACH(candidate, given.items, given.n_items) {
    add_candidates(model->arena, &stored, stored_candidate(model, candidate, storing));
  }
  return one_of(stored);
}

Value stored_under(Model *model, Value value, Affinity affinity) {
  return stored_candidates(model, (Storing){value, affinity});
}

static Value as_stored(Model *model, const Object *table, size_t column, Value value) {
  Storing storing = {value, table->columns.items[column].type.affinity, table->kind == OBJECT_VIEW};
  if (!model->exploration)
    return compute_stored(model, &storing, NULL);
  value = stored_candidates(model, storing);
  return is_open(value) && tests_column(model, table, column, value) ? settled(model, value)
                                                                     : value;
}

const Expr *generator_of(const Object *table, size_t column) {
  return constraint_on(table, column, CONSTRAINT__KIND__GENERATED)->expr;
}

typedef enum { TO_DO, UNDER_WAY, DONE } Progress;

// Those that it reads come first.
static void generate(Model *model, const Object *table, Value *row, size_t column,
                     Progress *progress) {
  if (!table->columns.items[column].is_generated || progress[column] == DONE)
    return;
  require_cover(model, progress[column] == TO_DO);
  progress[column] = UNDER_WAY;
  const Expr *expr = generator_of(table, column);
  const Bound *bound = binding_of(model, table, expr);
  FOR_EACH(part, bound->exprs, bound->n_exprs) {
    if ((*part)->column)
      generate(model, table, row, place_of(table, (*part)->column->name), progress);
  }
  row[column] = as_stored(model, table, column, open_value_in_row(model, table, expr, row));
  progress[column] = DONE;
}

void complete_row(Model *model, const Object *table, Value *row) {
  size_t count = table->columns.n_items;
  for (size_t i = 0; i < count; i++) {
    if (!table->columns.items[i].is_generated)
      row[i] = as_stored(model, table, i, row[i]);
  }
  row[count] = with_affinity(model, settled(model, row[place_of_rowid(table)]), AFFINITY_INTEGER);
  Progress *progress = NEW_ARRAY(model->arena, Progress, count);
  for (size_t i = 0; i < count; i++)
    generate(model, table, row, i, progress);
}

// After the largest integer, SQLite picks one at random or fails.
Value next_rowid(Model *model, const Object *table) {
  const Contents *contents = &open_target(model, table)->now;
  int64_t largest = contents->n_rows
                        ? contents->rows[contents->n_rows - 1].values[contents->width - 1].integer
                        : 0;
  if (has_autoincrement(table) && contents->sequence > largest)
    largest = contents->sequence;
  require_cover(model, largest < INT64_MAX);
  model->writer->may_show_order = true;
  return integer_value(largest + 1);
}

// ---- Changing a table ----

OpenTable *open_target(Model *model, const Object *table) {
  OpenTable *open = open_table(model, table);
  if (open->is_target)
    return open;
  open->is_target = true;
  open->now.n_rows = 0;
  spend(model, open->before->n_rows / 4);
  FOR_EACH(row, open->before->rows, open->before->n_rows) {
    PUSH(model->arena, &open->now, rows, *row);
  }
  return open;
}

OpenTable *new_target(Model *model, const Object *table) {
  OpenTable *open = NEW(model->arena, OpenTable);
  *open = (OpenTable){table, &open->now, empty_contents(table), .is_target = true};
  PUSH(model->arena, model, tables, open);
  return open;
}

static size_t index_of_row(Model *model, const Contents *contents, const Value *row) {
  size_t index = 0;
  while (index < contents->n_rows && contents->rows[index].values != row)
    index++;
  spend(model, index / 16);
  return index;
}

bool holds_row(Model *model, const Object *table, const Value *row) {
  const Contents *contents = &open_target(model, table)->now;
  return index_of_row(model, contents, row) < contents->n_rows;
}

void replace_row(Model *model, const Object *table, const Value *old, const Value *new) {
  OpenTable *open = open_target(model, table);
  Contents *now = &open->now;
  // rescode.html, SQLITE_CONSTRAINT_PINNED: an UPDATE may refuse to have its table written now.
  if (table == model->writer->pin.table && model->writer->depth > model->writer->pin.depth)
    leave_open(model, REASON_UNDOCUMENTED);
  open->changed_at = ++model->clock;
  open->n_changes++;
  model->writer->side_effect_at =
      model->writer->depth ? model->clock : model->writer->side_effect_at;
  spend(model, 1 + now->n_rows / 16);
  if (old && model->exploration)
    PUSH(model->arena, open, former_rows, (StoredRow){old});
  if (old) {
    size_t at = index_of_row(model, now, old);
    memmove(&now->rows[at], &now->rows[at + 1], (--now->n_rows - at) * sizeof(StoredRow));
  }
  if (!new)
    return;
  size_t rowid = now->width - 1;
  size_t at = now->n_rows;
  PUSH(model->arena, now, rows, (StoredRow){0});
  for (; at && table->has_rowid && now->rows[at - 1].values[rowid].integer > new[rowid].integer;
       at--)
    now->rows[at] = now->rows[at - 1];
  now->rows[at] = (StoredRow){new};
}
