// NoREC: a filter keeps the rows on which it is true when the planner cannot use it.
#include "grammar/bind/group_reads.h"
#include "grammar/tree/dialect_kind.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"

// Splits a filter into the terms that are arguments of a virtual table, and the rest.
static Expr *part_of_filter(const Subject *subject, const Expr *filter, bool arguments) {
  if (!subject->bound->has_table_arguments)
    return arguments ? NULL : (Expr *)filter;
  ExprList terms = conjuncts_of(subject->arena, filter);
  Expr *part = NULL;
  for (size_t i = 0; i < terms.n_items; i++) {
    if (is_table_argument(subject->bound, terms.items[i]) == arguments)
      part = expr_joined(subject->arena, OP__AND, part, terms.items[i]);
  }
  return part;
}

// ---- Opaque: every WHERE, ON and HAVING is wrapped in a CASE ----

static bool has_filter(const Subject *subject, Site site) {
  for (size_t i = 0; i < subject->bound->n_exprs; i++) {
    Clause clause = subject->bound->exprs[i]->place.clause;
    if (clause == CLAUSE_WHERE || clause == CLAUSE_ON || clause == CLAUSE_HAVING)
      return true;
  }
  return false;
}

typedef struct {
  const Subject *subject;
  // The node that is being copied by the call in progress, which must not be taken up again.
  const void *current;
} Hiding;

static void *hide_filters(const void *node, void *context);

static Expr *hidden(Hiding *hiding, const Expr *filter) {
  Arena *arena = hiding->subject->arena;
  Expr *free_terms =
      tree_rewrite(arena, part_of_filter(hiding->subject, filter, false), hide_filters, hiding);
  return expr_joined(arena, OP__AND, part_of_filter(hiding->subject, filter, true),
                     free_terms ? expr_truth(arena, free_terms) : NULL);
}

static bool must_stay_visible(const Source *source) {
  return source->join == JOIN__FULL && DIALECT_KIND->semantics.full_join_needs_equality;
}

static void *hide_filters(const void *node, void *context) {
  Hiding *hiding = context;
  Arena *arena = hiding->subject->arena;
  if (node == hiding->current || !(IS_NODE(node, core) || IS_NODE(node, source)))
    return NULL;
  if (IS_NODE(node, source)) {
    Source rest = *(const Source *)node;
    rest.on = NULL;
    Source *source = tree_rewrite(arena, &rest, hide_filters, &(Hiding){hiding->subject, &rest});
    const Expr *on = ((const Source *)node)->on;
    source->on = must_stay_visible(source) ? tree_rewrite(arena, on, hide_filters, hiding)
                                           : hidden(hiding, on);
    return source;
  }
  Core rest = *(const Core *)node;
  rest.where = rest.having = NULL;
  Core *core = tree_rewrite(arena, &rest, hide_filters, &(Hiding){hiding->subject, &rest});
  core->where = hidden(hiding, ((const Core *)node)->where);
  const Expr *having = ((const Core *)node)->having;
  core->having = has_condition_as_key_of_sets(node)
                     ? tree_rewrite(arena, having, hide_filters, hiding)
                     : hidden(hiding, having);
  return core;
}

static void check_opaque(const Subject *subject, Site site) {
  compare_queries(
      subject, NULL,
      rewritten_statement(subject->arena, subject->bound, hide_filters, &(Hiding){subject, NULL}),
      "A filter keeps the same rows when it is wrapped in CASE, where the planner cannot use it.");
}

// ---- Projected: the filter is computed as a column of every row ----

static bool filters_alone(const Subject *subject, Site site) {
  return stands_alone(site.scope) && part_of_filter(subject, site.scope->core->where, false);
}

static void check_projected(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Core *arm = site.scope->core;
  Core *filtered = row_query(arena, subject->bound, site.scope);
  Core *all = arm_without_affinity(arena, filtered);
  all->where = part_of_filter(subject, arm->where, true);
  core_add_result(arena, all, expr_truth(arena, part_of_filter(subject, arm->where, false)), "");
  // An OFFSET keeps the planner from merging the subquery, and a LIMIT from pushing into it.
  Select *barrier = select_of(arena, all);
  barrier->limit = expr_integer(arena, -1);
  barrier->offset = expr_integer(arena, 0);
  Core *kept = core_from(arena, numbered_source(arena, barrier, ""));
  for (size_t i = 0; i < filtered->n_results; i++)
    core_add_result(arena, kept, numbered_column(arena, "", i), "");
  kept->where = numbered_column(arena, "", filtered->n_results);
  compare_queries(
      subject, is_plain_statement(subject->bound, site.scope) ? NULL : select_of(arena, filtered),
      select_of(arena, kept),
      "WHERE keeps the rows on which its expression, computed for every row, is true.");
}

// ---- One term: the planner keeps the others, and finds a plan between the two extremes ----

static const Expr *filter_at(Place place) {
  const Core *arm = place.scope->core;
  switch (place.clause) {
  case CLAUSE_WHERE: return arm->where;
  case CLAUSE_HAVING: return has_condition_as_key_of_sets(arm) ? NULL : arm->having;
  case CLAUSE_ON: return arm->from[place.position]->on;
  default: return NULL;
  }
}

static bool is_term_of_filter(const Subject *subject, const Typed *node) {
  return node->expr.op != OP__AND && is_conjunct(filter_at(node->place), &node->expr) &&
         !is_table_argument(subject->bound, &node->expr);
}

static bool is_one_of_several_terms(const Subject *subject, Site site) {
  const Bound *bound = subject->bound;
  if (!is_term_of_filter(subject, site.expr))
    return false;
  for (size_t i = 0; i < bound->n_exprs; i++) {
    if (bound->exprs[i] != site.expr && is_term_of_filter(subject, bound->exprs[i]))
      return true;
  }
  return false;
}

static void check_one_term(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  compare_queries(
      subject, NULL,
      statement_with(arena, subject->bound, site.expr, expr_truth(arena, &site.expr->expr)),
      "A term keeps the same rows when it is wrapped in CASE, where the planner cannot use it.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__NOREC_OPAQUE, 2, AT_STATEMENT, 1, has_filter, check_opaque},
    {VARIANT__NOREC_PROJECTED, 1, AT_SCOPE, 1, filters_alone, check_projected},
    {VARIANT__NOREC_ONE_TERM, 0, AT_EXPR, 1, is_one_of_several_terms, check_one_term},
};

const Oracle NOREC_ORACLE = {ORACLE_ID__NOREC, PHASE_AFTER_RUN,      NEEDS_ROWS,
                             .share = 80,      .share_if_empty = 45, VARIANTS_OF(VARIANTS)};
