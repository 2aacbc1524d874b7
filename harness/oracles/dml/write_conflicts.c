// Works out INSERT OR IGNORE, REPLACE and upsert in the model's table, one new row at a time.
//
// New rows wait there with marker 1, under the rowids after those of the old rows. A row that has
// gone in gets marker 0, so afterwards the marker no longer says which rows the write touched.
#include "grammar/syntax/print.h"
#include "grammar/tree/operators.h"
#include "harness/oracles/dml/write_model.h"
#include "harness/session/derive.h"

typedef struct {
  ExprList terms;
  const Expr *where;
} UniqueKey;

typedef struct {
  const Subject *subject;
  Arena *arena;
  WriteModel *model;
  const Object *target;
  const char *alias;
  UniqueKey *keys;
  size_t n_keys;
  // The rowid in the model of the row that is going in.
  int64_t row;
  size_t changes;
} Insertion;

// ---- The target's keys ----

static void *unqualify(const void *node, void *arena) {
  const Expr *expr = node;
  return IS_NODE(node, expr) && expr->op == OP__COLUMN ? expr_column(arena, "", expr->name) : NULL;
}

static void add_key(Insertion *insertion, Ordering *const *terms, size_t count, const Expr *where) {
  Arena *arena = insertion->arena;
  UniqueKey key = {.where = tree_rewrite(arena, where, unqualify, arena)};
  for (size_t i = 0; i < count; i++)
    PUSH(arena, &key.terms, items, tree_rewrite(arena, terms[i]->expr, unqualify, arena));
  PUSH(arena, insertion, keys, key);
}

static void collect_keys(Insertion *insertion) {
  Arena *arena = insertion->arena;
  const TableDef *table = insertion->target->definition->table;
  for (size_t i = 0; i < table->n_columns; i++) {
    const ColumnDef *column = table->columns[i];
    Ordering *term = ordering_of(arena, expr_column(arena, "", column->name));
    if (column_constraint(column, CONSTRAINT__KIND__UNIQUE) ||
        column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY))
      add_key(insertion, &term, 1, NULL);
  }
  for (size_t i = 0; i < table->n_constraints; i++) {
    if (constraint_traits(table->constraints[i]->kind)->is_key)
      add_key(insertion, table->constraints[i]->key, table->constraints[i]->n_key, NULL);
  }
  FOR_EACH_OBJECT(object, insertion->subject->catalog) {
    const IndexDef *index =
        belongs_to(object, OBJECT_INDEX, insertion->target) ? object->definition->index : NULL;
    if (index && index->unique)
      add_key(insertion, index->key, index->n_key, index->where);
  }
}

// An index on an expression uses BINARY unless COLLATE is at its very top.
static Collation key_collation(const Insertion *insertion, const Expr *term) {
  const Column *column =
      term->op == OP__COLUMN ? find_column(insertion->target->columns, term->name) : NULL;
  return term->op == OP__COLLATE ? collation_of_expr(term)
                                 : own_collation(column ? column->type : (Type){0});
}

static bool has_term(Arena *arena, const UniqueKey *key, const Expr *term) {
  const char *wanted =
      print_expr(arena, tree_rewrite(arena, without_collate(term), unqualify, arena));
  for (size_t i = 0; i < key->terms.n_items; i++) {
    if (same_name(print_expr(arena, without_collate(key->terms.items[i])), wanted))
      return true;
  }
  return false;
}

// The one key that the clause can mean, or NULL.
static const UniqueKey *key_of_upsert(const Insertion *insertion, const Upsert *upsert) {
  const UniqueKey *found = NULL;
  FOR_EACH(key, insertion->keys, insertion->n_keys) {
    bool matches = !upsert->n_target || key->terms.n_items == upsert->n_target;
    for (size_t i = 0; matches && i < upsert->n_target; i++)
      matches = has_term(insertion->arena, key, upsert->target[i]->expr);
    if (matches && found)
      return NULL;
    found = matches ? key : found;
  }
  return found;
}

// ---- Conditions on the model's rows ----

static Expr *is_incoming(const Insertion *insertion) {
  Arena *arena = insertion->arena;
  return expr_binary(arena, OP__EQ, expr_column(arena, "", "_rowid_"),
                     expr_integer(arena, insertion->row));
}

// The value of `expr` on the incoming row, or NULL if that does not pass `where`.
static Expr *of_incoming(const Insertion *insertion, const Expr *expr, const Expr *where) {
  Arena *arena = insertion->arena;
  Core *core = core_from(arena, source_named(arena, insertion->model->table, ""));
  core_add_result(arena, core, expr_unary(arena, OP__PLUS, expr), "");
  core->where = expr_joined(arena, OP__AND, is_incoming(insertion), where);
  return expr_select(arena, OP__SUBQUERY, select_of(arena, core));
}

// A row that is in the table and collides with the incoming one on that key, or on any if NULL.
static Expr *collides(const Insertion *insertion, const UniqueKey *only) {
  Arena *arena = insertion->arena;
  Expr *any = expr_integer(arena, 0);
  FOR_EACH(key, insertion->keys, insertion->n_keys) {
    Expr *all = (Expr *)key->where;
    for (size_t i = 0; i < key->terms.n_items; i++) {
      const Expr *term = key->terms.items[i];
      Expr *stored =
          expr_collate(arena, expr_unary(arena, OP__PLUS, term), key_collation(insertion, term));
      all =
          expr_joined(arena, OP__AND, all,
                      expr_binary(arena, OP__EQ, stored, of_incoming(insertion, term, key->where)));
    }
    if (!only || key == only)
      any = any->op == OP__INTEGER ? all : expr_binary(arena, OP__OR, any, all);
  }
  return expr_binary(arena, OP__AND,
                     expr_unary(arena, OP__NOT, expr_column(arena, "", insertion->model->marker)),
                     any);
}

static bool any_row(Insertion *insertion, const Expr *condition) {
  Arena *arena = insertion->arena;
  Select *rows = select_all_from(arena, source_named(arena, insertion->model->table, ""));
  rows->cores[0]->where = (Expr *)condition;
  Answer answer = run_aside(insertion->subject, print_select(arena, rows));
  if (answer.status != STATUS_OK)
    insertion->model->status = answer.status;
  return answer.rows.count > 0;
}

static bool in_primary_key(const TableDef *table, const ColumnDef *column) {
  for (size_t i = 0; i < table->n_constraints; i++) {
    const Constraint *key = table->constraints[i];
    for (size_t j = 0; key->kind == CONSTRAINT__KIND__PRIMARY_KEY && j < key->n_key; j++) {
      if (same_name(without_collate(key->key[j]->expr)->name, column->name))
        return true;
    }
  }
  return column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY) != NULL;
}

typedef struct {
  Arena *arena;
  Expr *any;
} Violations;

static bool add_failed_check(void *node, void *context) {
  Violations *violations = context;
  const Constraint *check = node;
  if (IS_NODE(node, constraint) && check->kind == CONSTRAINT__KIND__CHECK) {
    Expr *test = tree_rewrite(violations->arena, check->expr, unqualify, violations->arena);
    violations->any = expr_binary(violations->arena, OP__OR, violations->any,
                                  expr_unary(violations->arena, OP__NOT, test));
  }
  return true;
}

// A row that breaks NOT NULL or CHECK.
static Expr *is_invalid(const Insertion *insertion) {
  Arena *arena = insertion->arena;
  const TableDef *table = insertion->target->definition->table;
  Violations violations = {arena, expr_integer(arena, 0)};
  tree_walk(table, add_failed_check, &violations);
  for (size_t i = 0; i < table->n_columns; i++) {
    const ColumnDef *column = table->columns[i];
    if (column_constraint(column, CONSTRAINT__KIND__NOT_NULL) ||
        ((table->without_rowid || table->strict) && in_primary_key(table, column)))
      violations.any =
          expr_binary(arena, OP__OR, violations.any,
                      expr_unary(arena, OP__ISNULL, expr_column(arena, "", column->name)));
  }
  return violations.any;
}

// ---- Changes to the model ----

static size_t change(Insertion *insertion, Statement *statement, const Expr *where) {
  statement->write->where = (Expr *)where;
  if (insertion->model->status == STATUS_OK)
    insertion->model->status = run_statement_step(insertion->subject, statement);
  return (size_t)database_changes(subject_database(insertion->subject));
}

static void delete_rows(Insertion *insertion, const Expr *where) {
  change(insertion, statement_of(insertion->arena, VERB__DELETE, insertion->model->table), where);
}

static void admit_incoming(Insertion *insertion) {
  Arena *arena = insertion->arena;
  Statement *update = statement_of(arena, VERB__UPDATE, insertion->model->table);
  Assignment *clear = NODE(arena, assignment);
  APPEND(arena, clear, columns, insertion->model->marker);
  clear->value = expr_integer(arena, 0);
  APPEND(arena, update->write, assignments, clear);
  insertion->changes += change(insertion, update, is_incoming(insertion));
}

static bool is_excluded(const void *node) {
  return IS_NODE(node, expr) && typed(node)->range && typed(node)->range->needs_qualifier;
}

static void *use_incoming(const void *node, void *context) {
  const Insertion *insertion = context;
  return is_excluded(node)
             ? of_incoming(insertion, expr_column(insertion->arena, "", ((const Expr *)node)->name),
                           NULL)
             : NULL;
}

static void apply_upsert(Insertion *insertion, const Upsert *upsert, const Expr *collision) {
  Arena *arena = insertion->arena;
  Upsert *clause = tree_rewrite(arena, upsert, use_incoming, insertion);
  Statement *update = statement_of(arena, VERB__UPDATE, insertion->model->table);
  update->write->alias = (char *)insertion->alias;
  update->write->assignments = clause->assignments;
  update->write->n_assignments = clause->n_assignments;
  if (clause->n_assignments)
    insertion->changes +=
        change(insertion, update, expr_joined(arena, OP__AND, collision, clause->where));
  delete_rows(insertion, is_incoming(insertion));
}

static void insert_row(Insertion *insertion) {
  const Write *write = insertion->subject->bound->statement->write;
  for (size_t i = 0; i < write->n_upserts; i++) {
    Expr *collision =
        collides(insertion,
                 write->upserts[i]->n_target ? key_of_upsert(insertion, write->upserts[i]) : NULL);
    if (any_row(insertion, collision)) {
      apply_upsert(insertion, write->upserts[i], collision);
      return;
    }
  }
  if (write->conflict == CONFLICT__OR_IGNORE && any_row(insertion, collides(insertion, NULL))) {
    delete_rows(insertion, is_incoming(insertion));
    return;
  }
  if (write->conflict == CONFLICT__OR_REPLACE && any_row(insertion, collides(insertion, NULL)))
    delete_rows(insertion, collides(insertion, NULL));
  admit_incoming(insertion);
}

// ---- What can be modelled ----

static bool find_excluded(void *node, void *found) {
  *(bool *)found |= is_excluded(node);
  return true;
}

// Releases differ on the affinity and collation of excluded.x. The model's rowids are its own.
static bool find_unmodelled(void *node, void *found) {
  const Expr *expr = node;
  if (!IS_NODE(node, expr))
    return true;
  if (operator_has(expr->op, OP_HEEDS_TYPES))
    tree_walk(node, find_excluded, found);
  *(bool *)found |= expr->select || (expr->op == OP__COLUMN && !typed(expr)->column);
  return true;
}

static bool can_model_upsert(const Insertion *insertion, const Upsert *upsert) {
  bool unmodelled =
      (upsert->n_target || upsert->n_assignments) && !key_of_upsert(insertion, upsert);
  tree_walk(upsert, find_unmodelled, &unmodelled);
  for (size_t i = 0; i < upsert->n_assignments; i++) {
    for (size_t j = 0; j < upsert->assignments[i]->n_columns; j++)
      unmodelled |= !find_column(insertion->target->columns, upsert->assignments[i]->columns[j]);
  }
  return !unmodelled;
}

// The rows of a SELECT come in no promised order, and the order decides which ones survive.
static bool can_model(Insertion *insertion) {
  // SQLite reads a string in a key as the name of a column.
  FOR_EACH(key, insertion->keys, insertion->n_keys) {
    for (size_t i = 0; i < key->terms.n_items; i++) {
      if (without_collate(key->terms.items[i])->op == OP__TEXT)
        return false;
    }
  }
  enum { MOST_ROWS = 8 };
  const Subject *subject = insertion->subject;
  const WriteModel *model = insertion->model;
  const Write *write = subject->bound->statement->write;
  bool listed = model->rows_touched <= 1 ||
                (model->new_rows->n_cores == 1 && model->new_rows->cores[0]->n_rows);
  bool declared = !write->conflict && (may_act_on_conflict(subject, CONFLICT__OR_IGNORE) ||
                                       may_act_on_conflict(subject, CONFLICT__OR_REPLACE));
  if (!listed || declared || model->rows_touched > MOST_ROWS || model->has_automatic_keys ||
      find_column(insertion->target->columns, "_rowid_"))
    return false;
  for (size_t i = 0; i < write->n_upserts; i++) {
    if (!can_model_upsert(insertion, write->upserts[i]))
      return false;
  }
  return !any_row(insertion, is_invalid(insertion));
}

bool model_conflicts(const Subject *subject, WriteModel *model) {
  Insertion insertion = {subject, subject->arena, model, write_target(subject),
                         .alias = subject->bound->statement->write->alias};
  collect_keys(&insertion);
  if (!can_model(&insertion))
    return false;
  for (size_t i = 1; i <= model->rows_touched; i++) {
    insertion.row = (int64_t)(model->rows_left_alone + i);
    insert_row(&insertion);
  }
  model->rows_touched = insertion.changes;
  return true;
}
