// The comparison of the programs that two databases compile a statement to.
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/generate/generate.h"
#include "grammar/tree/verbs.h"
#include "harness/driver/database.h"
#include "tests/unit/support.h"

#include <stdlib.h>

// The statements end with NULL.
static Database *database_after(const char *const *statements) {
  Database *database = database_open(release(NEWEST), FUZZING_BUDGET, NULL);
  for (; *statements; statements++)
    assert_int_equal(database_run(database, &test_arena, *statements, NULL).status, STATUS_OK);
  return database;
}

static uint64_t difference(const char *const *first, const char *const *second, const char *sql) {
  Database *databases[] = {database_after(first), database_after(second)};
  uint64_t kind = database_program_difference(databases[0], databases[1], &test_arena, sql);
  database_close(databases[0]);
  database_close(databases[1]);
  return kind;
}

static const char *const PLAIN[] = {"CREATE TABLE t(a, b)", NULL};

static void history_is_no_difference(void **state) {
  const char *const later[] = {"CREATE TABLE first(x)", "CREATE TABLE t(a, b)", NULL};
  assert_int_equal(difference(PLAIN, later, "SELECT a FROM t, json_each('[1]') WHERE b = 1"), 0);
  assert_int_equal(difference(PLAIN, later, "DELETE FROM t"), 0);
  assert_int_equal(difference(PLAIN, later, "SELECT x FROM first"), 0);
}

static void a_kind_goes_by_what_differs_and_not_by_the_constants(void **state) {
  const char *const indexed[] = {"CREATE TABLE t(a, b)", "CREATE INDEX i ON t(b)", NULL};
  const char *const collated[] = {"CREATE TABLE t(a, b COLLATE NOCASE)", NULL};
  uint64_t of_plan = difference(PLAIN, indexed, "SELECT a FROM t WHERE b = 1");
  uint64_t of_operand = difference(PLAIN, collated, "SELECT a FROM t WHERE b = 1");
  assert_int_not_equal(of_plan, 0);
  assert_int_not_equal(of_operand, 0);
  assert_int_not_equal(of_plan, of_operand);
  assert_int_equal(difference(PLAIN, indexed, "SELECT a FROM t WHERE b = 2"), of_plan);
}

static void what_a_module_is_asked_to_search_counts(void **state) {
  const char *const first[] = {"CREATE VIRTUAL TABLE f USING fts5(a, b)", NULL};
  const char *const second[] = {"CREATE VIRTUAL TABLE f USING fts5(b, a)", NULL};
  assert_int_not_equal(difference(first, second, "SELECT rowid FROM f WHERE a MATCH 'x'"), 0);
  assert_int_equal(difference(first, second, "SELECT rowid FROM f WHERE f MATCH 'x'"), 0);
}

// ---- In a session, where only the engine is sent the oracles' SQL ----

static size_t n_compared, n_differing;

static void count_difference(Session *session, const Case *so_far, const Outcome *outcome) {
  if (!is_query_or_write(so_far->statements[so_far->n_statements - 1]->verb))
    return;
  n_compared++;
  n_differing += session_program_difference(session) != 0;
}

// One file that is loaded twice would be one engine.
static Engine *copy_of_release(const char *version) {
  const char *path =
      arena_format(&test_arena, "%s/%s.so", getenv("PLANFUZZ_TEST_ENGINES"), version);
  const char *error = NULL;
  Engine *copy = engine_kind()->load(memory_file_copy(&test_arena, path).path, &error);
  assert_non_null(copy);
  return copy;
}

static SessionOptions comparing(const char *version, Engine *base) {
  SessionOptions options = thorough_options(version);
  options.base = options.reference = base;
  options.compares_programs = true;
  options.observe = count_difference;
  n_compared = n_differing = 0;
  return options;
}

static void a_build_never_differs_from_its_copy(void **state) {
  enum { CASES = 40, CASE_BYTES = 16384 };
  // The planner keeps the deleted statistics, until a check makes it read the schema again.
  const Case *stale = case_of("CREATE TABLE t(a, b); CREATE INDEX i ON t(a);"
                              "CREATE INDEX j ON t(b); INSERT INTO t VALUES (1, 2), (3, 4);"
                              "ANALYZE; DELETE FROM sqlite_stat1;"
                              "SELECT * FROM t WHERE a = 1 AND b = 2;"
                              "DELETE FROM t WHERE a > 1 AND b IN (1, 2, 3, 4, 5, 6);");
  const char *const versions[] = {"3.41.1", NEWEST};
  FOR_EACH(version, versions, COUNT_OF(versions)) {
    SessionOptions options = comparing(*version, copy_of_release(*version));
    run_case(&test_arena, &options, stale, NULL);
    options.every_variant = false;
    for (uint64_t seed = first_seed(); seed < first_seed() + CASES; seed++) {
      MutationOptions making = {&test_arena, engine_dialect(options.engine), seed, CASE_BYTES};
      run_case(&test_arena, &options, generate_case(making), NULL);
    }
    assert_true(n_compared > CASES);
    assert_int_equal(n_differing, 0);
  }
}

// The newer release keeps a real in other operands.
static void a_real_difference_counts_after_checks_that_change_the_schema(void **state) {
  SessionOptions options = comparing(NEWEST, release("3.41.1"));
  run_case(&test_arena, &options,
           case_of("CREATE TABLE t(a); CREATE INDEX i ON t(a);"
                   "SELECT a FROM t WHERE a > 1.5; SELECT a FROM t WHERE a < 2.5;"),
           NULL);
  assert_int_equal(n_differing, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(history_is_no_difference),
      cmocka_unit_test(a_kind_goes_by_what_differs_and_not_by_the_constants),
      cmocka_unit_test(what_a_module_is_asked_to_search_counts),
      cmocka_unit_test(a_build_never_differs_from_its_copy),
      cmocka_unit_test(a_real_difference_counts_after_checks_that_change_the_schema),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
