// A change's constants are read from its code, and its hints end up in the generated SQL.
#include "cli/change/constants.h"
#include "grammar/bind/repair.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/syntax/print.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <inttypes.h>

static Constants *constants_of(const char *code) {
  Constants *constants = NEW(&test_arena, Constants);
  constants_read_line(constants, code);
  return constants;
}

static const char *listed(const Constants *constants) {
  Text text = {.arena = &test_arena};
  FOR_EACH(constant, constants->items, constants->count) {
    if (constant->kind == CONSTANT_IS_INTEGER)
      text_format(&text, "%" PRIu64 " ", constant->integer);
    else if (constant->kind == CONSTANT_IS_REAL)
      text_format(&text, "%.1e ", constant->real);
    else
      text_format(&text, "<%s> ", constant->text);
  }
  return text_string(&text);
}

static void each_literal_of_c_is_read_once_and_in_order(void **state) {
  assert_string_equal(listed(constants_of("if( u8x==0x7fULL || n>010 || r<1.5e+18 || n==127 )")),
                      "127 8 1.5e+18 ");
  assert_string_equal(listed(constants_of("c=='\\\\' ? 'u' : '\\'', \"a\\t\\x41\\101 7\"")),
                      "<\\> <u> <'> <a\tAA 7> ");
}

static void what_no_literal_could_hold_is_left_out(void **state) {
  assert_string_equal(listed(constants_of("'\\0' \"\\377\" \"\" 1e999 \"a message that is far too "
                                          "long to be a keyword\" '\\")),
                      "");
}

// The variants of the script's last statement.
static const char *varied_sql(const char *sql, Hints hints, Dialect dialect) {
  Text all = {.arena = &test_arena};
  for (uint64_t seed = first_seed(); seed < first_seed() + 150; seed++) {
    MutationOptions options = options_of(&test_arena, dialect, seed);
    options.hints = hints;
    const Case *script = vary_case(options, case_of(sql));
    Bytes packed = case_pack(&test_arena, script);
    assert_true(
        tree_equal(script, case_from_fuzz_input(&test_arena, packed.data, packed.size, dialect)));
    text_add(&all, print_case(&test_arena, script));
  }
  return text_string(&all);
}

static void constants_and_their_neighbours_become_values(void **state) {
  static const char *const wanted[] = {"(777000)", "777001", "776999", "'777000'",
                                       "77.7000",  "d\\u",   "'\\u'"};
  const char *sql = "CREATE TABLE t(a); INSERT INTO t VALUES (1); SELECT 'abcd' FROM t WHERE a > 2";
  const char *hinted = varied_sql(sql, (Hints){constants_of("'\\\\' 'u' 777000")}, FULL_DIALECT);
  const char *plain = varied_sql(sql, (Hints){0}, FULL_DIALECT);
  FOR_EACH(text, wanted, COUNT_OF(wanted)) {
    if (!strstr(hinted, *text) || strstr(plain, *text))
      fail_msg("%s", *text);
  }
}

static size_t occurrences(const char *text, const char *part) {
  size_t count = 0;
  for (; (text = strstr(text, part)); text++)
    count++;
  return count;
}

static void functions_that_the_base_lacks_are_called_often(void **state) {
  static const Vocabulary old = {1, {{"kept", 1, FN__unlisted_scalar, false, true}}};
  static const Vocabulary grown = {3,
                                   {{"added", 2, FN__unlisted_scalar, false, true},
                                    {"harmful", 1, FN__unlisted_scalar, true, false},
                                    {"kept", 1, FN__unlisted_scalar, false, true}}};
  Dialect engine = {.vocabulary = &grown}, base = {.vocabulary = &old};
  dialect_remove(&base, FEATURE_FUNCTION + FN__unistr);
  Hints hints = {.functions = new_functions_of(&test_arena, engine, base)};
  assert_int_equal(hints.functions.n_items, 2);
  const char *sql = varied_sql("CREATE TABLE t(a); SELECT a FROM t", hints, engine);
  assert_true(occurrences(sql, "added(") > 20 + 3 * occurrences(sql, "kept("));
  assert_true(occurrences(sql, "unistr(") > 20 + 3 * occurrences(sql, "unicode("));
  assert_int_equal(occurrences(sql, "harmful("), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_literal_of_c_is_read_once_and_in_order),
      cmocka_unit_test(what_no_literal_could_hold_is_left_out),
      cmocka_unit_test(constants_and_their_neighbours_become_values),
      cmocka_unit_test(functions_that_the_base_lacks_are_called_often),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
