#include "grammar/dialects/sqlite/validity/table_rules.h"

#include "grammar/base/string_list.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

// ---- Keys ----

// Empty if a term is more than a column, or repeats one.
static Strings plain_columns(Arena *arena, Ordering *const *terms, size_t count) {
  Strings names = {0};
  FOR_EACH(term, terms, count) {
    if ((*term)->expr->op != OP__COLUMN || *(*term)->expr->table || (*term)->nulls)
      return (Strings){0};
    add_name(arena, &names, (*term)->expr->name);
  }
  return names.n_items == count ? names : (Strings){0};
}

static bool are_same_columns(Strings key, Strings names) {
  FOR_EACH(column, key.items, key.n_items) {
    if (!has_name(names, *column))
      return false;
  }
  return key.n_items && key.n_items == names.n_items;
}

// The columns of a constraint, on the table or else on that column.
static Strings columns_of(Arena *arena, const Constraint *constraint, const ColumnDef *column) {
  Strings names = plain_columns(arena, constraint->key, constraint->n_key);
  if (column)
    add_name(arena, &names, column->name);
  return names;
}

static bool is_unique_key(Arena *arena, const Catalog *catalog, const Object *table,
                          Strings names) {
  PlacedConstraints all = all_constraints(arena, table->definition->table);
  FOR_EACH(at, all.items, all.n_items) {
    if (constraint_traits(at->constraint->kind)->is_key &&
        are_same_columns(columns_of(arena, at->constraint, at->column), names))
      return true;
  }
  FOR_EACH_OBJECT(object, catalog) {
    const IndexDef *index =
        belongs_to(object, OBJECT_INDEX, table) ? object->definition->index : NULL;
    if (index && index->unique && !index->where &&
        are_same_columns(plain_columns(arena, index->key, index->n_key), names))
      return true;
  }
  return false;
}

// An INTEGER PRIMARY KEY is no column to an index that has others too.
bool terms_are_unique_key(Arena *arena, const Catalog *catalog, const Object *table,
                          Ordering *const *terms, size_t count) {
  Strings names = plain_columns(arena, terms, count);
  FOR_EACH(name, names.items, names.n_items) {
    const Column *column = find_column(table->columns, *name);
    if (!column || column->is_generated || (column->is_rowid && count > 1))
      return false;
  }
  return is_unique_key(arena, catalog, table, names);
}

static Strings primary_key_of(Arena *arena, const Object *table) {
  PlacedConstraints all = all_constraints(arena, table->definition->table);
  FOR_EACH(at, all.items, all.n_items) {
    if (at->constraint->kind == CONSTRAINT__KIND__PRIMARY_KEY)
      return columns_of(arena, at->constraint, at->column);
  }
  return (Strings){0};
}

static size_t width_of_child_key(const PlacedConstraint *at) {
  return at->column ? 1 : at->constraint->n_key;
}

// An action that sets a generated column cannot be compiled.
static bool can_be_set(Arena *arena, const Object *child, const PlacedConstraint *at) {
  Strings names = columns_of(arena, at->constraint, at->column);
  FOR_EACH(name, names.items, names.n_items) {
    const Column *column = find_column(child->columns, *name);
    if (!column || column->is_generated)
      return false;
  }
  return names.n_items;
}

bool has_valid_foreign_keys(Arena *arena, const Catalog *catalog, const Object *table) {
  const TableDef *definition = table->definition->table;
  PlacedConstraints all = definition ? all_constraints(arena, definition) : (PlacedConstraints){0};
  FOR_EACH(at, all.items, all.n_items) {
    const ForeignKey *key = at->constraint->foreign;
    if (!key)
      continue;
    const Object *parent = catalog_relation_in(catalog, table->schema, key->table);
    if (!parent || parent->kind != OBJECT_TABLE || !can_be_set(arena, table, at))
      return false;
    Strings names = key->n_columns ? (Strings){(const char **)key->columns, key->n_columns}
                                   : primary_key_of(arena, parent);
    if (names.n_items != width_of_child_key(at) || !is_unique_key(arena, catalog, parent, names))
      return false;
  }
  return true;
}

// ---- CREATE TABLE and CREATE INDEX ----

// Only a default may read the clock. None may hold a subquery, which a list of row values is, and
// not all may name the rowid or the table.
static bool is_plain_expression(const Typed *node) {
  const Expr *expr = &node->expr;
  if (expr->op == OP__COLUMN)
    return node->column && !(node->origin && *node->origin->table);
  if (operator_has(expr->op, OP_READS_CLOCK))
    return node->place.clause != CLAUSE_SCHEMA;
  return !expr->select && !(expr->op == OP__IN_LIST && typed(expr->args[0])->width > 1);
}

static bool orders_nulls(const void *node) {
  return IS_NODE(node, ordering) && ((const Ordering *)node)->nulls;
}

static bool is_strict_type(const char *type) {
  static const char *names[] = {"INT", "INTEGER", "REAL", "TEXT", "BLOB", "ANY"};
  return has_name((Strings){names, COUNT_OF(names)}, type);
}

static size_t count_of_kind(const ColumnDef *column, Constraint__Kind kind) {
  size_t count = 0;
  FOR_EACH(constraint, column->constraints, column->n_constraints) {
    count += (*constraint)->kind == kind;
  }
  return count;
}

static bool keeps_column_rules(const TableDef *table, size_t place, const Bound *bound) {
  const ColumnDef *column = table->columns[place];
  const Constraint *generated = column_constraint(column, CONSTRAINT__KIND__GENERATED);
  if (table->strict && !is_strict_type(column->type))
    return false;
  if (!generated)
    return true;
  // One that reads only earlier ones closes no loop.
  const Column *columns = bound->ranges[0]->columns.items;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Column *read = (*node)->column;
    if (read && read->is_generated && read >= columns + place &&
        tree_contains(generated->expr, (*node)->origin))
      return false;
  }
  return count_of_kind(column, CONSTRAINT__KIND__GENERATED) == 1 &&
         !column_constraint(column, CONSTRAINT__KIND__DEFAULT);
}

static bool keeps_primary_key_rules(const Object *table, const PlacedConstraint *key) {
  bool is_rowid = false;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    bool is_in_key = key->column && same_name(key->column->name, column->name);
    FOR_EACH(term, key->constraint->key, key->constraint->n_key) {
      is_in_key |= same_name(without_collate((*term)->expr)->name, column->name);
    }
    if (is_in_key && column->is_generated)
      return false;
    is_rowid |= column->is_rowid;
  }
  return is_rowid || !key->constraint->autoincrement;
}

// Two keys on the same columns are one, and must not differ in their conflict clauses.
static bool keeps_constraint_rules(Arena *arena, const Object *table) {
  const TableDef *definition = table->definition->table;
  PlacedConstraints all = all_constraints(arena, definition);
  size_t primary_keys = 0;
  Conflict stated = CONFLICT__UNSTATED;
  FOR_EACH(at, all.items, all.n_items) {
    const Constraint *constraint = at->constraint;
    Conflict own = constraint_traits(constraint->kind)->is_key ? constraint->conflict : 0;
    bool is_primary = constraint->kind == CONSTRAINT__KIND__PRIMARY_KEY;
    size_t parents = constraint->foreign ? constraint->foreign->n_columns : 0;
    if ((own && stated && own != stated) || (parents && parents != width_of_child_key(at)) ||
        (is_primary && !keeps_primary_key_rules(table, at)) ||
        (constraint->foreign && !columns_of(arena, constraint, at->column).n_items))
      return false;
    stated = own ? own : stated;
    primary_keys += is_primary;
  }
  return primary_keys == 1 || (!primary_keys && !definition->without_rowid);
}

bool keeps_table_rules(Arena *arena, const Statement *create, const Bound *bound) {
  const TableDef *table = create->table;
  if (tree_any(create, orders_nulls))
    return false;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if (!is_plain_expression(*node))
      return false;
  }
  bool stores_a_column = false;
  for (size_t i = 0; table && i < table->n_columns; i++) {
    if (!keeps_column_rules(table, i, bound))
      return false;
    stores_a_column |= !column_constraint(table->columns[i], CONSTRAINT__KIND__GENERATED);
  }
  return !table || (stores_a_column && keeps_constraint_rules(arena, bound->ranges[0]->table));
}
