// The arbiter's second means: what the typed tree says can depend on a choice.
//
// It starts from the places that have one (choice_sites.h), and follows each through expressions,
// filters, groups and subqueries. Each Reason here is REASON_NONE where a part is fixed.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_DEPENDENCE_H
#define PLANFUZZ_HARNESS_AMBIGUITY_DEPENDENCE_H

#include "harness/ambiguity/choice_sites.h"

typedef struct {
  Reason reason;
  // All that is open is the result's own choice: among equal values, or of rounding in a sum.
  bool is_own_choice;
} ColumnDependence;

typedef struct {
  // Which rows it has before LIMIT, and how many after it.
  Reason rows;
  // Which of them LIMIT, or use as a scalar, keeps.
  Reason cut;
  ColumnDependence *columns;
} QueryDependence;

typedef struct {
  Prober prober;
  ChoiceSites sites;
  // One for each of the bound's queries, with no columns until it has been asked for.
  QueryDependence *queries;
} Dependence;

Dependence begin_dependence(Prober prober);
QueryDependence dependence_of_query(Dependence *all, const Query *query);
// Of a typed expression, or of any node that holds some.
Reason dependence_of_expr(Dependence *all, const void *node);
// Of the rows that its FROM and `where` give.
Reason dependence_of_input(Dependence *all, const Scope *scope, const Expr *where);
// Of an ORDER BY term's value, as far as its collation tells values apart.
Reason dependence_of_sort_key(Dependence *all, const Query *query, const Expr *term);
// Of the order of the query's rows.
Reason dependence_of_order(Dependence *all, const Query *query);
// The first that is not REASON_NONE.
Reason any_column_of(const QueryDependence *dependence, const Query *query);
// The collation under which the values that a result may choose from are equal, or UNCOLLATED.
Collation lookalike_collation(const Query *query, size_t column);

#endif
