// What the database holds: tables, views, indexes and triggers.
//
// A Catalog is a value. Its objects never change, so copying the struct takes a snapshot, and that
// is how it follows rollbacks. A zeroed Catalog is an empty database.
#ifndef PLANFUZZ_GRAMMAR_BIND_CATALOG_H
#define PLANFUZZ_GRAMMAR_BIND_CATALOG_H

#include "grammar/bind/types.h"

typedef struct {
  char *name;
  Type type;
  // Left out of *, like the arguments of a table-valued function.
  bool hidden;
  // An INTEGER PRIMARY KEY.
  bool is_rowid;
  bool is_generated;
  // A result of a subquery that SQLite would name after its text. Only * reaches it.
  bool is_nameless;
} Column;

typedef struct {
  Column *items;
  size_t n_items;
} Columns;

typedef enum {
  OBJECT_TABLE,
  OBJECT_RTREE,
  OBJECT_FTS5,
  OBJECT_VIEW,
  // json_each and json_tree.
  OBJECT_FUNCTION,
  // sqlite_stat1, which appears with the first ANALYZE.
  OBJECT_STATISTICS,
  // Only its columns are known: it is of an unlisted module, or the tree cannot hold its SQL.
  OBJECT_OPAQUE,
  // It exists, or may, but nothing else is known. No statement that uses it binds.
  OBJECT_UNKNOWN,
  OBJECT_INDEX,
  OBJECT_TRIGGER,
  // An index or a trigger whose SQL the tree cannot hold.
  OBJECT_OPAQUE_PART,
} ObjectKind;

typedef struct Object Object;
struct Object {
  const Object *older;
  ObjectKind kind;
  char *name;
  // "main", "temp" or an attached name. NULL for what every schema has, such as sqlite_master.
  char *schema;
  // The table of an index or a trigger. Only a temporary trigger's can be in another schema.
  char *owner;
  char *owner_schema;
  // Its CREATE statement, brought up to date after ALTER. CREATE TABLE AS is stored as the plain
  // CREATE TABLE that it amounts to.
  const Statement *definition;
  Columns columns;
  bool has_rowid;
  // Its rows describe the database or the connection, and so change with what a check does.
  bool is_reflective;
  // Of a table: the engine has given only its columns, and it may have any keys, triggers or
  // children besides.
  bool is_partly_known;
  // Of a trigger: a name in its definition may have been changed since.
  bool is_stale;
};

// An ordinary table, an R-tree or a full-text table.
bool stores_rows(const Object *object);
// The same, or an opaque table.
bool is_table(const Object *object);
// Made by CREATE VIRTUAL TABLE, whatever its module.
bool is_virtual_table(const Object *table);
bool is_table_or_view(const Object *object);
// Anything but an index or a trigger.
bool is_relation(const Object *object);

typedef struct Savepoint Savepoint;
typedef struct BoundValue BoundValue;

typedef struct Attachment Attachment;
struct Attachment {
  const Attachment *older;
  char *schema;
};

typedef struct {
  const Object *newest;
  const Savepoint *savepoints;
  // Which rows the tables hold (model/store.h). The catalog only takes it through rollbacks.
  size_t data_version;
  // No rollback changes these. Without the second, no two relations have one name.
  const Attachment *attachments;
  bool has_left_main;
  // What main was opened from. NULL if closing would lose it.
  const char *file;
  // For the generator, to which two connections differ only in their transactions.
  int connection;
  const Savepoint *savepoints_of_other;
  // The values of the shell's parameters, which come and go as a temporary table's rows would.
  const BoundValue *bindings;
} Catalog;

#define FOR_EACH_OBJECT(object, catalog)                                                           \
  for (const Object *(object) = (catalog)->newest; (object); (object) = (object)->older)

// Anything that FROM can name, or NULL. Without a schema, SQLite looks in temp, then in main, and
// then in the others as they were attached (lang_naming.html).
const Object *catalog_relation(const Catalog *catalog, const char *name);
// `schema` may be "".
const Object *catalog_relation_in(const Catalog *catalog, const char *schema, const char *name);
// The table or view that an ALTER, a DROP or a write names, or an index or a trigger is for.
const Object *catalog_target(const Catalog *catalog, const Statement *statement);
// The table for which the engine keeps data in the table of that name, or NULL. In SQLite that
// is a virtual table, and the other is one of its shadow tables.
const Object *internal_table_owner(const Catalog *catalog, const char *name);
// Whether the engine keeps that name for objects of its own.
bool is_reserved_name(const char *name);
// Where ANALYZE has put its results, or NULL before the first.
const Object *statistics_table(const Catalog *catalog);
// `kind` is OBJECT_INDEX or OBJECT_TRIGGER.
const Object *catalog_find(const Catalog *catalog, ObjectKind kind, const char *name);
const Object *catalog_find_in(const Catalog *catalog, ObjectKind kind, const char *schema,
                              const char *name);
ObjectKind kind_dropped_by(Verb verb);
// Where the CREATE puts its object.
char *schema_of_new(const Catalog *catalog, const Statement *create);
// The object that is in its way, or NULL. Triggers have names of their own.
const Object *catalog_namesake(const Catalog *catalog, const Statement *create);
bool has_schema(const Catalog *catalog, const char *schema);
bool is_in_schema(const Object *object, const char *schema);
// The table's schema if its name alone would mean another, and otherwise "".
char *needed_schema(const Catalog *catalog, const Object *table);
Source *source_of_table(Arena *arena, const Catalog *catalog, const Object *table);
// Whether `object` is of that kind and belongs to `table`.
bool belongs_to(const Object *object, ObjectKind kind, const Object *table);
// Whether it has an index, or a key that implies one.
bool has_indexes(const Catalog *catalog, const Object *table);
const Column *find_column(Columns columns, const char *name);
// A name under which the table's rowid can be read, or NULL.
const char *rowid_name(const Object *table);
// The same, unless an INSERT could not set it by that name.
const char *writable_rowid_name(const Object *table);
bool is_rowid_name(const char *name);
// The table's one constraint of that name, or NULL. A DEFAULT or the like is none.
const Constraint *sole_constraint(const Object *table, const char *name);

// Records a statement that has succeeded. `selected` is the columns of its SELECT, if it creates a
// table or view from one that binds. The statement must live as long as the catalog.
void catalog_apply(Catalog *catalog, Arena *arena, const Statement *statement,
                   const Columns *selected);
// Makes the table or view of that name OBJECT_UNKNOWN.
void catalog_forget(Catalog *catalog, Arena *arena, const char *name);
// Takes it out of every schema, with its indexes and triggers.
void catalog_remove(Catalog *catalog, Arena *arena, const char *name);
// For what only the engine can describe. Nothing else in its schema may have its name.
void catalog_add(Catalog *catalog, Arena *arena, Object object);
// An opaque table with the columns that a note lists, whose types are not known. One with the
// table's own name marks a full-text table.
Object noted_table(Arena *arena, char *name, char *const *columns, size_t count);
bool catalog_has_kind(const Catalog *catalog, ObjectKind kind);
bool catalog_in_transaction(const Catalog *catalog);
bool catalog_has_savepoint(const Catalog *catalog, const char *name);
// Whether RELEASE of that name would end the transaction.
bool catalog_began_with(const Catalog *catalog, const char *savepoint);
// Leaves what the file holds once it is closed: no open transaction, and no schema but main.
void catalog_close(Catalog *catalog, Arena *arena);
// Takes main's objects and rows from a closed catalog, as another connection has committed them.
// An open transaction must not have touched main.
void catalog_catch_up(Catalog *catalog, Arena *arena, const Catalog *committed);
// For a failure that has rolled the whole transaction back.
void catalog_roll_back(Catalog *catalog);

#endif
