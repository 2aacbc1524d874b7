// Partitioned tables. Every usual value has a partition to go to, so rows seldom fail.
#include "grammar/dialects/postgres/generate/productions.h"

// Each term that is made here is computed from one column, and has its type. For a user's own term
// this may be NULL.
static ColumnDef *column_of_key(const TableDef *table, const Expr *key) {
  while (key->n_args)
    key = key->args[0];
  FOR_EACH(column, table->columns, key->op == OP__COLUMN ? table->n_columns : 0) {
    if (same_name((*column)->name, key->name))
      return *column;
  }
  return NULL;
}

static DataType type_of_key(const TableDef *table, const Expr *key) {
  return data_type_named(column_of_key(table, key)->type);
}

static Expr *some_term(Generator *g, const ColumnDef *column) {
  DataType type = data_type_named(column->type);
  Expr *term = expr_column(g->arena, "", column->name);
  if (!chance(g, PG_COMPUTED_PARTITION_KEY))
    return term;
  if (type == DATA_TEXT)
    return pg_has_collation(g) ? pg_perhaps_collated(g, term, type)
                               : expr_call(g->arena, FN__lower, term);
  return type == DATA_INTEGER && below(g, 2)
             ? expr_call(g->arena, FN__abs, term)
             : expr_coalesce(g->arena, term, pg_value_at(g, type, 1));
}

static Partitioning *some_partitioning(Generator *g, const TableDef *table) {
  Partitioning *by = NODE(g->arena, partitioning);
  by->strategy = (Partitioning__Strategy)choose_value(g, PG_WHICH_STRATEGY);
  size_t first = below(g, table->n_columns);
  do
    PUSH(g->arena, by, key, some_term(g, table->columns[(first + by->n_key) % table->n_columns]));
  while (by->strategy != PARTITIONING__STRATEGY__LIST && by->n_key < table->n_columns &&
         chance(g, PG_LONGER_PARTITION_KEY));
  return by;
}

static bool has_null_key(const TableDef *table) {
  FOR_EACH(key, table->partitioning->key, table->partitioning->n_key) {
    if (!column_constraint(column_of_key(table, *key), CONSTRAINT__KIND__NOT_NULL))
      return true;
  }
  return false;
}

static void forbid_null_keys(Generator *g, const TableDef *table) {
  FOR_EACH(key, table->partitioning->key, table->partitioning->n_key) {
    ColumnDef *column = column_of_key(table, *key);
    if (!column_constraint(column, CONSTRAINT__KIND__NOT_NULL) &&
        !column_constraint(column, CONSTRAINT__KIND__REFERENCES))
      APPEND(g->arena, column, constraints, constraint_of(g->arena, CONSTRAINT__KIND__NOT_NULL));
  }
}

static void make_key_unique(Generator *g, TableDef *table) {
  Constraint *unique = constraint_of(g->arena, CONSTRAINT__KIND__UNIQUE);
  FOR_EACH(key, table->partitioning->key, table->partitioning->n_key) {
    if ((*key)->op != OP__COLUMN)
      return;
    PUSH(g->arena, unique, key, ordering_of(g->arena, reused(g, *key)));
  }
  APPEND(g->arena, table, constraints, unique);
}

// Whether it is a whole partitioned table, for which bounds can be made up.
static bool can_be_model(const Object *object) {
  const TableDef *table = object->kind == OBJECT_TABLE ? object->definition->table : NULL;
  if (!table || !table->partitioning || table->bound)
    return false;
  FOR_EACH(column, table->columns, table->n_columns) {
    if (!data_type_named((*column)->type))
      return false;
  }
  FOR_EACH(key, table->partitioning->key, table->partitioning->n_key) {
    if (!column_of_key(table, *key))
      return false;
  }
  return true;
}

// With the same columns and key, and bounds of its own, which a join by partitions has to merge.
static bool partition_like_another(Generator *g, TableDef *table) {
  const Object *other = some_object_that(g, can_be_model);
  if (other && chance(g, PG_PARTITIONED_ALIKE))
    *table = *(TableDef *)tree_clone(g->arena, other->definition->table);
  return table->partitioning;
}

// A unique key has to hold the columns of every level, and a rounded value may have no partition.
void pg_partition(Generator *g, TableDef *table) {
  if (partition_like_another(g, table))
    return;
  table->n_constraints = 0;
  FOR_EACH(column, table->columns, table->n_columns) {
    DataType type = data_type_named((*column)->type);
    (*column)->type = type == DATA_INTEGER ? (*column)->type : (char *)name_of_data_type(type);
    for (size_t i = (*column)->n_constraints; i-- > 0;) {
      Constraint__Kind kind = (*column)->constraints[i]->kind;
      if (constraint_traits(kind)->is_key || kind == CONSTRAINT__KIND__GENERATED)
        REMOVE_AT(g->arena, *column, constraints, i);
    }
  }
  table->partitioning = some_partitioning(g, table);
  if (!chance(g, PG_DEFAULT_PARTITION))
    forbid_null_keys(g, table);
  if (chance(g, PG_KEY_OF_TWO))
    make_key_unique(g, table);
}

static void emit_partition(Generator *g, const Object *parent, PartitionBound *bound) {
  Statement *create = statement_of(g->arena, VERB__CREATE_TABLE, fresh_name(g, "p"));
  create->table = NODE(g->arena, table_def);
  create->table->bound = bound;
  bound->parent = parent->name;
  if (!parent->definition->table->bound && !parent->definition->table->n_constraints &&
      chance(g, PG_NESTED_PARTITION))
    create->table->partitioning = some_partitioning(g, parent->definition->table);
  emit(g, create);
  if (create->table->partitioning && g->catalog.newest->name == create->name)
    pg_emit_partitions(g, g->catalog.newest);
}

static void emit_hashed(Generator *g, const Object *table) {
  for (uint32_t i = 0, modulus = 2 + below(g, 2); i < modulus; i++) {
    PartitionBound *bound = NODE(g->arena, partition_bound);
    bound->modulus = modulus;
    bound->remainder = i;
    emit_partition(g, table, bound);
  }
}

// Returns whether it has listed every value.
static bool emit_listed(Generator *g, const Object *table, DataType type) {
  enum { PARTS = 3 };
  bool lists_all = type != DATA_TEXT && !chance(g, PG_DEFAULT_PARTITION);
  PartitionBound *bounds[PARTS + 1];
  for (size_t i = 0; i <= PARTS; i++)
    bounds[i] = NODE(g->arena, partition_bound);
  for (size_t i = 0, count = pg_count_of_values(type); i <= count; i++) {
    PartitionBound *bound = bounds[below(g, PARTS + !lists_all)];
    PUSH(g->arena, bound, values,
         i < count ? pg_value_at(g, type, i) : expr_of(g->arena, OP__NULL));
  }
  for (size_t i = 0; i < PARTS; i++) {
    if (bounds[i]->n_values)
      emit_partition(g, table, bounds[i]);
  }
  return lists_all;
}

// Its first column has that value, or none if `unbounded` is given.
static ExprList bound_at(Generator *g, const TableDef *table, size_t index, Op unbounded) {
  ExprList bound = {0};
  FOR_EACH(key, table->partitioning->key, table->partitioning->n_key) {
    DataType type = type_of_key(table, *key);
    if (bound.n_items && !unbounded && chance(g, PG_UNBOUNDED))
      unbounded = below(g, 2) ? OP__MINVALUE : OP__MAXVALUE;
    PUSH(g->arena, &bound, items,
         unbounded
             ? expr_of(g->arena, unbounded)
             : pg_value_at(g, type, bound.n_items ? below(g, pg_count_of_values(type)) : index));
  }
  return bound;
}

// Returns whether they hold every row. A range holds no NULL.
static bool emit_ranges(Generator *g, const Object *table, DataType type) {
  const TableDef *definition = table->definition->table;
  bool hold_all = !has_null_key(definition) && below(g, 4);
  size_t count = pg_count_of_values(type), at = below(g, count / 2);
  ExprList lower =
      bound_at(g, definition, at, hold_all || chance(g, PG_UNBOUNDED) ? OP__MINVALUE : 0);
  while (at < count) {
    at += 1 + below(g, 3);
    ExprList upper = bound_at(g, definition, at, at < count ? 0 : OP__MAXVALUE);
    PartitionBound bound = PARTITION_BOUND__INIT;
    bound.lower = lower.items;
    bound.n_lower = bound.n_upper = lower.n_items;
    bound.upper = upper.items;
    if (hold_all || !chance(g, PG_LEAVES_A_GAP))
      emit_partition(g, table, tree_clone(g->arena, &bound));
    lower = upper;
  }
  return hold_all;
}

void pg_emit_partitions(Generator *g, const Object *table) {
  const Partitioning *by = table->definition->table->partitioning;
  DataType type = type_of_key(table->definition->table, by->key[0]);
  if (by->strategy == PARTITIONING__STRATEGY__HASH) {
    emit_hashed(g, table);
    return;
  }
  if (!(by->strategy == PARTITIONING__STRATEGY__RANGE ? emit_ranges : emit_listed)(g, table, type))
    emit_partition(g, table, NODE(g->arena, partition_bound));
}
