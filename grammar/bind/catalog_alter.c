// How the catalog follows ALTER TABLE.
#include "grammar/bind/catalog_parts.h"
#include "grammar/tree/nodes.h"

typedef struct {
  const char *old_name;
  char *new_name;
} Renaming;

static bool rename_column_node(void *node, void *context) {
  const Renaming *renaming = context;
  char **name = IS_NODE(node, column_def) ? &((ColumnDef *)node)->name : NULL;
  if (IS_NODE(node, expr) && ((Expr *)node)->op == OP__COLUMN)
    name = &((Expr *)node)->name;
  if (name && same_name(*name, renaming->old_name))
    *name = renaming->new_name;
  return true;
}

static bool rename_table_node(void *node, void *context) {
  const Renaming *renaming = context;
  char **name = NULL;
  if (IS_NODE(node, expr))
    name = &((Expr *)node)->table;
  else if (IS_NODE(node, index_def))
    name = &((IndexDef *)node)->table;
  else if (IS_NODE(node, trigger_def))
    name = &((TriggerDef *)node)->table;
  else if (IS_NODE(node, statement) && is_write(((Statement *)node)->verb))
    name = &((Statement *)node)->name;
  else if (IS_NODE(node, foreign_key))
    name = &((ForeignKey *)node)->table;
  if (name && same_name(*name, renaming->old_name))
    *name = renaming->new_name;
  return true;
}

static bool rename_parent_column(void *node, void *context) {
  const Statement *alter = context;
  const ForeignKey *key = node;
  bool is_its_key = IS_NODE(node, foreign_key) && same_name(key->table, alter->name);
  for (size_t i = 0; is_its_key && i < key->n_columns; i++)
    key->columns[i] =
        same_name(key->columns[i], alter->columns[0]) ? alter->new_name : key->columns[i];
  return true;
}

static Object renamed(Arena *arena, const Object *object, const Object *table,
                      const Statement *alter, Renaming renaming) {
  Statement *definition = tree_clone(arena, object->definition);
  bool surely_means_it =
      is_in_schema(object, table->schema) || belongs_to(object, OBJECT_TRIGGER, table);
  if (alter->verb == VERB__RENAME_TABLE && surely_means_it) {
    tree_walk(definition, rename_table_node, &renaming);
    definition->name = object == table ? alter->new_name : definition->name;
  } else if (alter->verb == VERB__RENAME_COLUMN) {
    tree_walk(definition, rename_parent_column, (void *)alter);
    if (object == table || belongs_to(object, OBJECT_INDEX, table))
      tree_walk(definition, rename_column_node, &renaming);
  }
  Object result = describe_object(arena, definition);
  result.is_stale =
      object->is_stale || (definition->trigger && mentions(definition, renaming.old_name));
  return result;
}

// Only temporary views and triggers see beyond their own schema.
static bool can_see(const Object *object, const Object *table) {
  return is_in_schema(object, table->schema) ||
         (is_in_schema(object, "temp") &&
          (object->kind == OBJECT_VIEW || object->kind == OBJECT_TRIGGER));
}

// SQLite rewrites views and triggers to match, by rules that are not worth copying: views become
// unknown, and triggers stale.
static void follow_rename(Catalog *catalog, Arena *arena, const Object *table,
                          const Statement *alter) {
  Renaming renaming = {alter->verb == VERB__RENAME_TABLE ? table->name : alter->columns[0],
                       alter->new_name};
  const Catalog before = *catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (alter->verb == VERB__RENAME_TABLE && belongs_to(object, OBJECT_OPAQUE_PART, table)) {
      Object moved = *object;
      moved.owner = alter->new_name;
      catalog_replace(catalog, arena, object, &moved);
    }
    if (!object->definition || !mentions(object->definition, renaming.old_name) ||
        !can_see(object, table))
      continue;
    Object result = object->kind == OBJECT_VIEW
                        ? (Object){.kind = OBJECT_UNKNOWN, .name = object->name, .owner = ""}
                        : renamed(arena, object, table, alter, renaming);
    catalog_replace(catalog, arena, object, &result);
  }
}

typedef struct {
  const char *name;
  const Constraint *found;
  size_t count;
} ConstraintSearch;

static bool find_constraint(void *node, void *context) {
  ConstraintSearch *search = context;
  if (IS_NODE(node, constraint) && same_name(((Constraint *)node)->name, search->name)) {
    search->found = node;
    search->count++;
  }
  return true;
}

const Constraint *sole_constraint(const Object *table, const char *name) {
  ConstraintSearch search = {name};
  tree_walk(table->definition, find_constraint, &search);
  const Constraint *found = search.count == 1 ? search.found : NULL;
  return found && (constraint_traits(found->kind)->suits_table ||
                   found->kind == CONSTRAINT__KIND__NOT_NULL)
             ? found
             : NULL;
}

static void drop_constraints(Arena *arena, Constraint ***list, size_t *count,
                             const Statement *alter) {
  for (size_t i = *count; i-- > 0;) {
    const Constraint *constraint = (*list)[i];
    if (alter->verb == VERB__DROP_CONSTRAINT ? same_name(constraint->name, alter->new_name)
                                             : constraint->kind == CONSTRAINT__KIND__NOT_NULL)
      *list = tree_close_gap(arena, *list, (*count)--, i);
  }
}

// `column` is past the end unless the statement names one.
static void edit_table(Arena *arena, TableDef *table, const Statement *alter, size_t column) {
  ColumnDef *named = column < table->n_columns ? table->columns[column] : NULL;
  if (alter->verb == VERB__ADD_COLUMN)
    APPEND(arena, table, columns, alter->table->columns[0]);
  else if (alter->verb == VERB__ADD_CHECK)
    APPEND(arena, table, constraints, alter->constraint);
  else if (alter->verb == VERB__DROP_COLUMN && named)
    REMOVE_AT(arena, table, columns, column);
  else if (named)
    drop_constraints(arena, &named->constraints, &named->n_constraints, alter);
  if (alter->verb == VERB__SET_NOT_NULL && named)
    APPEND(arena, named, constraints, alter->constraint);
  for (size_t i = 0; alter->verb == VERB__DROP_CONSTRAINT && i < table->n_columns; i++)
    drop_constraints(arena, &table->columns[i]->constraints, &table->columns[i]->n_constraints,
                     alter);
  if (alter->verb == VERB__DROP_CONSTRAINT)
    drop_constraints(arena, &table->constraints, &table->n_constraints, alter);
}

void catalog_alter(Catalog *catalog, Arena *arena, const Statement *statement) {
  const Object *table = catalog_target(catalog, statement);
  if (!table || !stores_rows(table)) {
    catalog_forget(catalog, arena, statement->name);
    if (statement->verb == VERB__RENAME_TABLE)
      catalog_forget(catalog, arena, statement->new_name);
    return;
  }
  if (statement->verb == VERB__RENAME_TABLE || statement->verb == VERB__RENAME_COLUMN) {
    follow_rename(catalog, arena, table, statement);
    return;
  }
  if (statement->verb == VERB__DROP_CONSTRAINT && !sole_constraint(table, statement->new_name)) {
    catalog_forget(catalog, arena, statement->name);
    return;
  }
  Statement *definition = tree_clone(arena, table->definition);
  const Column *column =
      statement->n_columns ? find_column(table->columns, statement->columns[0]) : NULL;
  if (definition->table)
    edit_table(arena, definition->table, statement,
               column ? (size_t)(column - table->columns.items) : SIZE_MAX);
  Object object = describe_object(arena, definition);
  catalog_replace(catalog, arena, table, &object);
}
