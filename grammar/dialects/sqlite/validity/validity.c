#include "grammar/dialects/sqlite/validity/validity.h"

#include "grammar/base/string_list.h"
#include "grammar/dialects/sqlite/validity/query_rules.h"
#include "grammar/dialects/sqlite/validity/table_rules.h"
#include "grammar/tree/nodes.h"

// ---- Tables that a statement opens ----

// A table-valued function gives no plan unless the join can read its arguments first.
static bool has_its_arguments(const Range *range) {
  const Source *source = range->source;
  for (size_t i = 0; source && i < source->n_arguments; i++) {
    if (typed(source->arguments[i])->reads & scope_bit(range->scope))
      return false;
  }
  return true;
}

static bool can_be_opened(const Compilation *compilation, const Range *range) {
  const Object *table = range->table;
  if (table->kind == OBJECT_OPAQUE || !has_its_arguments(range))
    return false;
  if (table->kind != OBJECT_TABLE)
    return table->kind != OBJECT_FUNCTION ||
           dialect_has(&compilation->dialect, FEATURE_JSON_TABLES);
  FOR_EACH_OBJECT(object, compilation->catalog) {
    if (belongs_to(object, OBJECT_OPAQUE_PART, table) ||
        ((object == table || belongs_to(object, OBJECT_INDEX, table)) &&
         !valid_definition(compilation, object)))
      return false;
  }
  return true;
}

static bool can_open_tables(const Compilation *compilation, const Bound *bound) {
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    if ((*range)->table && !can_be_opened(compilation, *range))
      return false;
  }
  return true;
}

// ---- Definitions ----

// A definition has no parameters, and is limited in the schemas that it may name.
static bool is_schema_name_or_parameter(const void *node) {
  return (IS_NODE(node, source) && *((Source *)node)->schema) ||
         (IS_NODE(node, expr) && ((Expr *)node)->op == OP__PARAMETER);
}

static bool is_valid_create(const Compilation *compilation, const Statement *create,
                            const Bound *bound) {
  if (create->verb == VERB__CREATE_VIRTUAL_TABLE || !keeps_query_rules(compilation, create, bound))
    return false;
  if (create->verb == VERB__CREATE_TABLE_AS)
    return can_open_tables(compilation, bound);
  if (tree_any(create, is_schema_name_or_parameter))
    return false;
  if (create->table || create->index)
    return keeps_table_rules(compilation->arena, create, bound);
  return can_open_tables(compilation, bound);
}

const Bound *valid_definition(const Compilation *compilation, const Object *object) {
  if (!object->definition || object->is_stale)
    return NULL;
  Statement *create = tree_shallow(compilation->arena, object->definition);
  create->conditional = true;
  create->temporary = false;
  create->schema = object->schema ? object->schema : "";
  const Bound *bound =
      bind_statement(compilation->arena, compilation->catalog, compilation->dialect, create);
  return is_valid_create(compilation, create, bound) ? bound : NULL;
}

// ---- Writes ----

static const Object *target_of(const Scope *target) {
  return target->ranges[0]->table;
}

static bool assigns_a_listed_column(const Statement *write, const Statement *trigger) {
  FOR_EACH(assignment, write->write->assignments, write->write->n_assignments) {
    FOR_EACH(column, (*assignment)->columns, (*assignment)->n_columns) {
      if (LISTS_NAME(trigger, columns, *column))
        return true;
    }
  }
  return !trigger->n_columns;
}

static bool fires(const Statement *write, const Statement *trigger) {
  return write->verb == verb_of_event(trigger->trigger->event) &&
         (write->verb != VERB__UPDATE || assigns_a_listed_column(write, trigger));
}

static bool is_read_only_view(const Catalog *catalog, const Statement *write, const Object *table) {
  FOR_EACH_OBJECT(object, catalog) {
    if (!is_relation(object) && same_name(object->owner, table->name) &&
        (object->kind != OBJECT_TRIGGER || object->is_stale || fires(write, object->definition)))
      return false;
  }
  return table->kind == OBJECT_VIEW;
}

bool writes_read_only_view(const Catalog *catalog, const Statement *statement, const Bound *bound) {
  return is_write(statement->verb) && !bound->error.kind &&
         is_read_only_view(catalog, statement, target_of(bound->target));
}

// A temporary trigger may move among the tables that have its table's name.
static bool has_namesake(const Catalog *catalog, const Object *table) {
  FOR_EACH_OBJECT(other, catalog) {
    if (other != table && is_relation(other) && same_name(other->name, table->name))
      return true;
  }
  return false;
}

// lang_upsert.html: a conflict target has to be a uniqueness constraint of an ordinary table.
static bool suits_its_target(const Compilation *compilation, const Statement *write,
                             const Object *table) {
  FOR_EACH(upsert, write->write->upserts, write->write->n_upserts) {
    if (table->kind != OBJECT_TABLE ||
        ((*upsert)->n_target &&
         !terms_are_unique_key(compilation->arena, compilation->catalog, table, (*upsert)->target,
                               (*upsert)->n_target)))
      return false;
  }
  if (table->kind == OBJECT_VIEW)
    return !is_read_only_view(compilation->catalog, write, table) &&
           !has_namesake(compilation->catalog, table) && valid_definition(compilation, table);
  return table->kind == OBJECT_TABLE || !write->write->n_returning;
}

static bool is_valid_trigger(const Compilation *compilation, const Object *trigger) {
  const Bound *bound = valid_definition(compilation, trigger);
  for (size_t i = 0; bound && i < bound->n_body; i++) {
    const BodyStatement *part = &bound->body[i];
    if (part->statement && !suits_its_target(compilation, part->statement, target_of(part->target)))
      return false;
  }
  return bound;
}

// Any trigger or foreign key may set off any other, so one that is broken counts wherever it is.
static bool sets_off_nothing_broken(const Compilation *compilation, const Object *table) {
  const Catalog *catalog = compilation->catalog;
  bool reaches_others = compilation->has_foreign_keys;
  FOR_EACH_OBJECT(object, catalog) {
    reaches_others |= object->kind == OBJECT_TRIGGER && same_name(object->owner, table->name);
  }
  for (const Object *object = reaches_others ? catalog->newest : NULL; object;
       object = object->older) {
    if (object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART ||
        (object->kind == OBJECT_OPAQUE && !object->is_reflective && !object->definition) ||
        (object->kind == OBJECT_TRIGGER && !is_valid_trigger(compilation, object)))
      return false;
    if (compilation->has_foreign_keys &&
        (object->kind == OBJECT_TABLE || object->kind == OBJECT_INDEX) &&
        (!valid_definition(compilation, object) ||
         !has_valid_foreign_keys(compilation->arena, catalog, object)))
      return false;
  }
  return true;
}

// ---- Statements ----

static bool is_reserved(const Catalog *catalog, const char *name) {
  return is_reserved_name(name) || internal_table_owner(catalog, name);
}

// IF NOT EXISTS does not cover an object of another kind, and TEMP goes with no other schema.
static bool has_its_place(const Catalog *catalog, const Statement *create) {
  const Object *table = create->index || create->trigger ? catalog_target(catalog, create) : NULL;
  return !catalog_namesake(catalog, create) && !is_reserved(catalog, create->name) &&
         !(create->temporary && *create->schema) &&
         (!table || (!is_reserved(catalog, table->name) &&
                     (create->temporary || is_in_schema(table, schema_of_new(catalog, create)))));
}

bool must_compile(const Compilation *compilation, const Statement *statement, const Bound *bound) {
  if (bound->error.kind)
    return false;
  if (is_create(statement->verb))
    return has_its_place(compilation->catalog, statement) &&
           is_valid_create(compilation, statement, bound);
  if (!is_query_or_write(statement->verb) || !keeps_query_rules(compilation, statement, bound) ||
      !can_open_tables(compilation, bound))
    return false;
  return statement->verb == VERB__SELECT ||
         (suits_its_target(compilation, statement, target_of(bound->target)) &&
          sets_off_nothing_broken(compilation, target_of(bound->target)));
}
