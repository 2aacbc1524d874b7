#include "harness/ambiguity/probe.h"

#include "grammar/bind/group_reads.h"
#include "grammar/bind/typed_walk.h"
#include "harness/subject/derive.h"
#include "harness/subject/state.h"

static void announce_probing(const Subject *subject, bool begins) {
  if (subject->options->on_probing)
    subject->options->on_probing(begins);
}

Prober begin_probing(const Subject *subject, const Bound *bound) {
  announce_probing(subject, true);
  database_allow_probes(subject->progress->state->database);
  // The probes should not depend on the optimisation that may have the bug.
  set_switches_aside(subject, EVERY_SWITCH);
  const SessionHooks *hooks = hooks_of(subject);
  bool can_ask = !hooks->lend_rows_to_judge || hooks->lend_rows_to_judge(subject, bound);
  ask_judge_instead(subject->progress->state, can_ask);
  return (Prober){subject, subject->arena, bound, can_ask};
}

void end_probing(const Prober *prober) {
  ask_judge_instead(prober->subject->progress->state, false);
  if (hooks_of(prober->subject)->take_rows_from_judge)
    hooks_of(prober->subject)->take_rows_from_judge(prober->subject);
  set_switches_aside(prober->subject, 0);
  announce_probing(prober->subject, false);
}

Prober without_probing(const Subject *subject, const Bound *bound) {
  return (Prober){subject, subject->arena, bound, false};
}

Core *result_rows_of(Arena *arena, const Scope *scope) {
  Core *rows = groups_of(arena, scope);
  if (is_grouped(scope)) {
    const Expr *extreme = sole_extreme(scope);
    core_add_result(arena, rows, extreme ? extreme : expr_call(arena, FN__count, NULL), "");
  }
  return rows;
}

// All that an expression in that place can be evaluated on, and perhaps more.
static Core *rows_at_place(Arena *arena, Place place) {
  const Scope *scope = place.scope;
  bool sees_groups = clause_sees_groups(place.clause) && !place.in_aggregate && is_grouped(scope);
  Core *rows = sees_groups ? result_rows_of(arena, scope) : rows_of(arena, scope);
  rows->having = NULL;
  if (!clause_sees_groups(place.clause) && place.clause != CLAUSE_GROUP)
    rows->where = NULL;
  if (place.clause == CLAUSE_VALUE && rows->n_from)
    rows->n_from = place.position;
  if (place.clause == CLAUSE_ON) {
    // An ON clause sees every pair, and not only those that it keeps.
    rows->from = arena_copy(arena, rows->from, rows->n_from * sizeof(Source *));
    for (size_t i = place.position; i < rows->n_from; i++) {
      rows->from[i] = tree_shallow(arena, rows->from[i]);
      rows->from[i]->on = NULL;
      rows->from[i]->n_using_columns = 0;
      rows->from[i]->join = i ? JOIN__LEFT : JOIN__COMMA;
    }
  }
  return rows;
}

// SELECT 1 FROM (SELECT condition AS found FROM ...) WHERE found
static Select *rows_where(Arena *arena, Place place, const Expr *condition) {
  Core *rows = rows_at_place(arena, place);
  core_add_result(arena, rows, condition, "found");
  Core *outer = core_from(arena, source_of(arena, select_of(arena, rows), "probed"));
  core_add_result(arena, outer, expr_integer(arena, 1), "");
  outer->where = expr_column(arena, "probed", "found");
  return select_of(arena, outer);
}

// An ON inside a parenthesised join sees pairs that rows_at_place cannot produce.
static bool is_in_nested_join(Place place) {
  return place.clause == CLAUSE_ON && place.scope->core->from[place.position]->n_nested;
}

// The place of a node, unless it is in an aggregate of an outer query, whose rows it then sees.
static Place where_evaluated(Place place, const void *node) {
  for (Place outer = place; place.in_aggregate && outer.scope; outer = outer.scope->outer) {
    FOR_EACH(call, outer.scope->aggregates, outer.scope->n_aggregates) {
      if (typed_contains(*call, node)) {
        outer.in_aggregate = true;
        return outer;
      }
    }
  }
  return place;
}

Reason probe_rows(Prober *prober, const Query *query, const Select *rows, Reason reason) {
  Arena *arena = prober->arena;
  if (!prober->asks)
    return reason;
  while (query->reads) {
    Place place = where_evaluated(query->outer, query->select);
    if (is_in_nested_join(place))
      return REASON_PROBE_FAILED;
    rows = rows_where(arena, place, expr_select(arena, OP__EXISTS, rows));
    query = place.scope->query;
  }
  Answer answer = run_select_aside(prober->subject, with_ctes(arena, prober->bound, rows));
  return answer.status != STATUS_OK ? REASON_PROBE_FAILED
         : answer.rows.count        ? reason
                                    : REASON_NONE;
}

Reason probe_condition(Prober *prober, const Typed *node, const Expr *condition, Reason reason) {
  if (!prober->asks)
    return reason;
  Place place = where_evaluated(node->place, node);
  return is_in_nested_join(place) ? REASON_PROBE_FAILED
                                  : probe_rows(prober, place.scope->query,
                                               rows_where(prober->arena, place, condition), reason);
}

static Expr *more_than_one(Arena *arena, const Expr *distinct_value) {
  Expr *count = expr_call(arena, FN__count, distinct_value);
  if (distinct_value) {
    count->call = NODE(arena, call);
    count->call->distinct = true;
  }
  return expr_binary(arena, OP__GT, count, expr_integer(arena, 1));
}

static Expr *group_condition(Arena *arena, GroupTest test, const Expr *value) {
  if (test == VALUES_DIFFER || test == HAS_SEVERAL_ROWS)
    return more_than_one(arena, test == VALUES_DIFFER ? value : NULL);
  Expr *too_large = expr_binary(arena, OP__GE, expr_call(arena, FN__total, value),
                                expr_integer(arena, EXACT_SUM_LIMIT));
  Expr *inexact = expr_binary(arena, OP__AND, too_large, more_than_one(arena, NULL));
  if (test == SUM_IS_INEXACT)
    return inexact;
  Expr *type = expr_if(arena, expr_unary(arena, OP__NOTNULL, value),
                       expr_call(arena, FN__typeof, value), NULL);
  return expr_binary(arena, OP__OR, inexact, more_than_one(arena, type));
}

// Returns it as the query around `rows` reads it. A constant that is a key of grouping sets is
// made NULL only where it is a whole result, so there the values become results.
static Expr *add_summary(Arena *arena, Core *rows, GroupProbe probe) {
  Expr *summary = expr_list(arena, OP__CALL, probe.values.items, probe.values.n_items);
  summary->fn = probe.test >= SUM_IS_INEXACT ? FN__planfuzz_magnitude : FN__planfuzz_fingerprint;
  if (!has_grouping_sets(rows)) {
    core_add_result(arena, rows, summary, "summary");
    return expr_column(arena, "probed", "summary");
  }
  summary->n_args = 0;
  for (size_t i = 0; i < probe.values.n_items; i++) {
    const char *name = arena_numbered(arena, "value", i);
    core_add_result(arena, rows, probe.values.items[i], name);
    APPEND(arena, summary, args, expr_column(arena, "probed", name));
  }
  return summary;
}

// SELECT 1 FROM (SELECT keys, summary of the values FROM ...) GROUP BY keys HAVING test
Reason probe_groups(Prober *prober, GroupProbe probe, Reason reason) {
  Arena *arena = prober->arena;
  if (probe.test == VALUES_DIFFER && !probe.values.n_items)
    return REASON_NONE;
  Core *rows = tree_shallow(arena, probe.rows);
  Core *groups = NODE(arena, core);
  // Old releases need a GROUP BY before HAVING, so there is always a constant key too.
  for (size_t i = 0; i <= probe.keys.n_items; i++) {
    const Expr *key = i < probe.keys.n_items ? probe.keys.items[i] : expr_of(arena, OP__NULL);
    core_add_result(arena, rows, expr_unary(arena, OP__PLUS, key), numbered_name(arena, i));
    APPEND(arena, groups, group_by, numbered_column(arena, "probed", i));
  }
  const Expr *summary = add_summary(arena, rows, probe);
  APPEND(arena, groups, from, source_of(arena, select_of(arena, rows), "probed"));
  core_add_result(arena, groups, expr_integer(arena, 1), "");
  groups->having = group_condition(arena, probe.test, summary);
  return probe_rows(prober, probe.query, select_of(arena, groups), reason);
}
