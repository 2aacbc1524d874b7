// Stand-ins keep what a query can tell of the values, and nothing else.
#include "grammar/base/random.h"
#include "grammar/base/text.h"
#include "grammar/reduce/mask.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "grammar/values/rows.h"
#include "tests/unit/support.h"

#include <stdlib.h>
#include <string.h>

static const char *masked(const char *sql) {
  Case *script = parse_case(&test_arena, sql, strlen(sql));
  assert_true(mask_values(&test_arena, script));
  return print_case(&test_arena, script);
}

static void text_keeps_only_its_shape(void **state) {
  assert_string_equal(masked("SELECT 'Zoe@ex.org', 'zoe@EX.org', 'tom@ex.org' LIKE 'to%', 'F';"),
                      "SELECT 'Haa@aa.aaa', 'haa@AA.aaa', 'gaa@aa.aaa' LIKE 'ga%', 'F';\n");
  assert_string_equal(masked("SELECT '2024-12-25 09:30', x'ff80';"),
                      "SELECT '1011-11-11 01:10', x'0000';\n");
  assert_string_equal(masked("SELECT '{\"key\":[true,null,\"x\\n\"]}', '[untrue]';"),
                      "SELECT '{\"aaa\":[true,null,\"a\\n\"]}', '[aaaaaa]';\n");
}

static void what_the_schema_spells_out_stays(void **state) {
  const char *sql = masked("CREATE TABLE t(a CHECK (a >= 18), b CHECK (b IN ('new', 'paid')));"
                           "INSERT INTO t VALUES (73, 'paid'), (-4711, 'other'), (3, 'new');");
  assert_non_null(strstr(sql, "VALUES (19, 'paid'), (-20, 'oaaaa'), (3, 'new')"));
}

static void a_statement_that_has_no_tree_is_not_vouched_for(void **state) {
  static const char sql[] = "EXPLAIN SELECT 'secret';";
  assert_false(mask_values(&test_arena, parse_case(&test_arena, sql, strlen(sql))));
}

static Expr *some_literal(Random *random) {
  static const char *const pieces[] = {"a", "B", "b", "z", "0", "7", "9", " ", "_", "é", "ࠁ", "😀"};
  Arena *arena = &test_arena;
  int number = (int)random_below(random, 400) - 200;
  const char *text = "";
  for (size_t left = random_below(random, 4); left; left--)
    text = arena_format(arena, "%s%s", text, pieces[random_below(random, COUNT_OF(pieces))]);
  switch (random_below(random, 4)) {
  case 0: return expr_integer(arena, number);
  case 1: return expr_real(arena, arena_format(arena, "%.2f", number / 4.0));
  case 2: return expr_bytes(arena, OP__BLOB, text, strlen(text));
  default: return expr_bytes(arena, OP__TEXT, text, strlen(text));
  }
}

static Value value_of(const Expr *literal) {
  if (literal->op == OP__INTEGER)
    return (Value){VALUE_INTEGER, .integer = literal->integer};
  if (literal->op == OP__REAL)
    return (Value){VALUE_REAL, .real = strtod(literal->name, NULL)};
  return (Value){literal->op == OP__TEXT ? VALUE_TEXT : VALUE_BLOB,
                 .bytes = arena_text(&test_arena, (char *)literal->data.data, literal->data.len),
                 .length = literal->data.len};
}

static int sign_of_comparison(const Value *values, size_t a, size_t b, Collation collation) {
  int order = value_compare(&values[a], &values[b], collation);
  return (order > 0) - (order < 0);
}

// The first few are in the schema.
static void every_comparison_comes_out_as_before(void **state) {
  enum { COUNT = 80, IN_SCHEMA = 10 };
  for (uint64_t seed = first_seed(); seed < first_seed() + 50; seed++) {
    Random random = {seed};
    Case *script = NODE(&test_arena, case);
    Expr *literals[COUNT];
    Value before[COUNT], after[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
      Statement *statement =
          statement_of(&test_arena, i < IN_SCHEMA ? VERB__CREATE_VIEW : VERB__SELECT, "");
      statement->select = select_of(&test_arena, NODE(&test_arena, core));
      statement->select->limit = literals[i] = some_literal(&random);
      before[i] = value_of(literals[i]);
      PUSH(&test_arena, script, statements, statement);
    }
    mask_values(&test_arena, script);
    for (size_t i = 0; i < COUNT; i++) {
      after[i] = value_of(literals[i]);
      assert_int_equal(after[i].type, before[i].type);
      assert_true(after[i].type != VALUE_TEXT || is_valid_utf8(after[i].bytes, after[i].length));
      assert_true(i >= IN_SCHEMA || !value_compare(&before[i], &after[i], COLLATION__BINARY));
      for (size_t j = 0; j < i; j++) {
        for (Collation by = COLLATION__BINARY; by <= COLLATION__RTRIM; by++)
          assert_int_equal(sign_of_comparison(before, i, j, by),
                           sign_of_comparison(after, i, j, by));
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(text_keeps_only_its_shape),
      cmocka_unit_test(what_the_schema_spells_out_stays),
      cmocka_unit_test(a_statement_that_has_no_tree_is_not_vouched_for),
      cmocka_unit_test(every_comparison_comes_out_as_before),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
