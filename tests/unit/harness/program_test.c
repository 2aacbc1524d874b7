// The comparison of the programs that two databases compile a statement to.
#include "harness/driver/database.h"
#include "tests/unit/support.h"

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(history_is_no_difference),
      cmocka_unit_test(a_kind_goes_by_what_differs_and_not_by_the_constants),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
