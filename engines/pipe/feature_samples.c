#include "engines/pipe/feature_samples.h"

#include "grammar/base/string_list.h"
#include "grammar/base/text.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

#define VERB(name) [FEATURE_VERB + VERB__##name]
#define OP(name) [FEATURE_OPERATOR + OP__##name]
#define PRAGMA(name) [FEATURE_PRAGMA + PRAGMA_ID__##name]
#define MODULE(name) [FEATURE_MODULE + MODULE__##name]
#define JOIN(name) [FEATURE_JOIN + JOIN__##name]
#define READS_BACK(name, value)                                                                    \
  PRAGMA(name) = {"PRAGMA " #name " = " value "\nPRAGMA " #name, value}
#define KEYED_TABLE "CREATE TABLE u(a PRIMARY KEY, b) WITHOUT ROWID"
#define TRIGGER "CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM t; END"

// Functions, and operators of a usual form, need no row.
static const FeatureSample SAMPLES[FEATURE_COUNT] = {
    [FEATURE_AGGREGATE_FILTER] = {"SELECT count(*) FILTER (WHERE a) FROM t"},
    [FEATURE_ORDERED_AGGREGATES] = {"SELECT group_concat(a ORDER BY b) FROM t"},
    [FEATURE_NULLS_ORDER] = {"SELECT a FROM t ORDER BY a NULLS LAST"},
    [FEATURE_HAVING_ALONE] = {"SELECT count(*) FROM t HAVING count(*)"},
    [FEATURE_ROW_VALUE_LISTS] = {"SELECT (a, b) IN ((1, 2), (3, 4)) FROM t"},
    [FEATURE_SEVERAL_RECURSIVE_ARMS] = {"WITH RECURSIVE c(x) AS (SELECT 1 UNION SELECT 2 FROM c "
                                        "UNION SELECT 3 FROM c) SELECT x FROM c"},
    [FEATURE_CTE_HINTS] = {"WITH c AS MATERIALIZED (SELECT 1), d AS NOT MATERIALIZED (SELECT 1) "
                           "SELECT * FROM c, d"},
    [FEATURE_UPDATE_FROM] = {"UPDATE t SET a = u.b FROM t AS u"},
    [FEATURE_RETURNING] = {"DELETE FROM t RETURNING a"},
    [FEATURE_SEVERAL_UPSERTS] = {"CREATE TABLE u(a UNIQUE, b UNIQUE)\nINSERT INTO u VALUES (1, 2) "
                                 "ON CONFLICT (a) DO NOTHING ON CONFLICT (b) DO NOTHING"},
    [FEATURE_GENERATED_COLUMNS] = {"CREATE TABLE u(a, b AS (a + 1))"},
    [FEATURE_STRICT_TABLES] = {"CREATE TABLE u(a INT) STRICT"},
    [FEATURE_NESTED_JOINS] = {"SELECT 1 FROM t JOIN (t AS u JOIN t AS v)"},
    [FEATURE_LATER_RIGHT_JOINS] = {"SELECT 1 FROM t, t AS u RIGHT JOIN t AS v ON u.a = v.a"},
    [FEATURE_FULL_JOIN_CHAINS] = {"CREATE TABLE u(c)\nCREATE TABLE v(d)\n"
                                  "SELECT 1 FROM t LEFT JOIN u ON a = c FULL JOIN v ON a = d"},
    [FEATURE_COMPOUND_SUBQUERIES] = {"SELECT 1 FROM t WHERE EXISTS (SELECT a UNION SELECT b)"},
    [FEATURE_RECURSIVE_CTES] = {"WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c "
                                "WHERE x < 3) SELECT x FROM c"},
    [FEATURE_WINDOW_FRAMES] = {"SELECT sum(a) OVER (ORDER BY b ROWS BETWEEN 1 PRECEDING AND 1 "
                               "FOLLOWING) FROM t"},
    [FEATURE_UPSERT] = {"CREATE TABLE u(a UNIQUE)\n"
                        "INSERT INTO u VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2"},
    [FEATURE_STORED_COLUMNS] = {"CREATE TABLE u(a, b AS (a + 1) STORED)"},
    [FEATURE_PARTIAL_INDEXES] = {"CREATE INDEX i ON t(a) WHERE b"},
    [FEATURE_TEMPORARY_OBJECTS] = {"CREATE TEMP TABLE u(a)"},
    [FEATURE_VIEW_TRIGGERS] = {"CREATE VIEW v AS SELECT a FROM t\nCREATE TRIGGER g INSTEAD OF "
                               "DELETE ON v BEGIN DELETE FROM t; END"},
    [FEATURE_WITHOUT_ROWID] = {KEYED_TABLE},
    [FEATURE_WITHOUT_ROWID_WRITES] = {KEYED_TABLE "\nINSERT OR IGNORE INTO u VALUES (1, 2)\n"
                                                  "UPDATE u SET b = 3\nDELETE FROM u WHERE b"},
    [FEATURE_WITHOUT_ROWID_INDEXES] = {KEYED_TABLE "\nCREATE INDEX i ON u(b)"},
    [FEATURE_WITHOUT_ROWID_STATISTICS] = {KEYED_TABLE "\nANALYZE"},
    [FEATURE_MALFORMED_TEXT] = {"SELECT hex(CAST(x'96' AS TEXT) || '')", "'96'"},
    [FEATURE_JSON_TABLES] = {"SELECT 1 FROM json_each('[1]'), json_tree('[1]')"},
    [FEATURE_JSON_VALID_FLAGS] = {"SELECT json_valid('1', 2)"},
    [FEATURE_VARIADIC_IIF] = {"SELECT iif(a, 1), iif(a, 1, b, 2) FROM t"},
    [FEATURE_TRIGRAMS] = {"CREATE VIRTUAL TABLE f USING fts5(a, tokenize=trigram)"},
    [FEATURE_TOKEN_DATA] = {"CREATE VIRTUAL TABLE f USING fts5(a, tokendata=1)"},
    [FEATURE_LOCALES] = {"CREATE VIRTUAL TABLE f USING fts5(a, locale=1)"},
    [FEATURE_CONTENTLESS_DELETE] = {"CREATE VIRTUAL TABLE f USING fts5(a, content='', "
                                    "contentless_delete=1)"},

    VERB(UPDATE) = {"UPDATE t SET a = 2"},
    VERB(DELETE) = {"DELETE FROM t"},
    VERB(CREATE_TABLE_AS) = {"CREATE TABLE u AS SELECT a FROM t"},
    VERB(CREATE_INDEX) = {"CREATE INDEX i ON t(a)"},
    VERB(CREATE_VIEW) = {"CREATE VIEW v AS SELECT a FROM t"},
    VERB(CREATE_TRIGGER) = {TRIGGER},
    VERB(DROP_TABLE) = {"DROP TABLE t"},
    VERB(DROP_INDEX) = {"CREATE INDEX i ON t(a)\nDROP INDEX i"},
    VERB(DROP_VIEW) = {"CREATE VIEW v AS SELECT a FROM t\nDROP VIEW v"},
    VERB(DROP_TRIGGER) = {TRIGGER "\nDROP TRIGGER g"},
    VERB(RENAME_TABLE) = {"ALTER TABLE t RENAME TO u"},
    VERB(RENAME_COLUMN) = {"ALTER TABLE t RENAME COLUMN a TO c"},
    VERB(ADD_COLUMN) = {"ALTER TABLE t ADD COLUMN c"},
    VERB(DROP_COLUMN) = {"ALTER TABLE t DROP COLUMN b"},
    VERB(ANALYZE) = {"ANALYZE"},
    VERB(REINDEX) = {"REINDEX"},
    VERB(VACUUM) = {"VACUUM"},
    VERB(BEGIN) = {"BEGIN"},
    VERB(COMMIT) = {"BEGIN\nCOMMIT"},
    VERB(ROLLBACK) = {"BEGIN\nROLLBACK"},
    VERB(SAVEPOINT) = {"SAVEPOINT s"},
    VERB(RELEASE) = {"SAVEPOINT s\nRELEASE s"},
    VERB(ROLLBACK_TO) = {"SAVEPOINT s\nROLLBACK TO s"},
    VERB(ATTACH) = {"ATTACH '' AS aux\nCREATE TABLE aux.u(a)"},
    VERB(DETACH) = {"ATTACH '' AS aux\nDETACH aux"},
    VERB(ADD_CHECK) = {"ALTER TABLE t ADD CONSTRAINT c CHECK (a)"},
    VERB(DROP_CONSTRAINT) = {"CREATE TABLE u(a CONSTRAINT c CHECK (a))\n"
                             "ALTER TABLE u DROP CONSTRAINT c"},
    VERB(SET_NOT_NULL) = {"ALTER TABLE t ALTER COLUMN a SET NOT NULL"},
    VERB(DROP_NOT_NULL) = {"ALTER TABLE t ALTER COLUMN a DROP NOT NULL"},

    OP(TRUE) = {"SELECT TRUE"},
    OP(FALSE) = {"SELECT FALSE"},
    OP(MATCH) = {"CREATE VIRTUAL TABLE f USING fts5(a)\nSELECT a FROM f WHERE f MATCH 'x'"},
    OP(BETWEEN) = {"SELECT a BETWEEN 1 AND b FROM t"},
    OP(IN_LIST) = {"SELECT a IN (1, b) FROM t"},
    OP(IN_SELECT) = {"SELECT a FROM t WHERE a IN (SELECT b FROM t)"},
    OP(EXISTS) = {"SELECT a FROM t WHERE EXISTS (SELECT b FROM t)"},
    OP(SUBQUERY) = {"SELECT (SELECT b FROM t) FROM t"},
    OP(CASE) = {"SELECT CASE WHEN a THEN b END FROM t"},
    OP(CASE_OF) = {"SELECT CASE a WHEN 1 THEN b END FROM t"},
    OP(CAST) = {"SELECT CAST(a AS TEXT) FROM t"},
    OP(COLLATE) = {"SELECT a COLLATE NOCASE = b COLLATE RTRIM FROM t"},
    OP(ROW) = {"SELECT (a, b) < (1, 2) FROM t"},
    OP(RAISE) = {"CREATE TRIGGER g BEFORE DELETE ON t BEGIN SELECT RAISE(IGNORE); END\n"
                 "DELETE FROM t"},

    READS_BACK(automatic_index, "0"),
    READS_BACK(reverse_unordered_selects, "1"),
    READS_BACK(foreign_keys, "1"),
    READS_BACK(recursive_triggers, "1"),
    READS_BACK(ignore_check_constraints, "1"),
    READS_BACK(cache_size, "500"),
    READS_BACK(analysis_limit, "100"),
    PRAGMA(case_sensitive_like) = {"PRAGMA case_sensitive_like = 1\nSELECT 'a' LIKE 'A'", "0"},
    PRAGMA(defer_foreign_keys) = {"BEGIN\nPRAGMA defer_foreign_keys = 1\nPRAGMA defer_foreign_keys",
                                  "1"},
    PRAGMA(encoding) = {"PRAGMA encoding = 'UTF-16le'\nSELECT hex('a')", "'6100'"},
    PRAGMA(page_size) = {"PRAGMA page_size = 1024"},
    PRAGMA(optimize) = {"PRAGMA optimize"},
    PRAGMA(integrity_check) = {"PRAGMA integrity_check", "'ok'"},
    PRAGMA(quick_check) = {"PRAGMA quick_check", "'ok'"},
    PRAGMA(journal_mode) = {"PRAGMA journal_mode = 'memory'", "'memory'"},
    PRAGMA(auto_vacuum) = {"PRAGMA auto_vacuum = 1"},
    PRAGMA(incremental_vacuum) = {"PRAGMA incremental_vacuum"},
    PRAGMA(wal_checkpoint) = {"PRAGMA wal_checkpoint"},
    PRAGMA(mmap_size) = {"PRAGMA mmap_size = 0"},

    MODULE(rtree) = {"CREATE VIRTUAL TABLE r USING rtree(id, x, y)"},
    MODULE(rtree_i32) = {"CREATE VIRTUAL TABLE r USING rtree_i32(id, x, y)"},
    MODULE(fts5) = {"CREATE VIRTUAL TABLE f USING fts5(a)"},
    MODULE(unlisted_module) = {"CREATE VIRTUAL TABLE f USING fts4(a)"},

    JOIN(INNER) = {"SELECT 1 FROM t JOIN t AS u ON t.a = u.a"},
    JOIN(CROSS) = {"SELECT 1 FROM t CROSS JOIN t AS u"},
    JOIN(LEFT) = {"SELECT 1 FROM t LEFT JOIN t AS u ON t.a = u.a"},
    JOIN(RIGHT) = {"SELECT 1 FROM t RIGHT JOIN t AS u ON t.a = u.a"},
    JOIN(FULL) = {"SELECT 1 FROM t FULL JOIN t AS u ON t.a = u.a"},
};

// It is only compiled, since its arguments may not suit the function.
static FeatureSample sample_of_call(Arena *arena, const char *name, const Strings *arguments,
                                    bool is_window) {
  Text sql = {.arena = arena};
  text_format(&sql, "SELECT %s(", name);
  for (size_t i = 0; i < arguments->n_items; i++)
    text_format(&sql, "%s%s", i ? ", " : "", arguments->items[i]);
  text_format(&sql, ")%s FROM t WHERE a = 0", is_window ? " OVER ()" : "");
  return (FeatureSample){text_string(&sql)};
}

static FeatureSample sample_of_function(Arena *arena, Fn fn) {
  const Function *function = function_of(fn);
  if (!dialect_kind_has_function(fn) || function_has(fn, FN_IS_UNLISTED) ||
      function->family == FAMILY_PROBE)
    return (FeatureSample){0};
  // The form of iif with two arguments came later than the function.
  size_t count = fn == FN__iif ? 3 : function->min_args;
  count = count || !function->max_args ? count : takes_pairs(fn) ? 2 : 1;
  Strings arguments = {0};
  for (size_t i = 0; i < count; i++)
    PUSH(arena, &arguments, items, argument_role(fn, i) == ROLE_PROBABILITY ? "0.5" : "a");
  return sample_of_call(arena, ENUM_NAME(fn, fn), &arguments, function->family == FAMILY_WINDOW);
}

FeatureSample sample_of_unlisted(Arena *arena, const UnlistedFunction *function) {
  Strings arguments = {0};
  for (int i = 0; i < (function->n_args == ANY_ARGUMENTS ? 1 : function->n_args); i++)
    PUSH(arena, &arguments, items, "a");
  return sample_of_call(arena, function->name, &arguments, false);
}

static FeatureSample sample_of_operator(Arena *arena, Op op) {
  const Operator *traits = operator_of(op);
  OperatorForm form = traits->form;
  if (form != FORM_PREFIX && form != FORM_POSTFIX && form != FORM_INFIX)
    return (FeatureSample){0};
  return (FeatureSample){arena_format(arena, "SELECT %s %s %s FROM t WHERE a = 0",
                                      form == FORM_PREFIX ? "" : "a", traits->spelling,
                                      form == FORM_POSTFIX ? "" : "b")};
}

FeatureSample sample_of_feature(Arena *arena, Feature feature) {
  if (SAMPLES[feature].sql || feature < FEATURE_OPERATOR || feature >= FEATURE_PRAGMA)
    return SAMPLES[feature];
  return feature < FEATURE_FUNCTION ? sample_of_operator(arena, (Op)(feature - FEATURE_OPERATOR))
                                    : sample_of_function(arena, (Fn)(feature - FEATURE_FUNCTION));
}
