#include "grammar/profile/themes.h"

#include "grammar/base/arena.h"

static const Theme PLAIN = {"plain", 3};

static const Theme COLLATIONS = {
    "collations",
    2,
    {
        {TYPE_TEXT, OFTEN},
        {TEXT_IN_UNTYPED_COLUMNS, THRICE},
        {COLLATED_COLUMN, TWICE},
        {COLLATED_KEY, THRICE},
        {COLLATED_ORDER, THRICE},
        {DISGUISED_OPERAND, TWICE},
        {TWIN_CONSTANT, THRICE},
        {ECHOED_VALUE, THRICE},
        {ECHOED_AS_A_TWIN, TWICE},
        {CONDITION_ROW, THRICE},
        {CONDITION_CHAIN, THRICE},
    },
};

static const Theme AFFINITIES = {
    "affinities",
    1,
    {
        {TYPE_REAL, THRICE},
        {TYPE_BLOB, THRICE},
        {LITERAL_OF_OTHER_TYPE, OFTEN},
        {LITERAL_TWIN, OFTEN},
        {TWIN_CONSTANT, THRICE},
        {ECHOED_VALUE, TWICE},
        {ECHOED_AS_A_TWIN, TWICE},
        {DISGUISED_OPERAND, TWICE},
        {DISGUISE_CAST, THRICE},
        {CONSTANT_OPERAND, TWICE},
        {SOURCE_SUBQUERY, TWICE},
        {CONDITION_CHAIN, THRICE},
        {JOIN_USING, TWICE},
    },
};

static const Theme PATTERNS = {
    "patterns",
    1,
    {
        {TEST_PATTERN, MOSTLY},
        {LITERAL_ODD, OFTEN},
        {TYPE_TEXT, TWICE},
        {TEXT_IN_UNTYPED_COLUMNS, TWICE},
        {COLLATED_COLUMN, TWICE},
        {COLLATED_KEY, TWICE},
        {TEST_FOR_AN_INDEX, TWICE},
        {ANOTHER_SETTING, TWICE},
        {SET_CASE_SENSITIVE_LIKE, OFTEN},
        {SET_UTF16_LE, OFTEN},
        {SET_UTF16_BE, OFTEN},
        {TWIN_ACROSS_BLOB, OFTEN},
        {ECHOED_VALUE, TWICE},
        {ECHOED_AS_A_TWIN, TWICE},
        {CROWDED_ROWS, TWICE},
    },
};

static const Theme OUTER_JOINS = {
    "outer joins",
    2,
    {
        {SOURCES_2, TWICE},
        {SOURCES_3, OFTEN},
        {SOURCES_4, MOSTLY},
        {INNER_SOURCES_2, TWICE},
        {JOINED_BY_LEFT, TWICE},
        {JOINED_BY_RIGHT, TWICE},
        {JOINED_BY_FULL, TWICE},
        {ON_CONSTANT, THRICE},
        {JOIN_USING, TWICE},
        {NULL_REFUSING_COLUMN, TWICE},
        {REPEATED_TEST, TWICE},
        {EMPTY_TABLE, TWICE},
        {PARTIAL_INDEX, TWICE},
        {TEST_NULL, TWICE},
        {TEST_BARE_OPERAND, THRICE},
        {SHAPE_GROUPS, HALF},
        {SHAPE_ONE_GROUP, HALF},
        {CONDITION_BRANCHES, THRICE},
    },
};

static const Theme SUBQUERIES = {
    "subqueries",
    1,
    {
        {SOURCE_VIEW, THRICE},
        {SOURCE_SUBQUERY, THRICE},
        {VIEWS_1, THRICE},
        {SOURCES_2, TWICE},
        {JOINED_BY_LEFT, TWICE},
        {COMPUTED_RESULT, TWICE},
        {CONSTANT_OPERAND, TWICE},
        {EXPRESSION_SUBQUERY, THRICE},
        {TEST_IN_SUBQUERY, TWICE},
        {CONDITION_EXISTS, TWICE},
        {WITH_CLAUSE, TWICE},
    },
};

static const Theme KEYS = {
    "keys",
    2,
    {
        {PRIMARY_ROWID_ALIAS, THRICE},
        {PRIMARY_ON_COLUMN, THRICE},
        {PRIMARY_ON_TABLE, THRICE},
        {UNIQUE_COLUMN, TWICE},
        {UNIQUE_KEY, THRICE},
        {UNIQUE_INDEX, THRICE},
        {DESCENDING_KEY, TWICE},
        {ECHOED_VALUE, TWICE},
        {JOIN_ON_A_KEY, THRICE},
        {STATISTICS, TWICE},
        {SHAPE_DISTINCT, THRICE},
        {ORDERED_QUERY, TWICE},
        {ROW_IN_SUBQUERY, THRICE},
        {UPKEEP, TWICE},
        {COLUMN_ADDED_AFTER_ROWS, OFTEN},
    },
};

static const Theme COMPUTED_INDEXES = {
    "computed indexes",
    1,
    {
        {INDEXES_2, THRICE},
        {INDEXES_3, THRICE},
        {EXPRESSION_INDEX, TWICE},
        {PARTIAL_INDEX, TWICE},
        {GENERATED_COLUMN, TWICE},
        {INDEXED_EXPRESSION, TWICE},
        {TEST_FOR_AN_INDEX, TWICE},
        {INDEX_FOR_THE_QUERY, TWICE},
        {REPEATED_EXPRESSION, TWICE},
        {SHAPE_GROUPS, TWICE},
        {STATISTICS, TWICE},
    },
};

static const Theme *const ALL[] = {&PLAIN,       &COLLATIONS, &AFFINITIES, &PATTERNS,
                                   &OUTER_JOINS, &SUBQUERIES, &KEYS,       &COMPUTED_INDEXES};
const Themes BROAD_THEMES = {ALL, COUNT_OF(ALL)};
