// The parser against the printer. parse_meaning_test.c holds it against SQLite.
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/wire.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Arena arena;

static int free_arena(void **state) {
  arena_free(&arena);
  return 0;
}

static const Script *script_of(const char *sql) {
  return parse_script(&arena, sql, strlen(sql));
}

static const ScriptStatement *only_statement(const char *sql) {
  const Script *script = script_of(sql);
  if (script->refusal || script->n_statements != 1)
    fail_msg("not one statement: %s", sql);
  return script->statements;
}

static const Statement *tree_of(const char *sql) {
  const ScriptStatement *statement = only_statement(sql);
  if (statement->why_raw)
    fail_msg("%s: column %zu: %s", sql, statement->stop.column, statement->why_raw);
  return statement->tree;
}

static const Expr *expr_from(const char *sql) {
  return tree_of(arena_format(&arena, "SELECT %s", sql))->select->cores[0]->results[0]->expr;
}

static void assert_position(Position position, size_t line, size_t column) {
  assert_int_equal(position.line, line);
  assert_int_equal(position.column, column);
}

static void printed_forms_read_back_unchanged(void **state) {
  static const char *const statements[] = {
      "SELECT DISTINCT *, t.*, t.a AS b FROM main.t AS u INDEXED BY i, v NOT INDEXED WHERE a "
      "GROUP BY a, b HAVING c ORDER BY 1 DESC NULLS LAST, 2 NULLS FIRST LIMIT 1 OFFSET 2",
      "SELECT 1 FROM a JOIN b ON 1 CROSS JOIN c NATURAL LEFT JOIN d RIGHT JOIN (e, f) AS g "
      "USING (x, y) FULL JOIN (SELECT 1), json_each(x, '$')",
      "WITH RECURSIVE a(x) AS MATERIALIZED (VALUES (1), (2)), b AS NOT MATERIALIZED (SELECT 1) "
      "SELECT 1 UNION SELECT 2 UNION ALL SELECT 3 INTERSECT SELECT 4 EXCEPT VALUES (5)",
      "SELECT sum(a) FILTER (WHERE b) OVER w, rank() OVER (w ORDER BY a GROUPS BETWEEN 1 "
      "PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE TIES) WINDOW w AS (PARTITION BY a, b)",
      "SELECT count(*), group_concat(DISTINCT a ORDER BY b DESC), ?, ?2, :a, CURRENT_DATE, TRUE",
      "SELECT CASE a WHEN 1 THEN 2 END, CASE WHEN 1 THEN 2 ELSE 3 END, CAST(a AS DECIMAL(9, 2))",
      "SELECT (a, b) NOT IN (SELECT 1, 2), a IN (), a NOT LIKE b ESCAPE c, NOT EXISTS (SELECT 1)",
      "WITH c AS (SELECT 1) INSERT OR IGNORE INTO t AS u(a, b) VALUES (1, x'00ff') ON CONFLICT(a) "
      "WHERE b DO UPDATE SET b = excluded.b WHERE a ON CONFLICT DO NOTHING RETURNING *, a AS b",
      "INSERT INTO t DEFAULT VALUES",
      "UPDATE OR FAIL t AS u INDEXED BY i SET a = 1, (b, c) = (2, 3) FROM v WHERE a RETURNING a",
      "DELETE FROM main.t NOT INDEXED WHERE a",
      "CREATE TEMP TABLE IF NOT EXISTS t(a INTEGER PRIMARY KEY DESC ON CONFLICT FAIL "
      "AUTOINCREMENT, b CONSTRAINT n NOT NULL DEFAULT -1 COLLATE NOCASE UNIQUE CHECK (b), c AS (b) "
      "STORED, d REFERENCES p(x) ON DELETE CASCADE ON UPDATE SET NULL DEFERRABLE INITIALLY "
      "DEFERRED) WITHOUT ROWID, STRICT",
      "CREATE TABLE t(a, PRIMARY KEY(a COLLATE RTRIM DESC), CONSTRAINT n UNIQUE(a) ON CONFLICT "
      "REPLACE, CHECK (a), FOREIGN KEY(a) REFERENCES p)",
      "CREATE TABLE t AS SELECT 1",
      "CREATE VIRTUAL TABLE t USING rtree(a, b, c)",
      "CREATE UNIQUE INDEX IF NOT EXISTS i ON t(a + 1 DESC, b) WHERE a",
      "CREATE VIEW v(a) AS SELECT 1",
      "CREATE TRIGGER g INSTEAD OF UPDATE OF a, b ON v WHEN new.a BEGIN SELECT CASE WHEN 1 THEN "
      "RAISE(FAIL, 'no;') ELSE RAISE(IGNORE) END; DELETE FROM t; END",
      "ALTER TABLE t RENAME TO u",
      "ALTER TABLE t RENAME COLUMN a TO b",
      "ALTER TABLE t ADD COLUMN a TEXT DEFAULT (1 + 2)",
      "ALTER TABLE t DROP COLUMN a",
      "DROP VIEW IF EXISTS main.v",
      "ANALYZE main.t",
      "REINDEX",
      "VACUUM",
      "PRAGMA integrity_check",
      "SAVEPOINT s",
  };
  for (size_t i = 0; i < COUNT_OF(statements); i++)
    assert_string_equal(print_statement(&arena, tree_of(statements[i])), statements[i]);
}

static void other_spellings_give_the_same_tree(void **state) {
  static const char *const pairs[][2] = {
      {"select ALL [a b], `c`, \"d\" e, f 'g' from 't' u",
       "SELECT \"a b\", c, \"d\" AS e, f AS g FROM t AS u"},
      {"SELECT 't'.a, \"true\", true.a, größe", "SELECT t.a, \"true\", \"true\".a, \"größe\""},
      {"SELECT key, t.left, rows window, abs(a) over, abs(a) filter FROM indexed",
       "SELECT \"key\", t.\"left\", \"rows\" AS \"window\", abs(a) AS \"over\", abs(a) AS "
       "\"filter\" FROM \"indexed\""},
      {"SELECT a == b, a != b, a NOT NULL, ((a)), a IN t, COUNT(ALL a), Like(a, b)",
       "SELECT a = b, a <> b, a NOTNULL, a, a IN (SELECT * FROM t), count(a), like(a, b)"},
      {"SELECT 0x10, 1_000, 1_0.2_5, 007, 0xffffffffffffffff, -0x10, X'AB'",
       "SELECT 16, 1000, 10.25, 7, -1, -16, x'ab'"},
      {"SELECT 1 LIMIT 2, 3", "SELECT 1 LIMIT 3 OFFSET 2"},
      {"SELECT 1 FROM (a AS x) INNER JOIN ((b)) y OUTER LEFT NATURAL JOIN c LEFT RIGHT JOIN (d z)",
       "SELECT 1 FROM a AS x JOIN b AS y NATURAL LEFT JOIN c FULL JOIN d"},
      {"SELECT sum(a) OVER (ROWS 1 PRECEDING) ORDER BY a ASC",
       "SELECT sum(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) ORDER BY a"},
      {"REPLACE INTO t VALUES(1)", "INSERT OR REPLACE INTO t VALUES (1)"},
      {"CREATE TEMPORARY TABLE t(a NULL DEFAULT word, b DEFAULT +1, c \"my type\", d INT GENERATED "
       "ALWAYS AS (a) VIRTUAL, UNIQUE('a') CHECK(1))",
       "CREATE TEMP TABLE t(a DEFAULT 'word', b DEFAULT 1, c my type, d INT AS (a), UNIQUE(a), "
       "CHECK (1))"},
      {"CREATE TABLE t(a REFERENCES p MATCH x NOT NULL DEFERRABLE INITIALLY DEFERRED)",
       "CREATE TABLE t(a REFERENCES p DEFERRABLE INITIALLY DEFERRED NOT NULL)"},
      {"create trigger g delete on t for each row begin select 1; end",
       "CREATE TRIGGER g BEFORE DELETE ON t BEGIN SELECT 1; END"},
      {"BEGIN IMMEDIATE TRANSACTION", "BEGIN"},
      {"END TRANSACTION", "COMMIT"},
      {"ROLLBACK TRANSACTION TO SAVEPOINT s", "ROLLBACK TO s"},
      {"pragma Foreign_Keys('Yes')", "PRAGMA foreign_keys = 1"},
      {"PRAGMA automatic_index=OFF", "PRAGMA automatic_index = 0"},
      {"PRAGMA cache_size = - 20", "PRAGMA cache_size = -20"},
      {"PRAGMA encoding = utf16BE", "PRAGMA encoding = 'UTF-16be'"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    assert_string_equal(print_statement(&arena, tree_of(pairs[i][0])), pairs[i][1]);
    assert_true(tree_equal(tree_of(pairs[i][0]), tree_of(pairs[i][1])));
  }
}

static void operators_group_as_in_sqlite(void **state) {
  static const char *const pairs[][2] = {
      {"a OR b AND NOT c = d", "a OR (b AND (NOT (c = d)))"},
      {"a = b < c & d + e * f || g", "a = (b < (c & (d + (e * (f || g)))))"},
      {"a - b - c", "(a - b) - c"},
      {"-a COLLATE NOCASE || b", "((-a) COLLATE NOCASE) || b"},
      {"a + NOT b = c AND d", "(a + (NOT (b = c))) AND d"},
      {"a = b ISNULL + 1", "((a = b) ISNULL) + 1"},
      {"a IS NOT b = c", "(a IS NOT b) = c"},
      {"a BETWEEN b = c AND d < e = f AND g", "((a BETWEEN (b = c) AND (d < e)) = f) AND g"},
      {"a LIKE b < c ESCAPE d + e = f", "(a LIKE (b < c) ESCAPE (d + e)) = f"},
      {"NOT a NOT IN (b) * c", "NOT ((a NOT IN (b)) * c)"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    if (!tree_equal(expr_from(pairs[i][0]), expr_from(pairs[i][1])))
      fail_msg("%s is not %s", pairs[i][0], pairs[i][1]);
  }
}

static void numbers_keep_their_type(void **state) {
  assert_true(expr_from("-9223372036854775808")->integer == INT64_MIN);
  assert_int_equal(expr_from("9223372036854775808")->op, OP__REAL);
  assert_string_equal(expr_from("- 1.50e3")->name, "-1.50e3");
  assert_int_equal(expr_from("-(5)")->op, OP__NEGATE);
  assert_int_equal(expr_from("1 -5")->op, OP__SUBTRACT);
  assert_int_equal(expr_from("a IS NULL")->op, OP__IS);
}

static void what_the_tree_cannot_hold_stays_as_written(void **state) {
  static const struct {
    const char *sql;
    size_t column;
    const char *why;
  } rows[] = {
      {"SELECT 1 AS \"\"", 13, "an empty name"},
      {"SELECT 0x10000000000000000", 8, "hexadecimal"},
      {"SELECT 1 FROM a NATURAL JOIN b ON 1", 1, "this form"},
      {"SELECT 1 FROM a INNER LEFT JOIN b", 17, "join"},
      {"DELETE FROM t LIMIT 1", 15, "LIMIT"},
      {"EXPLAIN QUERY PLAN SELECT 1", 1, "EXPLAIN"},
      {"PRAGMA journal_mode = OFF", 8, "PRAGMA journal_mode"},
      {"PRAGMA temp_store = 2", 8, "PRAGMA temp_store"},
      {"PRAGMA foreign_keys", 8, "this form"},
      {"PRAGMA integrity_check(t)", 8, "this form"},
      {"VACUUM INTO 'f'", 8, "VACUUM"},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    const ScriptStatement *statement = only_statement(rows[i].sql);
    assert_string_equal(statement->tree->raw, rows[i].sql);
    assert_false(statement->unreadable);
    assert_non_null(strstr(statement->why_raw, rows[i].why));
    assert_position(statement->stop, 1, rows[i].column);
  }
}

static void a_syntax_error_has_its_position(void **state) {
  static const struct {
    const char *sql;
    Position stop;
  } rows[] = {
      {"SELEC 1", {1, 1}},
      {"\xef\xbb\xbfSELECT 'é', FROM t", {1, 13}},
      {"\n\nSELECT soundex(a)\n  FROM t WHERE;", {4, 15}},
      {"SELECT 1 ORDER 1", {1, 16}},
      {"SELECT 'open;\nSELECT 2;", {1, 8}},
      {"CREATE TABLE t(a,)", {1, 18}},
      {"SELECT 1\nSELECT 2", {2, 1}},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    const ScriptStatement *statement = only_statement(rows[i].sql);
    assert_true(statement->unreadable);
    assert_position(statement->stop, rows[i].stop.line, rows[i].stop.column);
  }
}

static void scripts_split_as_in_the_shell(void **state) {
  const Script *script = script_of(".mode box ;'\n"
                                   "-- one\n"
                                   "SELECT ';' /* two */ ;; -- three\n"
                                   "# it's for the shell\n"
                                   "/* four */ CREATE TRIGGER g DELETE ON t BEGIN\n"
                                   "  SELECT CASE WHEN 1 THEN 2 END; END; SELECT\n"
                                   ".5\n"
                                   "-- five");
  assert_int_equal(script->n_dot_commands, 1);
  assert_string_equal(script->dot_commands[0].text, ".mode box ;'");
  assert_int_equal(script->n_statements, 3);
  const ScriptStatement *statements = script->statements;
  assert_string_equal(statements[0].text, "SELECT ';'");
  assert_int_equal(statements[0].n_comments, 1);
  assert_false(statements[0].comments[0].follows_sql);
  assert_int_equal(statements[1].tree->verb, VERB__CREATE_TRIGGER);
  assert_position(statements[1].start, 5, 12);
  assert_int_equal(statements[1].n_comments, 3);
  assert_true(statements[1].comments[0].follows_sql && statements[1].comments[1].follows_sql);
  assert_string_equal(statements[1].comments[2].text, " four ");
  assert_false(statements[1].comments[2].follows_sql);
  assert_string_equal(statements[2].text, "SELECT\n.5");
  assert_int_equal(script->n_last_comments, 1);
}

static const char *nested(const char *start, const char *opening, const char *middle,
                          const char *closing, size_t levels) {
  Text sql = {.arena = &arena};
  text_add(&sql, start);
  for (size_t i = 0; i < levels; i++)
    text_add(&sql, opening);
  text_add(&sql, middle);
  for (size_t i = 0; i < levels; i++)
    text_add(&sql, closing);
  return text_string(&sql);
}

static void deep_nesting_is_refused(void **state) {
  static const char *const forms[][4] = {
      {"SELECT ", "(", "1", ")"},
      {"SELECT ", "NOT ", "1", ""},
      {"SELECT ", "", "1", " + 1"},
      {"SELECT ", "", "1", " COLLATE NOCASE"},
      {"SELECT ", "(SELECT ", "1", ")"},
      {"SELECT 1 FROM ", "(", "t", ")"},
      {"", "WITH c AS (", "SELECT 1", ") SELECT 1"},
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    const char *const *form = forms[i];
    assert_non_null(script_of(nested(form[0], form[1], form[2], form[3], 100000))->refusal);
    assert_null(script_of(nested(form[0], form[1], form[2], form[3], 250))->refusal);
  }
}

static void the_deepest_tree_accepted_can_be_saved(void **state) {
  size_t terms = 1000;
  while (!script_of(nested("SELECT ", "", "1", " + 1", terms + 1))->refusal)
    terms++;
  const Case *deepest =
      case_from_script(&arena, script_of(nested("SELECT ", "", "1", "+1", terms)));
  assert_int_equal(deepest->n_statements, 1);
  Bytes saved = case_pack(&arena, deepest);
  assert_true(tree_equal(deepest, case_unpack(&arena, saved.data, saved.size)));
}

static void a_nul_byte_or_a_huge_script_is_refused(void **state) {
  static const char sql[] = "SELECT 1;\nSELECT '\0';";
  assert_position(parse_script(&arena, sql, sizeof sql - 1)->refused_at, 2, 9);
  assert_null(parse_case(&arena, sql, sizeof sql - 1));
  assert_non_null(strstr(parse_script(&arena, sql, MAX_SCRIPT_BYTES + 1)->refusal, "larger"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(printed_forms_read_back_unchanged),
      cmocka_unit_test(other_spellings_give_the_same_tree),
      cmocka_unit_test(operators_group_as_in_sqlite),
      cmocka_unit_test(numbers_keep_their_type),
      cmocka_unit_test(what_the_tree_cannot_hold_stays_as_written),
      cmocka_unit_test(a_syntax_error_has_its_position),
      cmocka_unit_test(scripts_split_as_in_the_shell),
      cmocka_unit_test(deep_nesting_is_refused),
      cmocka_unit_test(the_deepest_tree_accepted_can_be_saved),
      cmocka_unit_test(a_nul_byte_or_a_huge_script_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, free_arena);
}
