#include "grammar/bind/catalog_parts.h"
#include "grammar/tree/nodes.h"

#include <string.h>

bool stores_rows(const Object *object) {
  return object->kind == OBJECT_TABLE || object->kind == OBJECT_RTREE ||
         object->kind == OBJECT_FTS5;
}

bool is_table(const Object *object) {
  return stores_rows(object) || object->kind == OBJECT_OPAQUE;
}

bool is_virtual_table(const Object *table) {
  return table->definition && table->definition->verb == VERB__CREATE_VIRTUAL_TABLE;
}

bool is_table_or_view(const Object *object) {
  return is_table(object) || object->kind == OBJECT_VIEW;
}

bool is_relation(const Object *object) {
  return object->kind != OBJECT_INDEX && object->kind != OBJECT_TRIGGER &&
         object->kind != OBJECT_OPAQUE_PART;
}

bool is_in_schema(const Object *object, const char *schema) {
  return object->schema && same_name(object->schema, schema);
}

bool has_schema(const Catalog *catalog, const char *schema) {
  const Attachment *at = catalog->attachments;
  while (at && !same_name(at->schema, schema))
    at = at->older;
  return at || same_name(schema, "main") || same_name(schema, "temp");
}

// Lower ranks are looked in first.
static size_t rank_of(const Catalog *catalog, const Object *object) {
  enum { TEMP, MAIN, FIRST_ATTACHED };
  if (!object->schema || is_in_schema(object, "main") || is_in_schema(object, "temp"))
    return is_in_schema(object, "temp") ? TEMP : MAIN;
  const Attachment *at = catalog->attachments;
  while (at && !is_in_schema(object, at->schema))
    at = at->older;
  size_t rank = at ? FIRST_ATTACHED : SIZE_MAX;
  for (; at && at->older; at = at->older)
    rank++;
  return rank;
}

// OBJECT_TABLE stands for any relation.
const Object *catalog_find_in(const Catalog *catalog, ObjectKind kind, const char *schema,
                              const char *name) {
  const Object *found = NULL;
  FOR_EACH_OBJECT(object, catalog) {
    if (!same_name(object->name, name) ||
        (kind == OBJECT_TABLE ? !is_relation(object) : object->kind != kind) ||
        (*schema && object->schema && !is_in_schema(object, schema)))
      continue;
    if (!catalog->has_left_main)
      return object;
    found =
        rank_of(catalog, object) < (found ? rank_of(catalog, found) : SIZE_MAX) ? object : found;
  }
  return found;
}

const Object *catalog_find(const Catalog *catalog, ObjectKind kind, const char *name) {
  return catalog_find_in(catalog, kind, "", name);
}

const Object *catalog_relation_in(const Catalog *catalog, const char *schema, const char *name) {
  const Object *found = catalog_find_in(catalog, OBJECT_TABLE, schema, name);
  const BindRules *rules = DIALECT_KIND->rules;
  for (size_t i = 0; !found && i < rules->n_table_functions; i++)
    found = same_name(rules->table_functions[i].name, name) ? &rules->table_functions[i] : NULL;
  return found;
}

const Object *catalog_relation(const Catalog *catalog, const char *name) {
  return catalog_relation_in(catalog, "", name);
}

static bool is_temporary(const Statement *create) {
  return create->temporary || same_name(create->schema, "temp");
}

const Object *catalog_target(const Catalog *catalog, const Statement *statement) {
  if (statement->trigger)
    return catalog_relation_in(catalog, is_temporary(statement) ? "" : statement->schema,
                               statement->trigger->table);
  return catalog_relation_in(catalog, statement->schema,
                             statement->index ? statement->index->table : statement->name);
}

char *schema_of_new(const Catalog *catalog, const Statement *create) {
  if (*create->schema || create->temporary)
    return create->temporary ? "temp" : create->schema;
  const Object *table = create->index || create->trigger ? catalog_target(catalog, create) : NULL;
  return table && is_in_schema(table, "temp") ? "temp" : "main";
}

const Object *catalog_namesake(const Catalog *catalog, const Statement *create) {
  const char *schema = schema_of_new(catalog, create);
  if (create->trigger)
    return catalog_find_in(catalog, OBJECT_TRIGGER, schema, create->name);
  const Object *relation = catalog_find_in(catalog, OBJECT_TABLE, schema, create->name);
  return relation ? relation : catalog_find_in(catalog, OBJECT_INDEX, schema, create->name);
}

char *needed_schema(const Catalog *catalog, const Object *table) {
  const Object *first = catalog->has_left_main ? catalog_relation(catalog, table->name) : NULL;
  return first && table->schema && !is_in_schema(first, table->schema) ? table->schema : "";
}

Source *source_of_table(Arena *arena, const Catalog *catalog, const Object *table) {
  Source *source = source_named(arena, table->name, "");
  source->schema = needed_schema(catalog, table);
  return source;
}

const Object *internal_table_owner(const Catalog *catalog, const char *name) {
  for (const Object *object = strchr(name, '_') ? catalog->newest : NULL; object;
       object = object->older) {
    if (is_virtual_table(object) && DIALECT_KIND->rules->is_internal_table(name, object->name))
      return object;
  }
  return NULL;
}

bool is_reserved_name(const char *name) {
  const char *prefix = DIALECT_KIND->rules->reserved_prefix;
  return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

const Object *statistics_table(const Catalog *catalog) {
  const Object *statistics = DIALECT_KIND->rules->statistics;
  return statistics ? catalog_relation(catalog, statistics->name) : NULL;
}

bool catalog_has_kind(const Catalog *catalog, ObjectKind kind) {
  FOR_EACH_OBJECT(object, catalog) {
    if (object->kind == kind)
      return true;
  }
  return false;
}

bool belongs_to(const Object *object, ObjectKind kind, const Object *table) {
  return object->kind == kind && same_name(object->owner, table->name) &&
         (!object->owner_schema || is_in_schema(table, object->owner_schema));
}

bool has_indexes(const Catalog *catalog, const Object *table) {
  const TableDef *definition = table->definition->table;
  bool found = false;
  for (size_t i = 0; i < definition->n_constraints; i++)
    found = found || constraint_traits(definition->constraints[i]->kind)->is_key;
  for (size_t i = 0; i < definition->n_columns; i++) {
    found = found || column_constraint(definition->columns[i], CONSTRAINT__KIND__UNIQUE) ||
            (column_constraint(definition->columns[i], CONSTRAINT__KIND__PRIMARY_KEY) &&
             !table->columns.items[i].is_rowid);
  }
  FOR_EACH_OBJECT(object, catalog) {
    found = found || belongs_to(object, OBJECT_INDEX, table) ||
            belongs_to(object, OBJECT_OPAQUE_PART, table);
  }
  return found;
}

const Column *find_column(Columns columns, const char *name) {
  for (size_t i = 0; i < columns.n_items; i++) {
    if (same_name(columns.items[i].name, name))
      return &columns.items[i];
  }
  return NULL;
}

static const char *const ROWID_NAMES[] = {"rowid", "_rowid_", "oid"};

const char *rowid_name(const Object *table) {
  for (size_t i = 0; table->has_rowid && i < COUNT_OF(ROWID_NAMES); i++) {
    if (!find_column(table->columns, ROWID_NAMES[i]))
      return ROWID_NAMES[i];
  }
  return NULL;
}

const char *writable_rowid_name(const Object *table) {
  return table->kind == OBJECT_RTREE ? NULL : rowid_name(table);
}

bool is_rowid_name(const char *name) {
  for (size_t i = 0; i < COUNT_OF(ROWID_NAMES); i++) {
    if (same_name(name, ROWID_NAMES[i]))
      return true;
  }
  return false;
}

// ---- Changes ----

void catalog_add(Catalog *catalog, Arena *arena, Object object) {
  object.older = catalog->newest;
  catalog->has_left_main |= object.schema && !is_in_schema(&object, "main");
  catalog->newest = arena_copy(arena, &object, sizeof object);
}

void catalog_replace(Catalog *catalog, Arena *arena, const Object *old, const Object *replacement) {
  const Object **link = &catalog->newest;
  while (*link && *link != old) {
    Object *copy = arena_copy(arena, *link, sizeof *copy);
    *link = copy;
    link = &copy->older;
  }
  if (!*link)
    return;
  *link = old->older;
  if (replacement) {
    Object *copy = arena_copy(arena, replacement, sizeof *copy);
    copy->older = old->older;
    copy->schema = old->schema;
    copy->owner_schema = old->owner_schema;
    *link = copy;
  }
}

void catalog_forget(Catalog *catalog, Arena *arena, const char *name) {
  Object unknown = {.kind = OBJECT_UNKNOWN, .owner = ""};
  unknown.name = arena_text(arena, name, strlen(name));
  const Catalog before = *catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (is_relation(object) && same_name(object->name, name))
      catalog_replace(catalog, arena, object, NULL);
  }
  catalog_add(catalog, arena, unknown);
}

// NULL if SQLite would name a column after the text of its expression, or the like.
static Statement *plain_create_table(Arena *arena, const Statement *statement, Columns selected) {
  const Core *first = statement->select->cores[0];
  for (size_t i = 0; i < first->n_results; i++) {
    const Result *result = first->results[i];
    bool named =
        result->expr && result->expr->op == OP__COLUMN && !is_rowid_name(result->expr->name);
    if (result->expr && !named && !*result->alias)
      return NULL;
  }
  Statement *plain = statement_of(arena, VERB__CREATE_TABLE, statement->name);
  plain->table = NODE(arena, table_def);
  for (size_t i = 0; i < selected.n_items; i++) {
    if (selected.items[i].type.affinity == AFFINITY_UNKNOWN || selected.items[i].is_nameless)
      return NULL;
    ColumnDef *column = NODE(arena, column_def);
    column->name = selected.items[i].name;
    column->type = (char *)declared_type_of(selected.items[i].type.affinity);
    PUSH(arena, plain->table, columns, column);
  }
  return plain;
}

// NULL if those are not known.
static Statement *with_columns_of_parent(const Catalog *catalog, Arena *arena,
                                         const Statement *partition) {
  const Object *parent = catalog_relation(catalog, partition->table->bound->parent);
  if (!parent || parent->kind != OBJECT_TABLE)
    return NULL;
  Statement *whole = tree_shallow(arena, partition);
  whole->table = tree_shallow(arena, parent->definition->table);
  whole->table->partitioning = partition->table->partitioning;
  whole->table->bound = partition->table->bound;
  return whole;
}

static void create(Catalog *catalog, Arena *arena, const Statement *statement,
                   const Columns *selected) {
  const char *name = statement->name;
  char *schema = schema_of_new(catalog, statement);
  const Object *old = catalog_namesake(catalog, statement);
  const Object *owner =
      statement->index || statement->trigger ? catalog_target(catalog, statement) : NULL;
  if (old && statement->conditional)
    return;
  if (statement->verb == VERB__CREATE_TABLE_AS)
    statement = selected && !DIALECT_KIND->semantics.tables_keep_types
                    ? plain_create_table(arena, statement, *selected)
                    : NULL;
  else if (statement->table && statement->table->bound)
    statement = with_columns_of_parent(catalog, arena, statement);
  if (!statement || (old && is_relation(old) && !owner)) {
    catalog_forget(catalog, arena, name);
    return;
  }
  Object object = describe_object(arena, statement);
  object.schema = schema;
  object.owner_schema = owner ? owner->schema : NULL;
  if (object.kind == OBJECT_VIEW && selected)
    object.columns = *selected;
  catalog_add(catalog, arena, object);
}

// Takes out all that is in the schema, or else all that is not.
void catalog_clear(Catalog *catalog, Arena *arena, const char *schema, bool is_inside) {
  const Catalog before = *catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (object->schema && is_in_schema(object, schema) == is_inside)
      catalog_replace(catalog, arena, object, NULL);
  }
}

void catalog_remove(Catalog *catalog, Arena *arena, const char *name) {
  const Catalog before = *catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (same_name(is_relation(object) ? object->name : object->owner, name))
      catalog_replace(catalog, arena, object, NULL);
  }
}

// An unknown one may have a namesake in another schema.
static void drop_relation(Catalog *catalog, Arena *arena, const Object *table) {
  const Catalog before = *catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (table && table->kind != OBJECT_UNKNOWN &&
        (object == table || (!is_relation(object) && belongs_to(object, object->kind, table))))
      catalog_replace(catalog, arena, object, NULL);
  }
}

static void attach(Catalog *catalog, Arena *arena, char *schema) {
  catalog->attachments =
      arena_copy(arena, &(Attachment){catalog->attachments, schema}, sizeof(Attachment));
  catalog->has_left_main = true;
}

static const Attachment *without_attachment(Arena *arena, const Attachment *list,
                                            const char *schema) {
  if (!list || same_name(list->schema, schema))
    return list ? list->older : NULL;
  return arena_copy(arena,
                    &(Attachment){without_attachment(arena, list->older, schema), list->schema},
                    sizeof *list);
}

void catalog_close(Catalog *catalog, Arena *arena) {
  catalog_roll_back(catalog);
  catalog_clear(catalog, arena, "main", false);
  catalog->attachments = NULL;
  catalog->bindings = NULL;
}

// Whether what is stored under that name outlasts its connection.
static bool is_lasting_file(const char *name) {
  return *name && strcmp(name, ":memory:") != 0;
}

// Any file but the one that was open is taken to be empty.
static void open_file(Catalog *catalog, Arena *arena, const char *file) {
  catalog_close(catalog, arena);
  if (!catalog->file || strcmp(catalog->file, file) != 0)
    *catalog = (Catalog){.file = is_lasting_file(file) ? file : NULL};
}

static void use_connection(Catalog *catalog, int number) {
  const Savepoint *own = catalog->savepoints;
  if (number == catalog->connection)
    return;
  catalog->savepoints = catalog->savepoints_of_other;
  catalog->savepoints_of_other = own;
  catalog->connection = number;
}

ObjectKind kind_dropped_by(Verb verb) {
  switch (verb) {
  case VERB__DROP_INDEX: return OBJECT_INDEX;
  case VERB__DROP_VIEW: return OBJECT_VIEW;
  case VERB__DROP_TRIGGER: return OBJECT_TRIGGER;
  default: return OBJECT_TABLE;
  }
}

void catalog_apply(Catalog *catalog, Arena *arena, const Statement *statement,
                   const Columns *selected) {
  Verb verb = statement->verb;
  if (is_create(verb)) {
    create(catalog, arena, statement, selected);
  } else if (verb == VERB__DROP_TABLE || verb == VERB__DROP_VIEW) {
    drop_relation(catalog, arena, catalog_target(catalog, statement));
  } else if (verb == VERB__DROP_INDEX || verb == VERB__DROP_TRIGGER) {
    const Object *part =
        catalog_find_in(catalog, kind_dropped_by(verb), statement->schema, statement->name);
    catalog_replace(
        catalog, arena,
        part ? part
             : catalog_find_in(catalog, OBJECT_OPAQUE_PART, statement->schema, statement->name),
        NULL);
  } else if (is_alter(verb)) {
    catalog_alter(catalog, arena, statement);
  } else if (verb == VERB__OPEN) {
    open_file(catalog, arena, statement->new_name);
  } else if (verb == VERB__USE_CONNECTION) {
    use_connection(catalog, statement->setting);
  } else if (verb == VERB__ATTACH) {
    attach(catalog, arena, statement->name);
  } else if (verb == VERB__DETACH) {
    catalog_clear(catalog, arena, statement->name, true);
    catalog->savepoints = savepoints_without(arena, catalog->savepoints, statement->name);
    catalog->attachments = without_attachment(arena, catalog->attachments, statement->name);
  } else if (verb_traits(verb)->category == CATEGORY_TRANSACTION) {
    catalog_control_transaction(catalog, arena, statement);
  } else if (verb == VERB__ANALYZE && DIALECT_KIND->rules->statistics &&
             !statistics_table(catalog)) {
    catalog_add(catalog, arena, *DIALECT_KIND->rules->statistics);
  }
}
