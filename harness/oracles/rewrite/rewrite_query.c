// Rewrites of joins, window functions, ORDER BY, compounds and DISTINCT.
#include "grammar/tree/functions.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/scratch.h"

static Expr *exists_in(Arena *arena, Source *const *sources, size_t count, const Expr *condition) {
  Core *core = NODE(arena, core);
  core->from = (Source **)sources;
  core->n_from = count;
  core->where = (Expr *)condition;
  core_add_result(arena, core, expr_integer(arena, 1), "");
  return expr_select(arena, OP__EXISTS, select_of(arena, core));
}

// ---- USING ----

// After a RIGHT or FULL JOIN with USING, the comparison is of a coalesce() of no documented type.
static bool can_spell_using(const Subject *subject, Site site) {
  const Scope *scope = site.scope;
  for (size_t i = 0; i < scope->n_using_terms; i++) {
    const UsingTerm *term = &scope->using_terms[i];
    bool is_last_join = term->source == scope->using_terms[scope->n_using_terms - 1].source;
    if (!term->left || !term->right ||
        (join_traits(term->source->join)->keeps_right && !is_last_join))
      return false;
  }
  return scope->n_using_terms && !scope->reads_merged_column &&
         !subject->bound->has_table_arguments;
}

typedef struct {
  Arena *arena;
  const Scope *scope;
} Spelling;

static void *spell_using(const void *node, void *context) {
  const Spelling *spelling = context;
  Arena *arena = spelling->arena;
  Expr *on = NULL;
  for (size_t i = 0; i < spelling->scope->n_using_terms; i++) {
    const UsingTerm *term = &spelling->scope->using_terms[i];
    if (term->source == node)
      on = expr_joined(arena, OP__AND, on,
                       expr_binary(arena, OP__EQ, expr_column(arena, term->left->alias, term->name),
                                   expr_column(arena, term->right->alias, term->name)));
  }
  if (!on)
    return NULL;
  Source rest = *(const Source *)node;
  rest.n_using_columns = 0;
  rest.on = on;
  return tree_rewrite(arena, &rest, spell_using, context);
}

static void check_using(const Subject *subject, Site site) {
  compare_queries(subject, NULL,
                  rewritten_statement(subject->arena, subject->bound, spell_using,
                                      &(Spelling){subject->arena, site.scope}),
                  "USING (c) and NATURAL mean ON left.c = right.c.");
}

// ---- Outer joins ----

static bool is_definable_outer_join(const Subject *subject, Site site) {
  const Core *arm = site.scope->core;
  size_t position = site.way + 1;
  return position < arm->n_from && is_outer_join(arm->from[position]->join) &&
         !arm->from[position]->n_using_columns && !arm->from[position]->n_arguments &&
         stands_alone(site.scope) && !site.scope->reads_merged_column &&
         !subject->bound->has_table_arguments;
}

// The columns of the sources from `first` to `last`, with NULL for the others.
static Core *padded(Arena *arena, ExprList columns, Source *const *from, size_t first,
                    size_t last) {
  Core *core = NODE(arena, core);
  core->from = arena_copy(arena, from + first, (last - first + 1) * sizeof(Source *));
  core->n_from = last - first + 1;
  for (size_t i = 0; i < columns.n_items; i++) {
    size_t position = typed(columns.items[i])->range->position;
    core_add_result(
        arena, core,
        position >= first && position <= last ? columns.items[i] : expr_of(arena, OP__NULL), "");
  }
  if (!columns.n_items)
    core_add_result(arena, core, expr_integer(arena, 1), "");
  return core;
}

static void check_outer_join(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  size_t position = site.way + 1;
  const Source *outer = site.scope->core->from[position];
  ExprList columns = columns_read(arena, subject->bound, site.scope, position + 1);
  Core *join = padded(arena, columns, site.scope->core->from, 0, position);
  Source **from = arena_copy(arena, join->from, join->n_from * sizeof(Source *));
  from[position] = tree_shallow(arena, outer);
  from[position]->join = JOIN__COMMA;
  from[position]->on = NULL;
  Expr *on = outer->on ? expr_truth(arena, outer->on) : NULL;
  Core *arms[3] = {padded(arena, columns, from, 0, position)};
  size_t count = 1;
  arms[0]->where = on;
  if (outer->join != JOIN__RIGHT) {
    arms[count] = padded(arena, columns, from, 0, position - 1);
    arms[count++]->where = expr_unary(arena, OP__NOT, exists_in(arena, from + position, 1, on));
  }
  if (outer->join != JOIN__LEFT) {
    arms[count] = padded(arena, columns, from, position, position);
    arms[count++]->where = expr_unary(arena, OP__NOT, exists_in(arena, from, position, on));
  }
  compare_queries(subject, select_of(arena, join),
                  compound_of(arena, arms, count, COMPOUND__UNION_ALL),
                  "An outer join is the inner join, and the unmatched rows padded with NULL.");
}

// ---- Window functions ----

enum { SPELL_OUT_EXCLUDE, AS_SUBQUERY };
// The columns of the numbered rows that the subquery reads.
enum { PARTITION_NUMBER, ROW_NUMBER, PEER_NUMBER, FILTER_VALUE, ARGUMENT };

static Frame frame_of(const Window *window) {
  Frame frame = FRAME__INIT;
  frame.unit = FRAME__UNIT__RANGE;
  frame.start = FRAME__BOUND__UNBOUNDED_PRECEDING;
  return window->frame ? *window->frame : frame;
}

static bool is_definable_window(const Subject *subject, Site site) {
  const Expr *call = &site.expr->expr;
  // An unlisted function may round differently when it takes a row out of its frame.
  if (!is_window_call(call) || subject->bound->has_table_arguments ||
      function_has(call->fn, FN_IS_UNLISTED))
    return false;
  Frame frame = frame_of(call->call->over);
  bool takes_value = function_has(call->fn, FN_PICKS_FROM_FRAME);
  if (site.way == SPELL_OUT_EXCLUDE)
    return !frame.exclude && (calls_aggregate_function(call) || takes_value);
  const Scope *scope = site.expr->place.scope;
  bool by_distance = frame.unit == FRAME__UNIT__RANGE && (frame.start_offset || frame.end_offset);
  bool order_blind = calls_aggregate_function(call) && call->n_args <= 1 &&
                     call->fn != FN__group_concat && !yields_json(call);
  return (order_blind || (takes_value && call->n_args == 1)) && !by_distance &&
         stands_alone(scope) && (scope->core->n_group_by || !is_grouped(scope));
}

static Expr *numbering(Arena *arena, Fn fn, const Window *window) {
  Expr *call = expr_call(arena, fn, NULL);
  call->call = NODE(arena, call);
  call->call->over = tree_shallow(arena, window);
  call->call->over->frame = NULL;
  return call;
}

static Cte *numbered_rows(const Subject *subject, const Typed *node) {
  Arena *arena = subject->arena;
  const Call *call = node->expr.call;
  Window *by_partition = NODE(arena, window);
  for (size_t i = 0; i < call->over->n_partition_by; i++)
    PUSH(arena, by_partition, order_by, ordering_of(arena, call->over->partition_by[i]));
  Core *rows = groups_of(arena, node->place.scope);
  core_add_result(arena, rows, numbering(arena, FN__dense_rank, by_partition), "");
  core_add_result(arena, rows, numbering(arena, FN__row_number, call->over), "");
  core_add_result(arena, rows, numbering(arena, FN__dense_rank, call->over), "");
  core_add_result(arena, rows, call->filter ? call->filter : expr_integer(arena, 1), "");
  core_add_result(
      arena, rows,
      node->expr.n_args ? without_affinity(arena, node->expr.args[0]) : expr_integer(arena, 1), "");

  Cte *cte = NODE(arena, cte);
  cte->name = scratch_name(subject, "numbered");
  cte->select = numbered_source(arena, select_of(arena, rows), "")->select;
  return cte;
}

// other.column `op` this.column
static Expr *relation(Arena *arena, Op op, size_t column) {
  return expr_binary(arena, op, numbered_column(arena, "other", column),
                     numbered_column(arena, "this", column));
}

static Expr *within_bound(Arena *arena, Op op, size_t column, Frame__Bound bound,
                          const Expr *offset) {
  if (bound == FRAME__BOUND__UNBOUNDED_PRECEDING || bound == FRAME__BOUND__UNBOUNDED_FOLLOWING)
    return NULL;
  Expr *test = relation(arena, op, column);
  if (offset)
    test->args[1] = expr_binary(arena, bound == FRAME__BOUND__PRECEDING ? OP__SUBTRACT : OP__ADD,
                                test->args[1], offset);
  return test;
}

// Whether the row `other` is in the frame of the row `this`.
static Expr *is_in_frame(Arena *arena, Frame frame) {
  size_t column = frame.unit == FRAME__UNIT__ROWS ? ROW_NUMBER : PEER_NUMBER;
  Expr *test = relation(arena, OP__EQ, PARTITION_NUMBER);
  test = expr_joined(arena, OP__AND, test,
                     within_bound(arena, OP__GE, column, frame.start, frame.start_offset));
  test = expr_joined(arena, OP__AND, test,
                     within_bound(arena, OP__LE, column, frame.end, frame.end_offset));
  Expr *included = NULL;
  if (frame.exclude && frame.exclude != FRAME__EXCLUDE__EXCLUDE_NO_OTHERS)
    included =
        relation(arena, OP__NE,
                 frame.exclude == FRAME__EXCLUDE__EXCLUDE_CURRENT_ROW ? ROW_NUMBER : PEER_NUMBER);
  if (frame.exclude == FRAME__EXCLUDE__EXCLUDE_TIES)
    included = expr_binary(arena, OP__OR, included, relation(arena, OP__EQ, ROW_NUMBER));
  return expr_joined(arena, OP__AND, test, included);
}

static Select *window_as_subquery(const Subject *subject, const Typed *node) {
  Arena *arena = subject->arena;
  Cte *rows = numbered_rows(subject, node);
  Core *frame = core_from(arena, source_named(arena, rows->name, "other"));
  frame->where = expr_binary(arena, OP__AND, is_in_frame(arena, frame_of(node->expr.call->over)),
                             numbered_column(arena, "other", FILTER_VALUE));
  Expr *argument = numbered_column(arena, "other", ARGUMENT);
  bool aggregates = calls_aggregate_function(&node->expr);
  core_add_result(arena, frame, aggregates ? expr_call(arena, node->expr.fn, argument) : argument,
                  "");
  Select *value = select_of(arena, frame);
  if (!aggregates) {
    APPEND(arena, value, order_by, ordering_of(arena, numbered_column(arena, "other", ROW_NUMBER)));
    value->order_by[0]->descending = node->expr.fn == FN__last_value;
  }
  Core *each = core_from(arena, source_named(arena, rows->name, "this"));
  core_add_result(arena, each, expr_select(arena, OP__SUBQUERY, value), "");
  Select *select = select_of(arena, each);
  select->with =
      subject->bound->with ? tree_shallow(arena, subject->bound->with) : NODE(arena, with);
  APPEND(arena, select->with, tables, rows);
  return select;
}

// With an EXCLUDE clause, even the one that excludes nothing, each frame is computed afresh.
static void check_spelt_out_exclude(const Subject *subject, const Typed *node) {
  Arena *arena = subject->arena;
  const Window *window = node->expr.call->over;
  Frame frame = frame_of(window);
  frame.exclude = FRAME__EXCLUDE__EXCLUDE_NO_OTHERS;
  Window *spelt = tree_shallow(arena, window);
  spelt->frame = tree_shallow(arena, &frame);
  compare_queries(subject, NULL, statement_with(arena, subject->bound, window, spelt),
                  "EXCLUDE NO OTHERS is the default.");
}

static void check_window(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  if (site.way == SPELL_OUT_EXCLUDE) {
    check_spelt_out_exclude(subject, site.expr);
    return;
  }
  Core *alone = groups_of(arena, site.expr->place.scope);
  core_add_result(arena, alone, &site.expr->expr, "");
  compare_queries(subject, select_of(arena, alone), window_as_subquery(subject, site.expr),
                  "A window function is its function over the rows of the frame.");
}

// ---- ORDER BY ----

static bool has_order(const Subject *subject, Site site) {
  const Query *query = site.query;
  return query->select->n_order_by && !query->is_recursive &&
         !subject->bound->has_table_arguments &&
         (query->n_arms == 1 || query->use == USE_STATEMENT);
}

// A compound is sorted from outside, behind a subquery that cannot be merged.
static Select *sorted_outside(Arena *arena, const Query *query) {
  Select *inner = tree_shallow(arena, query->select);
  inner->n_order_by = inner->n_cores = 0;
  for (size_t i = 0; i < query->n_arms; i++)
    PUSH(arena, inner, cores, arm_without_affinity(arena, query->arms[i]->core));
  inner->limit = expr_integer(arena, -1);
  inner->offset = expr_integer(arena, 0);
  Select *outer = select_all_from(arena, numbered_source(arena, inner, ""));
  outer->limit = query->select->limit;
  outer->offset = query->select->offset;
  return outer;
}

// No index and no subquery's order can serve a term that starts with +.
static void check_order(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Query *query = site.query;
  Select *sorted =
      query->n_arms > 1 ? sorted_outside(arena, query) : tree_shallow(arena, query->select);
  sorted->n_order_by = 0;
  for (size_t i = 0; i < query->select->n_order_by; i++) {
    Ordering *term = tree_shallow(arena, query->select->order_by[i]);
    Collation collation = order_collation(query, term->expr);
    int64_t number;
    if (is_ordinal(term->expr, &number))
      term->expr = query->n_arms > 1 ? numbered_column(arena, "", (size_t)number - 1)
                                     : query->arms[0]->core->results[number - 1]->expr;
    if (is_ordinal(term->expr, &number))
      term->expr = expr_of(arena, OP__NULL);
    term->expr = expr_collate(arena, expr_unary(arena, OP__PLUS, term->expr), collation);
    PUSH(arena, sorted, order_by, term);
  }
  compare_queries(subject, NULL, statement_with(arena, subject->bound, query->select, sorted),
                  "ORDER BY gives the order that sorting the rows gives.");
}

// ---- Compounds and DISTINCT ----

static bool is_definable_compound(const Subject *subject, Site site) {
  const Query *query = site.query;
  return query->n_arms == 2 && query->arms[1]->core->compound != COMPOUND__UNION_ALL &&
         !query->reads && !query->is_recursive;
}

static Source *arms_as_source(Arena *arena, const Query *query, size_t first, size_t count,
                              const char *alias) {
  Core *arms[2];
  for (size_t i = 0; i < count; i++)
    arms[i] = arm_without_affinity(arena, query->arms[first + i]->core);
  return numbered_source(arena, compound_of(arena, arms, count, COMPOUND__UNION_ALL), alias);
}

static void check_compound(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Query *query = site.query;
  Compound compound = query->arms[1]->core->compound;
  Core *distinct = core_from(
      arena, arms_as_source(arena, query, 0, compound == COMPOUND__UNION ? 2 : 1, "this"));
  distinct->distinct = true;
  Expr *same = NULL;
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Expr *value =
        expr_collate(arena, numbered_column(arena, "this", i), result_collation(query, i));
    core_add_result(arena, distinct, value, "");
    same = expr_joined(arena, OP__AND, same,
                       expr_binary(arena, OP__IS, value, numbered_column(arena, "other", i)));
  }
  if (compound != COMPOUND__UNION) {
    Expr *found = exists_in(arena, NULL, 0, expr_truth(arena, same));
    APPEND(arena, found->select->cores[0], from, arms_as_source(arena, query, 1, 1, "other"));
    distinct->where = compound == COMPOUND__INTERSECT ? found : expr_unary(arena, OP__NOT, found);
  }
  // Its ORDER BY stays, since an engine may merge the arms when there is one.
  Select *whole = tree_shallow(arena, query->select);
  whole->limit = whole->offset = NULL;
  compare_queries(subject, whole, select_of(arena, distinct),
                  "UNION, INTERSECT and EXCEPT give the distinct rows that are in either, both or "
                  "only the first.");
}

static bool is_definable_distinct(const Subject *subject, Site site) {
  return site.scope->core->distinct && !is_grouped(site.scope) && !site.scope->n_windows &&
         stands_alone(site.scope) && !site.scope->query->is_recursive;
}

static void check_distinct_as_groups(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  Core *grouped = tree_shallow(arena, site.scope->core);
  grouped->distinct = false;
  for (size_t i = 0; i < grouped->n_results; i++)
    PUSH(arena, grouped, group_by, expr_integer(arena, (int64_t)i + 1));
  compare_queries(subject, NULL, statement_with(arena, subject->bound, site.scope->core, grouped),
                  "DISTINCT is GROUP BY on every result.");
}

enum { JOIN_POSITIONS = 4 };

static const OracleVariant VARIANTS[] = {
    {VARIANT__REWRITE_USING, 8, AT_SCOPE, 1, can_spell_using, check_using},
    {VARIANT__REWRITE_OUTER_JOIN, 5, AT_SCOPE, JOIN_POSITIONS, is_definable_outer_join,
     check_outer_join},
    {VARIANT__REWRITE_WINDOW, 10, AT_EXPR, 2, is_definable_window, check_window},
    {VARIANT__REWRITE_ORDER, 4, AT_QUERY, 1, has_order, check_order},
    {VARIANT__REWRITE_COMPOUND, 6, AT_QUERY, 1, is_definable_compound, check_compound},
    {VARIANT__REWRITE_DISTINCT, 4, AT_SCOPE, 1, is_definable_distinct, check_distinct_as_groups},
};

const Oracle REWRITE_QUERY_VARIANTS = {ORACLE_ID__REWRITE, VARIANTS_OF(VARIANTS)};
