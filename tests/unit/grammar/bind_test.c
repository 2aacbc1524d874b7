// The binder and the catalog, against what the engine does.
#include "grammar/bind/bind.h"
#include "grammar/bind/repair.h"
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/shape.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <stdlib.h>
#include <string.h>

static Session *open_session(void) {
  SessionOptions options = thorough_options(NEWEST);
  return session_open(&options);
}

// The one value that the query gives, as a literal, or NULL if it fails.
static const char *ask(Session *session, const char *sql) {
  Statement *raw = statement_of(&test_arena, VERB__RAW, "");
  raw->raw = (char *)sql;
  const Answer *answer = &session_replay(session, raw, NULL)->answer;
  return answer->rows.count ? rows_format_row(&test_arena, &answer->rows, 0) : NULL;
}

// ---- The typed tree ----

static const char *typed_form(const char *query) {
  Session *session = open_session();
  run_sql(session,
          "CREATE TABLE t(a, b); CREATE TABLE u(b, c); CREATE VIEW v AS SELECT a + 1 AS x FROM t");
  const Bound *bound = bind_statement(&test_arena, session_catalog(session), FULL_DIALECT,
                                      case_of(query)->statements[0]);
  const char *form =
      bound->error.kind
          ? bound->error.message
          : print_select(&test_arena, with_ctes(&test_arena, bound, bound->query->select));
  session_close(session);
  return form;
}

#define LOOKS_RIGHT "an argument reads its own table, or one to its right"

static void the_typed_tree_spells_everything_out(void **state) {
  static const char *const pairs[][2] = {
      {"SELECT * FROM t NATURAL JOIN u", "SELECT t.a, t.b, u.c FROM t JOIN u USING (b)"},
      {"SELECT b FROM t RIGHT JOIN u USING (b)", "SELECT u.b FROM t RIGHT JOIN u USING (b)"},
      {"SELECT a + 1 AS n FROM t WHERE n GROUP BY 1 ORDER BY n",
       "SELECT t.a + 1 FROM t WHERE t.a + 1 GROUP BY t.a + 1 ORDER BY 1"},
      {"SELECT 7 AS n FROM t GROUP BY n", "SELECT 7 FROM t GROUP BY CAST(7 AS INT)"},
      {"SELECT x FROM t, v", "SELECT v.x FROM t, (SELECT t_2.a + 1 AS x FROM t AS t_2) AS v"},
      {"SELECT (WITH t AS (SELECT 1 AS a) SELECT a FROM t)",
       "WITH t_2 AS (SELECT 1 AS a) SELECT (SELECT t.a FROM t_2 AS t)"},
      {"SELECT sum(a) OVER (w ORDER BY a) FROM t WINDOW w AS (PARTITION BY b)",
       "SELECT sum(t.a) OVER (PARTITION BY t.b ORDER BY t.a) FROM t"},
      {"SELECT z FROM t", "no such column: z"},
      {"SELECT b FROM t, u", "ambiguous column name: b"},
      {"SELECT 1 FROM t, json_each(b)", "SELECT 1 FROM t, json_each(t.b)"},
      {"SELECT 1 FROM t, json_each(b), u", LOOKS_RIGHT},
      {"SELECT 1 FROM t, json_each(b) RIGHT JOIN u USING (b)", LOOKS_RIGHT},
      {"SELECT (SELECT 1 FROM json_each(b), u) FROM t", LOOKS_RIGHT},
      {"SELECT (SELECT 1 FROM json_each(value)) FROM json_each(1)", LOOKS_RIGHT},
      {"SELECT a FROM t WHERE max(a)", "misuse of an aggregate"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    assert_string_equal(typed_form(pairs[i][0]), pairs[i][1]);
}

// ---- Affinity and collation ----

// The expression is never evaluated: each question puts it where only its type can matter.
// x IN (SELECT ...) compares under the affinity of the last arm.
static Affinity engine_affinity(Session *session, const char *expr, const char *from) {
  const char *last_arm =
      arena_format(&test_arena, "UNION ALL SELECT %s FROM %s WHERE 0", expr, from);
  const char *answer = ask(
      session,
      arena_format(
          &test_arena,
          "SELECT 1 IN (SELECT '1' %s), '1.0' IN (SELECT 1 %s), CAST(1 AS TEXT) IN (SELECT 1 %s)",
          last_arm, last_arm, last_arm));
  if (!answer)
    return AFFINITY_UNKNOWN;
  return !strcmp(answer, "1, 1, 1")   ? AFFINITY_NUMERIC
         : *answer == '1'             ? AFFINITY_TEXT
         : !strcmp(answer, "0, 0, 1") ? AFFINITY_NONE
                                      : AFFINITY_BLOB;
}

// A compound takes the collation of its first arm that has one.
static Collation engine_collation(Session *session, const char *expr, const char *from,
                                  const char *fallback) {
  const char *kept =
      ask(session, arena_format(&test_arena,
                                "SELECT count(*) FROM (SELECT %s FROM %s WHERE 0 UNION SELECT 'a' "
                                "COLLATE %s UNION VALUES ('A'), ('a '), ('a  '))",
                                expr, from, fallback));
  return !strcmp(kept, "4")   ? COLLATION__BINARY
         : !strcmp(kept, "3") ? COLLATION__NOCASE
                              : COLLATION__RTRIM;
}

static void check_type(Session *session, const Expr *result, const char *expr, const char *from) {
  Type type = typed(result)->type;
  Affinity affinity = engine_affinity(session, expr, from);
  Collation collation = engine_collation(session, expr, from, "NOCASE");
  if (collation != engine_collation(session, expr, from, "RTRIM"))
    collation = COLLATION__UNCOLLATED;
  // Only an explicit collation rises out of a function.
  const char *inside = arena_format(&test_arena, "coalesce(%s, 1)", expr);
  bool is_explicit = engine_collation(session, inside, from, "NOCASE") ==
                     engine_collation(session, inside, from, "RTRIM");
  Affinity expected = type.affinity > AFFINITY_NUMERIC ? AFFINITY_NUMERIC : type.affinity;
  if (affinity != expected || collation != type.collation ||
      is_explicit != (type.is_explicit && type.collation))
    fail_msg("%s: the engine says %d %d %d and the binder %d %d %d", expr, affinity, collation,
             is_explicit, expected, type.collation, type.is_explicit);
}

static void types_match_the_engine(void **state) {
  Session *session = open_session();
  run_sql(session, "CREATE TABLE t(a INTEGER PRIMARY KEY, b TEXT COLLATE NOCASE, c REAL, d, e "
                   "NUMERIC COLLATE RTRIM);"
                   "CREATE VIEW v AS SELECT a, +b AS b, c + 1 AS c, CAST(d AS TEXT) COLLATE RTRIM "
                   "AS d, (SELECT b) AS e FROM t");
  size_t checked = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 1500; seed++) {
    Generator g =
        generator_start(options_of(&test_arena, engine_dialect(release(NEWEST)), seed), NULL);
    g.catalog = *session_catalog(session);
    g.subqueries_left = 1;
    const Object *table = catalog_relation(&g.catalog, seed % 2 ? "t" : "v");
    Sight sight = sight_within(&g, NULL);
    add_visible(&g, &sight, table->name, table, table->columns);
    Statement *query = statement_of(&test_arena, VERB__SELECT, "");
    query->select =
        select_of(&test_arena, core_from(&test_arena, source_named(&test_arena, table->name, "")));
    core_add_result(&test_arena, query->select->cores[0],
                    generate_expr(&g, &sight, (int)(seed % 3)), "");
    emit(&g, query);
    const Bound *bound = bind_statement(&test_arena, &g.catalog, g.dialect, query);
    const Expr *result = bound->error.kind || is_grouped(bound->query->arms[0])
                             ? NULL
                             : bound->query->select->cores[0]->results[0]->expr;
    const char *expr = print_expr(&test_arena, query->select->cores[0]->results[0]->expr);
    // SQLite's parser folds these away, with any COLLATE inside them.
    if (!result || strstr(expr, "IN ()") || strstr(expr, " AND ") ||
        typed(result)->type.affinity == AFFINITY_UNKNOWN ||
        engine_affinity(session, expr, table->name) == AFFINITY_UNKNOWN)
      continue;
    check_type(session, result, expr, table->name);
    checked++;
  }
  assert_true(checked > 1200);
  session_close(session);
}

// ---- The catalog ----

static void assert_schema_matches(Session *session, const char *schema, const char *context) {
  size_t count = 0;
  FOR_EACH_OBJECT(object, session_catalog(session)) {
    count += object->kind == OBJECT_UNKNOWN;
    if (!is_in_schema(object, schema) || object->kind == OBJECT_UNKNOWN)
      continue;
    count++;
    Text columns = {.arena = &test_arena};
    for (size_t i = 0; object->kind == OBJECT_TABLE && i < object->columns.n_items; i++)
      text_format(&columns, "%s%s", i ? "," : "", object->columns.items[i].name);
    const char *sql =
        object->kind == OBJECT_TABLE
            ? "SELECT group_concat(name) = '%2$s' FROM pragma_table_xinfo('%1$s', '%3$s')"
            : "SELECT 1 FROM %3$s.sqlite_master WHERE name = '%1$s%2$s'";
    const char *found =
        ask(session, arena_format(&test_arena, sql, object->name, text_string(&columns), schema));
    if (!found || strcmp(found, "1") != 0)
      fail_msg("%s is not as the catalog has it, after:\n%s", object->name, context);
  }
  const char *objects =
      ask(session,
          arena_format(&test_arena,
                       "SELECT count(*) FROM %s.sqlite_master WHERE instr(name, '_') = 0", schema));
  if ((size_t)strtoul(objects, NULL, 10) > count)
    fail_msg("the catalog lacks an object, after:\n%s", context);
}

static void assert_catalog_matches(Session *session, const char *context) {
  assert_schema_matches(session, "main", context);
  assert_schema_matches(session, "temp", context);
  for (const Attachment *at = session_catalog(session)->attachments; at; at = at->older)
    assert_schema_matches(session, at->schema, context);
}

static void the_catalog_follows_failures_and_rollbacks(void **state) {
  static const char *const statements[] = {
      "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 1), (1, 2)",
      "CREATE UNIQUE INDEX refused ON t(a)",
      "CREATE TABLE t(other)",
      "ALTER TABLE t ADD COLUMN c PRIMARY KEY",
      "BEGIN; CREATE UNIQUE INDEX kept ON t(b); SAVEPOINT p; ALTER TABLE t RENAME COLUMN a TO z",
      "ALTER TABLE t RENAME TO u",
      "ROLLBACK TO p",
      "DROP TABLE t",
      "ROLLBACK TO p; CREATE TABLE doomed(x)",
      "INSERT OR ROLLBACK INTO t VALUES (0, 1)",
  };
  Session *session = open_session();
  for (size_t i = 0; i < COUNT_OF(statements); i++) {
    run_sql(session, statements[i]);
    assert_catalog_matches(session, statements[i]);
  }
  assert_null(catalog_relation(session_catalog(session), "doomed"));
  session_close(session);
}

static void the_catalog_matches_the_engine_after_generated_cases(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 300; seed++) {
    const Case *script = bred_case(&test_arena, engine_dialect(release(NEWEST)), seed);
    Session *session = open_session();
    for (size_t i = 0; i < script->n_statements; i++) {
      if (script->statements[i]->verb != VERB__SELECT)
        session_replay(session, script->statements[i], NULL);
    }
    assert_catalog_matches(session, print_case(&test_arena, script));
    session_close(session);
    arena_reset(&test_arena);
  }
}

static void the_engine_describes_what_a_raw_statement_touches(void **state) {
  Session *session = open_session();
  const Catalog *catalog = session_catalog(session);
  run_sql(session, "CREATE TABLE u(a)");
  run_sql(session, "CREATE TRIGGER r DELETE ON main.u BEGIN SELECT 1; END");
  assert_int_equal(catalog_relation(catalog, "u")->kind, OBJECT_TABLE);
  assert_non_null(catalog_find(catalog, OBJECT_OPAQUE_PART, "r"));
  run_sql(session, "CREATE VIRTUAL TABLE f USING fts5(a, tokenize = 'porter ascii')");
  const Object *table = catalog_relation(catalog, "f");
  assert_int_equal(table->kind, OBJECT_OPAQUE);
  assert_false(find_column(table->columns, "a")->hidden);
  assert_true(find_column(table->columns, "rank")->hidden);
  session_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_typed_tree_spells_everything_out),
      cmocka_unit_test(types_match_the_engine),
      cmocka_unit_test(the_catalog_follows_failures_and_rollbacks),
      cmocka_unit_test(the_catalog_matches_the_engine_after_generated_cases),
      cmocka_unit_test(the_engine_describes_what_a_raw_statement_touches),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
