// The parser against SQLite: a statement means the same as written and as printed from its tree.
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/session/session.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Arena arena;
static Engine *engine;
static Session *as_written;
static Session *as_printed;

static int load_engine(void **state) {
  const char *folder = getenv("PLANFUZZ_TEST_ENGINES");
  const char *error = NULL;
  engine = folder ? engine_kind()->load(path_join(&arena, folder, "3.54.1.so"), &error) : NULL;
  return engine ? 0 : -1;
}

static int open_databases(void **state) {
  static SessionOptions options;
  options = (SessionOptions){.engine = engine, .budget = SCRIPT_BUDGET};
  as_written = session_open(&options);
  as_printed = session_open(&options);
  return 0;
}

static int close_databases(void **state) {
  session_close(as_printed);
  session_close(as_written);
  arena_free(&arena);
  return 0;
}

static const char *described(const Answer *answer) {
  Text text = {.arena = &arena};
  text_format(&text, "status %d", answer->status);
  for (size_t i = 0; i < answer->rows.count; i++)
    text_format(&text, "\n%s", rows_format_row(&arena, &answer->rows, i));
  return text_string(&text);
}

// Returns the statement's status.
static Status assert_same_meaning(const ScriptStatement *statement) {
  const Answer *written = &session_run(as_written, statement->tree, statement->text)->answer;
  const Answer *printed = &session_run(as_printed, statement->tree, NULL)->answer;
  // The two databases draw on one random source.
  bool is_random = strstr(statement->text, "random()") != NULL;
  if (!is_random && strcmp(described(written), described(printed)) != 0)
    fail_msg("%s\n%s\nbut %s\n%s", statement->text, described(written),
             print_statement(&arena, statement->tree), described(printed));
  // A parser that gave up would pass the test above, and so would one that took anything.
  if (statement->unreadable != (written->status == STATUS_SYNTAX_ERROR) &&
      (statement->unreadable ? written->status == STATUS_OK : !statement->why_raw))
    fail_msg("the parser and SQLite disagree on whether this is SQL: %s", statement->text);
  return written->status;
}

static Status run_statement(const char *sql) {
  const Script *script = parse_script(&arena, sql, strlen(sql));
  assert_int_equal(script->n_statements, 1);
  return assert_same_meaning(script->statements);
}

static void run_script_held_by_tree(const char *sql) {
  const Script *script = parse_script(&arena, sql, strlen(sql));
  assert_true(script->n_statements > 0);
  for (size_t i = 0; i < script->n_statements; i++) {
    const ScriptStatement *statement = &script->statements[i];
    if (statement->why_raw)
      fail_msg("%s: %s", statement->text, statement->why_raw);
    Status status = assert_same_meaning(statement);
    if (status != STATUS_OK && status != STATUS_FAILED)
      fail_msg("SQLite does not take: %s", statement->text);
  }
}

static void every_sql_file_of_the_project_keeps_its_meaning(void **state) {
  Arena files = {0};
  Strings paths = {0};
  files_find(&files, "tests/sql", &paths);
  files_find(&files, "corpus", &paths);
  assert_true(paths.n_items > 150);
  for (size_t i = 0; i < paths.n_items; i++) {
    if (!has_suffix(paths.items[i], ".sql"))
      continue;
    open_databases(state);
    run_script_held_by_tree((char *)file_read(&files, paths.items[i], MAX_SCRIPT_BYTES).data);
    close_databases(state);
  }
  arena_free(&files);
}

static void odd_corners_keep_their_meaning(void **state) {
  run_script_held_by_tree(
      "CREATE TABLE [a \"b]('x''y' 'INT' DEFAULT word, `true` \"TEXT\" INT DEFAULT -'3', größe "
      "VARCHAR /* int */ (+5) DEFAULT 0x10, left UNSIGNED BIG INT DEFAULT false, UNIQUE('left'));"
      "INSERT INTO \"a \"\"b\" DEFAULT VALUES;"
      "INSERT INTO \"a \"\"b\" VALUES ('1', 2, '3', '4');"
      "SELECT *, true, \"true\", false FROM [a \"b];"
      "CREATE UNIQUE INDEX i ON [a \"b]('größe' COLLATE nocase);"
      "INSERT INTO [a \"b](größe, left) VALUES (3, 9);"
      "SELECT -9223372036854775808, -(9223372036854775808), - -9223372036854775808, -0.0, -0,"
      "  9223372036854775808, 0x7fffffffffffffff, -0xffffffffffffffff, 1_0.5e0_1, 1e999, .5, 5.;"
      "SELECT CAST('1.5' AS), CAST('1.5' AS 'TEXT' INT), CAST(1 AS FLOATING POINT);"
      "CREATE TABLE t(a); INSERT INTO t VALUES (1), (2), (3);"
      "SELECT u.a, t.a FROM (t AS u) JOIN (t AS lost) ON u.a = t.a + 1;"
      "SELECT * FROM t OUTER LEFT NATURAL JOIN (SELECT 2 AS a, 5) LIMIT 1, 2;"
      "SELECT a IN t, a NOT IN ((SELECT 2)), abs(a) over FROM t window w AS () ORDER BY (1) DESC;"
      "PRAGMA case_sensitive_like = 00; SELECT 'a' LIKE 'A';"
      "PRAGMA case_sensitive_like = '2'; SELECT 'a' LIKE 'A';"
      "PRAGMA case_sensitive_like(No); SELECT 'a' LIKE 'A';");
}

static const char *pick(const char *const *words, size_t count, unsigned *seed) {
  return words[(size_t)rand_r(seed) % count];
}

// Operands and operators in a row, with no parentheses to say how they group.
static const char *random_expression(unsigned *seed) {
  static const char *const prefixes[] = {"", "", "", "", "-", "+", "~", "NOT "};
  static const char *const operands[] = {"0",   "1",   "2",   "3",    "7",   "2.5",
                                         "'1'", "'a'", "'A'", "NULL", "TRUE"};
  static const char *const suffixes[] = {"",
                                         "",
                                         "",
                                         "",
                                         "",
                                         "",
                                         "",
                                         "",
                                         " ISNULL",
                                         " NOT NULL",
                                         " IN (1, 2)",
                                         " NOT IN (0)",
                                         " COLLATE NOCASE"};
  static const char *const operators[] = {"OR",
                                          "AND",
                                          "AND",
                                          "=",
                                          "!=",
                                          "<",
                                          ">=",
                                          "&",
                                          "|",
                                          "<<",
                                          "+",
                                          "-",
                                          "*",
                                          "/",
                                          "%",
                                          "||",
                                          "->>",
                                          "IS",
                                          "IS NOT",
                                          "IS DISTINCT FROM",
                                          "IS NOT DISTINCT FROM",
                                          "LIKE",
                                          "NOT GLOB",
                                          "BETWEEN",
                                          "BETWEEN 1 AND",
                                          "NOT BETWEEN 0 AND",
                                          "LIKE 1 ESCAPE",
                                          "ESCAPE"};
  Text sql = {.arena = &arena};
  text_add(&sql, "SELECT");
  for (int left = 2 + rand_r(seed) % 4; left > 0; left--) {
    text_format(&sql, " %s", pick(prefixes, COUNT_OF(prefixes), seed));
    text_add(&sql, pick(operands, COUNT_OF(operands), seed));
    text_add(&sql, pick(suffixes, COUNT_OF(suffixes), seed));
    text_format(&sql, " %s", left > 1 ? pick(operators, COUNT_OF(operators), seed) : "");
  }
  return text_string(&sql);
}

// The printer leaves out the parentheses that its own table makes needless, so a mistake in
// that table would cancel out. This puts each operation in parentheses.
static void *enclose_operands(const void *node, void *context) {
  const Expr *expr = node;
  if (!IS_NODE(node, expr) || !expr->n_args)
    return NULL;
  Expr *copy = tree_shallow(&arena, expr);
  copy->args = NEW_ARRAY(&arena, Expr *, expr->n_args);
  for (size_t i = 0; i < expr->n_args; i++)
    copy->args[i] = tree_rewrite(&arena, expr->args[i], enclose_operands, context);
  // A parameter prints as its name, whatever that is.
  Expr *enclosed = NODE(&arena, expr);
  enclosed->op = OP__PARAMETER;
  enclosed->name = arena_format(&arena, "(%s)", print_expr(&arena, copy));
  return enclosed;
}

static void operators_group_as_sqlite_groups_them(void **state) {
  enum { ROUNDS = 10000 };
  unsigned seed = 1;
  size_t succeeded = 0;
  for (size_t i = 0; i < ROUNDS; i++) {
    const char *sql = random_expression(&seed);
    ScriptStatement *statement = parse_script(&arena, sql, strlen(sql))->statements;
    succeeded += assert_same_meaning(statement) == STATUS_OK;
    if (statement->why_raw)
      continue;
    const Statement *grouped = tree_rewrite(&arena, statement->tree, enclose_operands, NULL);
    statement->tree = NODE(&arena, statement);
    statement->tree->verb = VERB__RAW;
    statement->tree->raw = (char *)print_statement(&arena, grouped);
    assert_same_meaning(statement);
  }
  assert_true(succeeded > ROUNDS / 2);
}

static void keywords_are_names_where_sqlite_allows_it(void **state) {
  static const char *const forms[] = {
      "SELECT 1 AS %s",
      "SELECT 1 %s",
      "SELECT abs(1) %s",
      "SELECT 1 FROM (SELECT 1) %s",
      "WITH x(\"%1$s\") AS (SELECT 5) SELECT %1$s, x.%1$s FROM x",
      "WITH %s AS (SELECT 5) SELECT 1",
      "SELECT CAST(1 AS %s)",
      "SELECT count(*) OVER %1$s WINDOW %1$s AS ()",
      "SELECT count(*) OVER (%1$s) WINDOW %1$s AS ()",
      "CREATE TABLE IF NOT EXISTS t(%s, b)",
      "CREATE TABLE IF NOT EXISTS t(a, %s)",
      "CREATE TABLE IF NOT EXISTS t(a %s)",
      "DROP TABLE IF EXISTS %s",
  };
  static const char *const words[] = {
      "abort",  "add",     "all",       "always",    "by",        "cast",         "check",
      "column", "current", "desc",      "do",        "end",       "current_time", "filter",
      "from",   "glob",    "groups",    "generated", "if",        "index",        "indexed",
      "isnull", "key",     "left",      "match",     "natural",   "nothing",      "null",
      "offset", "over",    "partition", "raise",     "recursive", "replace",      "returning",
      "rows",   "strict",  "temp",      "true",      "unique",    "window",       "with"};
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    for (size_t j = 0; j < COUNT_OF(words); j++)
      run_statement(arena_format(&arena, forms[i], words[j]));
  }
}

#define WITH_DATABASES(test) cmocka_unit_test_setup_teardown(test, open_databases, close_databases)

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_sql_file_of_the_project_keeps_its_meaning),
      WITH_DATABASES(odd_corners_keep_their_meaning),
      WITH_DATABASES(operators_group_as_sqlite_groups_them),
      WITH_DATABASES(keywords_are_names_where_sqlite_allows_it),
  };
  return cmocka_run_group_tests(tests, load_engine, NULL);
}
