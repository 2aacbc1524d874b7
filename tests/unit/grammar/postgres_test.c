// PostgreSQL's dialect, without an engine: its generator, printer, parser and reducer.
#include "grammar/bind/bind.h"
#include "grammar/generate/generator.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/dialect_kind.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/wire.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <string.h>

static Case *fresh_case(uint64_t seed) {
  arena_reset(&test_arena);
  return generate_case(options_of(&test_arena, DIALECT_KIND->of_release(0), seed));
}

static const char *reprinted(const char *sql) {
  return print_case(&test_arena, case_of(sql));
}

static bool clear_alias(void *node, void *context) {
  if (IS_NODE(node, result))
    ((Result *)node)->alias = "";
  return true;
}

// The parser gives a result the name that PostgreSQL would.
static const char *printed_without_aliases(Statement *statement) {
  tree_walk(statement, clear_alias, NULL);
  return print_statement(&test_arena, statement);
}

static void what_is_printed_reads_back_the_same(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 100; seed++) {
    const Case *script = fresh_case(seed);
    FOR_EACH(statement, script->statements, script->n_statements) {
      Statement *read = case_of(print_statement(&test_arena, *statement))->statements[0];
      assert_string_equal(printed_without_aliases(read), printed_without_aliases(*statement));
    }
  }
}

static void nearly_all_statements_bind(void **state) {
  size_t all = 0, bound_well = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 100; seed++) {
    const Case *script = fresh_case(seed);
    Catalog catalog = {0};
    FOR_EACH(statement, script->statements, script->n_statements) {
      const Bound *bound = bind_statement(&test_arena, &catalog, FULL_DIALECT, *statement);
      catalog_apply_bound(&catalog, &test_arena, *statement, bound);
      bound_well += bound->error.kind == BIND_ERROR_NONE;
      all++;
    }
  }
  assert_true(bound_well * 100 > all * 98);
}

static void the_generator_reaches_the_dialects_own_features(void **state) {
  const char *wanted[] = {"PARTITION BY RANGE",
                          "PARTITION BY LIST",
                          "PARTITION BY HASH",
                          " DEFAULT;",
                          "MINVALUE",
                          "MAXVALUE",
                          "USING brin",
                          "USING hash",
                          " INCLUDE",
                          "GENERATED ALWAYS",
                          "REFERENCES",
                          "deterministic = false",
                          "LATERAL",
                          " ANY (",
                          " ALL (",
                          "ARRAY[",
                          "GROUPING SETS",
                          "ROLLUP",
                          "CUBE",
                          "DISTINCT ON",
                          "EXCLUDE",
                          "INTERSECT ALL",
                          "EXCEPT ALL",
                          "RECURSIVE",
                          "generate_series",
                          "unnest",
                          "ON CONFLICT",
                          "MERGE INTO",
                          "NaN",
                          "DROP COLUMN",
                          "JOIN unnest(",
                          "LATERAL (VALUES",
                          "nth_value",
                          "BY RANGE ((",
                          "FOLLOWING AND"};
  for (uint64_t seed = first_seed(); seed < first_seed() + 400; seed++) {
    const char *sql = print_case(&test_arena, fresh_case(seed));
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
      wanted[i] = strstr(sql, wanted[i]) ? "" : wanted[i];
  }
  FOR_EACH(one, wanted, COUNT_OF(wanted)) {
    assert_string_equal(*one, "");
  }
}

static void a_mutant_is_saved_as_it_is(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 200; seed++) {
    arena_reset(&test_arena);
    const Case *script = bred_case(&test_arena, DIALECT_KIND->of_release(0), seed);
    if (seed % 2)
      script = build_on_case(options_of(&test_arena, DIALECT_KIND->of_release(0), seed), script);
    Bytes packed = case_pack(&test_arena, script);
    assert_true(tree_equal(case_unpack(&test_arena, packed.data, packed.size), script));
  }
}

static void a_varied_case_is_saved_as_it_is(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 300; seed++) {
    Case *script = fresh_case(seed);
    for (uint64_t round = 0; round < 3; round++) {
      script = vary_case(options_of(&test_arena, DIALECT_KIND->of_release(0), seed << 8 | round),
                         script);
      Bytes packed = case_pack(&test_arena, script);
      assert_true(tree_equal(case_unpack(&test_arena, packed.data, packed.size), script));
    }
  }
}

static void any_partitioned_table_of_a_user_can_be_built_on(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 2000; seed++) {
    arena_reset(&test_arena);
    const Case *own = case_of("CREATE TABLE t(a int) PARTITION BY RANGE ((1 + a));"
                              "CREATE TABLE u(a uuid) PARTITION BY RANGE (a);"
                              "SELECT * FROM t, u;");
    Generator generator =
        generator_start(options_of(&test_arena, DIALECT_KIND->of_release(0), seed), own);
    FOR_EACH(statement, own->statements, own->n_statements) {
      emit(&generator, *statement);
    }
    generator.make->table(&generator);
    assert_true(generator.script->n_statements > own->n_statements);
  }
}

static bool is_well_typed(const char *query) {
  const Case *script = case_of(
      arena_format(&test_arena, "CREATE TABLE t(i int, n numeric, s text, b bool); %s", query));
  Catalog catalog = {0};
  const Bound *bound = NULL;
  FOR_EACH(statement, script->statements, script->n_statements) {
    bound = bind_statement(&test_arena, &catalog, FULL_DIALECT, *statement);
    catalog_apply_bound(&catalog, &test_arena, *statement, bound);
  }
  return DIALECT_KIND->productions->is_well_typed(&test_arena, bound);
}

static void what_the_engine_would_reject_is_told_apart(void **state) {
  assert_true(is_well_typed("SELECT i + n, lower(s) FROM t WHERE b AND i IN (SELECT n FROM t)"));
  assert_true(is_well_typed("SELECT s, sum(i) FROM t GROUP BY s HAVING s < 'a' ORDER BY 2"));
  assert_false(is_well_typed("SELECT i FROM t WHERE i"));
  assert_false(is_well_typed("SELECT i FROM t WHERE i = s"));
  assert_false(is_well_typed("SELECT sum(s) FROM t"));
  assert_false(is_well_typed("SELECT i FROM t GROUP BY s"));
  assert_false(is_well_typed("SELECT DISTINCT i FROM t ORDER BY s"));
  assert_false(is_well_typed("SELECT i FROM t UNION SELECT s FROM t"));
}

static void a_spare_alias_is_the_same_wherever_its_statement_stands(void **state) {
  assert_string_equal(reprinted("SELECT 1 FROM (SELECT 2); SELECT 1 FROM (SELECT 2), (SELECT 3);"),
                      "SELECT 1 FROM (SELECT 2) AS unnamed1;\n"
                      "SELECT 1 FROM (SELECT 2) AS unnamed1, (SELECT 3) AS unnamed2;\n");
}

static void operators_keep_their_meaning(void **state) {
  static const char *const same[] = {
      "SELECT (-1)::text;\n",
      "SELECT (1 < 2) = (2 < 3);\n",
      "SELECT (a IS NULL) = b FROM t;\n",
      "(SELECT 1 UNION SELECT 2) INTERSECT SELECT 3;\n",
      "SELECT 1 IN ((SELECT 1 UNION SELECT 2) INTERSECT SELECT 3);\n",
  };
  FOR_EACH(sql, same, COUNT_OF(same)) {
    assert_string_equal(reprinted(*sql), *sql);
  }
}

static bool has_distinct_on(const Case *candidate, void *context) {
  return strstr(print_case(&test_arena, candidate), "DISTINCT ON (a) a FROM t WHERE");
}

static void a_case_shrinks_out_of_its_partitions(void **state) {
  const Case *script = case_of("CREATE TABLE t(z int, a int, b text) PARTITION BY LIST (a);"
                               "ALTER TABLE t DROP COLUMN z;"
                               "CREATE TABLE p PARTITION OF t FOR VALUES IN (1);"
                               "SET enable_sort = off;"
                               "SELECT DISTINCT ON (a) a FROM t WHERE b = ANY (ARRAY['x']);");
  const char *sql =
      print_case(&test_arena, shrink_case(&test_arena, script, has_distinct_on, NULL, SIZE_MAX));
  assert_null(strstr(sql, "PARTITION"));
  assert_null(strstr(sql, "ALTER"));
  assert_null(strstr(sql, "SET"));
  assert_null(strstr(sql, "ARRAY"));
}

int main(void) {
  DIALECT_KIND = dialect_kind_of(DIALECT_ID__POSTGRES);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_printed_reads_back_the_same),
      cmocka_unit_test(nearly_all_statements_bind),
      cmocka_unit_test(the_generator_reaches_the_dialects_own_features),
      cmocka_unit_test(a_mutant_is_saved_as_it_is),
      cmocka_unit_test(a_varied_case_is_saved_as_it_is),
      cmocka_unit_test(any_partitioned_table_of_a_user_can_be_built_on),
      cmocka_unit_test(what_the_engine_would_reject_is_told_apart),
      cmocka_unit_test(a_spare_alias_is_the_same_wherever_its_statement_stands),
      cmocka_unit_test(operators_keep_their_meaning),
      cmocka_unit_test(a_case_shrinks_out_of_its_partitions),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
