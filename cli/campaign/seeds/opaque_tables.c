#include "cli/campaign/seeds/opaque_tables.h"

static void note_columns(Arena *arena, const Object *table, char ***columns, size_t *count) {
  if (!table || table->kind != OBJECT_OPAQUE || table->is_reflective)
    return;
  *columns = NEW_ARRAY(arena, char *, table->columns.n_items);
  *count = 0;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->hidden)
      (*columns)[(*count)++] = column->name;
  }
}

void note_opaque_columns(Arena *arena, const Session *session, void *node) {
  const Catalog *catalog = session_catalog(session);
  Source *source = node;
  Statement *statement = node;
  if (IS_NODE(node, source))
    note_columns(arena, catalog_relation(catalog, source->name), &source->columns,
                 &source->n_columns);
  else if (IS_NODE(node, statement) && statement->module == MODULE__unlisted_module)
    note_columns(arena, catalog_relation(catalog, statement->name), &statement->columns,
                 &statement->n_columns);
}
