// The places in a typed tree where SQL leaves a choice.
//
// Where it depends on the data whether there is really anything to choose from, a probe asks. So a
// LIMIT without ORDER BY is a choice only if it drops rows that differ from those it keeps. Each
// call returns the reason for the choice, or REASON_NONE.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_CHOICE_SITES_H
#define PLANFUZZ_HARNESS_AMBIGUITY_CHOICE_SITES_H

#include "harness/ambiguity/probe.h"

typedef struct {
  const Expr *expr;
  Reason reason;
} ChoiceSite;

typedef struct {
  ChoiceSite *items;
  size_t n_items;
} ChoiceSites;

// Adds its group keys, bare columns, aggregates and window calls that have a choice.
void find_choices_in_arm(Prober *prober, const Scope *arm, ChoiceSites *sites);
Reason reason_of_site(const ChoiceSites *sites, const Expr *expr);

// Of the node itself, whatever its operands are.
Reason choice_in_expr(Prober *prober, const Typed *node);
// Of the rows of a stored or virtual table.
Reason choice_in_table(Prober *prober, const Range *range);
// Of the affinities and collations of a compound's columns.
Reason choice_in_types(const Query *query);
// Of which of several equal values is kept.
Reason choice_in_distinct(Prober *prober, const Scope *scope);
Reason choice_in_distinct_on(Prober *prober, const Scope *scope, size_t column);
Reason choice_in_compound(Prober *prober, const Query *query);
// Whether rows that ORDER BY cannot tell apart are different.
Reason choice_in_order(Prober *prober, const Query *query);
// Whether LIMIT, or use as a scalar, leaves any row out.
bool may_drop_rows(Prober *prober, const Query *query);

#endif
