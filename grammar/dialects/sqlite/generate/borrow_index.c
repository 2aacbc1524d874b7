// The indexes that a query can borrow its terms from, written or implied.
#include "grammar/dialects/sqlite/generate/productions.h"

static IndexDef *implied_index(Generator *g, Ordering **key, size_t count) {
  IndexDef *index = NODE(g->arena, index_def);
  index->key = arena_copy(g->arena, key, count * sizeof(Ordering *));
  index->n_key = count;
  index->unique = true;
  return index;
}

static Ordering *term_named(Generator *g, const char *column) {
  return ordering_of(g->arena, expr_column(g->arena, "", column));
}

static IndexDef *index_on(Generator *g, const char *column) {
  Ordering *key = term_named(g, column);
  return implied_index(g, &key, 1);
}

static bool is_key_by_itself(const ColumnDef *column) {
  return column_constraint(column, CONSTRAINT__KIND__UNIQUE) ||
         column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY);
}

const IndexDef *some_declared_index(Generator *g, const Object *table) {
  if (!table || table->kind != OBJECT_TABLE)
    return NULL;
  const IndexDef *chosen = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(object, &g->catalog) {
    if (belongs_to(object, OBJECT_INDEX, table) && !below(g, ++seen))
      chosen = object->definition->index;
  }
  const TableDef *definition = table->definition->table;
  for (size_t i = 0; i < definition->n_constraints; i++) {
    const Constraint *key = definition->constraints[i];
    if (constraint_traits(key->kind)->is_key && !below(g, ++seen))
      chosen = implied_index(g, key->key, key->n_key);
  }
  // Any test of the column suits these, so they need less help.
  FOR_EACH(column, definition->columns, definition->n_columns) {
    if (is_key_by_itself(*column) && !below(g, 2 * seen++ + 1))
      chosen = index_on(g, (*column)->name);
  }
  return chosen;
}

static bool has_term(const IndexDef *index, const char *column) {
  FOR_EACH(term, index->key, index->n_key) {
    const Expr *expr = without_collate((*term)->expr);
    if (expr->op == OP__COLUMN && same_name(expr->name, column))
      return true;
  }
  return false;
}

// An index goes on past its declared terms: with the rowid, or else with other columns.
static const IndexDef *with_next_stored_term(Generator *g, const Object *table,
                                             const IndexDef *index) {
  const char *next = table->has_rowid ? "rowid" : NULL;
  for (size_t i = 0; !next && i < table->columns.n_items; i++)
    next = has_term(index, table->columns.items[i].name) ? NULL : table->columns.items[i].name;
  IndexDef *longer = tree_shallow(g->arena, index);
  if (next)
    APPEND(g->arena, longer, key, term_named(g, next));
  return longer;
}

const IndexDef *some_index(Generator *g, const Visible *source) {
  const Object *table = source ? source->table : NULL;
  if (table && (table->kind == OBJECT_RTREE || table->kind == OBJECT_FTS5))
    return index_on(g, "rowid");
  // Its module may use any column as an index would.
  if (table && table->kind == OBJECT_OPAQUE)
    return index_on(g, table->columns.items[below(g, table->columns.n_items)].name);
  const IndexDef *index = some_declared_index(g, table);
  if (index && chance(g, table->has_rowid ? INDEX_ENDS_IN_ROWID : INDEX_ENDS_IN_COLUMN))
    return with_next_stored_term(g, table, index);
  return index;
}

Walk some_walk(Generator *g, const Sight *sight) {
  const Visible *source = some_field(g, sight).source;
  return (Walk){source, some_index(g, source)};
}

Expr *walked_term(Generator *g, Walk walk, size_t position) {
  return borrowed(g, walk.source, walk.index->key[position]->expr);
}
