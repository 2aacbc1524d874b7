#include "grammar/generate/themes.h"

#include "grammar/base/arena.h"

enum { QUARTER = 1, HALF = 2, TWICE = 8, THRICE = 12, OFTEN = 20, MOSTLY = 40, UTMOST = 250 };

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

static const Theme INDEX_WALKS = {
    "index walks",
    3,
    {
        {COLUMNS_3, OFTEN},          {INDEXES_2, THRICE},        {INDEXES_3, THRICE},
        {INDEX_LENGTH_2, OFTEN},     {INDEX_LENGTH_3, THRICE},   {UNIQUE_INDEX, TWICE},
        {EXPRESSION_INDEX, QUARTER}, {PARTIAL_INDEX, QUARTER},   {CROWDED_ROWS, OFTEN},
        {STATISTICS, TWICE},         {SOURCE_VIEW, QUARTER},     {SOURCE_SUBQUERY, QUARTER},
        {SOURCES_3, HALF},           {JOINED_BY_INNER, TWICE},   {JOINED_BY_CROSS, TWICE},
        {JOIN_ON_A_KEY, THRICE},     {TEST_FOR_AN_INDEX, TWICE}, {PIN_BY_LIST, TWICE},
        {SHAPE_ONE_GROUP, TWICE},    {ORDERED_QUERY, TWICE},
    },
};

static const Theme COMPOUNDS = {
    "compounds",
    2,
    {
        {ARMS_2, OFTEN},
        {ARMS_3, THRICE},
        {SOURCE_SUBQUERY, THRICE},
        {SOURCE_VIEW, TWICE},
        {SOURCES_3, HALF},
        {INNER_SOURCES_2, TWICE},
        {SHAPE_DISTINCT, TWICE},
        {SHAPE_ONE_GROUP, TWICE},
        {CROWDED_ROWS, TWICE},
        {COLLATED_COLUMN, TWICE},
        {WITH_CLAUSE, TWICE},
    },
};

static const Theme LIMITS = {
    "limits",
    1,
    {
        {ORDERED_QUERY, THRICE},
        {LIMITED_QUERY, TWICE},
        {LIMIT_WITH_OFFSET, TWICE},
        {ARMS_2, THRICE},
        {CONDITION_EXISTS, OFTEN},
        {TEST_IN_SUBQUERY, TWICE},
        {SOURCES_3, HALF},
        {CROWDED_ROWS, THRICE},
    },
};

static const Theme PARTIAL_INDEXES = {
    "partial indexes",
    1,
    {
        {INDEXES_2, THRICE},
        {INDEXES_3, OFTEN},
        {PARTIAL_INDEX, OFTEN},
        {EXPRESSION_INDEX, HALF},
        {TEST_FOR_AN_INDEX, THRICE},
        {NEAR_MISS, TWICE},
        {NEGATED_TEST, TWICE},
        {TEST_BETWEEN, TWICE},
        {LITERAL_OF_OTHER_TYPE, THRICE},
        {CROWDED_ROWS, TWICE},
        {SOURCE_VIEW, QUARTER},
        {SOURCE_SUBQUERY, QUARTER},
        {SOURCES_3, HALF},
    },
};

static const Theme VIRTUAL_TABLES = {
    "virtual tables",
    1,
    {
        {TABLE_RTREE, MOSTLY},
        {TABLE_FULL_TEXT, UTMOST},
        {SOURCE_FUNCTION, OFTEN},
        {SOURCES_3, HALF},
        {PIN_BY_LIST, TWICE},
        {TEST_IN_LIST, THRICE},
        {ORDERED_QUERY, TWICE},
    },
};

const Theme *const THEMES[] = {&PLAIN,         &COLLATIONS, &AFFINITIES, &PATTERNS,
                               &OUTER_JOINS,   &SUBQUERIES, &KEYS,       &COMPUTED_INDEXES,
                               &INDEX_WALKS,   &COMPOUNDS,  &LIMITS,     &PARTIAL_INDEXES,
                               &VIRTUAL_TABLES};
const size_t THEME_COUNT = COUNT_OF(THEMES);
