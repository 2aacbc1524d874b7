// Tables, indexes, views, triggers, statistics and settings.
#include "grammar/generate/generator.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

static Sight schema_sight(Generator *g, const Object *table, Columns columns) {
  Sight sight = sight_within(g, NULL);
  sight.is_schema = true;
  add_visible(g, &sight, "", table, columns);
  return sight;
}

// Of the table's first `count` columns, which is all that a generated column may depend on
// without the risk of a loop.
static Sight sight_of_columns(Generator *g, size_t count) {
  Columns columns = {0};
  for (size_t i = 0; i < count; i++)
    PUSH(g->arena, &columns, items, ((Column){.name = column_name_at(g, i)}));
  return schema_sight(g, NULL, columns);
}

// ---- Tables ----

static Constraint *generate_constraint(Generator *g, Constraint__Kind kind) {
  Constraint *constraint = constraint_of(g->arena, kind);
  constraint->name = percent(g, 2) ? "rule" : "";
  constraint->conflict =
      sometimes(g, "declared conflict", 8) ? (Conflict)(1 + below(g, 5)) : CONFLICT__UNSTATED;
  return constraint;
}

static Constraint *generate_reference(Generator *g) {
  const Object *parent = some_object(g, OBJECT_TABLE, OBJECT_TABLE);
  Constraint *constraint = generate_constraint(g, CONSTRAINT__KIND__REFERENCES);
  ForeignKey *foreign = constraint->foreign = NODE(g->arena, foreign_key);
  foreign->table = parent && percent(g, 80) ? parent->name : fresh_name(g, "t");
  APPEND(g->arena, foreign, columns, column_name_at(g, 0));
  foreign->on_delete = (ForeignKey__Action)below(g, 5);
  foreign->on_update = (ForeignKey__Action)below(g, 5);
  foreign->deferred = percent(g, 20);
  return constraint;
}

static void add_column_constraints(Generator *g, ColumnDef *column, size_t index) {
  Arena *arena = g->arena;
  if (sometimes(g, "column collation",
                affinity_of_declared_type(column->type) <= AFFINITY_TEXT ? 22 : 6)) {
    APPEND(arena, column, constraints, constraint_of(arena, CONSTRAINT__KIND__COLLATE));
    column->constraints[0]->collation = some_collation(g);
  }
  if (sometimes(g, "not null", 12))
    APPEND(arena, column, constraints, generate_constraint(g, CONSTRAINT__KIND__NOT_NULL));
  if (sometimes(g, "unique column", 11))
    APPEND(arena, column, constraints, generate_constraint(g, CONSTRAINT__KIND__UNIQUE));
  if (sometimes(g, "foreign key", 2))
    APPEND(arena, column, constraints, generate_reference(g));
  bool generated = index > 0 && g->dialect.version >= SINCE_GENERATED_COLUMNS &&
                   sometimes(g, "generated column", 9);
  if (!generated && !sometimes(g, "default", 6))
    return;
  Constraint *value =
      constraint_of(arena, generated ? CONSTRAINT__KIND__GENERATED : CONSTRAINT__KIND__DEFAULT);
  Sight earlier = sight_of_columns(g, index);
  value->expr =
      generated ? generate_expr(g, &earlier, percent(g, 60)) : generate_value(g, AFFINITY_NONE);
  value->stored = percent(g, 30);
  APPEND(arena, column, constraints, value);
}

ColumnDef *generate_column(Generator *g, TableDef *table, size_t index) {
  static const char *const types[] = {"INT",  "",        "TEXT", "INTEGER",
                                      "REAL", "NUMERIC", "BLOB", "VARCHAR(9)"};
  static const char *const strict_types[] = {"ANY", "INT", "TEXT", "INTEGER", "REAL", "ANY"};
  ColumnDef *column = NODE(g->arena, column_def);
  column->name = column_name_at(g, index);
  column->type = (char *)(table->strict ? ONE_OF(g, strict_types)
                                        : types[CHOOSE(g, "type", 26, 26, 24, 8, 9, 4, 3, 1)]);
  add_column_constraints(g, column, index);
  return column;
}

static Ordering *generate_key_term(Generator *g, Expr *expr) {
  Ordering *term = ordering_of(g->arena, sometimes(g, "collated key", 12)
                                             ? expr_collate(g->arena, expr, some_collation(g))
                                             : expr);
  term->descending = sometimes(g, "descending key", 20);
  return term;
}

static Constraint *generate_table_key(Generator *g, const TableDef *table, Constraint__Kind kind) {
  Constraint *key = generate_constraint(g, kind);
  size_t start = below(g, table->n_columns);
  size_t stride = percent(g, 70) ? 1 : table->n_columns - 1;
  for (size_t i = 0, count = 1 + CHOOSE(g, "key length", 4, 5, 1);
       i < count && i < table->n_columns; i++) {
    const ColumnDef *column = table->columns[(start + i * stride) % table->n_columns];
    if (kind != CONSTRAINT__KIND__PRIMARY_KEY ||
        !column_constraint(column, CONSTRAINT__KIND__GENERATED))
      APPEND(g->arena, key, key, generate_key_term(g, expr_column(g->arena, "", column->name)));
  }
  if (!key->n_key)
    APPEND(g->arena, key, key,
           ordering_of(g->arena, expr_column(g->arena, "", table->columns[0]->name)));
  return key;
}

static void add_primary_key(Generator *g, TableDef *table) {
  enum { NONE, ROWID_ALIAS, ON_COLUMN, ON_TABLE };
  size_t kind = CHOOSE(g, "primary key", 52, 17, 12, 19);
  table->without_rowid =
      kind != NONE && sometimes(g, "without rowid", kind == ROWID_ALIAS ? 10 : 45);
  if (kind == ON_TABLE)
    APPEND(g->arena, table, constraints,
           generate_table_key(g, table, CONSTRAINT__KIND__PRIMARY_KEY));
  if (kind == NONE || kind == ON_TABLE)
    return;
  Constraint *key = generate_constraint(g, CONSTRAINT__KIND__PRIMARY_KEY);
  key->descending = percent(g, kind == ON_COLUMN ? 25 : 5);
  if (kind == ROWID_ALIAS) {
    table->columns[0]->type = "INTEGER";
    key->autoincrement = !key->descending && !table->without_rowid && percent(g, 5);
  }
  APPEND(g->arena, table->columns[0], constraints, key);
}

static TableDef *generate_table_def(Generator *g) {
  TableDef *table = NODE(g->arena, table_def);
  table->strict = g->dialect.version >= SINCE_STRICT && sometimes(g, "strict", 3);
  // The planner keeps a bit for each of the first 63 columns, and one for all the rest.
  size_t count = below(g, 150) ? 1 + CHOOSE(g, "columns", 14, 50, 30, 6) : 63 + below(g, 4);
  for (size_t i = 0; i < count; i++) {
    APPEND(g->arena, table, columns, generate_column(g, table, i));
    if (i > 3 && i + 4 < count)
      table->columns[i]->n_constraints = 0;
  }
  add_primary_key(g, table);
  if (sometimes(g, "unique key", 12))
    APPEND(g->arena, table, constraints, generate_table_key(g, table, CONSTRAINT__KIND__UNIQUE));
  if (sometimes(g, "check", 3)) {
    Sight all = sight_of_columns(g, count);
    Constraint *check = generate_constraint(g, CONSTRAINT__KIND__CHECK);
    check->expr = generate_predicate(g, &all, 1);
    APPEND(g->arena, table, constraints, check);
  }
  return table;
}

static Statement *generate_create(Generator *g, Verb verb, const char *prefix) {
  Statement *create = statement_of(g->arena, verb, fresh_name(g, prefix));
  create->conditional = percent(g, 1);
  g->subqueries_left = 2;
  return create;
}

Statement *generate_table(Generator *g) {
  enum { ORDINARY, RTREE, FULL_TEXT, FROM_QUERY };
  static const Verb verbs[] = {VERB__CREATE_TABLE, VERB__CREATE_VIRTUAL_TABLE,
                               VERB__CREATE_VIRTUAL_TABLE, VERB__CREATE_TABLE_AS};
  size_t kind = g->catalog.newest ? CHOOSE(g, "kind of table", 190, 4, 1, 3) : ORDINARY;
  Statement *create = generate_create(g, verbs[kind], "t");
  create->temporary = percent(g, 1);
  create->schema = !create->temporary && percent(g, 1) ? "main" : "";
  if (kind == ORDINARY)
    create->table = generate_table_def(g);
  else if (kind == FROM_QUERY)
    create->select = generate_select(g, NULL, 0, USE_SOURCE);
  create->module = kind == FULL_TEXT ? MODULE__fts5
                   : percent(g, 70)  ? MODULE__rtree
                                     : MODULE__rtree_i32;
  for (size_t i = 0; i < (kind == RTREE ? 3 : 2); i++)
    APPEND(g->arena, create, columns, column_name_at(g, i));
  return create;
}

// ---- Indexes ----

static Statement *empty_index(Generator *g, const Object *table) {
  Statement *create = generate_create(g, VERB__CREATE_INDEX, "i");
  create->index = NODE(g->arena, index_def);
  create->index->table = table->name;
  create->index->unique = sometimes(g, "unique index", 12);
  create->pick = percent(g, 20) ? (uint32_t)random_next(&g->random) : 0;
  return create;
}

// A bare string would be read as the name of a column.
static void add_key_term(Generator *g, IndexDef *index, Expr *expr) {
  if (without_collate(expr)->op != OP__TEXT)
    APPEND(g->arena, index, key, generate_key_term(g, expr));
}

Statement *generate_index(Generator *g) {
  const Object *table = some_object(g, OBJECT_TABLE, OBJECT_TABLE);
  if (!table)
    return NULL;
  Statement *create = empty_index(g, table);
  Sight sight = schema_sight(g, table, table->columns);
  for (size_t count = 1 + CHOOSE(g, "index length", 45, 42, 13); create->index->n_key < count;)
    add_key_term(g, create->index,
                 sometimes(g, "expression index", 18) ? generate_expr(g, &sight, 1)
                                                      : field_expr(g, some_field(g, &sight)));
  if (sometimes(g, "partial index", 22))
    create->index->where = generate_predicate(g, &sight, percent(g, 25));
  return create;
}

typedef struct {
  const Range *range;
  bool fits;
} Indexable;

static bool check_indexable(void *node, void *context) {
  Indexable *test = context;
  const Typed *expr = node;
  if (IS_NODE(node, expr) && expr->expr.op == OP__COLUMN)
    test->fits &= expr->range == test->range && expr->column && !expr->column->hidden;
  return true;
}

static bool is_indexable(const Typed *node, const Range *range) {
  Indexable test = {range, !node->has_aggregate && !node->has_window && !node->has_subquery &&
                               node->width == 1 && node->reads == scope_bit(range->scope)};
  if (test.fits)
    tree_walk(node, check_indexable, &test);
  return test.fits;
}

static bool is_condition(const Typed *node) {
  return (node->place.clause == CLAUSE_WHERE || node->place.clause == CLAUSE_ON) &&
         is_test(node->expr.op);
}

Statement *generate_index_for(Generator *g, const Bound *bound) {
  const Range *range =
      !bound->fault.kind && bound->n_ranges ? bound->ranges[below(g, bound->n_ranges)] : NULL;
  if (!range || !range->table || range->table->kind != OBJECT_TABLE)
    return NULL;
  ExprList keys = {0};
  ExprList conditions = {0};
  for (size_t i = 0; i < bound->n_exprs; i++) {
    Typed *node = bound->exprs[i];
    if (!is_indexable(node, range))
      continue;
    ExprList *list = is_condition(node) ? &conditions : &keys;
    PUSH(g->arena, list, items, &node->expr);
  }
  if (!keys.n_items)
    return NULL;
  Statement *create = empty_index(g, range->table);
  const Visible unqualified = {.qualifier = ""};
  for (size_t count = 1 + below(g, 3), i = below(g, keys.n_items); count && i < keys.n_items;
       count--, i += 1 + below(g, 2))
    add_key_term(g, create->index, borrowed(g, &unqualified, keys.items[i]));
  if (conditions.n_items && percent(g, 45))
    create->index->where =
        borrowed(g, &unqualified, conditions.items[below(g, conditions.n_items)]);
  return create;
}

// ---- Views and triggers ----

Statement *generate_view(Generator *g) {
  Statement *create = generate_create(g, VERB__CREATE_VIEW, "v");
  create->select = generate_select(g, NULL, 0, USE_SOURCE);
  const Core *first = create->select->cores[0];
  size_t listed = first->n_rows ? first->rows[0]->n_values : percent(g, 15) ? first->n_results : 0;
  for (size_t i = 0; i < listed; i++)
    APPEND(g->arena, create, columns, column_name_at(g, i));
  return create;
}

static Statement *generate_raise(Generator *g, const Sight *sight) {
  Expr *raise = expr_text(g->arena, "no");
  raise->op = OP__RAISE;
  raise->conflict = (Conflict)(CONFLICT__OR_ROLLBACK + below(g, 4));
  Core *core = NODE(g->arena, core);
  core_add_result(g->arena, core, raise, "");
  core->where = generate_predicate(g, sight, 0);
  Statement *select = statement_of(g->arena, VERB__SELECT, "");
  select->select = select_of(g->arena, core);
  return select;
}

Statement *generate_trigger(Generator *g) {
  const Object *view = percent(g, 15) ? some_object(g, OBJECT_VIEW, OBJECT_VIEW) : NULL;
  const Object *table = view ? view : some_object(g, OBJECT_TABLE, OBJECT_TABLE);
  if (!table || !table->columns.n_items)
    return NULL;
  Statement *create = generate_create(g, VERB__CREATE_TRIGGER, "r");
  TriggerDef *trigger = create->trigger = NODE(g->arena, trigger_def);
  trigger->table = table->name;
  trigger->time = view ? TRIGGER_DEF__TIME__INSTEAD_OF : (TriggerDef__Time)below(g, 2);
  trigger->event = (TriggerDef__Event)below(g, 3);
  if (percent(g, 25))
    APPEND(g->arena, create, columns, table->columns.items[0].name);
  Sight sight = sight_within(g, NULL);
  add_visible(g, &sight, trigger->event == TRIGGER_DEF__EVENT__DELETE ? "old" : "new", NULL,
              table->columns);
  if (percent(g, 35))
    trigger->when = generate_predicate(g, &sight, 0);
  Statement *step = percent(g, 20) ? NULL : generate_write(g, &sight);
  APPEND(g->arena, trigger, body, step ? step : generate_raise(g, &sight));
  return create;
}

// ---- Statistics and settings ----

// "rows, then rows per value of each prefix of the key"
static Row *forged_statistics(Generator *g, const char *table, const Object *index) {
  static const unsigned sizes[] = {1, 20, 1000, 100000, 10000000};
  static const char *const flags[] = {"", "", "", "", "", " unordered", " sz=2", " noskipscan"};
  unsigned rows = ONE_OF(g, sizes);
  const char *numbers = arena_format(g->arena, "%u", rows);
  for (size_t i = 0; index && i < index->definition->index->n_key; i++) {
    rows = 1 + rows / (percent(g, 50) ? 3 : 1000);
    numbers = arena_format(g->arena, "%s %u", numbers, rows);
  }
  Row *row = NODE(g->arena, row);
  APPEND(g->arena, row, values, expr_text(g->arena, table));
  APPEND(g->arena, row, values,
         index ? expr_text(g->arena, index->name) : expr_of(g->arena, OP__NULL));
  APPEND(g->arena, row, values,
         expr_text(g->arena, arena_format(g->arena, "%s%s", numbers, ONE_OF(g, flags))));
  return row;
}

// A tiny table then gets the plans of a large one: skip-scans, Bloom filters, automatic indexes.
void emit_statistics(Generator *g) {
  emit(g, statement_of(g->arena, VERB__ANALYZE, ""));
  if (percent(g, 35))
    return;
  Core *values = NODE(g->arena, core);
  FOR_EACH_OBJECT(object, &g->catalog) {
    if ((object->kind == OBJECT_INDEX || object->kind == OBJECT_TABLE) && percent(g, 75))
      APPEND(g->arena, values, rows,
             object->kind == OBJECT_INDEX ? forged_statistics(g, object->owner, object)
                                          : forged_statistics(g, object->name, NULL));
  }
  // Of two rows about one index, the later counts. An UPDATE also reaches those that keys imply.
  Statement *forge = statement_of(g->arena, VERB__INSERT, "sqlite_stat1");
  forge->select = select_of(g->arena, values);
  if (!values->n_rows || percent(g, 30)) {
    forge = statement_of(g->arena, VERB__UPDATE, "sqlite_stat1");
    APPEND(g->arena, forge->write, assignments, NODE(g->arena, assignment));
    APPEND(g->arena, forge->write->assignments[0], columns, "stat");
    forge->write->assignments[0]->value = expr_text(g->arena, "10000 500 20 2");
  }
  emit(g, forge);
  emit(g, statement_of(g->arena, VERB__ANALYZE, "sqlite_master"));
}

Statement *generate_setting(Generator *g) {
  static const struct {
    PragmaId pragma;
    int32_t setting;
    unsigned weight;
  } settings[] = {
      {PRAGMA_ID__automatic_index, 0, 1},
      {PRAGMA_ID__reverse_unordered_selects, 1, 2},
      {PRAGMA_ID__case_sensitive_like, 1, 1},
      {PRAGMA_ID__foreign_keys, 1, 1},
      {PRAGMA_ID__recursive_triggers, 1, 1},
      {PRAGMA_ID__encoding, 1, 1},
      {PRAGMA_ID__encoding, 2, 1},
      {PRAGMA_ID__page_size, 512, 1},
      {PRAGMA_ID__cache_size, 5, 1},
      {PRAGMA_ID__analysis_limit, 2, 1},
      {PRAGMA_ID__defer_foreign_keys, 1, 1},
  };
  unsigned weights[COUNT_OF(settings)];
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    weights[i] = settings[i].weight;
  size_t chosen = choose_weighted(g, "pragma", weights, COUNT_OF(weights));
  Statement *pragma = statement_of(g->arena, VERB__PRAGMA, "");
  pragma->pragma = settings[chosen].pragma;
  pragma->setting = settings[chosen].setting;
  return pragma;
}

static Statement *generate_alter(Generator *g, Verb verb) {
  const Object *table = some_object(g, OBJECT_TABLE, OBJECT_TABLE);
  if (!table)
    return NULL;
  size_t count = table->columns.n_items;
  Statement *alter = statement_of(g->arena, verb, table->name);
  alter->new_name = verb == VERB__RENAME_TABLE ? fresh_name(g, "t") : column_name_at(g, count);
  APPEND(g->arena, alter, columns, table->columns.items[below(g, count)].name);
  alter->table = NODE(g->arena, table_def);
  alter->table->strict = table->definition->table->strict;
  APPEND(g->arena, alter->table, columns, generate_column(g, alter->table, count));
  return alter;
}

// The last table is not dropped: the rest of the case would have nothing to do.
static Statement *generate_drop(Generator *g, Verb verb) {
  static const ObjectKind kinds[] = {OBJECT_TABLE, OBJECT_INDEX, OBJECT_VIEW, OBJECT_TRIGGER};
  const Object *object =
      some_object(g, kinds[verb - VERB__DROP_TABLE], kinds[verb - VERB__DROP_TABLE]);
  if (!object || object == some_object(g, OBJECT_TABLE, OBJECT_TABLE))
    return NULL;
  Statement *drop = statement_of(g->arena, verb, object->name);
  drop->conditional = percent(g, 20);
  return drop;
}

Statement *generate_upkeep(Generator *g) {
  static const Verb verbs[] = {VERB__BEGIN,       VERB__BEGIN,        VERB__SAVEPOINT,
                               VERB__REINDEX,     VERB__REINDEX,      VERB__VACUUM,
                               VERB__ANALYZE,     VERB__PRAGMA,       VERB__ADD_COLUMN,
                               VERB__ADD_COLUMN,  VERB__RENAME_TABLE, VERB__RENAME_COLUMN,
                               VERB__DROP_COLUMN, VERB__DROP_TABLE,   VERB__DROP_INDEX,
                               VERB__DROP_VIEW,   VERB__DROP_TRIGGER};
  bool ends_transaction = catalog_in_transaction(&g->catalog) && percent(g, 70);
  Verb verb = ends_transaction ? (Verb)random_between(&g->random, VERB__COMMIT, VERB__ROLLBACK_TO)
                               : ONE_OF(g, verbs);
  Statement *statement = verb >= VERB__RENAME_TABLE && verb <= VERB__DROP_COLUMN
                             ? generate_alter(g, verb)
                         : verb <= VERB__DROP_TRIGGER
                             ? generate_drop(g, verb)
                             : statement_of(g->arena, verb, verb >= VERB__SAVEPOINT ? "p" : "");
  if (statement) {
    statement->pragma = (PragmaId)(PRAGMA_ID__optimize + below(g, 3));
    statement->pick = (uint32_t)random_next(&g->random);
  }
  return statement;
}
