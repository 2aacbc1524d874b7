// What a CREATE statement says of its object.
#include "grammar/bind/catalog_parts.h"
#include "grammar/tree/module_options.h"
#include "grammar/tree/nodes.h"

// INTEGER PRIMARY KEY DESC on the column is, by a documented quirk, an ordinary key.
static bool is_integer_primary_key(const TableDef *table, const ColumnDef *column) {
  if (table->without_rowid || !same_name(column->type, "INTEGER"))
    return false;
  const Constraint *key = column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY);
  if (key)
    return !key->descending;
  for (size_t i = 0; i < table->n_constraints; i++) {
    key = table->constraints[i];
    if (key->kind == CONSTRAINT__KIND__PRIMARY_KEY && key->n_key == 1)
      return same_name(without_collate(key->key[0]->expr)->name, column->name);
  }
  return false;
}

static Column describe_column(const TableDef *table, const ColumnDef *definition) {
  const Constraint *collate = column_constraint(definition, CONSTRAINT__KIND__COLLATE);
  bool any = table->strict && same_name(definition->type, "ANY");
  Column column = {.name = definition->name};
  column.is_rowid = is_integer_primary_key(table, definition);
  column.is_generated = column_constraint(definition, CONSTRAINT__KIND__GENERATED) != NULL;
  column.type.affinity = any ? AFFINITY_BLOB : affinity_of_declared_type(definition->type);
  if (!column.is_rowid)
    column.type.collation = collate ? collation_of_constraint(collate) : COLLATION__BINARY;
  return column;
}

static void describe_virtual_table(Arena *arena, Object *object) {
  const Statement *definition = object->definition;
  const ModuleTraits *module = module_traits(definition->module);
  object->kind = module->is_full_text ? OBJECT_FTS5 : OBJECT_RTREE;
  object->has_rowid = true;
  for (size_t i = 0; i < definition->n_columns; i++) {
    Column column = UNTYPED(definition->columns[i], false);
    if (object->kind == OBJECT_RTREE && !is_unindexed(definition, i))
      column.type.affinity = i && module->has_real_coordinates ? AFFINITY_REAL : AFFINITY_INTEGER;
    PUSH(arena, &object->columns, items, column);
  }
  if (object->kind == OBJECT_FTS5) {
    PUSH(arena, &object->columns, items, ((Column)UNTYPED(object->name, true)));
    PUSH(arena, &object->columns, items, ((Column)UNTYPED("rank", true)));
  }
}

Object noted_table(Arena *arena, char *name, char *const *columns, size_t count) {
  Object table = {.kind = count ? OBJECT_OPAQUE : OBJECT_UNKNOWN, .name = name, .owner = ""};
  for (size_t i = 0; i < count; i++) {
    bool is_for_searches = same_name(columns[i], name);
    table.has_rowid |= is_for_searches;
    PUSH(arena, &table.columns, items,
         ((Column){columns[i], {AFFINITY_UNKNOWN, COLLATION__BINARY, false}, is_for_searches}));
  }
  return table;
}

Object describe_object(Arena *arena, const Statement *definition) {
  Object object = {.name = definition->name, .owner = "", .definition = definition};
  if (definition->table) {
    object.has_rowid = !definition->table->without_rowid;
    for (size_t i = 0; i < definition->table->n_columns; i++)
      PUSH(arena, &object.columns, items,
           describe_column(definition->table, definition->table->columns[i]));
  } else if (definition->index) {
    object.kind = OBJECT_INDEX;
    object.owner = definition->index->table;
  } else if (definition->trigger) {
    object.kind = OBJECT_TRIGGER;
    object.owner = definition->trigger->table;
  } else if (definition->select) {
    object.kind = OBJECT_VIEW;
  } else if (definition->module == MODULE__unlisted_module) {
    object = noted_table(arena, definition->name, definition->columns, definition->n_columns);
    object.definition = definition->n_columns ? definition : NULL;
  } else {
    describe_virtual_table(arena, &object);
  }
  return object;
}
