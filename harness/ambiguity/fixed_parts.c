// Compares two answers in all that cannot depend on a choice (dependence.h).
#include "grammar/model/legal_rows.h"
#include "grammar/tree/functions.h"
#include "harness/ambiguity/arbiter_parts.h"
#include "harness/ambiguity/dependence.h"
#include "harness/subject/derive.h"

#include <ctype.h>
#include <math.h>

// ---- Sort keys ----

static bool is_visible(const Query *query, const Expr *term) {
  if (ordered_result(query, term) < 0)
    return false;
  // With derived collations the key is the very result, whose values say what they equal.
  return DIALECT_KIND->semantics.derives_collations ||
         !is_unlisted_collation(order_collation(query, term));
}

static bool has_same_keys(const Query *query, const Expr *term, const Rows *a, const Rows *b) {
  int column = ordered_result(query, term);
  for (size_t row = 0; row < a->count; row++) {
    if (value_compare(&rows_at(a, row)[column], &rows_at(b, row)[column],
                      order_collation(query, term)))
      return false;
  }
  return true;
}

bool differ_only_in_ties(Arena *arena, const Query *query, const Rows *a, const Rows *b) {
  if (!rows_same_bag(arena, a, b))
    return false;
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    if (!is_visible(query, (*term)->expr) || !has_same_keys(query, (*term)->expr, a, b))
      return false;
  }
  return true;
}

// Whatever the ties, the leading keys that are fixed have the same values at each position.
static bool has_keys_out_of_order(Dependence *all, const Query *query, const Rows *a,
                                  const Rows *b) {
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    if (!is_visible(query, (*term)->expr) || dependence_of_sort_key(all, query, (*term)->expr))
      return false;
    if (!has_same_keys(query, (*term)->expr, a, b))
      return true;
  }
  return false;
}

// Other text sorts by the database's encoding, which the rows do not show.
static bool sorts_as_utf8(const Value *value) {
  for (size_t i = 0; value->type == VALUE_TEXT && i < value->length; i++) {
    if (!value->bytes[i] || !isascii(value->bytes[i]))
      return false;
  }
  return true;
}

// A term that repeats a result's expression may be evaluated apart from it.
static bool is_result_itself(const Query *query, const Expr *term) {
  int64_t number;
  const Expr *key = without_collate(term);
  return is_visible(query, term) &&
         (is_ordinal(term, &number) ||
          (key->op == OP__COLUMN && !talks_to_virtual_table(typed(key))));
}

static bool must_come_later(const Query *query, const Value *row, const Value *other) {
  FOR_EACH(ordering, query->select->order_by, query->select->n_order_by) {
    const Expr *term = (*ordering)->expr;
    if (!is_result_itself(query, term))
      return false;
    const Value *a = &row[ordered_result(query, term)], *b = &other[ordered_result(query, term)];
    if (!sorts_as_utf8(a) || !sorts_as_utf8(b))
      return false;
    if ((*ordering)->nulls && (a->type == VALUE_NULL) != (b->type == VALUE_NULL))
      return (a->type == VALUE_NULL) == ((*ordering)->nulls == ORDERING__NULLS__NULLS_LAST);
    int order = value_compare(a, b, order_collation(query, term));
    if (order)
      return (*ordering)->descending ? order < 0 : order > 0;
  }
  return false;
}

bool is_unsorted(const Bound *bound, const Rows *rows) {
  FOR_EACH(query, bound->queries, bound->n_queries) {
    if ((*query)->has_uncertain_collation)
      return false;
  }
  for (size_t i = 1; i < rows->count && rows->width == bound->query->columns.n_items; i++) {
    if (must_come_later(bound->query, rows_at(rows, i - 1), rows_at(rows, i)))
      return true;
  }
  return false;
}

// ---- One answer, with its open parts opened ----

// How far two sums of the same terms may lie apart: twice the bound for all rows, in any group.
static double tolerance_of_sum(const Prober *prober, const Scope *arm, const Expr *sum) {
  Arena *arena = prober->arena;
  double twice_epsilon = DIALECT_KIND->semantics.has_single_precision ? 0x1p-22 : 0x1p-51;
  Core *rows = rows_of(arena, arm);
  const Expr *size = expr_call(arena, FN__abs, expr_cast(arena, sum->args[0], "REAL"));
  core_add_result(arena, rows,
                  expr_binary(arena, OP__MULTIPLY, expr_call(arena, FN__count, NULL),
                              expr_call(arena, FN__total, size)),
                  "");
  Rows bound =
      run_select_aside(prober->subject, with_ctes(arena, prober->bound, select_of(arena, rows)))
          .rows;
  return bound.count && bound.values->type == VALUE_REAL ? bound.values->real * twice_epsilon
                                                         : INFINITY;
}

static void open_column(const Prober *prober, Rows *rows, size_t column,
                        ColumnDependence dependence) {
  Arena *arena = prober->arena;
  const Query *query = prober->bound->query;
  const Scope *arm = query->arms[0];
  Reason own = dependence.is_own_choice ? dependence.reason : REASON_NONE;
  Collation collation =
      own == REASON_CHOSEN_TWIN ? lookalike_collation(query, column) : COLLATION__UNCOLLATED;
  double tolerance = own == REASON_INEXACT_SUM && !is_window_call(arm->core->results[column]->expr)
                         ? tolerance_of_sum(prober, arm, arm->core->results[column]->expr)
                         : INFINITY;
  for (Value *value = rows->values + column; value < rows->values + rows->count * rows->width;
       value += rows->width) {
    if (collation)
      *value = open_value(arena, (Candidate){*value, CANDIDATE_EQUAL, collation});
    else if (!isfinite(tolerance))
      *value = own == REASON_INEXACT_SUM && !DIALECT_KIND->semantics.has_nan ? any_number()
                                                                             : any_value();
    else if (value->type == VALUE_REAL)
      *value = number_between(arena, (Value){VALUE_REAL, .real = value->real - tolerance},
                              (Value){VALUE_REAL, .real = value->real + tolerance});
  }
}

static LegalRows like(const Prober *prober, const Rows *example,
                      const QueryDependence *dependence) {
  Rows rows = *example;
  rows.values = arena_copy(prober->arena, rows.values, rows.count * rows.width * sizeof(Value));
  for (size_t i = 0; rows.count && i < rows.width; i++) {
    if (dependence->columns[i].reason)
      open_column(prober, &rows, i, dependence->columns[i]);
  }
  return legal_bag_of(prober->arena, &rows);
}

// ---- Comparing ----

// Both must be drawn from the rows that the query has without its LIMIT. If neither is, it may be
// those that are wrong.
static Ruling rule_on_cut(Dependence *all, const QueryDependence *dependence, const Rows *first,
                          const Rows *second) {
  const Prober *prober = &all->prober;
  Select *unlimited = with_ctes(prober->arena, prober->bound, prober->bound->query->select);
  unlimited->limit = unlimited->offset = NULL;
  Answer whole = run_select_aside(prober->subject, unlimited);
  if (whole.status != STATUS_OK)
    return ruled_open(dependence->cut);
  LegalRows legal = like(prober, &whole.rows, dependence);
  legal.count.least = 0;
  for (size_t i = 0; i < legal.n_rows; i++)
    legal.rows[i].is_optional = true;
  bool refuses_first = admit_rows(prober->arena, &legal, first, false) == ROWS_REFUSED;
  bool refuses_second = admit_rows(prober->arena, &legal, second, false) == ROWS_REFUSED;
  return refuses_first != refuses_second ? RULED_WRONG : ruled_open(dependence->cut);
}

static Ruling rule_on_parts(Dependence *all, const Rows *first, const Rows *second, bool in_order) {
  const Query *query = all->prober.bound->query;
  QueryDependence dependence = dependence_of_query(all, query);
  if (dependence.rows)
    return ruled_open(dependence.rows);
  if (first->count != second->count || first->width != query->columns.n_items ||
      first->width != second->width ||
      (in_order && has_keys_out_of_order(all, query, first, second)))
    return RULED_WRONG;
  if (dependence.cut)
    return rule_on_cut(all, &dependence, first, second);
  Reason order = in_order ? dependence_of_order(all, query) : REASON_NONE;
  LegalRows legal = like(&all->prober, second, &dependence);
  for (size_t i = 0; !order && i < legal.n_rows; i++)
    legal.rows[i].position = (Bounds){i, i};
  if (admit_rows(all->prober.arena, &legal, first, in_order) == ROWS_REFUSED)
    return RULED_WRONG;
  Reason column = any_column_of(&dependence, query);
  return ruled_open(column ? column : order ? order : REASON_BUDGET);
}

Ruling rule_on_fixed_parts(const Subject *subject, const Bound *bound, const Rows *first,
                           const Rows *second, bool in_order) {
  if (bound->error.kind)
    return ruled_open(REASON_PROBE_FAILED);
  Dependence all = begin_dependence(begin_probing(subject, bound));
  Ruling ruling = rule_on_parts(&all, first, second, in_order);
  end_probing(&all.prober);
  return ruling;
}

Ruling rule_on_possible_parts(const Subject *subject, const Bound *bound, const Rows *first,
                              const Rows *second) {
  Dependence all = begin_dependence(without_probing(subject, bound));
  return rule_on_parts(&all, first, second, bound->query->select->n_order_by);
}
