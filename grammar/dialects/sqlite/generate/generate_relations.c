// What makes one write lead to others: foreign keys and triggers.
#include "grammar/dialects/sqlite/generate/productions.h"

#include <assert.h>

// ---- Foreign keys ----

static bool is_parent_key(const IndexDef *key, size_t most_columns) {
  bool fits = key && key->unique && !key->where && key->n_key <= most_columns;
  for (size_t i = 0; fits && i < key->n_key; i++)
    fits = key->key[i]->expr->op == OP__COLUMN;
  return fits;
}

// The name of that column of the table's primary key, or NULL.
static const char *primary_key_column(const Object *table, size_t position) {
  const TableDef *definition =
      table && table->kind == OBJECT_TABLE ? table->definition->table : NULL;
  for (size_t i = 0; definition && i < definition->n_columns; i++) {
    if (column_constraint(definition->columns[i], CONSTRAINT__KIND__PRIMARY_KEY))
      return position ? NULL : definition->columns[i]->name;
  }
  for (size_t i = 0; definition && i < definition->n_constraints; i++) {
    const Constraint *key = definition->constraints[i];
    if (key->kind == CONSTRAINT__KIND__PRIMARY_KEY && position < key->n_key)
      return without_collate(key->key[position]->expr)->name;
  }
  return NULL;
}

static bool is_primary_key_of(const Object *table, const IndexDef *key) {
  for (size_t i = 0; i < key->n_key; i++) {
    const char *name = primary_key_column(table, i);
    if (!name || !same_name(name, key->key[i]->expr->name))
      return false;
  }
  return !primary_key_column(table, key->n_key);
}

// NULL if it has no such column.
static const char *parent_column(const Generator *g, const ForeignKey *key, size_t position) {
  if (!key->n_columns)
    return primary_key_column(catalog_relation(&g->catalog, key->table), position);
  return position < key->n_columns ? key->columns[position] : NULL;
}

// Without a key to refer to, it takes the first column of the table that is being made.
Constraint *generate_reference(Generator *g, const TableDef *child) {
  enum { TRIES = 4 };
  Constraint *constraint = generate_constraint(g, CONSTRAINT__KIND__REFERENCES);
  ForeignKey *foreign = constraint->foreign = NODE(g->arena, foreign_key);
  const IndexDef *key = NULL;
  const Object *parent = NULL;
  for (size_t left = chance(g, REFERENCE_TO_EARLIER_TABLE) ? TRIES : 0; left && !key; left--) {
    parent = some_object(g, OBJECT_TABLE);
    key = some_declared_index(g, parent);
    key = is_parent_key(key, child ? child->n_columns : 1) ? key : NULL;
  }
  foreign->table = key ? parent->name : fresh_name(g, "t");
  size_t width = key ? key->n_key : 1;
  size_t turn = width > 1 && chance(g, REFERENCE_IN_OTHER_ORDER);
  for (size_t i = 0; i < width; i++) {
    APPEND(g->arena, foreign, columns,
           key ? key->key[(i + turn) % width]->expr->name : column_name_at(g, 0));
    if (child)
      APPEND(
          g->arena, constraint, key,
          ordering_of(g->arena, expr_column(g->arena, "",
                                            child->columns[child->n_columns - width + i]->name)));
  }
  if (key && !turn && is_primary_key_of(parent, key) && chance(g, IMPLIED_PARENT_KEY))
    foreign->n_columns = 0;
  foreign->on_delete = (ForeignKey__Action)choose_value(g, WHICH_KEY_ACTION);
  foreign->on_update = (ForeignKey__Action)choose_value(g, WHICH_KEY_ACTION);
  foreign->deferred = chance(g, DEFERRED_REFERENCE);
  return constraint;
}

// With no parent to be had, it becomes one.
void relate_table(Generator *g, TableDef *table) {
  Constraint *reference = generate_reference(g, table);
  bool has_parent = catalog_relation(&g->catalog, reference->foreign->table);
  if (!has_parent && !column_constraint(table->columns[0], CONSTRAINT__KIND__PRIMARY_KEY))
    APPEND(g->arena, table->columns[0], constraints,
           generate_constraint(g, CONSTRAINT__KIND__UNIQUE));
  if (has_parent || chance(g, TABLE_IS_ITS_OWN_PARENT))
    APPEND(g->arena, table, constraints, reference);
}

// NULL, as a literal, if there is no parent row to take it from.
static Expr *parent_value(Generator *g, const ForeignKey *key, size_t position, size_t pivot) {
  const char *column = parent_column(g, key, position);
  Expr *value = column ? sample_of(g, key->table, column, pivot) : NULL;
  return value ? value : expr_of(g->arena, OP__NULL);
}

Expr *referring_value(Generator *g, const Object *table, const Column *column, size_t pivot) {
  if (table->kind != OBJECT_TABLE || !column)
    return NULL;
  const TableDef *definition = table->definition->table;
  const ColumnDef *declared =
      definition->columns[find_column(table->columns, column->name) - table->columns.items];
  const Constraint *own = column_constraint(declared, CONSTRAINT__KIND__REFERENCES);
  if (own)
    return parent_value(g, own->foreign, 0, pivot);
  FOR_EACH(constraint, definition->constraints, definition->n_constraints) {
    for (size_t i = 0; (*constraint)->foreign && i < (*constraint)->n_key; i++) {
      if (same_name((*constraint)->key[i]->expr->name, column->name))
        return parent_value(g, (*constraint)->foreign, i, pivot);
    }
  }
  return NULL;
}

static Statement *turning_on(Generator *g, PragmaId id) {
  Statement *pragma = statement_of(g->arena, VERB__PRAGMA, "");
  pragma->pragma = id;
  pragma->setting = 1;
  return pragma;
}

void enforce_foreign_keys_of(Generator *g, const Object *table) {
  if (has_foreign_key(table->definition) && chance(g, FOREIGN_KEYS_ENFORCED))
    emit(g, turning_on(g, PRAGMA_ID__foreign_keys));
}

// One column at either end of a foreign key.
typedef struct {
  const Object *table;
  const Column *column;
} End;

typedef struct {
  Generator *g;
  const Object *child;
  size_t seen;
  End ends[2];
} KeySearch;

static void consider_key(KeySearch *search, const Constraint *constraint, const char *column) {
  const ForeignKey *key = constraint->foreign;
  const Object *parent = key ? catalog_relation(&search->g->catalog, key->table) : NULL;
  End in_child = {search->child, find_column(search->child->columns, column)};
  const char *referred = parent ? parent_column(search->g, key, 0) : NULL;
  End in_parent = {parent, referred ? find_column(parent->columns, referred) : NULL};
  if (in_child.column && in_parent.column && parent->kind == OBJECT_TABLE &&
      !below(search->g, ++search->seen)) {
    search->ends[0] = in_child;
    search->ends[1] = in_parent;
  }
}

static KeySearch some_foreign_key(Generator *g) {
  KeySearch search = {g};
  FOR_EACH_OBJECT(table, &g->catalog) {
    const TableDef *definition = table->kind == OBJECT_TABLE ? table->definition->table : NULL;
    search.child = table;
    for (size_t i = 0; definition && i < definition->n_columns; i++) {
      const Constraint *own =
          column_constraint(definition->columns[i], CONSTRAINT__KIND__REFERENCES);
      if (own)
        consider_key(&search, own, definition->columns[i]->name);
    }
    for (size_t i = 0; definition && i < definition->n_constraints; i++) {
      if (definition->constraints[i]->foreign)
        consider_key(&search, definition->constraints[i],
                     definition->constraints[i]->key[0]->expr->name);
    }
  }
  return search;
}

// One that either end holds, or a new one.
static Expr *value_of_key(Generator *g, const KeySearch *key) {
  End end = key->ends[below(g, 2)];
  assert(end.table && end.column);
  Expr *value = chance(g, KEY_VALUE_IS_NEW)
                    ? NULL
                    : sample_of(g, end.table->name, end.column->name, below(g, 60));
  return value ? value : generate_value(g, end.column->type.affinity);
}

// It adds that value at one end, or takes it away.
static Statement *write_of_value(Generator *g, const KeySearch *key, const Expr *value) {
  Arena *arena = g->arena;
  End end = key->ends[chance(g, KEY_WRITE_ON_PARENT)];
  Statement *write = statement_of(arena, (Verb)choose_value(g, WHICH_WRITE), end.table->name);
  write->write->conflict = (Conflict)choose_value(g, WHICH_CONFLICT_ACTION);
  Expr *values[] = {tree_clone(arena, value), value_of_key(g, key)};
  size_t old = write->verb == VERB__UPDATE && chance(g, KEY_VALUE_IS_ASSIGNED);
  if (write->verb != VERB__INSERT)
    write->write->where =
        expr_binary(arena, OP__IS, expr_column(arena, "", end.column->name), values[old]);
  if (write->verb != VERB__DELETE)
    set_column(g, write, end.column->name, values[write->verb == VERB__UPDATE && !old]);
  return end.column->is_generated ? NULL : write;
}

Statement *generate_key_write(Generator *g) {
  KeySearch key = some_foreign_key(g);
  return key.seen ? write_of_value(g, &key, value_of_key(g, &key)) : NULL;
}

// A few writes, then the end at which deferred keys are tested. If they are about one value, one
// may mend what another has broken.
void emit_transaction(Generator *g) {
  emit(g, statement_of(g->arena, VERB__BEGIN, ""));
  if (chance(g, TRANSACTION_DEFERS_KEYS))
    emit(g, turning_on(g, PRAGMA_ID__defer_foreign_keys));
  KeySearch key = some_foreign_key(g);
  const Expr *value =
      key.seen && chance(g, TRANSACTION_ON_ONE_VALUE) ? value_of_key(g, &key) : NULL;
  for (size_t left = 2 + below(g, 3); left; left--)
    emit_as_checked(g, value ? write_of_value(g, &key, value) : generate_write(g, NULL));
  Verb end = chance(g, TRANSACTION_COMMITS) ? VERB__COMMIT : VERB__ROLLBACK;
  emit_as_checked(g, statement_of(g->arena, end, ""));
}

// ---- Triggers ----

static Statement *generate_raise(Generator *g, const Sight *sight) {
  Expr *raise = expr_text(g->arena, "no");
  raise->op = OP__RAISE;
  raise->conflict = (Conflict)choose_value(g, WHICH_RAISE);
  Statement *statement = statement_of(g->arena, VERB__SELECT, "");
  statement->select = select_value(g->arena, raise, "");
  statement->select->cores[0]->where = generate_predicate(g, sight, 0);
  return statement;
}

// Triggers on one event share their work, so a second often joins the first.
static void choose_occasion(Generator *g, TriggerDef *trigger) {
  const Object *other = chance(g, TRIGGER_BESIDE_ANOTHER) ? some_object(g, OBJECT_TRIGGER) : NULL;
  const Object *view = chance(g, TRIGGER_ON_VIEW) ? some_object(g, OBJECT_VIEW) : NULL;
  const Object *table = other  ? catalog_relation(&g->catalog, other->owner)
                        : view ? view
                               : some_object(g, OBJECT_TABLE);
  trigger->table = table ? table->name : "";
  trigger->time = table && table->kind == OBJECT_VIEW
                      ? TRIGGER_DEF__TIME__INSTEAD_OF
                      : (TriggerDef__Time)choose_value(g, WHICH_TRIGGER_TIME);
  trigger->event = other ? other->definition->trigger->event
                         : (TriggerDef__Event)choose_value(g, WHICH_TRIGGER_EVENT);
}

static Columns columns_in_trigger(Generator *g, const Object *table) {
  Columns columns = {0};
  if (table->has_rowid && chance(g, TRIGGER_READS_ROWID))
    PUSH(g->arena, &columns, items, ((Column){.name = "rowid", .type = {AFFINITY_INTEGER}}));
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    PUSH(g->arena, &columns, items, *column);
  }
  return columns;
}

Statement *generate_trigger(Generator *g) {
  Statement *create = generate_create(g, VERB__CREATE_TRIGGER, "r");
  TriggerDef *trigger = create->trigger = NODE(g->arena, trigger_def);
  choose_occasion(g, trigger);
  const Object *table = catalog_relation(&g->catalog, trigger->table);
  if (!table || !table->columns.n_items)
    return NULL;
  create->schema = schema_for_part(g, table);
  create->temporary = !*create->schema && chance(g, TEMPORARY_TRIGGER);
  while (create->n_columns < 2 && chance(g, TRIGGER_OF_COLUMN))
    APPEND(g->arena, create, columns, table->columns.items[below(g, table->columns.n_items)].name);
  Sight sight = sight_within(g, NULL);
  Columns columns = columns_in_trigger(g, table);
  if (trigger->event != TRIGGER_DEF__EVENT__DELETE)
    add_visible(g, &sight, "new", NULL, columns);
  if (trigger->event != TRIGGER_DEF__EVENT__INSERT)
    add_visible(g, &sight, "old", NULL, columns);
  if (chance(g, TRIGGER_WITH_WHEN))
    trigger->when = generate_predicate(g, &sight, 0);
  do {
    Statement *write = chance(g, TRIGGER_RAISES) ? NULL : generate_write(g, &sight);
    APPEND(g->arena, trigger, body, write ? write : generate_raise(g, &sight));
  } while (trigger->n_body < 3 && chance(g, ANOTHER_BODY_STATEMENT));
  return create;
}
