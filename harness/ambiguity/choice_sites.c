#include "harness/ambiguity/choice_sites.h"

#include "grammar/base/text.h"
#include "grammar/bind/compound_rules.h"
#include "grammar/bind/group_reads.h"
#include "grammar/bind/json_marks.h"
#include "grammar/bind/typed_walk.h"
#include "grammar/tree/functions.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/state.h"

// ---- What the tree alone shows ----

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
        typed_contains(term, *node))
      return false;
  }
  return column->place.scope == column->range->scope;
}

// In WHERE, `t = 'x'` searches the full-text table t, and `t IN ('x', 'y')` does so twice. Anywhere
// else, or across an outer join, they are searches only if the planner moves them. A MATCH that is
// not one fails.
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

// GLOB decodes characters where an index range compares bytes.
static Reason probe_pattern(Prober *prober, const Typed *node) {
  const Expr *expr = &node->expr;
  bool is_call = expr->op == OP__CALL && (expr->fn == FN__like || expr->fn == FN__glob);
  Reason reason = REASON_NONE;
  for (size_t i = 0; (is_call || expr->op == OP__LIKE || expr->op == OP__GLOB) && i < 2; i++) {
    const Expr *operand = expr->args[i];
    if (!reason &&
        (operand->op != OP__TEXT || !is_valid_utf8(operand->data.data, operand->data.len)))
      reason =
          probe_condition(prober, node, expr_call(prober->arena, FN__planfuzz_malformed, operand),
                          REASON_MALFORMED_TEXT);
  }
  return reason;
}

static bool compares_builds(const Prober *prober) {
  return prober->subject->progress->traits.compares_engines;
}

Reason choice_in_expr(Prober *prober, const Typed *node) {
  const Expr *expr = &node->expr;
  const ReferenceHooks *hooks = &hooks_of(prober->subject)->reference;
  if (compares_builds(prober) && hooks->value_is_fixed &&
      hooks->value_is_fixed(prober->arena, prober->bound, node))
    return REASON_NONE;
  if (is_volatile_call(expr) ||
      (talks_to_virtual_table(node) && is_stray_table_argument(prober->arena, prober->bound, node)))
    return REASON_NONDETERMINISTIC;
  if (expr->op == OP__CALL && depends_on_json_mark(expr))
    return REASON_JSON_SUBTYPE;
  return probe_pattern(prober, node);
}

// A table that describes the database shows what a check has set up, and differs between builds.
Reason choice_in_table(Prober *prober, const Range *range) {
  const Progress *progress = prober->subject->progress;
  const ReferenceHooks *hooks = &hooks_of(prober->subject)->reference;
  bool has_meddled = compares_builds(prober) && range->table &&
                     !(hooks->range_is_fixed && hooks->range_is_fixed(prober->bound, range));
  FOR_EACH(line, progress->lines, progress->n_lines) {
    has_meddled |= line->kind == REPRO_SQL;
  }
  return has_meddled && range->table && range->table->is_reflective ? REASON_NONDETERMINISTIC
                                                                    : REASON_NONE;
}

// (SELECT int_column UNION ALL SELECT text_column) may take either affinity, row by row.
Reason choice_in_types(const Query *query) {
  bool is_operand = query->use != USE_STATEMENT && query->use != USE_EXISTS;
  if (query->mixes_affinities && (is_operand || is_read_as_view(query)))
    return REASON_MIXED_AFFINITY;
  return query->has_uncertain_collation ? REASON_UNDOCUMENTED : REASON_NONE;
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

// With grouping sets, all the rows are taken for one group, which holds any other.
static GroupProbe probe_by_group(Arena *arena, const Scope *scope) {
  GroupProbe probe = {.query = scope->query, .rows = rows_of(arena, scope)};
  if (!has_grouping_sets(scope->core))
    add_all(arena, &probe.keys, scope->core->group_by, scope->core->n_group_by);
  return probe;
}

static Reason probe_aggregate(Prober *prober, const Scope *scope, const Expr *call) {
  Arena *arena = prober->arena;
  GroupProbe probe = probe_by_group(arena, scope);
  const Call *modifiers = call->call;
  if (modifiers)
    ((Core *)probe.rows)->where = expr_joined(arena, OP__AND, probe.rows->where, modifiers->filter);
  add_all(arena, &probe.values, call->args, call->n_args);
  GroupProbe by_value = probe;
  Reason reason = REASON_NONE;
  if ((modifiers && modifiers->distinct && call->fn != FN__count) || is_min_or_max(call)) {
    // typeof(max(x)) or sum(DISTINCT x) over 1 and 1.0
    by_value.keys = probe_by_group(arena, scope).keys;
    by_value.values = (ExprList){0};
    add_all(arena, &by_value.keys, call->args, 1);
    add_all(arena, &by_value.values, call->args, call->n_args);
    if (modifiers)
      add_terms(arena, &by_value.values, modifiers->order_by, modifiers->n_order_by);
    reason = probe_groups(prober, by_value, REASON_CHOSEN_TWIN);
  }
  if (reason || (!is_sum(call) && !is_concatenation(call)))
    return reason;
  // total(x) over 1e30, 1 and -1e30
  probe.test = is_sum(call) ? SUM_IS_INEXACT : VALUES_DIFFER;
  if (modifiers && !is_sum(call))
    add_terms(arena, &probe.keys, modifiers->order_by, modifiers->n_order_by);
  return probe_groups(prober, probe,
                      is_sum(call) ? REASON_INEXACT_SUM : REASON_UNORDERED_AGGREGATE);
}

static void add_site(Prober *prober, ChoiceSites *sites, const Expr *expr, Reason reason) {
  if (reason)
    PUSH(prober->arena, sites, items, ((ChoiceSite){expr, reason}));
}

static void probe_reads(Prober *prober, GroupProbe probe, ExprList reads, Reason reason,
                        ChoiceSites *sites) {
  for (size_t i = 0; i < reads.n_items; i++) {
    probe.values = (ExprList){&reads.items[i], 1};
    add_site(prober, sites, reads.items[i], probe_groups(prober, probe, reason));
  }
}

static void probe_grouping(Prober *prober, const Scope *scope, ChoiceSites *sites) {
  Arena *arena = prober->arena;
  GroupReads reads = group_reads(arena, scope);
  GroupProbe probe = probe_by_group(arena, scope);
  // SELECT x / 2 FROM t GROUP BY x, over 1 and 1.0
  for (size_t i = 0; i < reads.keys.n_items; i++) {
    GroupProbe of_key = probe;
    ExprList key = {&reads.keys.items[i], 1};
    of_key.keys = has_grouping_sets(scope->core) ? key : probe.keys;
    probe_reads(prober, of_key, key, REASON_CHOSEN_TWIN, sites);
  }
  // SELECT y FROM t GROUP BY x
  if (sole_extreme(scope))
    PUSH(arena, &probe.keys, items, sole_extreme(scope)->args[0]);
  probe_reads(prober, probe, reads.bare, REASON_BARE_COLUMN, sites);
  FOR_EACH(call, scope->aggregates, scope->n_aggregates) {
    add_site(prober, sites, &(*call)->expr, probe_aggregate(prober, scope, &(*call)->expr));
  }
}

// ---- Windows ----

static GroupProbe probe_by_result_row(Arena *arena, const Scope *scope) {
  return (GroupProbe){.query = scope->query, .rows = result_rows_of(arena, scope)};
}

static Reason probe_window(Prober *prober, const Scope *scope, const Expr *call) {
  Arena *arena = prober->arena;
  const Window *window = call->call->over;
  GroupProbe probe = probe_by_result_row(arena, scope);
  add_all(arena, &probe.keys, window->partition_by, window->n_partition_by);
  GroupProbe by_order = probe_by_result_row(arena, scope);
  add_all(arena, &by_order.keys, window->partition_by, window->n_partition_by);
  add_terms(arena, &by_order.keys, window->order_by, window->n_order_by);
  by_order.test = HAS_SEVERAL_ROWS;
  // row_number() OVER (ORDER BY x), where x has ties
  Reason reason = depends_on_row_order(call)
                      ? probe_groups(prober, by_order, REASON_UNORDERED_WINDOW)
                      : REASON_NONE;
  if (reason || (!is_sum(call) && !is_min_or_max(call)))
    return reason;
  add_all(arena, &probe.keys, call->args, is_min_or_max(call));
  add_all(arena, &probe.values, call->args, 1);
  // A sliding sum subtracts what leaves its frame, and stays a real once it has seen one.
  probe.test = call->fn == FN__sum ? SLIDING_SUM_IS_INEXACT
               : is_sum(call)      ? SUM_IS_INEXACT
                                   : VALUES_DIFFER;
  return probe_groups(prober, probe, is_sum(call) ? REASON_INEXACT_SUM : REASON_CHOSEN_TWIN);
}

void find_choices_in_arm(Prober *prober, const Scope *arm, ChoiceSites *sites) {
  if (is_grouped(arm))
    probe_grouping(prober, arm, sites);
  FOR_EACH(call, arm->windows, arm->n_windows) {
    add_site(prober, sites, &(*call)->expr, probe_window(prober, arm, &(*call)->expr));
  }
}

Reason reason_of_site(const ChoiceSites *sites, const Expr *expr) {
  FOR_EACH(site, sites->items, sites->n_items) {
    if (site->expr == expr)
      return site->reason;
  }
  return REASON_NONE;
}

// ---- Whole queries ----

static ExprList results_of(Arena *arena, const Core *core) {
  ExprList results = {0};
  for (size_t i = 0; i < core->n_results; i++)
    PUSH(arena, &results, items, core->results[i]->expr);
  return results;
}

Reason choice_in_distinct(Prober *prober, const Scope *scope) {
  GroupProbe probe = probe_by_result_row(prober->arena, scope);
  probe.keys = probe.values = results_of(prober->arena, scope->core);
  return probe_groups(prober, probe, REASON_CHOSEN_TWIN);
}

// The first row of each key is kept, by the ORDER BY if the arm is the whole query.
Reason choice_in_distinct_on(Prober *prober, const Scope *scope, size_t column) {
  Arena *arena = prober->arena;
  const Query *query = scope->query;
  GroupProbe probe = probe_by_result_row(arena, scope);
  ExprList results = results_of(arena, scope->core);
  add_all(arena, &probe.keys, scope->core->distinct_on, scope->core->n_distinct_on);
  for (size_t i = 0; query->n_arms == 1 && i < query->select->n_order_by; i++) {
    Expr *term = query->select->order_by[i]->expr;
    int result = ordered_result(query, term);
    PUSH(arena, &probe.keys, items, result < 0 ? term : results.items[result]);
  }
  probe.values = (ExprList){&results.items[column], 1};
  Reason reason = probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
  // A set-returning function may also run only on the row that is kept, and may give no rows.
  const Expr *result = results.items[column];
  if (!reason && calls_set_function(result) && typed(result)->reads) {
    if (result->op != OP__CALL || !function_has(result->fn, FN_RETURNS_SET))
      return REASON_UNORDERED_LIMIT;
    probe.values = (ExprList){result->args, result->n_args};
    reason = probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
  }
  return reason;
}

// Over every row of the first arms, with the results as values.
static GroupProbe probe_by_row_of_arms(Arena *arena, const Query *query, size_t count) {
  Core **arms = NEW_ARRAY(arena, Core *, count);
  for (size_t i = 0; i < count; i++)
    arms[i] = arm_without_affinity(arena, query->arms[i]->core);
  Select *all = compound_of(arena, arms, count, COMPOUND__UNION_ALL);
  GroupProbe probe = {.query = query,
                      .rows = core_from(arena, numbered_source(arena, all, "arms"))};
  for (size_t i = 0; i < query->columns.n_items; i++)
    PUSH(arena, &probe.values, items, numbered_column(arena, "arms", i));
  return probe;
}

static GroupProbe probe_by_arm_row(Arena *arena, const Query *query) {
  return probe_by_row_of_arms(arena, query, query->n_arms);
}

static Reason choice_in_each_operator(Prober *prober, const Query *query) {
  Reason reason = REASON_NONE;
  for (size_t count = 2; !reason && count <= query->n_arms; count++) {
    GroupProbe probe = probe_by_row_of_arms(prober->arena, query, count);
    probe.keys = probe.values;
    if (query->arms[count - 1]->core->compound != COMPOUND__UNION_ALL)
      reason = probe_groups(prober, probe, REASON_CHOSEN_TWIN);
  }
  return reason;
}

Reason choice_in_compound(Prober *prober, const Query *query) {
  if (DIALECT_KIND->semantics.derives_collations)
    return choice_in_each_operator(prober, query);
  GroupProbe probe = probe_by_arm_row(prober->arena, query);
  for (size_t i = 0; i < probe.values.n_items; i++)
    PUSH(prober->arena, &probe.keys, items,
         expr_collate(prober->arena, probe.values.items[i], result_collation(query, i)));
  return probe_groups(prober, probe, REASON_CHOSEN_TWIN);
}

// The ORDER BY of a recursive CTE steers its queue, and orders nothing.
Reason choice_in_order(Prober *prober, const Query *query) {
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
  Reason reason = probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
  if (reason || !simple || !arm->core->distinct)
    return reason;
  // SELECT DISTINCT x FROM t ORDER BY y: a row's y is that of any of its duplicates.
  probe.keys = probe.values;
  probe.values = hidden_keys;
  return probe_groups(prober, probe, REASON_UNORDERED_LIMIT);
}

static bool is_integer(const Expr *expr, int64_t low, int64_t high) {
  return expr && expr->op == OP__INTEGER && expr->integer >= low && expr->integer <= high;
}

static bool has_one_row_at_most(const Query *query) {
  const Core *core = query->arms[0]->core;
  return !calls_set_function(core) && query->n_arms == 1 && core->n_rows < 2 && !core->n_group_by &&
         (!core->n_from || is_grouped(query->arms[0]));
}

bool may_drop_rows(Prober *prober, const Query *query) {
  const Select *select = query->select;
  bool scalar = query->use == USE_SCALAR;
  if (query->use == USE_EXISTS || (!scalar && !select->limit) || is_integer(select->limit, 0, 0))
    return false;
  if (select->offset && !is_integer(select->offset, INT64_MIN, 0))
    return true;
  if (has_one_row_at_most(query) && (scalar || is_integer(select->limit, 1, INT64_MAX)))
    return false;
  if (!scalar && !is_integer(select->limit, 1, INT64_MAX))
    return !is_integer(select->limit, INT64_MIN, -1);
  Core *rows = (Core *)probe_by_arm_row(prober->arena, query).rows;
  core_add_result(prober->arena, rows, expr_integer(prober->arena, 1), "");
  Select *beyond = select_of(prober->arena, rows);
  beyond->limit = expr_integer(prober->arena, 1);
  beyond->offset = scalar ? beyond->limit : select->limit;
  return probe_rows(prober, query, beyond, REASON_UNORDERED_LIMIT);
}
