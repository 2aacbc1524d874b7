// What a CREATE statement says of its object.
#include "grammar/bind/catalog_parts.h"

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
    object.has_rowid = DIALECT_KIND->semantics.has_rowids && !definition->table->without_rowid;
    for (size_t i = 0; i < definition->table->n_columns; i++)
      PUSH(arena, &object.columns, items,
           DIALECT_KIND->rules->describe_column(definition->table, definition->table->columns[i]));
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
    DIALECT_KIND->rules->describe_virtual_table(arena, &object);
  }
  return object;
}
