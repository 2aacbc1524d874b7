// A dialect can lack any one feature, and its cases then do without it.
#include "grammar/bind/repair.h"
#include "grammar/dialects/sqlite/releases.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

static size_t count_named(int first, int end) {
  size_t count = 0;
  for (int feature = first; feature < end; feature++)
    count += feature_name(&test_arena, feature) != NULL;
  return count;
}

static void every_value_of_the_enums_is_a_feature_with_a_name(void **state) {
  assert_int_equal(count_named(0, FEATURE_VERB), FEATURE_VERB);
  assert_int_equal(count_named(FEATURE_VERB, FEATURE_OPERATOR), verb__descriptor.n_values);
  assert_int_equal(count_named(FEATURE_OPERATOR, FEATURE_FUNCTION), op__descriptor.n_values);
  assert_int_equal(count_named(FEATURE_FUNCTION, FEATURE_PRAGMA), fn__descriptor.n_values);
  assert_int_equal(count_named(FEATURE_PRAGMA, FEATURE_MODULE), pragma_id__descriptor.n_values);
  assert_int_equal(count_named(FEATURE_MODULE, FEATURE_JOIN), module__descriptor.n_values);
  assert_int_equal(count_named(FEATURE_JOIN, FEATURE_COUNT), join__descriptor.n_values);
  assert_string_equal(feature_name(&test_arena, FEATURE_RETURNING), "RETURNING");
  assert_string_equal(feature_name(&test_arena, FEATURE_FUNCTION + FN__concat), "function concat");
}

static bool has_in(int release, unsigned lacked_parts, Feature feature) {
  Dialect dialect = sqlite_dialect(release, lacked_parts);
  return dialect_has(&dialect, feature);
}

static void a_build_of_sqlite_has_what_its_release_and_its_parts_bring(void **state) {
  assert_false(has_in(3038005, 0, FEATURE_JOIN + JOIN__RIGHT));
  assert_true(has_in(3039000, 0, FEATURE_JOIN + JOIN__RIGHT));
  assert_false(has_in(3054001, LACKS_JSON, FEATURE_FUNCTION + FN__json_group_array));
  assert_true(has_in(3054001, LACKS_JSON, FEATURE_FUNCTION + FN__pi));
  for (int feature = 0; feature < FEATURE_COUNT; feature++)
    assert_true(has_in(3054001, 0, feature));
}

static bool note_features(void *node, void *context) {
  bool *used = context;
  const Expr *expr = node;
  const Statement *statement = node;
  if (IS_NODE(node, expr)) {
    used[FEATURE_OPERATOR + expr->op] = true;
    used[FEATURE_FUNCTION + expr->fn] |= expr->op == OP__CALL;
  } else if (IS_NODE(node, statement)) {
    used[FEATURE_VERB + statement->verb] = true;
    used[FEATURE_PRAGMA + statement->pragma] |= statement->verb == VERB__PRAGMA;
    used[FEATURE_MODULE + statement->module] |= statement->verb == VERB__CREATE_VIRTUAL_TABLE;
    used[FEATURE_RETURNING] |= statement->write && statement->write->n_returning;
  } else if (IS_NODE(node, source)) {
    used[FEATURE_JOIN + ((const Source *)node)->join] = true;
  }
  return true;
}

static void assert_goes_without(const Case *script, Feature feature) {
  bool used[FEATURE_COUNT] = {0};
  tree_walk(script, note_features, used);
  if (used[feature])
    fail_msg("a case has %s, which its dialect lacks", feature_name(&test_arena, feature));
}

// Each is taken from a seed whose case would use it.
static void each_feature_can_be_absent_by_itself(void **state) {
  bool is_done[FEATURE_COUNT] = {[FEATURE_OPERATOR + OP__NULL] = true,
                                 [FEATURE_OPERATOR + OP__INTEGER] = true,
                                 [FEATURE_OPERATOR + OP__COLUMN] = true,
                                 [FEATURE_JOIN + JOIN__COMMA] = true};
  size_t tried = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 1000; seed++) {
    arena_reset(&test_arena);
    const Case *full = bred_case(&test_arena, FULL_DIALECT, seed);
    Bytes input = case_pack(&test_arena, full);
    bool used[FEATURE_COUNT] = {0};
    tree_walk(full, note_features, used);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
      if (!used[feature] || is_done[feature])
        continue;
      Dialect dialect = FULL_DIALECT;
      dialect_remove(&dialect, feature);
      assert_goes_without(bred_case(&test_arena, dialect, seed), feature);
      assert_goes_without(case_from_fuzz_input(&test_arena, input.data, input.size, dialect),
                          feature);
      is_done[feature] = true;
      tried++;
    }
  }
  assert_true(tried > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_value_of_the_enums_is_a_feature_with_a_name),
      cmocka_unit_test(a_build_of_sqlite_has_what_its_release_and_its_parts_bring),
      cmocka_unit_test(each_feature_can_be_absent_by_itself),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
