#include "harness/oracles/dml/write_model.h"

#include "grammar/syntax/print.h"
#include "harness/session/derive.h"
#include "harness/session/scratch.h"

const Object *write_target(const Subject *subject) {
  return subject->bound->target->ranges[0]->table;
}

typedef struct {
  Conflict action;
  bool found;
} ActionSearch;

static bool find_action(void *node, void *context) {
  ActionSearch *search = context;
  Conflict action = IS_NODE(node, constraint) ? ((Constraint *)node)->conflict
                    : IS_NODE(node, write)    ? ((Write *)node)->conflict
                    : IS_NODE(node, expr)     ? ((Expr *)node)->conflict
                                              : CONFLICT__UNSTATED;
  search->found |= action == search->action;
  return true;
}

// Whether the write may meet a constraint or a trigger that the tree does not hold.
static bool has_opaque_rules(const Subject *subject) {
  const Catalog *catalog = subject->catalog;
  return catalog_has_kind(catalog, OBJECT_OPAQUE_PART) ||
         (catalog_has_kind(catalog, OBJECT_TRIGGER) && catalog_has_kind(catalog, OBJECT_UNKNOWN));
}

// A trigger may write to any table, so then the whole schema counts.
bool may_act_on_conflict(const Subject *subject, Conflict action) {
  Conflict stated = subject->statement->write->conflict;
  ActionSearch search = {action, stated == action || has_opaque_rules(subject)};
  bool whole_schema = catalog_has_kind(subject->catalog, OBJECT_TRIGGER);
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (whole_schema || (object == write_target(subject) && !stated))
      tree_walk(object->definition, find_action, &search);
  }
  return search.found;
}

bool resolves_conflicts(const Subject *subject) {
  return subject->statement->write->n_upserts ||
         may_act_on_conflict(subject, CONFLICT__OR_IGNORE) ||
         may_act_on_conflict(subject, CONFLICT__OR_REPLACE);
}

typedef struct {
  const char *table;
  bool changes_it;
  bool changes_others;
} Reach;

static bool find_reach(void *node, void *context) {
  Reach *reach = context;
  if (IS_NODE(node, statement) && is_write(((Statement *)node)->verb))
    *(same_name(((Statement *)node)->name, reach->table) ? &reach->changes_it
                                                         : &reach->changes_others) = true;
  if (IS_NODE(node, expr))
    reach->changes_it |= ((Expr *)node)->conflict == CONFLICT__OR_IGNORE;
  if (IS_NODE(node, foreign_key)) {
    const ForeignKey *key = node;
    reach->changes_others |= action_traits(key->on_delete)->changes_child_rows ||
                             action_traits(key->on_update)->changes_child_rows;
  }
  return true;
}

// Chains of triggers and actions are not followed: any that exists is taken to be able to fire.
bool has_side_effects(const Subject *subject) {
  const Object *target = write_target(subject);
  Reach own = {target->name, false, false};
  Reach all = own;
  tree_walk(target->definition, find_reach, &own);
  FOR_EACH_OBJECT(object, subject->catalog) {
    tree_walk(object->definition, find_reach, &all);
    // An unknown table may have any foreign key.
    all.changes_others |= object->kind == OBJECT_UNKNOWN;
  }
  bool reads_others = subject->bound->n_ranges > 1;
  return has_opaque_rules(subject) || own.changes_others || all.changes_it ||
         (all.changes_others && reads_others);
}

typedef struct {
  const Subject *subject;
  bool found;
} TargetSearch;

// A CTE is taken to read the target.
static bool find_target(void *node, void *context) {
  TargetSearch *search = context;
  const Range *range = range_of_source(search->subject->bound, node);
  search->found |= range && (range->table ? range->table == write_target(search->subject)
                                          : !range->source->select);
  return true;
}

bool reads_target(const Subject *subject, const void *typed_node) {
  TargetSearch search = {subject, false};
  tree_walk(typed_node, find_target, &search);
  return search.found;
}

// ---- The model's table ----

// Generated columns and defaults stay: they are part of what a write means.
static Statement *model_table(const Subject *subject, const WriteModel *model) {
  Arena *arena = subject->arena;
  const Object *target = write_target(subject);
  Statement *create = scratch_table(arena, model->table, target->columns);
  for (size_t i = 0; i < target->columns.n_items; i++) {
    const ColumnDef *declared = target->definition->table->columns[i];
    const Constraint *kept = column_constraint(declared, target->columns.items[i].is_generated
                                                             ? CONSTRAINT__KIND__GENERATED
                                                             : CONSTRAINT__KIND__DEFAULT);
    if (kept && !target->columns.items[i].is_rowid)
      APPEND(arena, create->table->columns[i], constraints, (Constraint *)kept);
  }
  ColumnDef *marker = NODE(arena, column_def);
  marker->name = model->marker;
  APPEND(arena, marker, constraints, constraint_of(arena, CONSTRAINT__KIND__DEFAULT));
  marker->constraints[0]->expr = expr_integer(arena, 1);
  APPEND(arena, create->table, columns, marker);
  return create;
}

// Returns the number of rows.
static size_t store(const Subject *subject, WriteModel *model, const Statement *insert) {
  if (model->status == STATUS_OK)
    model->status = run_statement_step(subject, insert);
  return (size_t)database_changes(subject_database(subject));
}

static Columns stored_columns(Arena *arena, const Object *table) {
  Columns stored = {0};
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (!table->columns.items[i].is_generated)
      PUSH(arena, &stored, items, table->columns.items[i]);
  }
  return stored;
}

// ---- New values ----

static Expr *field_of(Arena *arena, const Expr *value, size_t index) {
  if (value->op == OP__ROW)
    return value->args[index];
  if (typed(value)->width == 1)
    return (Expr *)value;
  // Only the first row counts, and that has to be chosen inside the subquery.
  Select *first = tree_shallow(arena, value->select);
  first->n_cores = 0;
  for (size_t i = 0; i < value->select->n_cores; i++)
    PUSH(arena, first, cores, arm_without_affinity(arena, value->select->cores[i]));
  bool is_empty = first->limit && first->limit->op == OP__INTEGER && first->limit->integer == 0;
  if (!first->cores[first->n_cores - 1]->n_rows && !is_empty)
    first->limit = expr_integer(arena, 1);
  Core *field = core_from(arena, numbered_source(arena, first, ""));
  core_add_result(arena, field, numbered_column(arena, "", index), "");
  return expr_select(arena, OP__SUBQUERY, select_of(arena, field));
}

// The last assignment to a column counts.
static Expr *assigned_value(const Subject *subject, const Column *column) {
  const Write *write = subject->bound->statement->write;
  Expr *value = NULL;
  for (size_t i = 0; i < write->n_assignments; i++) {
    for (size_t j = 0; j < write->assignments[i]->n_columns; j++) {
      const char *name = write->assignments[i]->columns[j];
      const Column *named = find_column(write_target(subject)->columns, name);
      if (named ? same_name(name, column->name) : column->is_rowid)
        value = field_of(subject->arena, write->assignments[i]->value, j);
    }
  }
  return value;
}

// The target's rows that the write touches, with their new values, or those that it leaves.
static Select *target_rows(const Subject *subject, bool touched) {
  Arena *arena = subject->arena;
  const Write *write = subject->bound->statement->write;
  const Object *target = write_target(subject);
  Core *rows =
      core_from(arena, source_named(arena, target->name,
                                    same_name(write->alias, target->name) ? "" : write->alias));
  rows->from[0]->not_indexed = true;
  Columns columns = stored_columns(arena, target);
  for (size_t i = 0; i < columns.n_items; i++) {
    Expr *value = touched ? assigned_value(subject, &columns.items[i]) : NULL;
    core_add_result(arena, rows,
                    value ? value : expr_column(arena, write->alias, columns.items[i].name), "");
  }
  core_add_result(arena, rows, expr_integer(arena, touched), "");
  Expr *selected = write->where ? expr_truth(arena, write->where)
                                : expr_integer(arena, subject->statement->verb != VERB__INSERT);
  if (write->n_from) {
    Source *others = write->n_from > 1 ? NODE(arena, source) : write->from[0];
    others->nested = write->n_from > 1 ? write->from : others->nested;
    others->n_nested = write->n_from > 1 ? write->n_from : others->n_nested;
    Select *matches = select_all_from(arena, others);
    matches->cores[0]->where = selected;
    if (touched)
      APPEND(arena, rows, from, others);
    else
      selected = expr_select(arena, OP__EXISTS, matches);
  }
  rows->where = touched ? selected : expr_unary(arena, OP__NOT, selected);
  return with_ctes(arena, subject->bound, select_of(arena, rows));
}

static size_t store_target_rows(const Subject *subject, WriteModel *model, const Select *rows) {
  Columns columns = stored_columns(subject->arena, write_target(subject));
  PUSH(subject->arena, &columns, items, ((Column){.name = model->marker}));
  return store(subject, model, scratch_insert(subject->arena, model->table, columns, rows));
}

static const Column *rowid_column(const Object *table) {
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (table->columns.items[i].is_rowid)
      return &table->columns.items[i];
  }
  return NULL;
}

static void store_inserted_rows(const Subject *subject, WriteModel *model) {
  Arena *arena = subject->arena;
  const Statement *write = subject->bound->statement;
  const Object *target = write_target(subject);
  const Column *key = rowid_column(target);
  model->new_rows = write->select ? with_ctes(arena, subject->bound, write->select) : NULL;
  Statement *insert = scratch_insert(arena, model->table, (Columns){0}, model->new_rows);
  for (size_t i = 0; i < write->n_columns; i++)
    PUSH(arena, insert, columns,
         find_column(target->columns, write->columns[i]) ? write->columns[i] : key->name);
  model->rows_touched = store(subject, model, insert);
}

// A key that is NULL is chosen by SQLite. The real -2^63 becomes an integer there, and only there.
static bool has_automatic_keys(const Subject *subject, const WriteModel *model) {
  Arena *arena = subject->arena;
  const Column *key = rowid_column(write_target(subject));
  if (!key)
    return false;
  Select *keyless = select_all_from(arena, source_named(arena, model->table, ""));
  keyless->cores[0]->where =
      expr_binary(arena, OP__NE, expr_call(arena, FN__typeof, expr_column(arena, "", key->name)),
                  expr_text(arena, "integer"));
  return run_aside(subject, print_select(arena, keyless)).rows.count > 0;
}

// NULL for a rowid that is not a column.
static const Column *inserted_column(const Object *target, const char *name) {
  const Column *column = find_column(target->columns, name);
  return column ? column : rowid_column(target);
}

bool can_predict_write(const Subject *subject) {
  const Statement *write = subject->bound->statement;
  const Object *target = write_target(subject);
  // The model has no place for a rowid that is not a column. If a column is listed twice, under
  // any of its names, SQLite may take either value.
  for (size_t i = 0; i < write->n_columns; i++) {
    const Column *column = inserted_column(target, write->columns[i]);
    for (size_t j = 0; column && j < i; j++)
      column = column == inserted_column(target, write->columns[j]) ? NULL : column;
    if (!column)
      return false;
  }
  return target->kind == OBJECT_TABLE && !subject->bound->has_table_arguments;
}

WriteModel predict_write(const Subject *subject) {
  const Object *target = write_target(subject);
  WriteModel model = {.table = scratch_name(subject, "expected"), .marker = "touched"};
  while (find_column(target->columns, model.marker))
    model.marker = arena_format(subject->arena, "%s_", model.marker);
  model.status = run_statement_step(subject, model_table(subject, &model));
  model.rows_left_alone = store_target_rows(subject, &model, target_rows(subject, false));
  bool inserts = subject->statement->verb == VERB__INSERT;
  if (inserts) {
    store_inserted_rows(subject, &model);
  } else {
    model.new_rows = target_rows(subject, true);
    model.rows_touched = store_target_rows(subject, &model, model.new_rows);
  }
  model.has_automatic_keys = has_automatic_keys(subject, &model);
  model.covers_conflicts = inserts && model.status == STATUS_OK && resolves_conflicts(subject) &&
                           model_conflicts(subject, &model);
  return model;
}
