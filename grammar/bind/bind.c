// Binds statements: writes, and changes to the schema.
#include "grammar/bind/bind_parts.h"

void bind_fail(Binder *binder, BindError error) {
  // The error is not in this statement's own nodes, but in its choice of a broken view.
  if (binder->view_use)
    error = (BindError){BIND_ERROR_NO_SOURCE, error.message, .node = (void *)binder->view_use};
  binder->bound->error = error;
  longjmp(binder->on_error, 1);
}

void bind_fail_at(Binder *binder, BindErrorKind kind, const void *node, const char *message) {
  bind_fail(binder, (BindError){kind, message, .node = (void *)node});
}

void count_expansion(Binder *binder, const void *node) {
  enum { MAX_EXPANDED_NODES = 20000 };
  binder->expanded_nodes += tree_size(node);
  if (binder->expanded_nodes > MAX_EXPANDED_NODES)
    bind_fail_at(binder, BIND_ERROR_STATEMENT, NULL, "views and aliases expand to too much");
}

static void require(Binder *binder, bool condition, const char *message) {
  if (!condition)
    bind_fail_at(binder, BIND_ERROR_STATEMENT, NULL, message);
}

static bool is_ordinary_table(const Object *object) {
  return object->kind == OBJECT_TABLE;
}

static bool can_be_written(const Object *object) {
  return is_table_or_view(object) || object->kind == OBJECT_STATISTICS;
}

static const Object *existing_table(Binder *binder, const char *schema, char *const *name,
                                    bool (*suits)(const Object *)) {
  const Object *table = known_relation(binder, schema, *name);
  if (!table || !suits(table))
    bind_fail(binder,
              (BindError){BIND_ERROR_NO_TABLE,
                          arena_format(binder->arena, "the columns of %s are not known", *name),
                          .slot = (char **)name});
  return table;
}

static void check_writable(Binder *binder, const Object *table, char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const Column *column = find_column(table->columns, names[i]);
    bool fits = column ? !column->is_generated && (!column->hidden || table->kind == OBJECT_OPAQUE)
                       : table->has_rowid && is_rowid_name(names[i]);
    for (size_t j = 0; j < i; j++)
      fits = fits && !same_name(names[i], names[j]);
    if (!fits)
      bind_fail(binder,
                (BindError){BIND_ERROR_NO_SUCH_FIELD,
                            arena_format(binder->arena, "cannot write to column %s", names[i]),
                            .slot = (char **)&names[i], .table = table});
  }
}

static OpenScope *table_scope(Binder *binder, Place outer, const Object *table, const char *name) {
  OpenScope *open = open_scope(binder, outer, NULL);
  add_table_range(binder, open, table, name);
  return open;
}

// ---- Writes ----

static Assignment **bind_assignments(Binder *binder, OpenScope *open, Assignment *const *origins,
                                     size_t count) {
  Assignment **assignments = NEW_ARRAY(binder->arena, Assignment *, count);
  for (size_t i = 0; i < count; i++) {
    check_writable(binder, open->scope.ranges[0]->table, origins[i]->columns,
                   origins[i]->n_columns);
    assignments[i] = tree_shallow(binder->arena, origins[i]);
    assignments[i]->value = bind_row_value(binder, place_in(open, CLAUSE_VALUE), origins[i]->value);
    if (typed(assignments[i]->value)->width != origins[i]->n_columns)
      bind_fail_at(binder, BIND_ERROR_MISPLACED, origins[i], "SET has the wrong number of values");
  }
  return assignments;
}

static Upsert *bind_upsert(Binder *binder, OpenScope *open, const Upsert *origin) {
  Upsert *upsert = NODE(binder->arena, upsert);
  for (size_t i = 0; i < origin->n_target; i++)
    PUSH(binder->arena, upsert, target,
         bind_ordering(binder, place_in(open, CLAUSE_SCHEMA), origin->target[i]));
  upsert->target_where = bind_value(binder, place_in(open, CLAUSE_SCHEMA), origin->target_where);
  upsert->assignments = bind_assignments(binder, open, origin->assignments, origin->n_assignments);
  upsert->n_assignments = origin->n_assignments;
  upsert->where = bind_value(binder, place_in(open, CLAUSE_WHERE), origin->where);
  return upsert;
}

static void bind_insert(Binder *binder, OpenScope *open, const Statement *origin,
                        Statement *statement) {
  const Object *table = open->scope.ranges[0]->table;
  check_writable(binder, table, origin->columns, origin->n_columns);
  require(binder, origin->select || !origin->n_columns, "DEFAULT VALUES after a list of columns");
  if (!origin->select)
    return;
  for (size_t i = 0; !origin->n_columns && i < table->columns.n_items; i++) {
    const Column *column = &table->columns.items[i];
    if (!column->is_generated && !column->hidden)
      PUSH(binder->arena, statement, columns, column->name);
  }
  Query *query = binder->bound->query =
      bind_query(binder, open->scope.outer, origin->select, USE_STATEMENT, NULL);
  statement->select = query->select;
  if (query_width(query) != statement->n_columns)
    bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "the wrong number of values", origin->select,
                                  .wanted = statement->n_columns});
  if (origin->write->n_upserts)
    add_table_range(binder, open, table, "excluded")->needs_qualifier = true;
  for (size_t i = 0; i < origin->write->n_upserts; i++)
    PUSH(binder->arena, statement->write, upserts,
         bind_upsert(binder, open, origin->write->upserts[i]));
}

// RETURNING knows the target by its own name only, whatever its alias.
static void bind_returning(Binder *binder, OpenScope *open, const Write *origin, Write *write) {
  Range *target = open->scope.ranges[0];
  char *name = target->name;
  target->name = target->table->name;
  bind_results(binder, open, CLAUSE_VALUE, origin->returning, origin->n_returning);
  target->name = name;
  write->returning = open->scope.core->results;
  write->n_returning = open->scope.core->n_results;
  open->n_aliases = 0;
}

static MergeAction *bind_merge_action(Binder *binder, OpenScope *open, const MergeAction *origin) {
  MergeAction *action = tree_shallow(binder->arena, origin);
  action->condition = bind_value(binder, place_in(open, CLAUSE_WHERE), origin->condition);
  action->assignments = bind_assignments(binder, open, origin->assignments, origin->n_assignments);
  return action;
}

static Statement *bind_write(Binder *binder, Place outer, const Statement *origin) {
  const Write *written = origin->write;
  const Object *table = existing_table(binder, origin->schema, &origin->name, can_be_written);
  check_index_name(binder, table, &written->indexed_by);
  CteEntry *ctes_before = enter_with(binder, written->with);
  OpenScope *open =
      table_scope(binder, outer, table, *written->alias ? written->alias : table->name);
  Statement *statement = statement_of(binder->arena, origin->verb, table->name);
  Write *write = statement->write;
  statement->columns = origin->columns;
  statement->n_columns = origin->n_columns;
  write->conflict = written->conflict;
  write->alias = open->scope.ranges[0]->alias;
  bind_returning(binder, open, written, write);
  if (origin->verb == VERB__INSERT)
    bind_insert(binder, open, origin, statement);
  bind_sources(binder, open, written->from, written->n_from);
  bind_on_clauses(binder, open);
  write->from = open->scope.core->from;
  write->n_from = open->scope.core->n_from;
  write->assignments = bind_assignments(binder, open, written->assignments, written->n_assignments);
  write->n_assignments = written->n_assignments;
  write->where = bind_value(binder, place_in(open, CLAUSE_WHERE), written->where);
  FOR_EACH(action, written->merge_actions, written->n_merge_actions) {
    PUSH(binder->arena, write, merge_actions, bind_merge_action(binder, open, *action));
  }
  binder->ctes = ctes_before;
  binder->bound->target = &open->scope;
  return statement;
}

// ---- The schema ----

static void check_new_name(Binder *binder, char *const *name, bool is_taken) {
  if (!**name || is_taken)
    bind_fail(binder,
              (BindError){BIND_ERROR_NAME_TAKEN, "the name is taken", .slot = (char **)name});
}

static void bind_constraints(Binder *binder, OpenScope *open, Constraint *const *constraints,
                             size_t count) {
  for (size_t i = 0; i < count; i++) {
    const Constraint *constraint = constraints[i];
    if (constraint->foreign && !*constraint->foreign->table)
      existing_table(binder, "", &constraint->foreign->table, is_ordinary_table);
    bool is_default = constraint->kind == CONSTRAINT__KIND__DEFAULT;
    bind_value(binder, place_in(open, is_default ? CLAUSE_COUNT : CLAUSE_SCHEMA), constraint->expr);
    for (size_t j = 0; j < constraint->n_key; j++) {
      const Expr *term = constraint->key[j]->expr;
      const Expr *column = without_collate(term);
      if (column->op != OP__COLUMN || !find_column(open->scope.ranges[0]->columns, column->name))
        bind_fail(binder, (BindError){BIND_ERROR_NO_COLUMN, "a key names no column", (void *)term,
                                      .scope = &open->scope});
    }
  }
}

static void check_no_loop(Binder *binder, const Column *column, size_t first_expr) {
  for (size_t i = first_expr; column->is_generated && i < binder->bound->n_exprs; i++) {
    if (binder->bound->exprs[i]->column == column)
      bind_fail_at(binder, BIND_ERROR_MISPLACED, binder->bound->exprs[i]->origin,
                   "a generated column reads itself");
  }
}

static void bind_partition_key(Binder *binder, const Object *table, const Partitioning *by) {
  OpenScope *open = table_scope(binder, (Place){0}, table, table->name);
  for (size_t i = 0; by && i < by->n_key; i++)
    bind_value(binder, place_in(open, CLAUSE_SCHEMA), by->key[i]);
}

static bool is_partitioned_table(const Object *object) {
  return is_ordinary_table(object) && object->definition->table->partitioning;
}

static void bind_partition(Binder *binder, const TableDef *table) {
  const Object *parent = known_relation(binder, "", table->bound->parent);
  require(binder, parent && is_partitioned_table(parent), "the parent is no partitioned table");
  bind_partition_key(binder, parent, table->partitioning);
}

// The definition is bound against the table as it will be afterwards.
static void bind_table(Binder *binder, const Statement *statement) {
  bool adds = statement->verb == VERB__ADD_COLUMN;
  Catalog after = adds ? *binder->catalog : (Catalog){0};
  catalog_apply(&after, binder->arena, statement, NULL);
  const Object *table = adds ? catalog_target(&after, statement) : after.newest;
  OpenScope *open = table_scope(binder, (Place){0}, table, table->name);
  const TableDef *definition = statement->table;
  size_t first_new = table->columns.n_items - definition->n_columns;
  for (size_t i = 0; i < definition->n_columns; i++) {
    ColumnDef *column = definition->columns[i];
    if (!*column->name ||
        find_column(table->columns, column->name) != &table->columns.items[first_new + i])
      bind_fail(binder, (BindError){BIND_ERROR_NAME_TAKEN, "a missing or duplicate column name",
                                    .slot = &column->name});
    size_t first_expr = binder->bound->n_exprs;
    bind_constraints(binder, open, column->constraints, column->n_constraints);
    check_no_loop(binder, &table->columns.items[first_new + i], first_expr);
  }
  bind_constraints(binder, open, definition->constraints, definition->n_constraints);
  bind_partition_key(binder, table, definition->partitioning);
}

static void bind_index(Binder *binder, const Statement *statement) {
  const IndexDef *index = statement->index;
  const Object *table = existing_table(binder, statement->schema, &index->table, is_ordinary_table);
  Place place = place_in(table_scope(binder, (Place){0}, table, table->name), CLAUSE_SCHEMA);
  for (size_t i = 0; i < index->n_key; i++) {
    if (without_collate(index->key[i]->expr)->op == OP__TEXT)
      bind_fail_at(binder, BIND_ERROR_MISPLACED, index->key[i]->expr,
                   "a string in a key is read as a name");
    bind_ordering(binder, place, index->key[i]);
  }
  bind_value(binder, place, index->where);
  check_writable(binder, table, index->included, index->n_included);
}

static void bind_trigger(Binder *binder, const Statement *statement) {
  const TriggerDef *trigger = statement->trigger;
  const Object *table = existing_table(binder, "", &trigger->table, is_table_or_view);
  require(binder,
          table->kind ==
              (trigger->time == TRIGGER_DEF__TIME__INSTEAD_OF ? OBJECT_VIEW : OBJECT_TABLE),
          "the trigger does not suit its table");
  OpenScope *open = open_scope(binder, (Place){0}, NULL);
  if (trigger->event != TRIGGER_DEF__EVENT__DELETE)
    add_table_range(binder, open, table, "new")->needs_qualifier = true;
  if (trigger->event != TRIGGER_DEF__EVENT__INSERT)
    add_table_range(binder, open, table, "old")->needs_qualifier = true;
  open->reachable = (Reachables){0};
  Place place = place_in(open, CLAUSE_VALUE);
  binder->in_trigger = true;
  Bound *bound = binder->bound;
  bound->when = bind_value(binder, place, trigger->when);
  for (size_t i = 0; i < trigger->n_body; i++) {
    Statement *write = NULL;
    bound->query = NULL;
    bound->target = NULL;
    if (trigger->body[i]->write)
      write = bind_write(binder, place, trigger->body[i]);
    else
      bound->query = bind_query(binder, place, trigger->body[i]->select, USE_STATEMENT, NULL);
    PUSH(binder->arena, bound, body, ((BodyStatement){write, bound->query, bound->target}));
  }
  bound->query = NULL;
  bound->target = &open->scope;
}

static void bind_create(Binder *binder, const Statement *statement) {
  const Object *namesake = catalog_namesake(binder->catalog, statement);
  if (!statement->conditional)
    check_new_name(binder, &statement->name, namesake);
  binder->home = schema_of_new(binder->catalog, statement);
  require(binder, has_schema(binder->catalog, binder->home), "there is no such database");
  // CREATE TABLE AS reads as any query does.
  binder->home = statement->verb == VERB__CREATE_TABLE_AS ? NULL : binder->home;
  if (statement->table && statement->table->bound) {
    bind_partition(binder, statement->table);
  } else if (statement->table) {
    bind_table(binder, statement);
  } else if (statement->index) {
    bind_index(binder, statement);
  } else if (statement->trigger) {
    bind_trigger(binder, statement);
  } else if (statement->select) {
    Query *query = binder->bound->query =
        bind_query(binder, (Place){0}, statement->select, USE_SOURCE, NULL);
    query->columns = listed_columns(binder, query, statement->columns, statement->n_columns);
  } else if (statement->module != MODULE__unlisted_module) {
    require(binder, DIALECT_KIND->rules->suits_its_module(statement),
            "a virtual table has the wrong columns");
  }
}

static void bind_drop(Binder *binder, const Statement *statement) {
  const Catalog *catalog = binder->catalog;
  Verb verb = statement->verb;
  const Object *object =
      verb == VERB__DROP_INDEX || verb == VERB__DROP_TRIGGER
          ? catalog_find_in(catalog, kind_dropped_by(verb), statement->schema, statement->name)
          : catalog_target(catalog, statement);
  require(binder,
          object ? (object->kind == OBJECT_VIEW) == (verb == VERB__DROP_VIEW)
                 : statement->conditional,
          "there is no such object to drop");
}

static void bind_alter(Binder *binder, const Statement *statement) {
  const Object *table =
      existing_table(binder, statement->schema, &statement->name, is_ordinary_table);
  const Catalog *catalog = binder->catalog;
  Verb verb = statement->verb;
  if (verb == VERB__RENAME_TABLE)
    check_new_name(binder, &statement->new_name,
                   catalog_relation_in(catalog, table->schema, statement->new_name) ||
                       catalog_find_in(catalog, OBJECT_INDEX, table->schema, statement->new_name));
  else if (verb == VERB__ADD_COLUMN)
    bind_table(binder, statement);
  else if (verb == VERB__ADD_CHECK)
    bind_constraints(binder, table_scope(binder, (Place){0}, table, table->name),
                     &statement->constraint, 1);
  else if (verb == VERB__DROP_CONSTRAINT)
    require(binder, *statement->new_name && sole_constraint(table, statement->new_name),
            "no one constraint has that name");
  else
    require(binder,
            find_column(table->columns, statement->columns[0]) &&
                (verb == VERB__RENAME_COLUMN
                     ? *statement->new_name && !find_column(table->columns, statement->new_name)
                     : verb != VERB__DROP_COLUMN || table->columns.n_items > 1),
            "the column cannot be altered");
}

static void bind_other(Binder *binder, const Statement *statement) {
  const Catalog *catalog = binder->catalog;
  const char *name = statement->name;
  switch (statement->verb) {
  case VERB__ANALYZE:
  case VERB__REINDEX:
    require(binder,
            !*name || same_name(name, DIALECT_KIND->rules->schema_table) ||
                catalog_relation(catalog, name) || catalog_find(catalog, OBJECT_INDEX, name),
            "no such table or index");
    break;
  case VERB__BEGIN:
  case VERB__VACUUM:
    require(binder, !catalog_in_transaction(catalog), "a transaction is open");
    break;
  case VERB__COMMIT:
  case VERB__ROLLBACK:
    require(binder, catalog_in_transaction(catalog), "no transaction is open");
    break;
  case VERB__ATTACH:
    require(binder, *name && !has_schema(catalog, name), "the database's name is taken");
    break;
  case VERB__DETACH: require(binder, has_schema(catalog, name), "there is no such database"); break;
  case VERB__RELEASE:
  case VERB__ROLLBACK_TO:
    require(binder, catalog_has_savepoint(catalog, name), "no such savepoint");
    break;
  default:
    require(binder, statement->verb != VERB__RAW, "the grammar cannot hold this statement");
    break;
  }
}

static void bind_query_statement(Binder *binder, const Statement *statement) {
  Bound *bound = binder->bound;
  bound->query = bind_query(binder, (Place){0}, statement->select, USE_STATEMENT, NULL);
  bound->statement = statement_of(binder->arena, VERB__SELECT, "");
  bound->statement->select = bound->query->select;
}

static void bind_verb(Binder *binder, const Statement *statement) {
  if (statement->verb == VERB__SELECT) {
    bind_query_statement(binder, statement);
    return;
  }
  switch (verb_traits(statement->verb)->category) {
  case CATEGORY_WRITE: binder->bound->statement = bind_write(binder, (Place){0}, statement); break;
  case CATEGORY_CREATE: bind_create(binder, statement); break;
  case CATEGORY_DROP: bind_drop(binder, statement); break;
  case CATEGORY_ALTER: bind_alter(binder, statement); break;
  default: bind_other(binder, statement); break;
  }
}

Bound *bind_statement(Arena *arena, const Catalog *catalog, Dialect dialect,
                      const Statement *statement) {
  Bound *bound = NEW(arena, Bound);
  Binder binder = {.arena = arena, .catalog = catalog, .dialect = dialect, .bound = bound};
  if (!setjmp(binder.on_error))
    bind_verb(&binder, statement);
  return bound;
}

Bound *bind_select(Arena *arena, const Catalog *catalog, Dialect dialect, const Select *select) {
  Statement statement = STATEMENT__INIT;
  statement.select = (Select *)select;
  return bind_statement(arena, catalog, dialect, &statement);
}

void catalog_apply_bound(Catalog *catalog, Arena *arena, const Statement *statement,
                         const Bound *bound) {
  bool selects = statement->verb == VERB__CREATE_TABLE_AS || statement->verb == VERB__CREATE_VIEW;
  if (!selects || bound->error.kind) {
    catalog_apply(catalog, arena, statement, NULL);
    return;
  }
  // The binding may live in a shorter-lived arena than the catalog.
  Columns columns = {0};
  for (size_t i = 0; i < bound->query->columns.n_items; i++) {
    Column column = bound->query->columns.items[i];
    column.name = arena_text(arena, column.name, strlen(column.name));
    PUSH(arena, &columns, items, column);
  }
  catalog_apply(catalog, arena, statement, &columns);
}

Select *with_ctes(Arena *arena, const Bound *bound, const Select *select) {
  Select *whole = tree_shallow(arena, select);
  whole->with = select->with ? select->with : bound->with;
  return whole;
}
