// What the files of the catalog share.
#ifndef PLANFUZZ_GRAMMAR_BIND_CATALOG_PARTS_H
#define PLANFUZZ_GRAMMAR_BIND_CATALOG_PARTS_H

#include "grammar/bind/bind_rules.h"

// It has no schema yet.
Object describe_object(Arena *arena, const Statement *definition);
// Puts `replacement`, or nothing, in the place and the schema of `old`. Older snapshots keep their
// list, and only what is newer than `old` is copied.
void catalog_replace(Catalog *catalog, Arena *arena, const Object *old, const Object *replacement);
void catalog_alter(Catalog *catalog, Arena *arena, const Statement *statement);
// Removes the objects inside the schema, or those outside it.
void catalog_clear(Catalog *catalog, Arena *arena, const char *schema, bool is_inside);
// No rollback brings back a schema that has been detached.
const Savepoint *savepoints_without(Arena *arena, const Savepoint *newest, const char *schema);
void catalog_control_transaction(Catalog *catalog, Arena *arena, const Statement *statement);

#endif
