// The model decides each of its rules as a sound engine does, and knows when it cannot decide.
// tests/e2e/check/sabotage_test.sh breaks those rules and expects this program to notice.
#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/verbs.h"
#include "harness/triage/explain.h"
#include "harness/triage/finding.h"
#include "tests/unit/support.h"

#include <string.h>

static SessionOptions model_alone(Stats *stats) {
  SessionOptions options = thorough_options(NEWEST);
  options.oracles = 1U << ORACLE_ID__MODEL;
  options.stats = stats;
  return options;
}

static Stats expect_agreement(const Case *script) {
  Stats stats = {0};
  SessionOptions options = model_alone(&stats);
  Session *session = session_open(&options);
  FOR_EACH(statement, script->statements, script->n_statements) {
    const Outcome *outcome = session_run(session, *statement, NULL);
    bool agrees = outcome->n_checks || !is_query_or_write((*statement)->verb);
    FOR_EACH(result, outcome->checks, outcome->n_checks) {
      agrees &= result->verdict == VERDICT_AGREE || result->reason == REASON_BORROWED;
    }
    if (!agrees)
      fail_msg("%s", print_statement(&test_arena, *statement));
  }
  session_close(session);
  return stats;
}

static void it_agrees_on_queries(void **state) {
  expect_agreement(case_of_file("tests/sql/sound/model-rules.sql"));
}

static void it_agrees_on_writes(void **state) {
  expect_agreement(case_of_file("tests/sql/sound/model-writes.sql"));
}

static void it_keeps_its_own_rows(void **state) {
  Stats stats = expect_agreement(
      case_of("CREATE TABLE t(a); INSERT INTO t VALUES (1), (2); BEGIN; UPDATE t SET a = a * 2;"
              "ALTER TABLE t ADD COLUMN b DEFAULT 3; SELECT * FROM t; ROLLBACK; SELECT a FROM t"));
  assert_int_equal(stats.model_tables_read, 0);
  assert_int_equal(stats.model_borrowed_calls, 0);
  stats = expect_agreement(case_of("SELECT date('2000-01-31', '+1 day')"));
  assert_int_equal(stats.model_borrowed_calls, 1);
  assert_int_equal(stats.model_verdicts, 0);
}

// SQLite takes these rows in the order of the index, and the model in that of the rowids.
static void it_finds_the_order_that_a_write_took(void **state) {
  static const char *const writes[] = {"INSERT INTO log(a) SELECT a FROM t WHERE a > 0",
                                       "INSERT OR IGNORE INTO log SELECT a, 0 FROM t WHERE a > 0"};
  FOR_EACH(write, writes, COUNT_OF(writes)) {
    const char *sql = arena_format(&test_arena,
                                   "CREATE TABLE t(a UNIQUE); INSERT INTO t VALUES (2), (3), (1);"
                                   "CREATE TABLE log(a, b UNIQUE); %s",
                                   *write);
    assert_int_equal(expect_agreement(case_of(sql)).model_verdicts, 2);
  }
}

static void a_finding_of_another_oracle_says_which_answer_is_right(void **state) {
  SessionOptions options = thorough_options("3.30.1");
  options.oracles = 1U << ORACLE_ID__NOREC;
  const Finding *finding = run_case(
      &test_arena, &options, case_of_file("tests/sql/wrong/partial-index-left-join.sql"), NULL);
  assert_non_null(strstr(finding_explanation(&test_arena, finding), "The second answer is right."));
  assert_non_null(
      strstr(engine_kind()->repro_script(&test_arena, finding), "-- The second answer is right."));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_agrees_on_queries),
      cmocka_unit_test(it_agrees_on_writes),
      cmocka_unit_test(it_keeps_its_own_rows),
      cmocka_unit_test(it_finds_the_order_that_a_write_took),
      cmocka_unit_test(a_finding_of_another_oracle_says_which_answer_is_right),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
