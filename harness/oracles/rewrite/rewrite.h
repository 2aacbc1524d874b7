// The variants of the `rewrite` oracle: rewrite_expr.c has those of one expression, and
// rewrite_query.c those of a join, a window or a whole query. Each pair is `applies` and `check`.
#ifndef PLANFUZZ_HARNESS_ORACLES_REWRITE_REWRITE_H
#define PLANFUZZ_HARNESS_ORACLES_REWRITE_REWRITE_H

#include "harness/oracles/oracle.h"

bool is_in_list(const Subject *subject, Site site);
void check_in_list(const Subject *subject, Site site);
bool is_in_subquery(const Subject *subject, Site site);
void check_in_subquery(const Subject *subject, Site site);
bool is_exists(const Subject *subject, Site site);
void check_exists(const Subject *subject, Site site);
bool is_between(const Subject *subject, Site site);
void check_between(const Subject *subject, Site site);
bool is_conditional(const Subject *subject, Site site);
void check_conditional(const Subject *subject, Site site);
bool compares_rows(const Subject *subject, Site site);
void check_row_comparison(const Subject *subject, Site site);
bool can_commute(const Subject *subject, Site site);
void check_commuted(const Subject *subject, Site site);
bool has_logic_identity(const Subject *subject, Site site);
void check_logic_identity(const Subject *subject, Site site);
bool can_fold(const Subject *subject, Site site);
void check_folded(const Subject *subject, Site site);
bool has_plainer_aggregate(const Subject *subject, Site site);
void check_plainer_aggregate(const Subject *subject, Site site);

bool can_spell_using(const Subject *subject, Site site);
void check_using(const Subject *subject, Site site);
bool is_definable_outer_join(const Subject *subject, Site site);
void check_outer_join(const Subject *subject, Site site);
bool is_definable_window(const Subject *subject, Site site);
void check_window(const Subject *subject, Site site);
bool has_order(const Subject *subject, Site site);
void check_order(const Subject *subject, Site site);
bool is_definable_compound(const Subject *subject, Site site);
void check_compound(const Subject *subject, Site site);
bool is_definable_distinct(const Subject *subject, Site site);
void check_distinct_as_groups(const Subject *subject, Site site);

#endif
