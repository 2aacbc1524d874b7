#include "tests/unit/support.h"

#include <string.h>

#define INTEGER(number) ((Value){VALUE_INTEGER, .integer = (number)})
#define REAL(number) ((Value){VALUE_REAL, .real = (number)})
#define BYTES(type, literal) ((Value){type, .bytes = (literal), .length = sizeof(literal) - 1})
#define TEXT(literal) BYTES(VALUE_TEXT, literal)
#define ROWS(width, ...)                                                                           \
  (&(Rows){width, COUNT_OF(((Value[]){__VA_ARGS__})) / (width), (Value[]){__VA_ARGS__}})

static bool same(const Rows *a, const Rows *b) {
  return rows_same_bag(&test_arena, a, b);
}

static void order_does_not_count(void **state) {
  assert_true(
      same(ROWS(1, INTEGER(1), TEXT("a"), INTEGER(1)), ROWS(1, TEXT("a"), INTEGER(1), INTEGER(1))));
}

static void bags_are_not_sets(void **state) {
  assert_false(same(ROWS(1, INTEGER(1), INTEGER(1)), ROWS(1, INTEGER(1))));
  assert_false(same(ROWS(1, INTEGER(1), INTEGER(1), INTEGER(2)),
                    ROWS(1, INTEGER(1), INTEGER(2), INTEGER(2))));
}

static void whole_rows_are_compared(void **state) {
  assert_false(same(ROWS(2, INTEGER(1), INTEGER(2), INTEGER(3), INTEGER(4)),
                    ROWS(2, INTEGER(1), INTEGER(4), INTEGER(3), INTEGER(2))));
}

static void only_type_and_bytes_make_values_the_same(void **state) {
  Value values[] = {INTEGER(1), REAL(1.0),    TEXT("1"),    BYTES(VALUE_BLOB, "1"),
                    TEXT("1 "), INTEGER(0),   REAL(0.0),    REAL(-0.0),
                    TEXT(""),   TEXT("a\0b"), TEXT("a\0c"), {.type = VALUE_NULL}};
  for (size_t i = 0; i < COUNT_OF(values); i++) {
    for (size_t j = 0; j < COUNT_OF(values); j++)
      assert_int_equal(same(&(Rows){1, 1, &values[i]}, &(Rows){1, 1, &values[j]}), i == j);
  }
}

static void twins_match_only_where_they_are_allowed(void **state) {
  const Collation twins[] = {COLLATION__NOCASE, COLLATION__UNCOLLATED};
  const Rows *base = ROWS(2, TEXT("a"), INTEGER(1), INTEGER(2), TEXT("b"));
  assert_true(rows_equal_bag(&test_arena, base,
                             ROWS(2, REAL(2.0), TEXT("b"), TEXT("A"), INTEGER(1)), twins));
  assert_false(rows_equal_bag(&test_arena, base,
                              ROWS(2, TEXT("a"), REAL(1.0), INTEGER(2), TEXT("b")), twins));
  assert_false(rows_equal_bag(&test_arena, base,
                              ROWS(2, TEXT("a "), INTEGER(1), INTEGER(2), TEXT("b")), twins));
}

static void large_integers_compare_exactly_with_reals(void **state) {
  assert_true(
      value_compare(&INTEGER(9007199254740993), &REAL(9007199254740992.0), COLLATION__BINARY) > 0);
  assert_true(value_compare(&INTEGER(INT64_MAX), &REAL(0x1p63), COLLATION__BINARY) < 0);
  assert_true(value_compare(&REAL(-0.5), &INTEGER(0), COLLATION__BINARY) < 0);
}

static void subtraction_counts_duplicates(void **state) {
  Rows rest = rows_minus(&test_arena, ROWS(1, REAL(1.0), TEXT("it's"), REAL(1.0)),
                         ROWS(1, REAL(1.0), INTEGER(7)));
  assert_int_equal(rest.count, 2);
  assert_string_equal(rows_format_row(&test_arena, &rest, 0), "1.0");
  assert_string_equal(rows_format_row(&test_arena, &rest, 1), "'it''s'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(order_does_not_count),
      cmocka_unit_test(bags_are_not_sets),
      cmocka_unit_test(whole_rows_are_compared),
      cmocka_unit_test(only_type_and_bytes_make_values_the_same),
      cmocka_unit_test(twins_match_only_where_they_are_allowed),
      cmocka_unit_test(large_integers_compare_exactly_with_reals),
      cmocka_unit_test(subtraction_counts_duplicates),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
