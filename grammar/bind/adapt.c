#include "grammar/bind/adapt.h"

#include "grammar/base/text.h"
#include "grammar/bind/bind_rules.h"
#include "grammar/bind/repair.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"
#include "grammar/tree/verbs.h"

typedef struct {
  Arena *arena;
  const Catalog *catalog;
  Dialect dialect;
  bool is_hopeless;
} Adaptation;

// ---- Expressions ----

void replace_by_operand(Expr *expr) {
  *expr = expr->n_args ? *expr->args[0] : (Expr)EXPR__INIT;
}

static bool can_be_called(const Expr *call, const Dialect *dialect) {
  if (!function_has(call->fn, FN_IS_UNLISTED) || !dialect->vocabulary)
    return function_can_be_fuzzed(call->fn) && dialect_has(dialect, FEATURE_FUNCTION + call->fn);
  const UnlistedFunction *function = unlisted_function_for(*dialect, call);
  return function && !function->has_side_effects;
}

static bool can_be_sent(const Expr *expr, const Dialect *dialect) {
  if (!dialect_has(dialect, FEATURE_OPERATOR + expr->op))
    return expr->op == OP__NULL;
  // A date function may get the word from a column.
  if (!dialect_has(dialect, FEATURE_FIXED_CLOCK) && (reads_clock(expr) || spells_now(expr)))
    return false;
  switch (expr->op) {
  case OP__PARAMETER: return false;
  case OP__TEXT: return is_valid_utf8(expr->data.data, expr->data.len);
  case OP__CALL: return can_be_called(expr, dialect);
  default: return true;
  }
}

// Each byte becomes the character of its number, so blobs keep their order.
static void make_valid_utf8(Arena *arena, ProtobufCBinaryData *blob) {
  uint8_t *bytes = arena_alloc(arena, 2 * blob->len), *end = bytes;
  FOR_EACH(byte, blob->data, blob->len) {
    if (*byte >= 0x80)
      *end++ = 0xc0 | *byte >> 6;
    *end++ = *byte & (*byte >= 0x80 ? 0xbf : 0x7f);
  }
  *blob = (ProtobufCBinaryData){(size_t)(end - bytes), bytes};
}

static void adapt_expr(Arena *arena, Expr *expr, const Dialect *dialect) {
  while (!can_be_sent(expr, dialect)) {
    if (expr->op == OP__IS_DISTINCT || expr->op == OP__IS_NOT_DISTINCT)
      expr->op = expr->op == OP__IS_DISTINCT ? OP__IS_NOT : OP__IS;
    else
      replace_by_operand(expr);
  }
  if (expr->op == OP__BLOB && !dialect_has(dialect, FEATURE_MALFORMED_TEXT) &&
      !is_valid_utf8(expr->data.data, expr->data.len))
    make_valid_utf8(arena, &expr->data);
  if ((expr->op == OP__EXISTS || expr->op == OP__SUBQUERY) && expr->select->n_cores > 1 &&
      !dialect_has(dialect, FEATURE_COMPOUND_SUBQUERIES)) {
    expr->select->n_cores = 1;
    expr->select->n_order_by = 0;
  }
  Call *call = expr->call;
  if (call && !dialect_has(dialect, FEATURE_ORDERED_AGGREGATES))
    call->n_order_by = 0;
  if (call && !call->over && !dialect_has(dialect, FEATURE_AGGREGATE_FILTER))
    call->filter = NULL;
  if (call && !call->over && !call->filter && !call->n_order_by && !call->distinct)
    expr->call = NULL;
}

// ---- Joins ----

Join join_in_dialect(Join join, const Dialect *dialect) {
  if (dialect_has(dialect, FEATURE_JOIN + join))
    return join;
  return dialect_has(dialect, FEATURE_JOIN + JOIN__LEFT) ? JOIN__LEFT : JOIN__COMMA;
}

static void adapt_joins(Source **sources, size_t count, const Dialect *dialect) {
  bool follows_outer_join = false;
  for (size_t i = 1; i < count; i++) {
    Join *join = &sources[i]->join;
    if ((*join == JOIN__RIGHT && i > 1 && !dialect_has(dialect, FEATURE_LATER_RIGHT_JOINS)) ||
        (*join == JOIN__FULL && follows_outer_join &&
         !dialect_has(dialect, FEATURE_FULL_JOIN_CHAINS)))
      *join = JOIN__LEFT;
    follows_outer_join |= *join == JOIN__LEFT || *join == JOIN__RIGHT || *join == JOIN__FULL;
  }
}

// It keeps its way of joining.
static void replace_by_first_nested(Source *source) {
  Source first = *source->nested[0];
  first.join = source->join;
  first.natural = source->natural;
  first.on = source->on;
  first.using_columns = source->using_columns;
  first.n_using_columns = source->n_using_columns;
  *source = first;
}

static void adapt_source(Source *source, const Adaptation *adaptation) {
  const Dialect *dialect = &adaptation->dialect;
  while (source->n_nested && !dialect_has(dialect, FEATURE_NESTED_JOINS))
    replace_by_first_nested(source);
  adapt_joins(source->nested, source->n_nested, dialect);
  source->join = join_in_dialect(source->join, dialect);
  source->natural &= source->join != JOIN__COMMA;
  source->schema = has_schema(adaptation->catalog, source->schema) ? source->schema : "";
}

// ---- Tables ----

static void remove_indexing_constraints(Constraint **constraints, size_t *count) {
  size_t kept = 0;
  for (size_t i = 0; i < *count; i++) {
    Constraint__Kind kind = constraints[i]->kind;
    if (kind != CONSTRAINT__KIND__UNIQUE && kind != CONSTRAINT__KIND__REFERENCES)
      constraints[kept++] = constraints[i];
  }
  *count = kept;
}

static bool remove_conflict_action(void *node, void *unused) {
  if (IS_NODE(node, constraint))
    ((Constraint *)node)->conflict = CONFLICT__UNSTATED;
  return true;
}

static void adapt_table(TableDef *table, const Dialect *dialect) {
  table->strict &= dialect_has(dialect, FEATURE_STRICT_TABLES);
  table->without_rowid &= dialect_has(dialect, FEATURE_WITHOUT_ROWID);
  if (table->without_rowid && !dialect_has(dialect, FEATURE_WITHOUT_ROWID_WRITES))
    tree_walk(table, remove_conflict_action, NULL);
  if (!table->without_rowid || dialect_has(dialect, FEATURE_WITHOUT_ROWID_INDEXES))
    return;
  remove_indexing_constraints(table->constraints, &table->n_constraints);
  FOR_EACH(column, table->columns, table->n_columns) {
    remove_indexing_constraints((*column)->constraints, &(*column)->n_constraints);
  }
}

static void adapt_generated_column(Constraint *constraint, const Dialect *dialect) {
  bool has_any = dialect_has(dialect, FEATURE_GENERATED_COLUMNS);
  constraint->stored |= !dialect_has(dialect, FEATURE_VIRTUAL_COLUMNS);
  constraint->stored &= has_any && dialect_has(dialect, FEATURE_STORED_COLUMNS);
  constraint->kind = has_any ? CONSTRAINT__KIND__GENERATED : CONSTRAINT__KIND__CHECK;
}

// An empty name stands for any table.
static bool is_without_rowid(const Catalog *catalog, const char *name) {
  FOR_EACH_OBJECT(table, catalog) {
    if (table->kind == OBJECT_TABLE && !table->has_rowid &&
        (!*name || same_name(table->name, name)))
      return true;
  }
  return false;
}

// Returns whether the statement can be sent.
static bool adapt_to_table_without_rowid(Statement *statement, const Adaptation *adaptation) {
  Verb verb = statement->verb;
  Feature needed = is_write(verb)               ? FEATURE_WITHOUT_ROWID_WRITES
                   : verb == VERB__ANALYZE      ? FEATURE_WITHOUT_ROWID_STATISTICS
                   : verb == VERB__CREATE_INDEX ? FEATURE_WITHOUT_ROWID_INDEXES
                                                : FEATURE_COUNT;
  if (needed == FEATURE_COUNT || dialect_has(&adaptation->dialect, needed) ||
      !is_without_rowid(adaptation->catalog,
                        statement->index ? statement->index->table : statement->name))
    return true;
  if (verb == VERB__INSERT) {
    statement->write->conflict = CONFLICT__UNSTATED;
    statement->write->n_upserts = 0;
  }
  return verb == VERB__INSERT;
}

// ---- Statements ----

static void adapt_write(Write *write, const Dialect *dialect) {
  adapt_joins(write->from, write->n_from, dialect);
  if (!dialect_has(dialect, FEATURE_UPSERT))
    write->n_upserts = 0;
  if (!dialect_has(dialect, FEATURE_RETURNING))
    write->n_returning = 0;
  if (!dialect_has(dialect, FEATURE_UPDATE_FROM))
    write->n_from = 0;
  if (!dialect_has(dialect, FEATURE_SEVERAL_UPSERTS) && write->n_upserts)
    write->n_upserts = write->upserts[0]->n_target || !write->upserts[0]->n_assignments;
}

static bool adapt_statement(Statement *statement, const Adaptation *adaptation) {
  const Dialect *dialect = &adaptation->dialect;
  statement->temporary &= dialect_has(dialect, FEATURE_TEMPORARY_OBJECTS);
  if (statement->index && !dialect_has(dialect, FEATURE_PARTIAL_INDEXES))
    statement->index->where = NULL;
  if (statement->trigger && statement->trigger->time == TRIGGER_DEF__TIME__INSTEAD_OF &&
      !dialect_has(dialect, FEATURE_VIEW_TRIGGERS))
    return false;
  return adapt_to_table_without_rowid(statement, adaptation) &&
         (!*statement->schema || has_schema(adaptation->catalog, statement->schema)) &&
         dialect_has(dialect, FEATURE_VERB + statement->verb) &&
         DIALECT_KIND->rules->adapt_statement(statement, dialect);
}

static bool adapt_node(void *node, void *context) {
  Adaptation *adaptation = context;
  const Dialect *dialect = &adaptation->dialect;
  if (IS_NODE(node, expr)) {
    adapt_expr(adaptation->arena, node, dialect);
  } else if (IS_NODE(node, source)) {
    adapt_source(node, adaptation);
  } else if (IS_NODE(node, core)) {
    adapt_joins(((Core *)node)->from, ((Core *)node)->n_from, dialect);
  } else if (IS_NODE(node, with)) {
    adaptation->is_hopeless |=
        ((With *)node)->recursive && !dialect_has(dialect, FEATURE_RECURSIVE_CTES);
  } else if (IS_NODE(node, window) && !dialect_has(dialect, FEATURE_WINDOW_FRAMES)) {
    ((Window *)node)->frame = NULL;
  } else if (IS_NODE(node, ordering) && !dialect_has(dialect, FEATURE_NULLS_ORDER)) {
    ((Ordering *)node)->nulls = ORDERING__NULLS__NATURAL;
  } else if (IS_NODE(node, cte) && !dialect_has(dialect, FEATURE_CTE_HINTS)) {
    ((Cte *)node)->hint = CTE__HINT__NONE;
  } else if (IS_NODE(node, table_def)) {
    adapt_table(node, dialect);
  } else if (IS_NODE(node, constraint) &&
             ((Constraint *)node)->kind == CONSTRAINT__KIND__GENERATED) {
    adapt_generated_column(node, dialect);
  } else if (IS_NODE(node, foreign_key)) {
    adaptation->is_hopeless |= !dialect_has(dialect, FEATURE_WITHOUT_ROWID_INDEXES) &&
                               is_without_rowid(adaptation->catalog, ((ForeignKey *)node)->table);
  } else if (IS_NODE(node, write)) {
    adapt_write(node, dialect);
  } else if (IS_NODE(node, statement)) {
    adaptation->is_hopeless |= !adapt_statement(node, adaptation);
  }
  return true;
}

bool adapt_to_dialect(Arena *arena, const Catalog *catalog, Dialect dialect, Statement *statement) {
  Adaptation adaptation = {arena, catalog, dialect};
  tree_walk(statement, adapt_node, &adaptation);
  return !adaptation.is_hopeless;
}
