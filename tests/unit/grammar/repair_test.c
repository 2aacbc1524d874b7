// What repair leaves of a statement that it cannot mend.
#include "grammar/bind/bind.h"
#include "grammar/bind/repair.h"
#include "grammar/dialects/sqlite/releases.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "tests/unit/support.h"

#include <string.h>

// The mutator may bind a statement that it has dropped, to see which index would suit it.
static void a_statement_that_has_no_table_is_still_a_whole_tree(void **state) {
  static const char sql[] = "CREATE INDEX i ON gone(a);\nDELETE FROM gone;\n";
  const Dialect dialect = sqlite_dialect(3041001, 0);
  Case *script = parse_case(&test_arena, sql, strlen(sql));
  FOR_EACH(statement, script->statements, script->n_statements) {
    Catalog empty = {0};
    assert_false(settle_statement(&test_arena, &empty, dialect, *statement));
    assert_int_equal(bind_statement(&test_arena, &empty, dialect, *statement)->error.kind,
                     BIND_ERROR_NO_TABLE);
  }
  assert_string_equal(print_case(&test_arena, script), sql);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_statement_that_has_no_table_is_still_a_whole_tree),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
