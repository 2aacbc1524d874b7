#include "cli/campaign/triage/novelty.h"
#include "tests/unit/support.h"

#define TABLE "CREATE TABLE t(a, b); "

static FieldSet fields(const char *sql) {
  return field_set_of(case_of(sql));
}

static void learn(Novelty *novelty, const char *found, const char *reduced) {
  FieldSet report = fields(found), kept = fields(reduced);
  novelty_learn(novelty, &report, &kept);
}

static double chance(const Novelty *novelty, const char *sql) {
  FieldSet report = fields(sql);
  return novelty_of(novelty, &report);
}

static void a_report_that_lacks_what_a_cause_needs_is_new(void **state) {
  Novelty novelty = {.arena = &test_arena};
  learn(&novelty, TABLE "SELECT DISTINCT a FROM t LIMIT 1;", TABLE "SELECT a FROM t LIMIT 1;");
  assert_true(chance(&novelty, TABLE "SELECT DISTINCT a FROM t;") == 1);
  assert_true(chance(&novelty, TABLE "SELECT a FROM t WHERE b LIMIT 2;") < 1);
}

static void each_outcome_moves_the_guess(void **state) {
  const char *both = TABLE "SELECT DISTINCT a FROM t LIMIT 1;";
  const char *limit = TABLE "SELECT a FROM t LIMIT 1;";
  Novelty novelty = {.arena = &test_arena};
  learn(&novelty, both, limit);
  double after_one = chance(&novelty, limit);
  learn(&novelty, both, limit);
  double after_repeat = chance(&novelty, limit);
  learn(&novelty, both, TABLE "SELECT DISTINCT a FROM t;");
  assert_true(after_repeat < after_one);
  assert_true(chance(&novelty, limit) > after_repeat);
}

static void a_report_without_a_finding_is_no_cause(void **state) {
  Novelty novelty = {.arena = &test_arena};
  FieldSet report = fields(TABLE "SELECT a FROM t;");
  novelty_learn(&novelty, &report, NULL);
  assert_true(novelty_of(&novelty, &report) == 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_report_that_lacks_what_a_cause_needs_is_new),
      cmocka_unit_test(each_outcome_moves_the_guess),
      cmocka_unit_test(a_report_without_a_finding_is_no_cause),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
