#include "harness/subject/derive.h"

#include "grammar/tree/functions.h"

Select *statement_with(Arena *arena, const Bound *bound, const void *target,
                       const void *replacement) {
  if (target == bound->query->select)
    return with_ctes(arena, bound, replacement);
  return tree_with(arena, with_ctes(arena, bound, bound->query->select), target, replacement);
}

Select *rewritten_statement(Arena *arena, const Bound *bound, TreeRewriter *rewrite,
                            void *context) {
  return tree_rewrite(arena, with_ctes(arena, bound, bound->query->select), rewrite, context);
}

const Range *range_of_source(const Bound *bound, const void *node) {
  for (size_t i = 0; IS_NODE(node, source) && i < bound->n_ranges; i++) {
    if (bound->ranges[i]->source == node)
      return bound->ranges[i];
  }
  return NULL;
}

bool reads_reflective_table(const Bound *bound) {
  for (size_t i = 0; i < bound->n_ranges; i++) {
    if (bound->ranges[i]->table && bound->ranges[i]->table->is_reflective)
      return true;
  }
  return false;
}

bool has_volatile_call(const Bound *bound) {
  for (size_t i = 0; i < bound->n_exprs; i++) {
    if (is_volatile_call(&bound->exprs[i]->expr))
      return true;
  }
  return false;
}

static bool is_volatile_node(const void *node) {
  return IS_NODE(node, expr) && is_volatile_call(node);
}

bool calls_volatile_function(const void *node) {
  return tree_any(node, is_volatile_node);
}

Core *rows_of(Arena *arena, const Scope *scope) {
  Core *rows = NODE(arena, core);
  rows->from = scope->core->from;
  rows->n_from = scope->core->n_from;
  rows->where = scope->core->where;
  return rows;
}

Core *groups_of(Arena *arena, const Scope *scope) {
  Core *groups = rows_of(arena, scope);
  groups->group_by = scope->core->group_by;
  groups->n_group_by = scope->core->n_group_by;
  groups->having = scope->core->having;
  return groups;
}

ExprList columns_read(Arena *arena, const Bound *bound, const Scope *scope, size_t sources) {
  ExprList columns = {0};
  for (size_t i = 0; i < bound->n_exprs; i++) {
    Typed *node = bound->exprs[i];
    bool wanted = node->range && node->range->scope == scope && node->range->position < sources &&
                  !(node->column && node->column->hidden);
    for (size_t j = 0; wanted && j < columns.n_items; j++)
      wanted = typed(columns.items[j])->range != node->range ||
               typed(columns.items[j])->column != node->column;
    if (wanted)
      PUSH(arena, &columns, items, &node->expr);
  }
  return columns;
}

Core *row_query(Arena *arena, const Bound *bound, const Scope *scope) {
  Core *rows = rows_of(arena, scope);
  if (!is_grouped(scope) && !scope->n_windows) {
    rows->results = scope->core->results;
    rows->n_results = scope->core->n_results;
    return rows;
  }
  ExprList columns = columns_read(arena, bound, scope, scope->core->n_from);
  for (size_t i = 0; i < columns.n_items; i++)
    core_add_result(arena, rows, columns.items[i], "");
  // Callers ask each result for its type, so even a filler has to be typed.
  if (!columns.n_items) {
    Typed *filler = NEW(arena, Typed);
    *filler = (Typed){.expr = *expr_integer(arena, 1), .width = 1};
    core_add_result(arena, rows, &filler->expr, "");
  }
  return rows;
}

char *numbered_name(Arena *arena, size_t index) {
  static char *const common[] = {"column1", "column2", "column3", "column4", "column5", "column6"};
  return index < COUNT_OF(common) ? common[index] : arena_format(arena, "column%zu", index + 1);
}

Expr *numbered_column(Arena *arena, const char *table, size_t index) {
  return expr_column(arena, table, numbered_name(arena, index));
}

Source *numbered_source(Arena *arena, const Select *select, const char *alias) {
  const Core *first = select->cores[0];
  Core *named = tree_shallow(arena, first);
  named->n_results = 0;
  for (size_t i = 0; i < first->n_results; i++)
    PUSH(arena, named, results, result_of(arena, first->results[i]->expr, numbered_name(arena, i)));
  Select *copy = tree_shallow(arena, select);
  copy->cores = arena_copy(arena, select->cores, select->n_cores * sizeof(Core *));
  copy->cores[0] = named;
  return source_of(arena, copy, alias);
}

Expr *without_affinity(Arena *arena, const Expr *typed_expr) {
  return typed(typed_expr)->type.affinity ? expr_unary(arena, OP__PLUS, typed_expr)
                                          : (Expr *)typed_expr;
}

Core *arm_without_affinity(Arena *arena, const Core *arm) {
  Core *copy = tree_shallow(arena, arm);
  copy->n_results = copy->n_rows = 0;
  for (size_t i = 0; i < arm->n_results; i++)
    PUSH(arena, copy, results,
         result_of(arena, without_affinity(arena, arm->results[i]->expr), ""));
  for (size_t i = 0; i < arm->n_rows; i++) {
    Row *row = NODE(arena, row);
    for (size_t j = 0; j < arm->rows[i]->n_values; j++)
      PUSH(arena, row, values, without_affinity(arena, arm->rows[i]->values[j]));
    PUSH(arena, copy, rows, row);
  }
  return copy;
}

Select *compound_of(Arena *arena, Core *const *arms, size_t count, Compound compound) {
  Select *select = NODE(arena, select);
  for (size_t i = 0; i < count; i++) {
    PUSH(arena, select, cores, tree_shallow(arena, arms[i]));
    select->cores[i]->compound = i ? compound : COMPOUND__UNION_ALL;
  }
  return select;
}

static bool is_argument_node(const void *node) {
  return IS_NODE(node, expr) && talks_to_virtual_table(node);
}

bool is_table_argument(const Bound *bound, const Expr *typed_expr) {
  return bound->has_table_arguments && tree_any(typed_expr, is_argument_node);
}

bool is_conjunct(const Expr *filter, const Expr *term) {
  return filter == term ||
         (filter && filter->op == OP__AND &&
          (is_conjunct(filter->args[0], term) || is_conjunct(filter->args[1], term)));
}

bool is_plain_statement(const Bound *bound, const Scope *scope) {
  const Query *query = bound->query;
  return scope->query == query && query->n_arms == 1 && !query->select->limit &&
         !is_grouped(scope) && !scope->n_windows && !scope->core->distinct &&
         !scope->core->n_distinct_on;
}

bool stands_alone(const Scope *scope) {
  return !scope->reads && scope->core->n_from;
}
