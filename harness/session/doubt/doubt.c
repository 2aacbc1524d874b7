#include "harness/session/doubt/doubt.h"

#include "grammar/base/text.h"
#include "grammar/bind/group_reads.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"
#include "harness/session/derive.h"
#include "harness/session/doubt/probe.h"
#include "harness/session/modelling.h"
#include "harness/session/state.h"

// ---- What the tree alone shows ----

// Whether the value may be marked as JSON on one path and not on another. The mark is lost in
// sorters, subqueries and indexes, and only a direct call is promised to keep it.
static bool may_carry_json(const Expr *expr) {
  const Typed *node = typed(expr);
  if (yields_json(expr) || expr->op == OP__SUBQUERY)
    return true;
  if (expr->op == OP__COLUMN)
    return !node->range || !node->range->table || node->range->table->kind == OBJECT_FUNCTION ||
           (node->column && node->column->is_generated);
  bool passes_values_on = operator_has(expr->op, OP_PASSES_VALUES_ON);
  for (size_t i = 0; passes_values_on && i < expr->n_args; i++) {
    if (may_carry_json(expr->args[i]))
      return true;
  }
  return false;
}

// json_array((SELECT json('[1]'))) quotes its argument or not, as the subquery is planned.
static bool depends_on_json_mark(const Expr *call) {
  for (size_t i = 0; i < call->n_args; i++) {
    const Expr *argument = call->args[i];
    bool direct = yields_json(argument) && !is_window_call(argument) && !is_window_call(call);
    if (argument_role(call->fn, i) == ROLE_JSON_VALUE && !direct && may_carry_json(argument))
      return true;
  }
  return false;
}

// Whether an outer join may stand NULLs in for the range's row, or scan it for unmatched ones.
static bool is_across_outer_join(const Range *range) {
  const Core *arm = range->scope->core;
  for (size_t i = range->position; i < arm->n_from; i++) {
    const Source *source = arm->from[i];
    if (i > range->position ? join_traits(source->join)->keeps_right
                            : is_outer_join(source->join) || source->n_nested)
      return true;
  }
  return false;
}

// Whether the planner may read a row of `other` before it starts on `range`.
static bool may_come_first(const Range *other, const Range *range) {
  if (other->scope != range->scope)
    return true;
  for (size_t i = range->position + 1; i <= other->position; i++) {
    if (!join_traits(range->scope->core->from[i]->join)->can_be_reordered)
      return false;
  }
  return other != range;
}

// Whether all else that the term reads can be known when the scan of the column's table starts.
static bool can_start_search(const Bound *bound, const Expr *term, const Typed *column) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    if (*node != column && (*node)->range && !may_come_first((*node)->range, column->range) &&
        tree_contains(term, *node))
      return false;
  }
  return column->place.scope == column->range->scope;
}

// In WHERE, `fts = 'x'` is a search, and `fts IN ('x', 'y')` is two. Anywhere else, or across an
// outer join, they are searches only if the planner moves them. A MATCH that is not one fails.
static bool is_stray_table_argument(Arena *arena, const Bound *bound, const Typed *node) {
  ExprList terms = conjuncts_of(arena, node->place.scope->core->where);
  for (size_t i = 0; i < terms.n_items; i++) {
    const Expr *term = terms.items[i];
    if (term->op == OP__MATCH && (term == &node->expr || term->args[0] == &node->expr))
      return false;
    if ((term->op == OP__EQ || (term->op == OP__IN_LIST && !term->negated)) && term->n_args &&
        term->args[0] == &node->expr)
      return is_across_outer_join(node->range) || !can_start_search(bound, term, node);
  }
  return true;
}

static Reason doubt_of_expr(Arena *arena, const Bound *bound, const Typed *node) {
  const Expr *expr = &node->expr;
  if (is_volatile_call(expr))
    return REASON_NONDETERMINISTIC;
  if (talks_to_virtual_table(node) && is_stray_table_argument(arena, bound, node))
    return REASON_NONDETERMINISTIC;
  return expr->op == OP__CALL && depends_on_json_mark(expr) ? REASON_JSON_SUBTYPE : REASON_NONE;
}

// Such a table shows what a check has set up, and differs from one build to the next.
static bool is_disturbed(const Subject *subject, const Bound *bound) {
  const Progress *progress = subject->progress;
  bool has_meddled = progress->check.oracle == ORACLE_ID__REFERENCE;
  FOR_EACH(step, progress->steps, progress->n_steps) {
    has_meddled |= step->kind == STEP_SQL;
  }
  return has_meddled && reads_reflective_table(bound);
}

// SQLite reads a compound whose ORDER BY has a COLLATE as a subquery in FROM, and may do the same
// with several rows of VALUES.
static bool is_read_as_source(const Query *query) {
  bool is_wrapped = false;
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    is_wrapped |= (*term)->expr->op == OP__COLLATE;
  }
  FOR_EACH(core, query->select->cores, query->select->n_cores) {
    is_wrapped |= (*core)->n_rows > 1;
  }
  return query->use == USE_SOURCE ||
         (is_wrapped && (query->use == USE_SCALAR || query->use == USE_IN));
}

static Reason static_doubt(const Subject *subject, const Bound *bound) {
  Reason reason = tables_are_sound(&subject->progress->state->damage, bound) ? REASON_NONE
                                                                             : REASON_UNSAFE_PRAGMA;
  if (!reason && is_disturbed(subject, bound))
    reason = REASON_NONDETERMINISTIC;
  for (size_t i = 0; !reason && i < bound->n_exprs; i++)
    reason = doubt_of_expr(subject->arena, bound, bound->exprs[i]);
  // (SELECT int_column UNION ALL SELECT text_column) may take either affinity, row by row.
  for (size_t i = 0; !reason && i < bound->n_queries; i++) {
    if (bound->queries[i]->mixes_affinities && is_read_as_source(bound->queries[i]))
      reason = REASON_MIXED_AFFINITY;
    if (bound->queries[i]->has_doubtful_collation)
      reason = REASON_UNDOCUMENTED;
  }
  return reason;
}

// ---- Groups ----

static void add_all(Arena *arena, ExprList *list, Expr *const *items, size_t count) {
  for (size_t i = 0; i < count; i++)
    PUSH(arena, list, items, items[i]);
}

static void add_terms(Arena *arena, ExprList *list, Ordering *const *terms, size_t count) {
  for (size_t i = 0; i < count; i++)
    PUSH(arena, list, items, terms[i]->expr);
}

static GroupProbe probe_by_group(Arena *arena, const Scope *scope) {
  GroupProbe probe = {.query = scope->query, .rows = rows_of(arena, scope)};
  add_all(arena, &probe.keys, scope->core->group_by, scope->core->n_group_by);
  return probe;
}

// Whether that result of the statement is one whose twins cannot explain the difference.
static bool is_settled(const Collation *settled, const Scope *scope, const Expr *expr) {
  for (size_t i = 0; settled && i < scope->core->n_results; i++) {
    if (settled[i] && scope->core->results[i]->expr == expr)
      return true;
  }
  return false;
}

static void probe_aggregate(Prober *prober, const Scope *scope, const Expr *call,
                            const Collation *settled) {
  Arena *arena = prober->arena;
  GroupProbe probe = probe_by_group(arena, scope);
  const Call *modifiers = call->call;
  if (modifiers)
    ((Core *)probe.rows)->where = expr_joined(arena, OP__AND, probe.rows->where, modifiers->filter);
  add_all(arena, &probe.values, call->args, call->n_args);
  if (is_sum(call)) {
    // total(x) over 1e30, 1 and -1e30
    probe.test = SUM_IS_INEXACT;
    probe_groups(prober, probe, REASON_INEXACT_SUM);
    probe.test = VALUES_DIFFER;
  } else if (is_concatenation(call)) {
    GroupProbe ordered = probe;
    ordered.keys = probe_by_group(arena, scope).keys;
    if (modifiers)
      add_terms(arena, &ordered.keys, modifiers->order_by, modifiers->n_order_by);
    probe_groups(prober, ordered, REASON_UNORDERED_AGGREGATE);
  }
  bool distinct = modifiers && modifiers->distinct && call->fn != FN__count;
  if (distinct || (is_min_or_max(call) && !is_settled(settled, scope, call))) {
    // typeof(max(x)) or sum(DISTINCT x) over 1 and 1.0
    PUSH(arena, &probe.keys, items, call->args[0]);
    if (modifiers)
      add_terms(arena, &probe.values, modifiers->order_by, modifiers->n_order_by);
    probe_groups(prober, probe, REASON_CHOSEN_TWIN);
  }
}

static void probe_grouping(Prober *prober, const Scope *scope, const Collation *settled) {
  Arena *arena = prober->arena;
  GroupReads reads = group_reads(arena, scope, settled);
  // SELECT x / 2 FROM t GROUP BY x, over 1 and 1.0
  GroupProbe probe = probe_by_group(arena, scope);
  probe.values = reads.keys;
  probe_groups(prober, probe, REASON_CHOSEN_TWIN);
  // SELECT y FROM t GROUP BY x
  if (sole_extreme(scope))
    PUSH(arena, &probe.keys, items, sole_extreme(scope)->args[0]);
  probe.values = reads.bare;
  probe_groups(prober, probe, REASON_BARE_COLUMN);
  for (size_t i = 0; i < scope->n_aggregates; i++)
    probe_aggregate(prober, scope, &scope->aggregates[i]->expr, settled);
}

// ---- Windows ----

static GroupProbe probe_by_result_row(Arena *arena, const Scope *scope) {
  return (GroupProbe){.query = scope->query, .rows = result_rows_of(arena, scope)};
}

static void probe_window(Prober *prober, const Scope *scope, const Expr *call) {
  Arena *arena = prober->arena;
  const Window *window = call->call->over;
  GroupProbe probe = probe_by_result_row(arena, scope);
  add_all(arena, &probe.keys, window->partition_by, window->n_partition_by);
  if (is_sum(call) || is_min_or_max(call)) {
    GroupProbe by_value = probe_by_result_row(arena, scope);
    add_all(arena, &by_value.keys, window->partition_by, window->n_partition_by);
    add_all(arena, &by_value.keys, call->args, is_min_or_max(call));
    add_all(arena, &by_value.values, call->args, 1);
    // A sliding sum subtracts what leaves its frame, and stays a real once it has seen one.
    by_value.test = call->fn == FN__sum ? SLIDING_SUM_IS_INEXACT
                    : is_sum(call)      ? SUM_IS_INEXACT
                                        : VALUES_DIFFER;
    probe_groups(prober, by_value, is_sum(call) ? REASON_INEXACT_SUM : REASON_CHOSEN_TWIN);
  }
  if (depends_on_row_order(call)) {
    // row_number() OVER (ORDER BY x), where x has ties
    add_terms(arena, &probe.keys, window->order_by, window->n_order_by);
    probe.test = HAS_SEVERAL_ROWS;
    probe_groups(prober, probe, REASON_UNORDERED_WINDOW);
  }
}

// ---- Whole queries ----

static ExprList results_of(Arena *arena, const Core *core) {
  ExprList results = {0};
  for (size_t i = 0; i < core->n_results; i++)
    PUSH(arena, &results, items, core->results[i]->expr);
  return results;
}

static void probe_distinct(Prober *prober, const Scope *scope) {
  GroupProbe probe = probe_by_result_row(prober->arena, scope);
  probe.keys = probe.values = results_of(prober->arena, scope->core);
  probe_groups(prober, probe, REASON_CHOSEN_TWIN);
}

static bool removes_duplicates(const Select *select) {
  for (size_t i = 1; i < select->n_cores; i++) {
    if (select->cores[i]->compound != COMPOUND__UNION_ALL)
      return true;
  }
  return false;
}

// Over every row of every arm, with the results as values.
static GroupProbe probe_by_arm_row(Arena *arena, const Query *query) {
  Core **arms = NEW_ARRAY(arena, Core *, query->n_arms);
  for (size_t i = 0; i < query->n_arms; i++)
    arms[i] = arm_without_affinity(arena, query->arms[i]->core);
  Select *all = compound_of(arena, arms, query->n_arms, COMPOUND__UNION_ALL);
  GroupProbe probe = {.query = query,
                      .rows = core_from(arena, numbered_source(arena, all, "arms"))};
  for (size_t i = 0; i < query->columns.n_items; i++)
    PUSH(arena, &probe.values, items, numbered_column(arena, "arms", i));
  return probe;
}

static void probe_compound(Prober *prober, const Query *query) {
  GroupProbe probe = probe_by_arm_row(prober->arena, query);
  for (size_t i = 0; i < probe.values.n_items; i++)
    PUSH(prober->arena, &probe.keys, items,
         expr_collate(prober->arena, probe.values.items[i], result_collation(query, i)));
  probe_groups(prober, probe, REASON_CHOSEN_TWIN);
}

// Whether rows that ORDER BY cannot tell apart are different. The ORDER BY of a recursive CTE
// steers its queue, and orders nothing.
static void probe_order(Prober *prober, const Query *query) {
  Arena *arena = prober->arena;
  const Scope *arm = query->arms[0];
  bool simple = query->n_arms == 1 && !arm->core->n_rows;
  GroupProbe probe = simple ? probe_by_result_row(arena, arm) : probe_by_arm_row(arena, query);
  if (simple)
    probe.values = results_of(arena, arm->core);
  ExprList hidden_keys = {0};
  for (size_t i = 0; !query->is_recursive && i < query->select->n_order_by; i++) {
    Expr *term = query->select->order_by[i]->expr;
    int result = ordered_result(query, term);
    bool is_result = result >= 0 && (size_t)result < probe.values.n_items;
    if (!is_result)
      PUSH(arena, &hidden_keys, items, term);
    PUSH(arena, &probe.keys, items,
         expr_collate(arena, is_result ? probe.values.items[result] : term,
                      order_collation(query, term)));
  }
  probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
  if (simple && arm->core->distinct) {
    // SELECT DISTINCT x FROM t ORDER BY y: a row's y is that of any of its duplicates.
    probe.keys = probe.values;
    probe.values = hidden_keys;
    probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
  }
}

static bool is_integer(const Expr *expr, int64_t low, int64_t high) {
  return expr && expr->op == OP__INTEGER && expr->integer >= low && expr->integer <= high;
}

// Whether LIMIT, or use as a scalar, leaves any row out.
static bool may_drop_rows(Prober *prober, const Query *query) {
  const Select *select = query->select;
  bool scalar = query->use == USE_SCALAR;
  if (query->use == USE_EXISTS || (!scalar && !select->limit) || is_integer(select->limit, 0, 0))
    return false;
  if (select->offset && !is_integer(select->offset, INT64_MIN, 0))
    return true;
  if (!scalar && !is_integer(select->limit, 1, INT64_MAX))
    return !is_integer(select->limit, INT64_MIN, -1);
  Core *rows = (Core *)probe_by_arm_row(prober->arena, query).rows;
  core_add_result(prober->arena, rows, expr_integer(prober->arena, 1), "");
  Select *beyond = select_of(prober->arena, rows);
  beyond->limit = expr_integer(prober->arena, 1);
  beyond->offset = scalar ? beyond->limit : select->limit;
  return probe_returns_rows(prober, query, beyond);
}

static void probe_query(Prober *prober, const Query *query, Difference difference) {
  bool is_statement = query == prober->bound->query;
  const Collation *settled =
      is_statement && difference >= DIFFER_IN_ROWS ? output_twins(prober->arena, query) : NULL;
  for (size_t i = 0; i < query->n_arms; i++) {
    const Scope *arm = query->arms[i];
    if (is_grouped(arm))
      probe_grouping(prober, arm, query->n_arms == 1 && !arm->core->distinct ? settled : NULL);
    for (size_t j = 0; j < arm->n_windows; j++)
      probe_window(prober, arm, &arm->windows[j]->expr);
    if (arm->core->distinct && !(settled && settled[0] && query->n_arms == 1))
      probe_distinct(prober, arm);
  }
  if (removes_duplicates(query->select) && !(settled && settled[0]))
    probe_compound(prober, query);
  if (is_statement && difference == DIFFER_IN_COUNT)
    return;
  if ((is_statement && difference == DIFFER_IN_ORDER) || may_drop_rows(prober, query))
    probe_order(prober, query);
}

// GLOB decodes characters where an index range compares bytes.
static void probe_pattern(Prober *prober, const Typed *node) {
  const Expr *expr = &node->expr;
  bool is_call = expr->op == OP__CALL && (expr->fn == FN__like || expr->fn == FN__glob);
  if (!is_call && expr->op != OP__LIKE && expr->op != OP__GLOB)
    return;
  for (size_t i = 0; i < 2; i++) {
    if (expr->args[i]->op != OP__TEXT ||
        !is_valid_utf8(expr->args[i]->data.data, expr->args[i]->data.len))
      probe_condition(prober, node, expr_call(prober->arena, FN__planfuzz_malformed, expr->args[i]),
                      REASON_MALFORMED_TEXT);
  }
}

const Collation *output_twins(Arena *arena, const Query *query) {
  Collation *twins = NEW_ARRAY(arena, Collation, query->columns.n_items);
  const Scope *arm = query->arms[0];
  bool simple = query->n_arms == 1;
  // Under LIMIT, which twin is kept can decide which rows are.
  for (size_t i = 0; !query->select->limit && i < query->columns.n_items; i++) {
    const Expr *result = arm->core->n_rows ? NULL : arm->core->results[i]->expr;
    if (simple ? arm->core->distinct : removes_duplicates(query->select))
      twins[i] = result_collation(query, i);
    else if (simple && result && is_group_key(arm, result))
      twins[i] = own_collation(typed(result)->type);
    else if (simple && result && typed(result)->aggregates == arm && is_min_or_max(result) &&
             !typed(result)->literal_is_syntax)
      twins[i] = own_collation(typed(result->args[0])->type);
    // Only the engine can say what is equal under it.
    twins[i] = is_unlisted_collation(twins[i]) ? COLLATION__UNCOLLATED : twins[i];
  }
  return twins;
}

static void announce_probing(const Subject *subject, bool begins) {
  if (subject->options->on_probing)
    subject->options->on_probing(begins);
}

static Reason probed_doubt(const Subject *subject, const Bound *bound, Difference difference) {
  Prober prober = {subject, subject->arena, bound};
  announce_probing(subject, true);
  database_allow_probes(subject->progress->state->database);
  // The probes should not depend on the optimisation that may be at fault.
  set_switches_aside(subject, UINT32_MAX);
  for (size_t i = 0; !prober.found && i < bound->n_queries; i++)
    probe_query(&prober, bound->queries[i], difference);
  for (size_t i = 0; !prober.found && i < bound->n_exprs; i++)
    probe_pattern(&prober, bound->exprs[i]);
  set_switches_aside(subject, 0);
  announce_probing(subject, false);
  return prober.found;
}

// The probes look at all the data, and ask the suspect. The model sees only the choices that the
// query really meets, so a doubt that it does not share is dropped. It does not track the order of
// the statement's own rows.
Reason find_doubt(const Subject *subject, const Bound *bound, Difference difference) {
  if (bound->fault.kind)
    return REASON_PROBE_FAILED;
  Reason doubt = static_doubt(subject, bound);
  if (doubt && doubt != REASON_MIXED_AFFINITY)
    return doubt;
  doubt = doubt ? doubt : probed_doubt(subject, bound, difference);
  // A bug that loses rows hides them from the probe too, though both answers may be legal.
  if (!doubt && difference != DIFFER_IN_COUNT && limit_has_a_choice(subject, bound))
    return REASON_UNORDERED_LIMIT;
  return doubt && difference != DIFFER_IN_ORDER && only_answer(subject, bound) ? REASON_NONE
                                                                               : doubt;
}
