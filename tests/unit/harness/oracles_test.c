// Each oracle can fail, and is silent where SQLite is right. tests/e2e/sabotage_test.sh breaks
// the oracles and expects this program to notice.
#include "engines/sqlite/driver/error_classes.h"
#include "grammar/syntax/print.h"
#include "harness/triage/reduce.h"
#include "harness/triage/sign.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <string.h>

static Finding *check(const char *version, OracleId oracle, const Case *script) {
  SessionOptions options = thorough_options(version);
  options.oracles = 1U << oracle;
  options.reference = oracle == ORACLE_ID__REFERENCE ? release(NEWEST) : NULL;
  return run_case(&test_arena, &options, script, NULL);
}

static void each_oracle_catches_a_real_bug_and_passes_its_fix(void **state) {
  static const struct {
    OracleId oracle;
    const char *version;
    const char *name;
  } bugs[] = {
      {ORACLE_ID__NOREC, "3.30.1", "partial-index-left-join"},
      {ORACLE_ID__TLP, "3.30.1", "left-join-reduction-rowvalue"},
      {ORACLE_ID__PLAN, "3.46.0", "omit-left-join-reverse-scan"},
      {ORACLE_ID__TWIN, "3.31.1", "group-by-generated-real"},
      // Only duplicates are wrong here, so a comparison of sets would miss it.
      {ORACLE_ID__TWIN, "3.34.0", "distinct-partial-unique-index"},
      {ORACLE_ID__STEPS, "3.41.1", "right-join-constant-false-on"},
      {ORACLE_ID__REWRITE, "3.50.4", "rowvalue-in-reordered-affinity"},
      {ORACLE_ID__DML, "3.49.1", "update-rowvalue-in-rowid-index"},
      {ORACLE_ID__DML, "3.31.1", "upsert-generated-column-excluded"},
      // Every plan and every rewrite shares this one.
      {ORACLE_ID__MODEL, "3.52.0", "empty-in-drops-aggregate"},
      {ORACLE_ID__MODEL, "3.31.1", "upsert-generated-column-excluded"},
      {ORACLE_ID__REFERENCE, "3.52.0", "empty-in-drops-aggregate"},
      {ORACLE_ID__REFERENCE, "3.49.1", "update-rowvalue-in-rowid-index"},
  };
  for (size_t i = 0; i < COUNT_OF(bugs); i++) {
    const Case *script =
        case_of_file(arena_format(&test_arena, "tests/sql/wrong/%s.sql", bugs[i].name));
    const Finding *finding = check(bugs[i].version, bugs[i].oracle, script);
    if (!finding || finding->mismatch.check.oracle != bugs[i].oracle ||
        check(NEWEST, bugs[i].oracle, script))
      fail_msg("%s on %s", oracle_name(bugs[i].oracle), bugs[i].name);
  }
}

static void the_error_oracle_reports_corruption(void **state) {
  const Case *script = case_of("CREATE TABLE t(a, k REAL PRIMARY KEY); INSERT INTO t VALUES (1, "
                               "9223372036854775807), (1, 0);"
                               "UPDATE t SET a = NULL; UPDATE OR REPLACE t SET k = 1; SELECT "
                               "DISTINCT * FROM t WHERE a IS NULL");
  const Finding *finding = check(OLDEST, ORACLE_ID__ERROR, script);
  assert_non_null(finding);
  assert_int_equal(finding_kind(finding), KIND_ERROR);
  assert_null(check(NEWEST, ORACLE_ID__ERROR, script));
}

// Just here, an R-tree takes the interruption for corruption.
static void running_out_of_steps_is_never_an_unexpected_error(void **state) {
  const Case *script = case_of(
      "CREATE VIRTUAL TABLE r USING rtree(a, b, c, d, e); INSERT INTO r VALUES (2, 0, 1, 1, 4);"
      "INSERT OR IGNORE INTO r WITH up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < "
      "2000) SELECT n * 2, n % 4, n % 4, n % 5, n % 3 FROM up;"
      "UPDATE r SET a = NULL WHERE d = 0 OR 2 = a; INSERT INTO r(c) SELECT b FROM r;"
      "UPDATE OR REPLACE r SET a = 1 WHERE a IS NOT a OR NOT 1 BETWEEN 1 AND b");
  SessionOptions options = thorough_options(NEWEST);
  options.oracles = 1U << ORACLE_ID__ERROR;
  options.budget = FUZZING_BUDGET;
  Session *session = session_open(&options);
  for (size_t i = 0; i < script->n_statements; i++)
    session_run(session, script->statements[i], NULL);
  assert_non_null(strstr(session_outcome(session)->answer.message, "malformed"));
  assert_int_equal(session_outcome(session)->answer.status, STATUS_OVER_BUDGET);
  assert_null(session_outcome(session)->mismatch);
  session_close(session);
}

static void errors_are_sorted_by_code_and_class(void **state) {
  enum { ERROR = 1, INTERNAL = 2, CORRUPT_INDEX = 779, CONSTRAINT = 19, MISUSE = 21 };
  assert_int_equal(classify_error(ERROR, "integer overflow", true), STATUS_FAILED);
  assert_int_equal(classify_error(CONSTRAINT, "anything", true), STATUS_FAILED);
  assert_int_equal(classify_error(ERROR, "no such column: x", false), STATUS_REJECTED);
  assert_int_equal(classify_error(ERROR, "near \"x\": syntax error", false), STATUS_SYNTAX_ERROR);
  assert_int_equal(classify_error(ERROR, "internal query planner error", false), STATUS_UNEXPECTED);
  assert_int_equal(classify_error(ERROR, "a message never seen before", true), STATUS_UNEXPECTED);
  assert_int_equal(classify_error(INTERNAL, "", true), STATUS_UNEXPECTED);
  assert_int_equal(classify_error(CORRUPT_INDEX, "", true), STATUS_UNEXPECTED);
  assert_int_equal(classify_error(MISUSE, "", false), STATUS_UNEXPECTED);
}

// Nothing here has two legal answers, so an inconclusive check is a fault of its oracle too, unless
// the model has borrowed a value.
static void every_variant_agrees_on_correct_queries(void **state) {
  const Case *script = case_of_file("tests/sql/sound/every-variant.sql");
  SessionOptions options = thorough_options(NEWEST);
  options.reference = release("3.52.0");
  Session *session = session_open(&options);
  bool *agreed = NEW_ARRAY(&test_arena, bool, variant__descriptor.n_values);
  for (size_t i = 0; i < script->n_statements; i++) {
    const Outcome *outcome = session_run(session, script->statements[i], NULL);
    FOR_EACH(result, outcome->checks, outcome->n_checks) {
      agreed[result->variant] = true;
      if (result->verdict != VERDICT_AGREE && result->reason != REASON_BORROWED)
        fail_msg("%s: %s (%s) on %s", ENUM_NAME(variant, result->variant),
                 verdict_name(result->verdict), reason_name(result->reason),
                 print_statement(&test_arena, script->statements[i]));
    }
  }
  session_close(session);
  for (unsigned variant = 0; variant < variant__descriptor.n_values; variant++) {
    // Four apply only to what is wrong and one to a long script. The model's check takes the place
    // of the last. PostgreSQL's own are in its end-to-end test.
    bool is_foreign = variant == VARIANT__PLAN_SOME_SWITCHES || variant == VARIANT__PLAN_GENERIC ||
                      variant == VARIANT__DML_OTHER_PLAN;
    if (!agreed[variant] && !is_foreign && variant != VARIANT__REFERENCE_STEPS &&
        variant != VARIANT__MODEL_COMPILES && variant != VARIANT__ERROR_LOCKS &&
        variant != VARIANT__ERROR_ENDS && variant != VARIANT__REFERENCE_TABLES &&
        variant != VARIANT__DML_OUTCOME)
      fail_msg("%s checked nothing", ENUM_NAME(variant, variant));
  }
}

// No row is legal here, whichever book the LIMIT keeps.
static void a_query_without_order_is_still_checked(void **state) {
  const char *bug =
      "CREATE TABLE book(title); CREATE TABLE loan(back); CREATE INDEX open ON loan(2) WHERE back "
      "IS NULL;"
      "INSERT INTO loan VALUES (31); INSERT INTO book VALUES %s;"
      "SELECT title FROM (SELECT title FROM book LIMIT 1) LEFT JOIN loan WHERE back IS NULL";
  assert_non_null(
      check("3.30.1", ORACLE_ID__NOREC, case_of(arena_format(&test_arena, bug, "('t'), ('t')"))));
  const Case *with_choice = case_of(arena_format(&test_arena, bug, "('t'), ('u')"));
  assert_non_null(check("3.30.1", ORACLE_ID__NOREC, with_choice));
  assert_null(check(NEWEST, ORACLE_ID__NOREC, with_choice));
}

static void a_sweep_finds_the_value_that_a_query_gets_wrong(void **state) {
  const Case *script = case_of("CREATE TABLE t(a INT); CREATE UNIQUE INDEX i ON t(a) WHERE a = 0;"
                               "INSERT INTO t VALUES (0), (7), (7);"
                               "SELECT DISTINCT a FROM t WHERE a = 3");
  assert_null(check(NEWEST, ORACLE_ID__MODEL, script));
  const Finding *finding = check("3.34.0", ORACLE_ID__MODEL, script);
  assert_non_null(finding);
  assert_int_equal(finding->mismatch.check.variant, VARIANT__MODEL_SWEEP);
  assert_non_null(strstr(finding->mismatch.lines->sql, "a = 7"));
  SessionOptions options = thorough_options("3.34.0");
  options.oracles = 1U << ORACLE_ID__MODEL;
  assert_int_equal(finding_reduce(&test_arena, &options, finding)->mismatch.check.variant,
                   VARIANT__MODEL_QUERY);
}

static void two_runs_of_one_plan_are_not_a_check(void **state) {
  Stats stats = {0};
  SessionOptions options = thorough_options(NEWEST);
  options.stats = &stats;
  options.oracles = 1U << ORACLE_ID__PLAN;
  run_case(&test_arena, &options,
           case_of("CREATE TABLE t(a, b); CREATE INDEX i ON t(a); SELECT b FROM t WHERE a IS NULL"),
           NULL);
  assert_in_range(stats.plan_pairs_differing, 1, stats.plan_pairs / 2);
  // The second run of the prepared statement is the one check that is not a pair.
  assert_int_equal(stats.verdicts[ORACLE_ID__PLAN][VERDICT_AGREE], stats.plan_pairs_differing + 1);
}

static void one_case_gives_one_result(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 30; seed++) {
    Stats stats[2] = {{0}};
    SessionOptions options = thorough_options(NEWEST);
    options.every_variant = false;
    for (size_t i = 0; i < 2; i++) {
      options.stats = &stats[i];
      run_case(&test_arena, &options, bred_case(&test_arena, engine_dialect(options.engine), seed),
               NULL);
    }
    assert_true(stats[0].statements > 0);
    assert_memory_equal(&stats[0], &stats[1], sizeof(Stats));
  }
}

static Stats events_of(const char *sql) {
  Stats stats = {0};
  SessionOptions options = {.engine = release(NEWEST), .budget = FUZZING_BUDGET, .stats = &stats};
  run_case(&test_arena, &options,
           case_of(arena_format(&test_arena,
                                ".open f\nPRAGMA page_size = 512; PRAGMA auto_vacuum = 1;"
                                "PRAGMA cache_size = 1; CREATE TABLE t(a); %s",
                                sql)),
           NULL);
  return stats;
}

static void storage_events_are_counted_when_they_happen(void **state) {
  static const char load[] =
      "INSERT INTO t SELECT printf('%400d', value) FROM generate_series(1, 500);";
  Stats quiet = events_of("INSERT INTO t VALUES (1); SELECT a FROM t ORDER BY a");
  Stats split = events_of(load);
  Stats overflow = events_of("INSERT INTO t VALUES (zeroblob(600))");
  Stats spill = events_of(arena_format(&test_arena, "%s SELECT a FROM t ORDER BY a DESC", load));
  assert_false(quiet.cases_with_page_split || quiet.cases_with_overflow ||
               quiet.cases_with_sorter_spill);
  assert_true(split.cases_with_page_split && !split.cases_with_overflow &&
              !split.cases_with_sorter_spill);
  assert_true(overflow.cases_with_overflow && !overflow.cases_with_page_split);
  assert_true(spill.cases_with_sorter_spill);
}

// ---- Triage ----

// The first join is too large to store, and a write that is interrupted rolls everything back.
static void a_check_that_ends_the_transaction_frees_its_lock(void **state) {
  SessionOptions options = thorough_options(NEWEST);
  options.every_variant = false;
  options.budget.steps = 5000;
  Session *session = session_open(&options);
  run_sql(session, ".open data.db\nCREATE TABLE t(a); BEGIN; INSERT INTO t WITH n(i) AS "
                   "(SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 60) SELECT i FROM n");
  Check staging = CHECK__INIT;
  staging.oracle = ORACLE_ID__STEPS;
  staging.variant = VARIANT__STEPS_JOIN_PREFIX;
  const Case *rest = case_of("SELECT x.a, y.a FROM t AS x, t AS y, t AS z LIMIT 1;\n.connection 1\n"
                             ".open data.db\nINSERT INTO t VALUES (1); SELECT count(*) FROM t");
  assert_int_equal(session_replay(session, rest->statements[0], &staging)->checks->reason,
                   REASON_BUDGET);
  for (size_t i = 1; i < rest->n_statements; i++) {
    const Outcome *outcome = session_run_every_variant(session, rest->statements[i]);
    assert_int_equal(outcome->answer.status, STATUS_OK);
    assert_null(outcome->mismatch);
  }
  session_close(session);
}

static Signature signature_of(const char *version, const Case *script) {
  SessionOptions options = thorough_options(version);
  return finding_signature(
      &test_arena, &options,
      finding_reduce(&test_arena, &options, run_case(&test_arena, &options, script, NULL)));
}

static void reduction_keeps_only_what_the_bug_needs(void **state) {
  SessionOptions options = thorough_options("3.30.1");
  const Case *script =
      case_of("CREATE TABLE idle(x); CREATE TABLE t(a INT NOT NULL, b TEXT COLLATE NOCASE); CREATE "
              "TABLE u(c REAL, d);"
              "INSERT INTO t VALUES (4, 'four'), (5, 'five'); CREATE INDEX i ON t(b);"
              "CREATE VIEW v AS SELECT a, b FROM t WHERE a > 0; SELECT * FROM idle;"
              "SELECT DISTINCT upper(v.b), u.c FROM v LEFT JOIN u ON u.d = v.a WHERE (u.c, 'a') <> "
              "(NULL, 'b') AND v.a < 99 ORDER BY 1");
  const Finding *reduced =
      finding_reduce(&test_arena, &options, run_case(&test_arena, &options, script, NULL));
  assert_in_range(reduced->script->n_statements, 1, 4);
  assert_in_range(strlen(print_case(&test_arena, reduced->script)), 1, 170);
  SignatureText signature =
      signature_text(&test_arena, finding_signature(&test_arena, &options, reduced));
  assert_string_equal(signature.cures, "SimplifyJoin");
  assert_non_null(strstr(signature.constructs, "left-join row-value"));
}

// Known findings hide what they cover, so no one of these may cover another.
static void different_bugs_have_different_signatures(void **state) {
  static const char *const names[] = {
      "distinct-left-join-skip-ahead",     "empty-in-drops-aggregate",
      "exists-to-join-or-index",           "right-join-expr-index-stale",
      "rowvalue-range-commuted-collation", "rowvalue-range-without-rowid-collation",
      "transitive-explicit-collate"};
  Signature signatures[COUNT_OF(names)];
  for (size_t i = 0; i < COUNT_OF(names); i++)
    signatures[i] = signature_of(
        "3.52.0", case_of_file(arena_format(&test_arena, "tests/sql/wrong/%s.sql", names[i])));
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    for (size_t j = 0; j < COUNT_OF(names); j++) {
      if (signature_covers(signatures[i], signatures[j]) != (i == j))
        fail_msg("%s and %s", names[i], names[j]);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_oracle_catches_a_real_bug_and_passes_its_fix),
      cmocka_unit_test(the_error_oracle_reports_corruption),
      cmocka_unit_test(a_check_that_ends_the_transaction_frees_its_lock),
      cmocka_unit_test(running_out_of_steps_is_never_an_unexpected_error),
      cmocka_unit_test(errors_are_sorted_by_code_and_class),
      cmocka_unit_test(every_variant_agrees_on_correct_queries),
      cmocka_unit_test(a_query_without_order_is_still_checked),
      cmocka_unit_test(a_sweep_finds_the_value_that_a_query_gets_wrong),
      cmocka_unit_test(two_runs_of_one_plan_are_not_a_check),
      cmocka_unit_test(one_case_gives_one_result),
      cmocka_unit_test(storage_events_are_counted_when_they_happen),
      cmocka_unit_test(reduction_keeps_only_what_the_bug_needs),
      cmocka_unit_test(different_bugs_have_different_signatures),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
