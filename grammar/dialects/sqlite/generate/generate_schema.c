// Tables, indexes, views and statistics.
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/tree/operators.h"

Sight schema_sight(Generator *g, const Object *table, Columns columns) {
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

// Only a CHECK and the condition of an index may read it.
static void offer_rowid(Generator *g, const Sight *sight) {
  PUSH(g->arena, &sight->seen->bare_names, items, expr_column(g->arena, "", "rowid"));
}

// ---- Tables ----

Constraint *generate_constraint(Generator *g, Constraint__Kind kind) {
  Constraint *constraint = constraint_of(g->arena, kind);
  constraint->name = chance(g, NAMED_CONSTRAINT) ? CONSTRAINT_NAME : "";
  constraint->conflict = chance(g, DECLARED_CONFLICT)
                             ? (Conflict)choose_value(g, WHICH_DECLARED_CONFLICT)
                             : CONFLICT__UNSTATED;
  return constraint;
}

static Constraint *generate_check(Generator *g, const TableDef *table, size_t n_columns) {
  Sight sight = sight_of_columns(g, n_columns);
  if (!table->without_rowid && chance(g, ROWID_IN_SCHEMA))
    offer_rowid(g, &sight);
  Constraint *check = generate_constraint(g, CONSTRAINT__KIND__CHECK);
  check->expr = generate_predicate(g, &sight, 1);
  return check;
}

static Expr *generate_default(Generator *g) {
  Sight nothing = sight_of_columns(g, 0);
  return chance(g, COMPUTED_DEFAULT) ? generate_expr(g, &nothing, 1)
                                     : generate_value(g, AFFINITY_NONE);
}

static void add_column_constraints(Generator *g, ColumnDef *column, size_t index) {
  Arena *arena = g->arena;
  Affinity affinity = affinity_of_declared_type(column->type);
  bool keeps_text = affinity == AFFINITY_TEXT || affinity == AFFINITY_BLOB;
  if (chance(g, keeps_text ? COLLATED_COLUMN : COLLATED_NUMERIC_COLUMN)) {
    APPEND(arena, column, constraints, constraint_of(arena, CONSTRAINT__KIND__COLLATE));
    column->constraints[0]->collation = some_collation(g);
  }
  if (chance(g, NULL_REFUSING_COLUMN))
    APPEND(arena, column, constraints, generate_constraint(g, CONSTRAINT__KIND__NOT_NULL));
  if (chance(g, UNIQUE_COLUMN))
    APPEND(arena, column, constraints, generate_constraint(g, CONSTRAINT__KIND__UNIQUE));
  if (chance(g, REFERENCING_COLUMN))
    APPEND(arena, column, constraints, generate_reference(g, NULL));
  bool generated = index > 0 && dialect_has(&g->dialect, FEATURE_GENERATED_COLUMNS) &&
                   chance(g, GENERATED_COLUMN);
  if (!generated && !chance(g, COLUMN_DEFAULT))
    return;
  Constraint *value =
      constraint_of(arena, generated ? CONSTRAINT__KIND__GENERATED : CONSTRAINT__KIND__DEFAULT);
  Sight earlier = sight_of_columns(g, index);
  value->expr = generated ? generate_expr(g, &earlier, chance(g, COMPUTED_GENERATED_COLUMN))
                          : generate_default(g);
  value->stored = chance(g, STORED_GENERATED_COLUMN);
  APPEND(arena, column, constraints, value);
}

ColumnDef *generate_column(Generator *g, TableDef *table, size_t index) {
  ColumnDef *column = NODE(g->arena, column_def);
  column->name = column_name_at(g, index);
  column->type = (char *)choose_text(g, table->strict             ? WHICH_STRICT_TYPE
                                        : chance(g, UNUSUAL_TYPE) ? WHICH_UNUSUAL_TYPE
                                                                  : WHICH_TYPE);
  add_column_constraints(g, column, index);
  return column;
}

static Ordering *generate_key_term(Generator *g, Expr *expr) {
  Ordering *term = ordering_of(
      g->arena, chance(g, COLLATED_KEY) ? expr_collate(g->arena, expr, some_collation(g)) : expr);
  term->descending = chance(g, DESCENDING_KEY);
  return term;
}

static Constraint *generate_table_key(Generator *g, const TableDef *table, Constraint__Kind kind) {
  Constraint *key = generate_constraint(g, kind);
  size_t start = below(g, table->n_columns);
  size_t stride = chance(g, KEY_IN_COLUMN_ORDER) ? 1 : table->n_columns - 1;
  for (size_t i = 0, count = choose_count(g, HOW_LONG_A_KEY); i < count && i < table->n_columns;
       i++) {
    const ColumnDef *column = table->columns[(start + i * stride) % table->n_columns];
    if (kind != CONSTRAINT__KIND__PRIMARY_KEY ||
        !column_constraint(column, CONSTRAINT__KIND__GENERATED))
      APPEND(g->arena, key, key, generate_key_term(g, expr_column(g->arena, "", column->name)));
  }
  if (key->n_key && chance(g, KEY_REPEATS_A_COLUMN))
    APPEND(g->arena, key, key,
           generate_key_term(g, reused(g, without_collate(key->key[below(g, key->n_key)]->expr))));
  if (!key->n_key)
    APPEND(g->arena, key, key,
           ordering_of(g->arena, expr_column(g->arena, "", table->columns[0]->name)));
  return key;
}

static void add_primary_key(Generator *g, TableDef *table) {
  Alternative kind = choose(g, WHICH_PRIMARY_KEY);
  table->without_rowid =
      kind != PRIMARY_NONE &&
      chance(g, kind == PRIMARY_ROWID_ALIAS ? INTEGER_KEY_WITHOUT_ROWID : WITHOUT_ROWID);
  if (kind == PRIMARY_ON_TABLE)
    APPEND(g->arena, table, constraints,
           generate_table_key(g, table, CONSTRAINT__KIND__PRIMARY_KEY));
  if (kind == PRIMARY_NONE || kind == PRIMARY_ON_TABLE)
    return;
  Constraint *key = generate_constraint(g, CONSTRAINT__KIND__PRIMARY_KEY);
  key->descending =
      chance(g, kind == PRIMARY_ON_COLUMN ? DESCENDING_PRIMARY_KEY : DESCENDING_INTEGER_KEY);
  if (kind == PRIMARY_ROWID_ALIAS) {
    table->columns[0]->type = "INTEGER";
    key->autoincrement = !key->descending && !table->without_rowid && chance(g, AUTOINCREMENT_KEY);
  }
  APPEND(g->arena, table->columns[0], constraints, key);
}

// So far the key comes first, and a generated column after all that it reads.
static void swap_columns(Generator *g, TableDef *table) {
  size_t other = table->n_columns - 1 - below(g, table->n_columns > 2 ? 2 : 1);
  ColumnDef *first = table->columns[0];
  table->columns[0] = table->columns[other];
  table->columns[other] = first;
}

static TableDef *generate_table_def(Generator *g) {
  TableDef *table = NODE(g->arena, table_def);
  table->strict = dialect_has(&g->dialect, FEATURE_STRICT_TABLES) && chance(g, STRICT_TABLE);
  // The planner keeps a bit for each of the first 63 columns, and one for all the rest.
  size_t count = choose(g, WHICH_TABLE_WIDTH) == NARROW_TABLE ? choose_count(g, HOW_MANY_COLUMNS)
                                                              : 63 + below(g, 4);
  for (size_t i = 0; i < count; i++) {
    APPEND(g->arena, table, columns, generate_column(g, table, i));
    if (i > 3 && i + 4 < count)
      table->columns[i]->n_constraints = 0;
  }
  add_primary_key(g, table);
  if (chance(g, UNIQUE_KEY))
    APPEND(g->arena, table, constraints, generate_table_key(g, table, CONSTRAINT__KIND__UNIQUE));
  if (chance(g, REFERENCING_TABLE))
    relate_table(g, table);
  if (chance(g, CHECK_CONSTRAINT))
    APPEND(g->arena, table, constraints, generate_check(g, table, count));
  ColumnDef *checked = chance(g, CHECKED_COLUMN) ? table->columns[below(g, count)] : NULL;
  if (checked)
    APPEND(g->arena, checked, constraints, generate_check(g, table, count));
  if (chance(g, REORDERED_COLUMNS))
    swap_columns(g, table);
  return table;
}

// Each schema has names of its own, and so have triggers. Repair mends a name that is taken.
static char *new_name(Generator *g, const char *prefix) {
  const Object *namesake = chance(g, SHARED_NAME) ? g->catalog.newest : NULL;
  while (namesake && namesake->older && below(g, 3))
    namesake = namesake->older;
  return namesake && namesake->definition ? namesake->name : fresh_name(g, prefix);
}

Statement *generate_create(Generator *g, Verb verb, const char *prefix) {
  Statement *create = statement_of(g->arena, verb, new_name(g, prefix));
  create->conditional = chance(g, CREATE_IF_NOT_EXISTS);
  g->subqueries_left = 2;
  return create;
}

// Rows can be copied between two such tables without being taken apart, unless they differ a bit.
static TableDef *sibling_of(Generator *g, const Object *other) {
  TableDef *table = tree_clone(g->arena, other->definition->table);
  size_t changed = below(g, table->n_columns);
  const Constraint *key = column_constraint(table->columns[changed], CONSTRAINT__KIND__PRIMARY_KEY);
  bool is_in_place = same_name(table->columns[changed]->name, column_name_at(g, changed));
  if (!key && is_in_place && table->n_columns < 8 && chance(g, SIBLING_DIFFERS))
    table->columns[changed] = generate_column(g, table, changed);
  key = column_constraint(table->columns[0], CONSTRAINT__KIND__PRIMARY_KEY);
  if (key && other->columns.items[0].is_rowid)
    ((Constraint *)key)->autoincrement = chance(g, AUTOINCREMENT_KEY);
  return table;
}

// A star over a join gives the engine names to tell apart, and in a view it follows an ALTER.
static Select *generate_stored_query(Generator *g) {
  return chance(g, STAR_IN_VIEW) && some_table(g) ? generate_star_source(g, NULL, &(Columns){0})
                                                  : generate_select(g, NULL, 0, USE_SOURCE);
}

static void generate_rtree(Generator *g, Statement *create) {
  create->module = chance(g, RTREE_OF_REALS) ? MODULE__rtree : MODULE__rtree_i32;
  size_t count = chance(g, RTREE_OF_PLANE) ? 5 : 3;
  if (chance(g, UNINDEXED_COLUMN))
    create->unindexed = 1U << count++;
  for (size_t i = 0; i < count; i++)
    APPEND(g->arena, create, columns, column_name_at(g, i));
}

Statement *generate_table(Generator *g) {
  Alternative kind = g->catalog.newest ? choose(g, WHICH_TABLE) : TABLE_ORDINARY;
  Statement *create = generate_create(g, (Verb)ALTERNATIVES[kind].value, "t");
  if (chance(g, TABLE_NAMED_AS_A_KEYWORD))
    create->name = (char *)choose_text(g, WHICH_KEYWORD_FOR_TABLE);
  create->temporary = chance(g, TEMPORARY_TABLE);
  create->schema = !create->temporary && chance(g, CREATE_WITH_SCHEMA_NAME) ? "main" : "";
  if (!create->temporary && g->catalog.attachments && chance(g, ATTACHED_TABLE))
    create->schema = g->catalog.attachments->schema;
  const Object *sibling = chance(g, SIBLING_TABLE) ? some_object(g, OBJECT_TABLE) : NULL;
  if (kind == TABLE_ORDINARY)
    create->table = sibling ? sibling_of(g, sibling) : generate_table_def(g);
  else if (kind == TABLE_FROM_QUERY)
    create->select = generate_stored_query(g);
  else if (kind == TABLE_RTREE)
    generate_rtree(g, create);
  else if (kind == TABLE_OF_OTHER_MODULE)
    generate_other_module(g, create);
  else
    generate_full_text(g, create);
  return create;
}

// No statement creates the function, so the source lists its columns.
Select *generate_description(Generator *g, const Object *table) {
  static char *const columns[] = {"name", "type"};
  Source *source = source_named(g->arena, "pragma_table_info", "");
  APPEND(g->arena, source, arguments, expr_text(g->arena, table->name));
  Core *core = core_from(g->arena, source);
  FOR_EACH(column, columns, COUNT_OF(columns)) {
    APPEND(g->arena, source, columns, *column);
    core_add_result(g->arena, core, expr_column(g->arena, "", *column), "");
  }
  return select_of(g->arena, core);
}

// ---- Indexes ----

static Statement *empty_index(Generator *g, const Object *table) {
  Statement *create = generate_create(g, VERB__CREATE_INDEX, "i");
  create->index = NODE(g->arena, index_def);
  create->schema = schema_for_part(g, table);
  create->index->table = table->name;
  create->index->unique = chance(g, UNIQUE_INDEX);
  set_checked(g, create, chance(g, CHECKED_INDEX));
  return create;
}

// A bare string would be read as the name of a column.
static void add_key_term(Generator *g, IndexDef *index, Expr *expr) {
  if (without_collate(expr)->op != OP__TEXT)
    APPEND(g->arena, index, key, generate_key_term(g, expr));
}

// Mostly one that the index does not end in already.
static Expr *next_key_column(Generator *g, const Sight *sight, const IndexDef *index) {
  Field field = some_field(g, sight);
  const Columns columns = field.source->columns;
  if (index->n_key && !chance(g, INDEX_TERM_MAY_REPEAT) &&
      same_name(without_collate(index->key[index->n_key - 1]->expr)->name, field.column->name))
    field.column = &columns.items[(size_t)(field.column - columns.items + 1) % columns.n_items];
  return field_expr(g, field);
}

Statement *generate_index(Generator *g) {
  const Object *table = some_object(g, OBJECT_TABLE);
  if (!table)
    return NULL;
  Statement *create = empty_index(g, table);
  Sight sight = schema_sight(g, table, table->columns);
  for (size_t count = choose_count(g, HOW_LONG_AN_INDEX); create->index->n_key < count;)
    add_key_term(g, create->index,
                 chance(g, EXPRESSION_INDEX) ? generate_expr(g, &sight, 1)
                                             : next_key_column(g, &sight, create->index));
  if (table->has_rowid && chance(g, ROWID_IN_SCHEMA))
    offer_rowid(g, &sight);
  // IS NOT NULL has a rule of its own: many other tests imply it.
  if (chance(g, PARTIAL_INDEX))
    create->index->where =
        chance(g, INDEX_LEAVES_OUT_NULLS)
            ? expr_unary(g->arena, OP__NOTNULL, field_expr(g, some_field(g, &sight)))
            : generate_predicate(g, &sight, chance(g, COMPOUND_INDEX_CONDITION));
  return create;
}

static bool is_condition(const Typed *node) {
  return (node->place.clause == CLAUSE_WHERE || node->place.clause == CLAUSE_ON) &&
         is_test(node->expr.op);
}

Statement *generate_index_for(Generator *g, const Bound *bound) {
  const Range *range =
      !bound->error.kind && bound->n_ranges ? bound->ranges[below(g, bound->n_ranges)] : NULL;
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
  for (size_t count = choose_count(g, HOW_MANY_BORROWED_TERMS), i = below(g, keys.n_items);
       count && i < keys.n_items; count--, i += 1 + chance(g, BORROWING_SKIPS_A_TERM))
    add_key_term(g, create->index, borrowed(g, &unqualified, keys.items[i]));
  if (conditions.n_items && chance(g, BORROWED_INDEX_CONDITION))
    create->index->where =
        borrowed(g, &unqualified, conditions.items[below(g, conditions.n_items)]);
  return create;
}

// ---- Views ----

Statement *generate_view(Generator *g) {
  Statement *create = generate_create(g, VERB__CREATE_VIEW, "v");
  create->select = generate_stored_query(g);
  const Core *first = create->select->cores[0];
  if (first->n_results && !first->results[0]->expr)
    return create;
  size_t listed = first->n_rows                   ? first->rows[0]->n_values
                  : chance(g, VIEW_LISTS_COLUMNS) ? first->n_results
                                                  : 0;
  for (size_t i = 0; i < listed; i++)
    APPEND(g->arena, create, columns, column_name_at(g, i));
  return create;
}

// ---- Statistics ----

// "rows, then rows per value of each prefix of the key"
static Row *forged_statistics(Generator *g, const char *table, const Object *index) {
  size_t rows = choose_count(g, HOW_MANY_FORGED_ROWS);
  const char *numbers = arena_numbered(g->arena, "", rows);
  for (size_t i = 0; index && i < index->definition->index->n_key; i++) {
    rows = 1 + rows / choose_count(g, HOW_FINE_A_FORGED_TERM);
    numbers = arena_format(g->arena, "%s %zu", numbers, rows);
  }
  Row *row = NODE(g->arena, row);
  APPEND(g->arena, row, values, expr_text(g->arena, table));
  APPEND(g->arena, row, values,
         index ? expr_text(g->arena, index->name) : expr_of(g->arena, OP__NULL));
  APPEND(g->arena, row, values,
         expr_text(g->arena,
                   arena_format(g->arena, "%s%s", numbers, choose_text(g, WHICH_FORGED_FLAG))));
  return row;
}

// A tiny table then gets the plans of a large one: skip-scans, Bloom filters, automatic indexes.
void emit_statistics(Generator *g) {
  emit(g, statement_of(g->arena, VERB__ANALYZE, ""));
  if (chance(g, TRUE_STATISTICS))
    return;
  Core *values = NODE(g->arena, core);
  FOR_EACH_OBJECT(object, &g->catalog) {
    if ((object->kind == OBJECT_INDEX || object->kind == OBJECT_TABLE) &&
        chance(g, FORGE_THIS_OBJECT))
      APPEND(g->arena, values, rows,
             object->kind == OBJECT_INDEX ? forged_statistics(g, object->owner, object)
                                          : forged_statistics(g, object->name, NULL));
  }
  // Of two rows about one index, the later counts. An UPDATE also reaches those that keys imply.
  Statement *forge = statement_of(g->arena, VERB__INSERT, "sqlite_stat1");
  forge->select = select_of(g->arena, values);
  if (!values->n_rows || chance(g, FORGE_BY_UPDATE)) {
    forge = statement_of(g->arena, VERB__UPDATE, "sqlite_stat1");
    set_column(g, forge, "stat", expr_text(g->arena, choose_text(g, WHICH_FORGED_UPDATE)));
  }
  emit(g, forge);
  emit(g, statement_of(g->arena, VERB__ANALYZE, "sqlite_master"));
}
