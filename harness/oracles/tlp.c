// Ternary logic partitioning: every row makes a predicate true, false or unknown, so a query
// without the predicate equals the three queries with it, put together.
#include "grammar/bind/group_reads.h"
#include "grammar/tree/dialect_kind.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"

enum { PART_COUNT = 3 };

static Expr *part_condition(Arena *arena, const Expr *predicate, size_t part) {
  static const Op tests[PART_COUNT] = {OP__NULL, OP__NOT, OP__ISNULL};
  return part ? expr_unary(arena, tests[part], predicate) : (Expr *)predicate;
}

// The filter without that conjunct. NULL if nothing is left.
static Expr *without_conjunct(Arena *arena, Expr *filter, const Expr *term) {
  if (filter == term)
    return NULL;
  if (!filter || filter->op != OP__AND)
    return filter;
  return expr_joined(arena, OP__AND, without_conjunct(arena, filter->args[0], term),
                     without_conjunct(arena, filter->args[1], term));
}

// A copy of the arm, and the place in it of the filter that holds the predicate.
static Core *copy_with_filter(Arena *arena, const Core *arm, const Typed *predicate,
                              Expr ***filter) {
  Core *copy = tree_shallow(arena, arm);
  *filter = predicate->place.clause == CLAUSE_HAVING ? &copy->having : &copy->where;
  if (predicate->place.clause == CLAUSE_ON) {
    size_t position = predicate->place.position;
    copy->from = arena_copy(arena, arm->from, arm->n_from * sizeof(Source *));
    copy->from[position] = tree_shallow(arena, arm->from[position]);
    *filter = &copy->from[position]->on;
  }
  return copy;
}

typedef struct {
  Select *whole;
  Select *parts;
} Partition;

static Partition partition(Arena *arena, const Core *arm, const Typed *predicate,
                           Compound compound) {
  Expr **filter;
  Core *whole = copy_with_filter(arena, arm, predicate, &filter);
  whole->compound = COMPOUND__UNION_ALL;
  *filter = without_conjunct(arena, *filter, &predicate->expr);
  Core *parts[PART_COUNT];
  for (size_t i = 0; i < PART_COUNT; i++) {
    parts[i] = copy_with_filter(arena, whole, predicate, &filter);
    *filter = expr_joined(arena, OP__AND, *filter, part_condition(arena, &predicate->expr, i));
  }
  return (Partition){select_of(arena, whole), compound_of(arena, parts, PART_COUNT, compound)};
}

// The predicate is only in the parts, and so are its hazards.
static void compare_with_parts(const Subject *subject, const Select *whole, const Select *parts,
                               const char *rule) {
  Side first = ask_first(subject, whole);
  Side second = ask_second(subject, parts);
  second.adds_hazards = true;
  judge(subject, &first, &second, rule);
}

static void compare_partition(const Subject *subject, const Core *arm, Site site,
                              Compound compound) {
  Partition queries = partition(subject->arena, arm, site.expr, compound);
  compare_with_parts(
      subject, queries.whole, queries.parts,
      "A query equals its parts where a predicate is true, false and NULL, put together.");
}

static bool can_partition(const Subject *subject, const Typed *predicate, const Expr *filter) {
  return is_conjunct(filter, &predicate->expr) && stands_alone(predicate->place.scope) &&
         !is_table_argument(subject->bound, &predicate->expr);
}

static bool can_be_condition(const Typed *node) {
  return !DIALECT_KIND->semantics.has_booleans || node->type.data_type == BOOLEAN_DATA;
}

// A query without WHERE is split on one of its results.
static bool splits_rows(const Subject *subject, Site site) {
  const Typed *predicate = site.expr;
  const Core *arm = predicate->place.scope->core;
  if (arm->where)
    return predicate->place.clause == CLAUSE_WHERE && can_partition(subject, predicate, arm->where);
  for (size_t i = 0; predicate->place.clause == CLAUSE_RESULT && i < arm->n_results; i++) {
    if (!predicate->has_aggregate && !predicate->has_window && can_be_condition(predicate) &&
        can_partition(subject, predicate, arm->results[i]->expr))
      return true;
  }
  return false;
}

static void check_rows(const Subject *subject, Site site) {
  compare_partition(subject, row_query(subject->arena, subject->bound, site.expr->place.scope),
                    site, COMPOUND__UNION_ALL);
}

static bool splits_distinct(const Subject *subject, Site site) {
  const Scope *scope = site.expr->place.scope;
  return scope->core->distinct && !is_grouped(scope) && !scope->n_windows &&
         splits_rows(subject, site);
}

static void check_distinct(const Subject *subject, Site site) {
  compare_partition(subject, site.expr->place.scope->core, site, COMPOUND__UNION);
}

static bool splits_groups(const Subject *subject, Site site) {
  const Core *arm = site.expr->place.scope->core;
  return arm->n_group_by && !has_grouping_sets(arm) && splits_rows(subject, site);
}

static void check_groups(const Subject *subject, Site site) {
  Core *keys = groups_of(subject->arena, site.expr->place.scope);
  keys->having = NULL;
  for (size_t i = 0; i < keys->n_group_by; i++)
    core_add_result(subject->arena, keys, keys->group_by[i], "");
  compare_partition(subject, keys, site, COMPOUND__UNION);
}

static bool splits_having(const Subject *subject, Site site) {
  const Scope *scope = site.expr->place.scope;
  return site.expr->place.clause == CLAUSE_HAVING && !scope->n_windows &&
         !has_condition_as_key_of_sets(scope->core) &&
         can_partition(subject, site.expr, scope->core->having);
}

// Each part keeps the whole HAVING as a result, so that all four have the same aggregates: a
// min() or max() among them decides which row the bare columns come from.
static void check_having(const Subject *subject, Site site) {
  Core *groups = tree_shallow(subject->arena, site.expr->place.scope->core);
  groups->distinct = false;
  groups->n_distinct_on = 0;
  if (site.expr->has_aggregate)
    core_add_result(subject->arena, groups, expr_truth(subject->arena, &site.expr->expr), "");
  compare_partition(subject, groups, site, COMPOUND__UNION_ALL);
}

// The first aggregate whose value follows from its values on the parts.
static const Expr *recombinable_aggregate(const Scope *scope) {
  for (size_t i = 0; i < scope->n_aggregates; i++) {
    const Expr *call = &scope->aggregates[i]->expr;
    bool adds = call->fn == FN__count || call->fn == FN__sum || call->fn == FN__total;
    if ((adds && !(call->call && call->call->distinct)) || call->fn == FN__min ||
        call->fn == FN__max)
      return call;
  }
  return NULL;
}

static bool splits_aggregate(const Subject *subject, Site site) {
  return recombinable_aggregate(site.expr->place.scope) && splits_rows(subject, site);
}

static void check_aggregate(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *call = recombinable_aggregate(site.expr->place.scope);
  Core *total = rows_of(arena, site.expr->place.scope);
  core_add_result(arena, total, call, "");
  Partition queries = partition(arena, total, site.expr, COMPOUND__UNION_ALL);
  Expr *partial = numbered_column(arena, "", 0);
  // The result of min() or max() does not have the collation of its argument.
  if (call->fn == FN__min || call->fn == FN__max)
    partial = expr_collate(arena, partial, own_collation(typed(call->args[0])->type));
  Core *combined = core_from(arena, numbered_source(arena, queries.parts, ""));
  core_add_result(arena, combined,
                  expr_call(arena, call->fn == FN__count ? FN__sum : call->fn, partial), "");
  compare_with_parts(
      subject, queries.whole, select_of(arena, combined),
      "An aggregate equals its values where a predicate is true, false and NULL, combined.");
}

// A later RIGHT or FULL JOIN would pad each part.
static bool splits_on(const Subject *subject, Site site) {
  Place place = site.expr->place;
  const Core *arm = place.scope->core;
  if (place.clause != CLAUSE_ON || is_outer_join(arm->from[place.position]->join))
    return false;
  for (size_t i = place.position; i < arm->n_from; i++) {
    if (join_traits(arm->from[i]->join)->keeps_right)
      return false;
  }
  return can_partition(subject, site.expr, arm->from[place.position]->on);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__TLP_WHERE, 2, AT_EXPR, 1, splits_rows, check_rows},
    {VARIANT__TLP_DISTINCT, 4, AT_EXPR, 1, splits_distinct, check_distinct},
    {VARIANT__TLP_GROUP, 2, AT_EXPR, 1, splits_groups, check_groups},
    {VARIANT__TLP_HAVING, 4, AT_EXPR, 1, splits_having, check_having},
    {VARIANT__TLP_AGGREGATE, 4, AT_EXPR, 1, splits_aggregate, check_aggregate},
    {VARIANT__TLP_ON, 2, AT_EXPR, 1, splits_on, check_rows},
};

const Oracle TLP_ORACLE = {ORACLE_ID__TLP, PHASE_AFTER_RUN,     NEEDS_ROWS,
                           .share = 25,    .share_if_empty = 8, VARIANTS_OF(VARIANTS)};
