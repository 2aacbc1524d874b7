// A query gives the same answer when one stage of it (a subquery, the first joins, or the
// grouping) is stored in a table first.
#include "grammar/tree/functions.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/scratch.h"

enum { SHORTEST_PREFIX = 2, PREFIX_WAYS = 4 };

// The stored stage, and how the rest of the query finds its values.
typedef struct {
  const Subject *subject;
  char *table;
  const Scope *scope;
  // The typed expressions that it holds, a column each.
  ExprList stored;
  // The node of the statement that is replaced, and how.
  const void *target;
  void *(*replace)(void *stage);
  const Range *range;
  size_t prefix;
} Staging;

// A stored column, made to have exactly that type. A table's column always has an affinity and
// a collation: unary + takes away the first, and a function both.
static Expr *with_type(Arena *arena, Expr *column, Type type) {
  if (DIALECT_KIND->semantics.tables_keep_types && !type.is_explicit)
    return column;
  if (type.collation && !type.is_explicit)
    return type.affinity ? column : expr_unary(arena, OP__PLUS, column);
  Expr *bare = expr_coalesce(arena, column, expr_of(arena, OP__NULL));
  // Only a rowid has an affinity and no collation.
  if (type.affinity)
    return expr_cast(arena, bare, "INT");
  return type.is_explicit ? expr_collate(arena, bare, type.collation) : bare;
}

static bool is_same_value(const Typed *a, const Typed *b) {
  return a == b || (a->range && a->range == b->range && a->column == b->column);
}

static void *use_stage(const void *node, void *context) {
  Staging *stage = context;
  Arena *arena = stage->subject->arena;
  if (node == stage->target)
    return stage->replace(stage);
  if (!IS_NODE(node, expr))
    return NULL;
  const Typed *expr = node;
  if (stage->range && expr->range == stage->range)
    return with_type(arena, tree_shallow(arena, node), expr->type);
  for (size_t i = 0; i < stage->stored.n_items; i++) {
    if (is_same_value(typed(stage->stored.items[i]), expr))
      return with_type(arena, numbered_column(arena, stage->table, i), expr->type);
  }
  return NULL;
}

static void *using_stage(Staging *stage, const void *node) {
  return tree_rewrite(stage->subject->arena, node, use_stage, stage);
}

// Storing applies the column's affinity, which CAST(1.0 AS NUMERIC) for one does not survive.
static bool storing_changed_values(const Subject *subject, const char *table, const Select *rows) {
  Arena *arena = subject->arena;
  Rows computed = run_select_aside(subject, rows).rows;
  Rows stored =
      run_select_aside(subject, select_all_from(arena, source_named(arena, table, ""))).rows;
  return !rows_same_bag(arena, &computed, &stored);
}

static void compare_staged(Staging *stage, Columns columns, const Select *rows) {
  const Subject *subject = stage->subject;
  Arena *arena = subject->arena;
  Side first = ask_first(subject, NULL);
  rows = with_ctes(arena, subject->bound, rows);
  // A script's tables can be large, so there the stage is first tried as a query, which is cheap to
  // cut short.
  Status status =
      subject->options->every_variant ? run_select_aside(subject, rows).status : STATUS_OK;
  if (status == STATUS_OK)
    status = make_scratch(subject, plan_scratch(arena, stage->table, columns, rows));
  if (status == STATUS_OK) {
    Side second = ask_second(subject, rewritten_statement(arena, subject->bound, use_stage, stage));
    if (answers_differ(subject, &first, &second) &&
        storing_changed_values(subject, stage->table, rows))
      record_inconclusive(subject, REASON_MIXED_AFFINITY);
    else
      judge(subject, &first, &second,
            "A query gives the same answer when one stage of it is stored in a table first.");
  } else {
    record_failure(subject, status);
  }
  drop_scratch(subject, stage->table);
}

// Stores `stage->stored`, computed over `rows`.
static void compare_with_stored(Staging *stage, Core *rows) {
  Arena *arena = stage->subject->arena;
  Columns columns = {0};
  for (size_t i = 0; i < stage->stored.n_items || i == 0; i++) {
    const Expr *value = stage->stored.n_items ? stage->stored.items[i] : NULL;
    Column column = {.name = numbered_name(arena, i),
                     .type = value ? typed(value)->type : (Type){0}};
    PUSH(arena, &columns, items, column);
    core_add_result(arena, rows, value ? value : expr_of(arena, OP__NULL), "");
  }
  compare_staged(stage, columns, select_of(arena, rows));
}

static Staging new_stage(const Subject *subject, const Scope *scope) {
  return (Staging){.subject = subject,
                   .table = scratch_name(subject, "stage"),
                   .scope = scope,
                   .target = scope->core};
}

static bool has_known_types(const Scope *scope) {
  for (size_t i = 0; i < scope->n_ranges; i++) {
    for (size_t j = 0; j < scope->ranges[i]->columns.n_items; j++) {
      if (scope->ranges[i]->columns.items[j].type.affinity == AFFINITY_UNKNOWN)
        return false;
    }
  }
  return !scope->reads_merged_column;
}

static bool can_stage(const Subject *subject, const Scope *scope) {
  return !subject->bound->has_table_arguments && has_known_types(scope);
}

// ---- A subquery, view or CTE ----

static bool can_store_subquery(const Subject *subject, Site site) {
  const Range *range = site.range;
  if (!range->query || range->query->reads || range->query == range->scope->query)
    return false;
  // USING has no place for the + that takes the stored column's affinity away.
  for (size_t i = 0; range->scope->n_using_terms && i < range->columns.n_items; i++) {
    if (!range->columns.items[i].type.affinity)
      return false;
  }
  return can_stage(subject, range->scope);
}

static void *stored_source(void *context) {
  Staging *stage = context;
  Source *source = tree_shallow(stage->subject->arena, stage->target);
  source->select = NULL;
  source->name = stage->table;
  source->alias = stage->range->alias;
  source->on = using_stage(stage, source->on);
  return source;
}

static void check_subquery(const Subject *subject, Site site) {
  const Source *source = site.range->source;
  Staging stage = new_stage(subject, site.range->scope);
  stage.range = site.range;
  stage.target = source;
  stage.replace = stored_source;
  compare_staged(&stage, site.range->columns,
                 source->select ? source->select
                                : select_all_from(subject->arena,
                                                  source_named(subject->arena, source->name, "")));
}

// ---- The first joins ----

// The arm of a recursive CTE reads only the current row, and not the whole of it.
static bool is_stable(const Scope *scope) {
  return stands_alone(scope) && !scope->query->is_recursive;
}

static bool can_store_joins(const Subject *subject, Site site) {
  const Core *arm = site.scope->core;
  size_t prefix = SHORTEST_PREFIX + site.way;
  for (size_t i = prefix; i < arm->n_from; i++) {
    if (arm->from[i]->n_using_columns)
      return false;
  }
  return prefix <= arm->n_from && is_stable(site.scope) && can_stage(subject, site.scope);
}

static void *arm_after_joins(void *context) {
  Staging *stage = context;
  Arena *arena = stage->subject->arena;
  Core rest = *stage->scope->core;
  rest.from += stage->prefix;
  rest.n_from -= stage->prefix;
  Core *arm = using_stage(stage, &rest);
  INSERT_AT(arena, arm, from, 0, source_named(arena, stage->table, ""));
  return arm;
}

static void check_joins(const Subject *subject, Site site) {
  Staging stage = new_stage(subject, site.scope);
  stage.prefix = SHORTEST_PREFIX + site.way;
  stage.stored = columns_read(subject->arena, subject->bound, site.scope, stage.prefix);
  stage.replace = arm_after_joins;
  Core *joins = rows_of(subject->arena, site.scope);
  joins->n_from = stage.prefix;
  joins->where = NULL;
  compare_with_stored(&stage, joins);
}

// ---- The groups ----

static bool can_store_groups(const Subject *subject, Site site) {
  for (size_t i = 0; i < site.scope->n_aggregates; i++) {
    if (yields_json(&site.scope->aggregates[i]->expr))
      return false;
  }
  return is_grouped(site.scope) && !has_grouping_sets(site.scope->core) &&
         !calls_set_function(site.scope->core) && is_stable(site.scope) &&
         can_stage(subject, site.scope);
}

// The arm's aggregates, and the columns that it reads outside them.
static bool collect_group_values(void *node, void *context) {
  Staging *stage = context;
  const Typed *expr = node;
  if (!IS_NODE(node, expr) ||
      (expr->aggregates != stage->scope && !(expr->range && expr->range->scope == stage->scope)))
    return true;
  bool is_new = true;
  for (size_t i = 0; i < stage->stored.n_items; i++)
    is_new = is_new && !is_same_value(typed(stage->stored.items[i]), expr);
  if (is_new)
    PUSH(stage->subject->arena, &stage->stored, items, node);
  return false;
}

static void *arm_after_groups(void *context) {
  Staging *stage = context;
  Arena *arena = stage->subject->arena;
  Core rest = *stage->scope->core;
  rest.where = rest.having;
  rest.having = NULL;
  rest.n_from = rest.n_group_by = 0;
  Core *arm = using_stage(stage, &rest);
  APPEND(arena, arm, from, source_named(arena, stage->table, ""));
  return arm;
}

static void check_groups(const Subject *subject, Site site) {
  const Core *arm = site.scope->core;
  const Select *select = site.scope->query->select;
  Staging stage = new_stage(subject, site.scope);
  stage.replace = arm_after_groups;
  for (size_t i = 0; i < arm->n_results; i++)
    tree_walk(arm->results[i], collect_group_values, &stage);
  tree_walk(arm->having, collect_group_values, &stage);
  for (size_t i = 0; i < select->n_order_by; i++)
    tree_walk(select->order_by[i], collect_group_values, &stage);
  Core *groups = groups_of(subject->arena, site.scope);
  groups->having = NULL;
  compare_with_stored(&stage, groups);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__STEPS_SUBQUERY, 1, AT_RANGE, 1, can_store_subquery, check_subquery,
     .capabilities = CAN_MAKE_TEMP_TABLES},
    {VARIANT__STEPS_JOIN_PREFIX, 1, AT_SCOPE, PREFIX_WAYS, can_store_joins, check_joins,
     .capabilities = CAN_MAKE_TEMP_TABLES},
    {VARIANT__STEPS_GROUPING, 1, AT_SCOPE, 1, can_store_groups, check_groups,
     .capabilities = CAN_MAKE_TEMP_TABLES},
};

const Oracle STEPS_ORACLE = {ORACLE_ID__STEPS, PHASE_AFTER_RUN,      NEEDS_ROWS,
                             .share = 30,      .share_if_empty = 10, VARIANTS_OF(VARIANTS)};
