// A construct gives the same answer as its definition, or as its value.
#include "harness/oracles/rewrite/rewrite.h"

enum { JOIN_POSITIONS = 4 };

static const OracleVariant VARIANTS[] = {
    {VARIANT__REWRITE_IN_LIST, 4, AT_EXPR, 1, is_in_list, check_in_list},
    {VARIANT__REWRITE_IN_SUBQUERY, 12, AT_EXPR, 1, is_in_subquery, check_in_subquery},
    {VARIANT__REWRITE_EXISTS, 6, AT_EXPR, 1, is_exists, check_exists},
    {VARIANT__REWRITE_BETWEEN, 3, AT_EXPR, 1, is_between, check_between},
    {VARIANT__REWRITE_CASE, 2, AT_EXPR, 1, is_conditional, check_conditional},
    {VARIANT__REWRITE_ROW_VALUE, 8, AT_EXPR, 1, compares_rows, check_row_comparison},
    {VARIANT__REWRITE_COMMUTE, 1, AT_EXPR, 1, can_commute, check_commuted},
    {VARIANT__REWRITE_LOGIC, 1, AT_EXPR, 1, has_logic_identity, check_logic_identity},
    {VARIANT__REWRITE_FOLD, 2, AT_EXPR, 1, can_fold, check_folded},
    {VARIANT__REWRITE_AGGREGATE, 3, AT_EXPR, 1, has_plainer_aggregate, check_plainer_aggregate},
    {VARIANT__REWRITE_USING, 8, AT_SCOPE, 1, can_spell_using, check_using},
    {VARIANT__REWRITE_OUTER_JOIN, 5, AT_SCOPE, JOIN_POSITIONS, is_definable_outer_join,
     check_outer_join},
    {VARIANT__REWRITE_WINDOW, 10, AT_EXPR, 2, is_definable_window, check_window},
    {VARIANT__REWRITE_ORDER, 4, AT_QUERY, 1, has_order, check_order},
    {VARIANT__REWRITE_COMPOUND, 6, AT_QUERY, 1, is_definable_compound, check_compound},
    {VARIANT__REWRITE_DISTINCT, 4, AT_SCOPE, 1, is_definable_distinct, check_distinct_as_groups},
};

const Oracle REWRITE_ORACLE = {ORACLE_ID__REWRITE, PHASE_AFTER_RUN,      NEEDS_ROWS,
                               .share = 80,        .share_if_empty = 30, VARIANTS_OF(VARIANTS)};
