// What CREATE, DROP and ALTER do to rows, and when they must succeed or fail.
#include "grammar/dialects/sqlite/model/writes/writer.h"
#include "grammar/dialects/sqlite/validity/validity.h"

// From here on, expressions are bound as after the statement. Returns the table of that name.
static const Object *enter_new_catalog(Model *model, const Statement *statement, const Bound *bound,
                                       const char *schema, const char *name) {
  Catalog *after = arena_copy(model->arena, model->host->catalog, sizeof *after);
  catalog_apply_bound(after, model->arena, statement, bound);
  model->writer->catalog = after;
  const Object *table = catalog_relation_in(after, schema, name);
  require_cover(model, table && is_modelled_table(table));
  return table;
}

// ---- CREATE ----

// lang_createtable.html, "CREATE TABLE ... AS SELECT": rowids count up from 1.
static void fill_from_query(Model *model, const Object *table, const Bound *bound) {
  require_cover_of(model, bound);
  bool is_fixed = true;
  Rows given = ordered_rows_of_query(model, bound->query, NULL, &is_fixed);
  if (bound->query->mixes_affinities)
    leave_open(model, REASON_MIXED_AFFINITY);
  const size_t *order = is_fixed ? NULL : some_order(model, given.count);
  for (size_t i = 0; i < given.count; i++) {
    Value *row = copy_of_row(model, table, NULL);
    memcpy(row, rows_at(&given, order ? order[i] : i), given.width * sizeof *row);
    row[given.width] = next_rowid(model, table);
    complete_row(model, table, row);
    replace_row(model, table, NULL, row);
  }
}

// lang_createindex.html, "Unique Indexes"
static void check_unique_index(Model *model, const Object *table, const IndexDef *index) {
  const Contents *contents = &open_table(model, table)->now;
  model->writer->prediction.may_fail_otherwise = false;
  FOR_EACH(row, contents->rows, contents->n_rows) {
    if (row_in_the_way(model, table, (Key){index->key, index->n_key, index->where}, row->values,
                       row->values))
      fail_statement(model, CONFLICT__OR_ABORT, "two rows have the same key");
  }
}

void predict_create(Model *model, const Statement *statement, const Bound *bound) {
  const Catalog *catalog = model->host->catalog;
  const Object *namesake = catalog_namesake(catalog, statement);
  if (namesake) {
    require_cover(model, namesake->kind != OBJECT_UNKNOWN);
  } else if (statement->verb == VERB__CREATE_VIRTUAL_TABLE) {
    // Only the engine may know its columns.
    require_cover(model, statement->module != MODULE__unlisted_module);
    new_target(model, enter_new_catalog(model, statement, bound, schema_of_new(catalog, statement),
                                        statement->name));
  } else if (statement->index && statement->index->unique) {
    check_unique_index(model, catalog_target(catalog, statement), statement->index);
  } else if (statement->verb == VERB__CREATE_TABLE || statement->verb == VERB__CREATE_TABLE_AS) {
    const Object *table = enter_new_catalog(model, statement, bound,
                                            schema_of_new(catalog, statement), statement->name);
    new_target(model, table);
    if (statement->select)
      fill_from_query(model, table, bound);
  }
}

// foreignkeys.html has DROP TABLE begin with a DELETE, whose violations depend on what is left.
void predict_drop(Model *model, const Statement *statement) {
  const Object *table = catalog_target(model->host->catalog, statement);
  if (statement->verb == VERB__DROP_TABLE && table)
    require_cover(model, table->kind != OBJECT_UNKNOWN && !is_parent_or_child(model, table));
}

// ---- lang_altertable.html ----

// Only the engine knows whether it has an unlisted function or collation, and how it may be used.
static bool may_be_broken(const Bound *definition) {
  for (size_t i = 0; i < definition->n_exprs; i++) {
    const Expr *expr = &definition->exprs[i]->expr;
    if ((expr->op == OP__CALL && function_has(expr->fn, FN_IS_UNLISTED)) ||
        (expr->op == OP__COLLATE && is_unlisted_collation(collation_of_expr(expr))))
      return true;
  }
  return definition->error.kind;
}

static const Bound *binding_in(Model *model, const Catalog *catalog, const Object *object) {
  Statement *create = tree_shallow(model->arena, object->definition);
  create->conditional = true;
  create->schema = object->schema;
  return bind_statement(model->arena, catalog, model->host->dialect, create);
}

// ALTER reads all of a definition, where the binder passes over a CTE or a window that is not used.
// USING and the ORDER BY of a compound hold names that a RENAME does not follow.
static bool is_part_in_the_way(const void *node) {
  return IS_NODE(node, with) || (IS_NODE(node, core) && ((Core *)node)->n_windows) ||
         (IS_NODE(node, source) &&
          (((Source *)node)->natural || ((Source *)node)->n_using_columns ||
           ((Source *)node)->n_nested)) ||
         (IS_NODE(node, select) && ((Select *)node)->n_cores > 1 && ((Select *)node)->n_order_by);
}

static bool reads_only_tables(const Bound *bound) {
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    if (!(*range)->table || (*range)->table->kind == OBJECT_VIEW)
      return false;
  }
  return true;
}

// NULL unless ALTER can be relied on to read the view or trigger as the binder does.
static const Bound *plain_reader(Model *model, const Object *object) {
  bool is_in_the_way = tree_any(object->definition, is_part_in_the_way);
  const Compilation compilation = {model->arena, model->host->catalog, model->host->dialect};
  const Bound *bound = is_in_the_way ? NULL : valid_definition(&compilation, object);
  return bound && reads_only_tables(bound) ? bound : NULL;
}

// A RENAME rewrites each view and trigger that names the table, in which the new name must not be
// taken for another. Any other has to bind afterwards as it stands.
static bool may_break_reader(Model *model, const Object *object, const Statement *alter) {
  const Statement *create = object->definition;
  bool names_table = mentions(create, alter->name);
  if (names_table && !plain_reader(model, object))
    return true;
  if (names_table && alter->verb != VERB__DROP_COLUMN)
    return mentions(create, alter->new_name) || is_rowid_name(alter->new_name);
  Catalog after = *model->host->catalog;
  catalog_apply(&after, model->arena, alter, NULL);
  return binding_in(model, &after, object)->error.kind;
}

// The others leave views and triggers alone.
static bool checks_whole_schema(Verb verb) {
  return verb == VERB__RENAME_TABLE || verb == VERB__RENAME_COLUMN || verb == VERB__DROP_COLUMN;
}

// ALTER fails if it meets a definition that is broken, or a view or a trigger that would be.
static bool may_upset(Model *model, const Object *object, const Statement *alter) {
  if (object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART ||
      (object->kind == OBJECT_OPAQUE && !object->is_reflective))
    return true;
  bool reads_tables = object->kind == OBJECT_VIEW || object->kind == OBJECT_TRIGGER;
  if (!object->definition || (reads_tables && !checks_whole_schema(alter->verb)))
    return false;
  return object->is_stale || (reads_tables && may_break_reader(model, object, alter)) ||
         may_be_broken(binding_in(model, model->host->catalog, object));
}

// The binder does not know that a view or a trigger sees only its own schema.
static bool is_schema_in_the_way(Model *model, const Statement *alter) {
  const Catalog *catalog = model->host->catalog;
  bool has_readers =
      checks_whole_schema(alter->verb) &&
      (catalog_has_kind(catalog, OBJECT_VIEW) || catalog_has_kind(catalog, OBJECT_TRIGGER));
  FOR_EACH_OBJECT(object, catalog) {
    if (may_upset(model, object, alter) ||
        (has_readers && object->definition && !is_in_schema(object, "main")))
      return true;
  }
  return false;
}

static bool is_keyed(const ColumnDef *column) {
  return column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY) ||
         column_constraint(column, CONSTRAINT__KIND__UNIQUE);
}

static bool can_add_column(Model *model, const Object *table, const ColumnDef *column) {
  if (is_keyed(column))
    fail_statement(model, CONFLICT__OR_ABORT, "the new column is a key");
  const Constraint *given = column_constraint(column, CONSTRAINT__KIND__DEFAULT);
  bool is_plain = !table->definition->table->strict &&
                  !constraints_of(model, table, CONSTRAINT__KIND__CHECK).n_items;
  FOR_EACH(constraint, column->constraints, column->n_constraints) {
    Constraint__Kind kind = (*constraint)->kind;
    is_plain &= kind == CONSTRAINT__KIND__DEFAULT ? is_literal((*constraint)->expr->op)
                : kind == CONSTRAINT__KIND__NOT_NULL
                    ? given && given->expr->op != OP__NULL
                    : kind == CONSTRAINT__KIND__COLLATE &&
                          !is_unlisted_collation(collation_of_constraint(*constraint));
  }
  return is_plain;
}

// "The column is indexed", or "appears in a view" or in a CHECK or a generated column.
static bool would_lack_column(Model *model, const Object *object, const Object *table,
                              const Catalog *after) {
  bool is_certain = object->kind == OBJECT_VIEW
                        ? is_in_schema(object, table->schema) && plain_reader(model, object)
                        : object == table || belongs_to(object, OBJECT_INDEX, table);
  if (!is_certain || binding_in(model, model->host->catalog, object)->error.kind)
    return false;
  const Object *rest =
      object == table ? catalog_relation_in(after, table->schema, table->name) : object;
  BindError error = binding_in(model, after, rest)->error;
  return error.kind == BIND_ERROR_NO_COLUMN && !((const Expr *)error.node)->may_be_string;
}

static bool can_drop_column(Model *model, const Object *table, const Statement *alter) {
  Statement *rest = tree_clone(model->arena, table->definition);
  size_t place = place_of(table, alter->columns[0]);
  if (is_keyed(rest->table->columns[place]))
    fail_statement(model, CONFLICT__OR_ABORT, "the column is a key");
  REMOVE_AT(model->arena, rest->table, columns, place);
  bool is_used = mentions(rest, alter->columns[0]);
  Catalog after = *model->host->catalog;
  catalog_apply(&after, model->arena, alter, NULL);
  FOR_EACH_OBJECT(object, model->host->catalog) {
    if (would_lack_column(model, object, table, &after))
      fail_statement(model, CONFLICT__OR_ABORT, "the column is in use");
    is_used |=
        object != table && object->definition && mentions(object->definition, alter->columns[0]);
  }
  size_t stored = 0;
  for (size_t i = 0; i < table->columns.n_items; i++)
    stored += i != place && !table->columns.items[i].is_generated;
  return stored && !is_used;
}

// Every row must keep a new constraint.
static bool can_add_constraint(Model *model, const Object *table, const Statement *alter) {
  const Contents *contents = open_table(model, table)->before;
  FOR_EACH(row, contents->rows, contents->n_rows) {
    if (alter->verb == VERB__ADD_CHECK
            ? is_false(model, value_in_row(model, table, alter->constraint->expr, row->values))
            : is_null(row->values[place_of(table, alter->columns[0])]))
      fail_statement(model, CONFLICT__OR_ABORT, "a row breaks the new constraint");
  }
  return alter->verb == VERB__SET_NOT_NULL;
}

static bool suits_table(Model *model, const Object *table, const Statement *alter) {
  switch (alter->verb) {
  case VERB__ADD_COLUMN: return can_add_column(model, table, alter->table->columns[0]);
  case VERB__DROP_COLUMN: return can_drop_column(model, table, alter);
  case VERB__ADD_CHECK:
  case VERB__SET_NOT_NULL: return can_add_constraint(model, table, alter);
  case VERB__DROP_CONSTRAINT:
    return sole_constraint(table, alter->new_name)->kind == CONSTRAINT__KIND__CHECK;
  default: return true;
  }
}

// False if it cannot tell. Where the statement must fail, it does not return.
static bool must_succeed(Model *model, const Object *table, const Statement *alter) {
  bool is_reserved = strncasecmp(alter->new_name, "sqlite_", strlen("sqlite_")) == 0 ||
                     internal_table_owner(model->host->catalog, alter->new_name);
  // Newer releases keep these names for the rowid.
  is_reserved |= alter->verb == VERB__RENAME_COLUMN && is_rowid_name(alter->new_name);
  bool is_possible = dialect_has(&model->host->dialect, FEATURE_VERB + alter->verb);
  return suits_table(model, table, alter) && !is_reserved && is_possible &&
         !is_schema_in_the_way(model, alter);
}

// The rows that are there must keep the new column's constraints, and its type in a STRICT table.
static void check_added_value(Model *model, const Object *after, const ColumnDef *column,
                              const Value *row) {
  if (!dialect_has(&model->host->dialect, FEATURE_CHECKED_NEW_COLUMNS) ||
      model->host->settings.ignores_checks)
    return;
  const Value *value = &row[after->columns.n_items - 1];
  // Older releases let a generated column have any type.
  Value *alone = copy_of_row(model, after, NULL);
  alone[after->columns.n_items - 1] = *value;
  bool is_broken =
      !column_constraint(column, CONSTRAINT__KIND__GENERATED) && breaks_strict_types(after, alone);
  FOR_EACH(constraint, column->constraints, column->n_constraints) {
    if ((*constraint)->kind == CONSTRAINT__KIND__CHECK)
      is_broken |= is_false(model, value_in_row(model, after, (*constraint)->expr, row));
    is_broken |= (*constraint)->kind == CONSTRAINT__KIND__NOT_NULL && is_null(*value);
  }
  if (is_broken)
    fail_statement(model, CONFLICT__OR_ABORT, "a row breaks a rule of the new column");
}

static Value *altered_row(Model *model, const Object *table, const Object *after,
                          const Statement *alter, const Value *old) {
  Value *row = copy_of_row(model, after, NULL);
  size_t count = after->columns.n_items;
  for (size_t i = 0; i < count; i++) {
    size_t from =
        alter->verb == VERB__DROP_COLUMN ? place_of(table, after->columns.items[i].name) : i;
    row[i] = from < table->columns.n_items ? old[from] : default_of(model, after, i);
  }
  row[count] = old[table->columns.n_items];
  if (alter->verb == VERB__ADD_COLUMN)
    complete_row(model, after, row);
  return row;
}

void predict_alter(Model *model, const Statement *statement) {
  const Object *table = catalog_target(model->host->catalog, statement);
  Prediction *prediction = &model->writer->prediction;
  // One that must fail is right to, whatever it fails on.
  prediction->may_fail_otherwise = false;
  bool may_fail = !must_succeed(model, table, statement);
  prediction->owns_violations = false;
  const Contents *before = open_table(model, table)->before;
  const char *name = statement->verb == VERB__RENAME_TABLE ? statement->new_name : statement->name;
  const Object *after = enter_new_catalog(model, statement, &(Bound){0}, table->schema, name);
  Contents altered = empty_contents(after);
  FOR_EACH(row, before->rows, before->n_rows) {
    const Value *values = altered_row(model, table, after, statement, row->values);
    if (statement->verb == VERB__ADD_COLUMN)
      check_added_value(model, after, statement->table->columns[0], values);
    PUSH(model->arena, &altered, rows, ((StoredRow){values}));
  }
  prediction->may_fail_otherwise = may_fail;
  Contents *now = &new_target(model, after)->now;
  *now = altered;
  now->sequence = before->sequence;
}
