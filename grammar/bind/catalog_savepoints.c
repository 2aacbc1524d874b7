// How the catalog follows transactions: each savepoint keeps the objects that it would go back to.
#include "grammar/bind/catalog_parts.h"

struct Savepoint {
  const Savepoint *older;
  // NULL for BEGIN.
  const char *name;
  const Object *objects;
  size_t data_version;
  const BoundValue *bindings;
};

static const Savepoint *find_savepoint(const Catalog *catalog, const char *name) {
  const Savepoint *savepoint = catalog->savepoints;
  while (savepoint && !(savepoint->name && same_name(savepoint->name, name)))
    savepoint = savepoint->older;
  return savepoint;
}

bool catalog_has_savepoint(const Catalog *catalog, const char *name) {
  return find_savepoint(catalog, name) != NULL;
}

bool catalog_began_with(const Catalog *catalog, const char *savepoint) {
  const Savepoint *named = find_savepoint(catalog, savepoint);
  return named && !named->older;
}

bool catalog_in_transaction(const Catalog *catalog) {
  return catalog->savepoints != NULL;
}

static void return_to(Catalog *catalog, const Savepoint *savepoint) {
  catalog->newest = savepoint->objects;
  catalog->savepoints = savepoint;
  catalog->data_version = savepoint->data_version;
  catalog->bindings = savepoint->bindings;
}

void catalog_roll_back(Catalog *catalog) {
  const Savepoint *first = catalog->savepoints;
  while (first && first->older)
    first = first->older;
  if (first)
    return_to(catalog, first);
  catalog->savepoints = NULL;
}

static Savepoint caught_up(Arena *arena, Savepoint savepoint, const Catalog *committed) {
  Catalog merged = {committed->newest};
  for (const Object *own = savepoint.objects; own; own = own->older) {
    if (own->schema && !is_in_schema(own, "main"))
      catalog_add(&merged, arena, *own);
  }
  savepoint.objects = merged.newest;
  // That version may know another connection's temporary table of the same name.
  savepoint.data_version = merged.has_left_main ? 0 : committed->data_version;
  if (savepoint.older) {
    Savepoint older = caught_up(arena, *savepoint.older, committed);
    savepoint.older = arena_copy(arena, &older, sizeof older);
  }
  return savepoint;
}

void catalog_catch_up(Catalog *catalog, Arena *arena, const Catalog *committed) {
  Savepoint now =
      caught_up(arena, (Savepoint){catalog->savepoints, NULL, catalog->newest}, committed);
  catalog->newest = now.objects;
  catalog->savepoints = now.older;
  catalog->data_version = now.data_version;
}

const Savepoint *savepoints_without(Arena *arena, const Savepoint *newest, const char *schema) {
  if (!newest)
    return NULL;
  Catalog earlier = {newest->objects};
  catalog_clear(&earlier, arena, schema, true);
  Savepoint copy = {savepoints_without(arena, newest->older, schema), newest->name, earlier.newest,
                    .bindings = newest->bindings};
  return arena_copy(arena, &copy, sizeof copy);
}

void catalog_control_transaction(Catalog *catalog, Arena *arena, const Statement *statement) {
  const Savepoint *named = find_savepoint(catalog, statement->name);
  if (statement->verb == VERB__BEGIN || statement->verb == VERB__SAVEPOINT) {
    Savepoint savepoint = {catalog->savepoints,
                           statement->verb == VERB__BEGIN ? NULL : statement->name, catalog->newest,
                           catalog->data_version, catalog->bindings};
    catalog->savepoints = arena_copy(arena, &savepoint, sizeof savepoint);
  } else if (statement->verb == VERB__COMMIT) {
    catalog->savepoints = NULL;
  } else if (statement->verb == VERB__ROLLBACK) {
    catalog_roll_back(catalog);
  } else if (statement->verb == VERB__RELEASE && named) {
    catalog->savepoints = named->older;
  } else if (named) {
    return_to(catalog, named);
  }
}
