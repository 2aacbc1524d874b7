// Every value of an enum has its row of traits, and the row is enough to print and parse it.
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"
#include "grammar/tree/shape.h"
#include "tests/unit/support.h"

#define FOR_EACH_VALUE(entry, type)                                                                \
  FOR_EACH(entry, type##__descriptor.values, type##__descriptor.n_values)

// `member` is one that no row leaves zero.
#define ASSERT_ROWS(type, row_of, member)                                                          \
  FOR_EACH_VALUE(entry, type) {                                                                    \
    if (!row_of(entry->value) || !row_of(entry->value)->member)                                    \
      fail_msg("%s has no row for %s()", entry->c_name, #row_of);                                  \
  }

static void every_value_has_its_row(void **state) {
  ASSERT_ROWS(verb, verb_traits, words)
  ASSERT_ROWS(pragma_id, pragma_traits, value)
  ASSERT_ROWS(op, operator_of, spelling)
  FOR_EACH_VALUE(entry, fn) {
    if (!function_of(entry->value)->roles &&
        !dialect_kind_of(DIALECT_ID__POSTGRES)->functions[entry->value].roles)
      fail_msg("%s has a row in no dialect", entry->c_name);
  }
  ASSERT_ROWS(join, join_traits, has_row)
  ASSERT_ROWS(constraint__kind, constraint_traits, has_row)
}

static Statement *first_of(const char *sql) {
  return case_of(sql)->statements[0];
}

static void assert_survives_printing(Statement *statement) {
  shape_fix(&test_arena, statement);
  const char *sql = print_statement(&test_arena, statement);
  const Case *parsed = case_of(sql);
  if (parsed->n_statements != 1 || !tree_equal(parsed->statements[0], statement))
    fail_msg("this parses as another tree: %s", sql);
}

// A statement with a name wherever shape_fix would leave an empty one, which does not parse.
static Statement *named_statement(Verb verb) {
  Statement *statement = statement_of(&test_arena, verb, "t");
  statement->table = first_of("CREATE TABLE t(a)")->table;
  statement->index = first_of("CREATE INDEX t ON u(a)")->index;
  statement->trigger = first_of("CREATE TRIGGER t DELETE ON u BEGIN SELECT 1; END")->trigger;
  statement->write = first_of("UPDATE t SET a = 1")->write;
  statement->select = first_of("SELECT 1")->select;
  statement->new_name = "u";
  APPEND(&test_arena, statement, columns, "a");
  return statement;
}

static void every_verb_is_printed_and_parsed(void **state) {
  FOR_EACH_VALUE(verb, verb) {
    if (verb->value != VERB__RAW)
      assert_survives_printing(named_statement((Verb)verb->value));
  }
}

static void every_pragma_keeps_the_value_that_it_takes(void **state) {
  FOR_EACH_VALUE(pragma, pragma_id) {
    Statement *statement = statement_of(&test_arena, VERB__PRAGMA, "");
    statement->pragma = (PragmaId)pragma->value;
    statement->setting = 1;
    assert_survives_printing(statement);
    assert_int_equal(statement->setting, pragma_traits(statement->pragma)->value != TAKES_NOTHING);
  }
}

static void assert_expr_survives_printing(Expr *expr) {
  Statement *statement = first_of("SELECT 1");
  statement->select->cores[0]->results[0]->expr = expr;
  assert_survives_printing(statement);
}

static void every_operator_is_printed_and_parsed(void **state) {
  FOR_EACH_VALUE(op, op) {
    Expr *expr = expr_of(&test_arena, (Op)op->value);
    expr->name = "a";
    expr->negated = true;
    assert_expr_survives_printing(expr);
  }
}

static void every_function_but_the_probes_is_printed_and_parsed(void **state) {
  FOR_EACH_VALUE(fn, fn) {
    Expr *call = expr_call(&test_arena, (Fn)fn->value, NULL);
    call->name = "own";
    // Only the binder tells the kinds of unlisted function apart.
    if (function_has(call->fn, FN_IS_UNLISTED) ? call->fn == FN__unlisted_function
                                               : function_of(call->fn)->family != FAMILY_PROBE)
      assert_expr_survives_printing(call);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_value_has_its_row),
      cmocka_unit_test(every_verb_is_printed_and_parsed),
      cmocka_unit_test(every_pragma_keeps_the_value_that_it_takes),
      cmocka_unit_test(every_operator_is_printed_and_parsed),
      cmocka_unit_test(every_function_but_the_probes_is_printed_and_parsed),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
