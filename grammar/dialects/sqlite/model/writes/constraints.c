// lang_createtable.html, "SQL Data Constraints"; lang_conflict.html; stricttables.html.
#include "grammar/dialects/sqlite/model/writes/writer.h"

// No page gives the order in which constraints are tested. So if a row breaks several, and their
// actions differ, the outcome is open.
typedef struct {
  Conflict action;
  const char *why;
} Breach;

static const char KEY_IS_TAKEN[] = "a UNIQUE or PRIMARY KEY value is taken";

static void add_breach(Model *model, Breach *first, Conflict action, const char *why) {
  model->writer->may_show_order |= action != CONFLICT__OR_ABORT;
  if (!first->action || (first->action != action && make_choice(model, REASON_UNDOCUMENTED, 2)))
    *first = (Breach){action, why};
}

static bool is_let_through(Model *model, Breach breach) {
  if (breach.action && breach.action != CONFLICT__OR_IGNORE)
    fail_statement(model, breach.action, breach.why);
  return !breach.action;
}

static Conflict action_of(const Change *change, Conflict own) {
  return change->conflict ? change->conflict : own ? own : CONFLICT__OR_ABORT;
}

static Conflict unless_replace(Conflict action) {
  return action == CONFLICT__OR_REPLACE ? CONFLICT__OR_ABORT : action;
}

// ---- Those on one row ----

static bool is_in_primary_key(Model *model, const Object *table, size_t column) {
  Constraints keys = constraints_of(model, table, CONSTRAINT__KIND__PRIMARY_KEY);
  for (size_t i = 0; keys.n_items && i < keys.items[0]->n_key; i++) {
    if (place_of(table, without_collate(keys.items[0]->key[i]->expr)->name) == column)
      return true;
  }
  return false;
}

// CONFLICT__UNSTATED if the column may be NULL.
static Conflict action_on_null(Model *model, const Change *change, size_t column) {
  const TableDef *definition = change->table->definition->table;
  const Constraint *own =
      column_constraint(definition->columns[column], CONSTRAINT__KIND__NOT_NULL);
  if (own)
    return action_of(change, own->conflict);
  bool is_implied = (definition->without_rowid || definition->strict) &&
                    is_in_primary_key(model, change->table, column);
  return is_implied ? action_of(change, CONFLICT__UNSTATED) : CONFLICT__UNSTATED;
}

static void replace_nulls(Model *model, const Change *change, Value *row) {
  for (size_t i = 0; i < change->table->columns.n_items; i++) {
    if (is_null(row[i]) && action_on_null(model, change, i) == CONFLICT__OR_REPLACE) {
      row[i] = default_of(model, change->table, i);
      complete_row(model, change->table, row);
    }
  }
}

static bool has_strict_type(const ColumnDef *column, Value value) {
  static const ValueType types[] = {[AFFINITY_BLOB] = VALUE_BLOB,
                                    [AFFINITY_TEXT] = VALUE_TEXT,
                                    [AFFINITY_INTEGER] = VALUE_INTEGER,
                                    [AFFINITY_REAL] = VALUE_REAL};
  return is_null(value) || same_name(column->type, "ANY") ||
         value.type == types[affinity_of_declared_type(column->type)];
}

bool breaks_strict_types(const Object *table, const Value *row) {
  const TableDef *definition = table->definition->table;
  for (size_t i = 0; definition && definition->strict && i < table->columns.n_items; i++) {
    if (!has_strict_type(definition->columns[i], row[i]))
      return true;
  }
  return false;
}

static Breach own_breach(Model *model, const Change *change, const Value *row) {
  const Object *table = change->table;
  const TableDef *definition = table->definition->table;
  Breach breach = {0};
  for (size_t i = 0; i < table->columns.n_items; i++) {
    Conflict on_null = is_null(row[i]) ? action_on_null(model, change, i) : CONFLICT__UNSTATED;
    if (on_null)
      add_breach(model, &breach, unless_replace(on_null), "a NOT NULL column gets NULL");
    if (!definition->strict || has_strict_type(definition->columns[i], row[i]))
      continue;
    // Releases before 3.51.0 do not test a generated one.
    if (!table->columns.items[i].is_generated || !make_choice(model, REASON_UNDOCUMENTED, 2))
      add_breach(model, &breach, CONFLICT__OR_ABORT, "a STRICT column gets another type");
  }
  Constraints checks = model->host->settings.ignores_checks
                           ? (Constraints){0}
                           : constraints_of(model, table, CONSTRAINT__KIND__CHECK);
  FOR_EACH(check, checks.items, checks.n_items) {
    if (is_false(model, value_in_row(model, table, (*check)->expr, row)))
      add_breach(model, &breach, unless_replace(action_of(change, CONFLICT__UNSTATED)),
                 "a CHECK is false");
  }
  return breach;
}

// An UPDATE need not notice what was wrong before it.
bool passes_own_constraints(Model *model, const Change *change, const Value *old, Value *new) {
  replace_nulls(model, change, new);
  Breach breach = own_breach(model, change, new);
  if (breach.action && old && own_breach(model, change, old).action &&
      make_choice(model, REASON_UNDOCUMENTED, 2))
    return true;
  Clashes clashes = breach.action ? clashes_of(model, change->table, old, new) : (Clashes){0};
  // lang_upsert.html says that an upsert leaves the others to fail, but does not list types.
  if (clashes.n_items && !old && change->command->statement->write->n_upserts &&
      breaks_strict_types(change->table, new) && make_choice(model, REASON_UNDOCUMENTED, 2))
    return true;
  FOR_EACH(clash, clashes.items, clashes.n_items) {
    Conflict action = action_of(change, clash->key.conflict);
    if (action != CONFLICT__OR_REPLACE)
      add_breach(model, &breach, action, KEY_IS_TAKEN);
  }
  return is_let_through(model, breach);
}

// ---- Keys ----

typedef struct {
  Key *items;
  size_t n_items;
} Keys;

static Keys keys_of(Model *model, const Object *table) {
  Keys keys = {0};
  Constraints primary = constraints_of(model, table, CONSTRAINT__KIND__PRIMARY_KEY);
  Constraints unique = constraints_of(model, table, CONSTRAINT__KIND__UNIQUE);
  bool names_rowid = place_of_rowid(table) < table->columns.n_items;
  if (table->has_rowid)
    PUSH(model->arena, &keys, items,
         ((Key){.conflict = names_rowid ? primary.items[0]->conflict : CONFLICT__UNSTATED}));
  if (primary.n_items && !names_rowid)
    PUSH(model->arena, &unique, items, primary.items[0]);
  FOR_EACH(key, unique.items, unique.n_items) {
    PUSH(model->arena, &keys, items, ((Key){(*key)->key, (*key)->n_key, NULL, (*key)->conflict}));
  }
  FOR_EACH_OBJECT(object, model->writer->catalog) {
    const IndexDef *index =
        belongs_to(object, OBJECT_INDEX, table) ? object->definition->index : NULL;
    if (index && index->unique)
      PUSH(model->arena, &keys, items, ((Key){index->key, index->n_key, index->where}));
  }
  return keys;
}

// A term that is an expression settles what it reads by itself.
static bool is_in_terms(Ordering *const *terms, size_t count, const char *name) {
  FOR_EACH(term, terms, count) {
    const Expr *column = without_collate((*term)->expr);
    if (column->op == OP__COLUMN && same_name(column->name, name))
      return true;
  }
  return false;
}

bool tests_column(Model *model, const Object *table, size_t column, Value value) {
  if (table->kind != OBJECT_TABLE)
    return false;
  const char *name = table->columns.items[column].name;
  bool is_tested = table->definition->table->strict || column == place_of_rowid(table) ||
                   (admits(value, NULL_VALUE) && action_on_null(model, &(Change){table}, column));
  Keys keys = keys_of(model, table);
  FOR_EACH(key, keys.items, keys.n_items) {
    is_tested |= is_in_terms(key->terms, key->n_terms, name);
  }
  Constraints references = constraints_of(model, table, CONSTRAINT__KIND__REFERENCES);
  FOR_EACH(reference, references.items, references.n_items) {
    is_tested |= model->host->settings.has_foreign_keys &&
                 is_in_terms((*reference)->key, (*reference)->n_key, name);
  }
  return is_tested;
}

// lang_createindex.html: its COLLATE, or else that of a plain column.
static Collation collation_of_term(Model *model, const Object *table, const Expr *term) {
  const Column *column = term->op == OP__COLUMN ? find_column(table->columns, term->name) : NULL;
  Collation collation = term->op == OP__COLLATE ? collation_of_expr(term)
                        : column                ? own_collation(column->type)
                                                : COLLATION__BINARY;
  // SQLite takes a string for the name of a column there.
  require_cover(model, !is_unlisted_collation(collation) && without_collate(term)->op != OP__TEXT);
  return collation;
}

static bool is_in_key(Model *model, const Object *table, Key key, const Value *row) {
  return !key.where || is_true(model, value_in_row(model, table, key.where, row));
}

// NULLs all differ.
static bool have_same_terms(Model *model, const Object *table, Key key, const Value *a,
                            const Value *b) {
  size_t rowid = table->columns.n_items;
  for (size_t i = 0; i < key.n_terms; i++) {
    const Expr *term = key.terms[i]->expr;
    Collation collation = collation_of_term(model, table, term);
    Value value = value_in_row(model, table, without_collate(term), a);
    if (is_null(value) ||
        order_of_values(model, value, value_in_row(model, table, without_collate(term), b),
                        collation))
      return false;
  }
  return key.n_terms || a[rowid].integer == b[rowid].integer;
}

const Value *row_in_the_way(Model *model, const Object *table, Key key, const Value *old,
                            const Value *new) {
  const Contents *contents = &open_table(model, table)->now;
  if (!is_in_key(model, table, key, new))
    return NULL;
  spend(model, contents->n_rows / 8);
  FOR_EACH(row, contents->rows, contents->n_rows) {
    if (row->values != old && is_in_key(model, table, key, row->values) &&
        have_same_terms(model, table, key, new, row->values))
      return row->values;
  }
  return NULL;
}

Clashes clashes_of(Model *model, const Object *table, const Value *old, const Value *new) {
  Clashes clashes = {0};
  Keys keys = keys_of(model, table);
  FOR_EACH(key, keys.items, keys.n_items) {
    const Value *row = row_in_the_way(model, table, *key, old, new);
    if (row)
      PUSH(model->arena, &clashes, items, ((Clash){*key, row}));
  }
  model->writer->may_show_order |= clashes.n_items > 0;
  return clashes;
}

bool moves_in_a_key(Model *model, const Object *table, const Value *old, const Value *new) {
  Keys keys = keys_of(model, table);
  FOR_EACH(key, keys.items, keys.n_items) {
    if (key->where || !have_same_terms(model, table, *key, old, new))
      return true;
  }
  return false;
}

// REPLACE fires delete triggers only if they may recurse. No page says what happens if those, or a
// foreign key's action, put another row in the way, or if RAISE(IGNORE) leaves the first one there.
static void delete_clashing_rows(Model *model, const Change *change, Clashes clashes,
                                 const Value *old, const Value *new) {
  const Change deletion = {change->table, CONFLICT__OR_REPLACE};
  bool fires_triggers = model->host->settings.has_recursive_triggers;
  uint64_t began = model->clock;
  const Pin outer = model->writer->pin;
  model->writer->pin = old ? (Pin){change->table, model->writer->depth} : outer;
  const size_t *order = some_order(model, clashes.n_items);
  for (size_t i = 0; i < clashes.n_items; i++) {
    const Value *row = row_in_the_way(model, change->table, clashes.items[order[i]].key, old, new);
    if (row)
      delete_row(model, &deletion, row, fires_triggers);
  }
  model->writer->pin = outer;
  bool may_be_taken = model->writer->side_effect_at > began || fires_triggers;
  if (may_be_taken && clashes_of(model, change->table, old, new).n_items) {
    leave_open(model, REASON_UNDOCUMENTED);
    fail_statement(model, CONFLICT__OR_ABORT, "a key is taken again");
  }
}

static bool is_replaced_by_another(const Change *change, Clashes clashes, const Clash *clash) {
  FOR_EACH(other, clashes.items, clashes.n_items) {
    if (other->row == clash->row && action_of(change, other->key.conflict) == CONFLICT__OR_REPLACE)
      return true;
  }
  return false;
}

// SQLite may take two constraints on the same columns for one, with the action of either.
bool resolve_clashes(Model *model, const Change *change, Clashes clashes, const Value *old,
                     const Value *new) {
  Breach breach = {0};
  FOR_EACH(clash, clashes.items, clashes.n_items) {
    Conflict action = action_of(change, clash->key.conflict);
    if (action != CONFLICT__OR_REPLACE &&
        !make_choice(model, REASON_UNDOCUMENTED,
                     1 + is_replaced_by_another(change, clashes, clash)))
      add_breach(model, &breach, action, KEY_IS_TAKEN);
  }
  if (!is_let_through(model, breach))
    return false;
  delete_clashing_rows(model, change, clashes, old, new);
  return true;
}

// ---- lang_upsert.html ----

static bool names_term(Model *model, const Object *table, const Expr *named, const Expr *term) {
  return same_but_for_qualifiers(model->arena, without_collate(named),
                                 bound_in_table(model, table, without_collate(term))) &&
         (named->op != OP__COLLATE ||
          collation_of_expr(named) == collation_of_term(model, table, term));
}

// In any order. The two lists are equally long, but either may repeat a term.
static bool names_terms(Model *model, const Object *table, const Upsert *upsert, Key key) {
  bool all = true;
  for (size_t i = 0; all && i < key.n_terms; i++) {
    bool is_named = false, is_in_key = false;
    for (size_t j = 0; j < key.n_terms; j++) {
      is_named |= names_term(model, table, upsert->target[j]->expr, key.terms[i]->expr);
      is_in_key |= names_term(model, table, upsert->target[i]->expr, key.terms[j]->expr);
    }
    all = is_named && is_in_key;
  }
  return all;
}

static bool names_key(Model *model, const Object *table, const Upsert *upsert, Key key) {
  const Expr *first = upsert->target[0]->expr;
  if (!key.n_terms)
    return upsert->n_target == 1 && first->op == OP__COLUMN &&
           place_of(table, first->name) == place_of_rowid(table);
  bool matches = upsert->n_target == key.n_terms &&
                 (!key.where || (upsert->target_where &&
                                 same_but_for_qualifiers(model->arena, upsert->target_where,
                                                         bound_in_table(model, table, key.where))));
  return matches && names_terms(model, table, upsert, key);
}

// If it names several keys, or none, it may take up the clash in any of them.
const Clash *clash_for_upsert(Model *model, const Object *table, const Upsert *upsert,
                              Clashes clashes) {
  const Clash *taken = NULL;
  size_t named_clashes = 0;
  FOR_EACH(clash, clashes.items, clashes.n_items) {
    if (upsert->n_target && !names_key(model, table, upsert, clash->key))
      continue;
    named_clashes++;
    if (!taken || (taken->row != clash->row && upsert->n_assignments &&
                   make_choice(model, REASON_UNDOCUMENTED, 2)))
      taken = clash;
  }
  Keys keys = upsert->n_target ? keys_of(model, table) : (Keys){0};
  size_t named = 0;
  FOR_EACH(key, keys.items, keys.n_items) {
    named += names_key(model, table, upsert, *key);
  }
  if (upsert->n_target && !named)
    leave_open(model, REASON_UNDOCUMENTED);
  // Of the keys that it names it watches only one, which may be one without a clash.
  return taken && named_clashes < named && make_choice(model, REASON_UNDOCUMENTED, 2) ? NULL
                                                                                      : taken;
}
