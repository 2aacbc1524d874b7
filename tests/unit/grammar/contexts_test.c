// Each context takes a statement in, and leaves SQL that runs.
#include "grammar/mutate/contexts.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/syntax/print.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

static const char SET_UP[] = "CREATE TABLE t(a INT, b TEXT); CREATE TABLE u(a, c);"
                             "INSERT INTO t VALUES (1, 'x'), (2, NULL);"
                             "INSERT INTO u VALUES (1, 5), (3, 6);"
                             "CREATE VIEW v(n) AS SELECT c FROM u;";

// In each, instr() stands for the part that reaches a change.
static const char *const STATEMENTS[] = {
    "SELECT a, b FROM t WHERE instr(b, 'x') = 1",
    "SELECT * FROM t JOIN u ON instr(t.b, 'x') = u.a ORDER BY c LIMIT 2",
    "SELECT c FROM u WHERE a IN (SELECT instr(b, 'x') FROM t)",
    "WITH w AS (SELECT instr(b, 'x') AS n FROM t) SELECT n FROM w UNION ALL SELECT c FROM u",
    "SELECT instr(n, 'x') FROM v",
    "UPDATE t SET a = 7 WHERE instr(b, 'x') > 0",
};

static Generator generator_after_set_up(uint64_t seed, Dialect dialect) {
  Generator g = generator_start(options_of(&test_arena, dialect, seed), NULL);
  const Case *set_up = case_of(SET_UP);
  FOR_EACH(statement, set_up->statements, set_up->n_statements) {
    emit(&g, *statement);
  }
  return g;
}

static bool all_compiles(const char *version, const Case *script) {
  Session *session =
      session_open(&(SessionOptions){.engine = release(version), .budget = FUZZING_BUDGET});
  bool compiles = true;
  FOR_EACH(statement, script->statements, script->n_statements) {
    compiles &= !did_not_compile(session_run(session, *statement, NULL)->answer.status);
  }
  session_close(session);
  return compiles;
}

static void each_context_keeps_the_statement_and_runs(void **state) {
  enum { ROUNDS = 36 };
  FOR_EACH(context, CONTEXTS, CONTEXT_COUNT) {
    size_t applied = 0, compiled = 0, kept = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
      arena_reset(&test_arena);
      Generator g = generator_after_set_up(first_seed() + round, engine_dialect(release(NEWEST)));
      Statement *statement = case_of(STATEMENTS[round % COUNT_OF(STATEMENTS)])->statements[0];
      const char *before = arena_format(&test_arena, "%s%s;\n", print_case(&test_arena, g.script),
                                        print_statement(&test_arena, statement));
      bool suits = put_in_context(&g, statement, context);
      assert_int_equal(bind_next(&g, statement)->error.kind, BIND_ERROR_NONE);
      emit(&g, statement);
      const char *after = print_case(&test_arena, g.script);
      if (!suits)
        assert_string_equal(after, before);
      applied += suits && strcmp(after, before) != 0;
      compiled += suits && all_compiles(NEWEST, g.script);
      kept += suits && strstr(after, "instr(");
    }
    if (applied < ROUNDS / 10 || compiled * 100 < applied * 85 || kept * 2 < applied)
      fail_msg("%s: applied %zu times, compiled %zu times, kept the call %zu times", context->name,
               applied, compiled, kept);
  }
}

static void contexts_nest_within_what_an_old_release_has(void **state) {
  enum { ROUNDS = 150 };
  size_t compiled = 0;
  for (uint64_t round = 0; round < ROUNDS; round++) {
    arena_reset(&test_arena);
    Generator g = generator_after_set_up(first_seed() + round, engine_dialect(release("3.36.0")));
    Statement *statement = case_of(STATEMENTS[round % COUNT_OF(STATEMENTS)])->statements[0];
    for (int depth = 0; depth < 3; depth++)
      put_in_some_context(&g, statement);
    emit(&g, statement);
    compiled += all_compiles("3.36.0", g.script);
  }
  assert_in_range(compiled, ROUNDS * 85 / 100, ROUNDS);
}

static void an_indexed_column_becomes_one_expression_everywhere(void **state) {
  Generator g = generator_start(options_of(&test_arena, FULL_DIALECT, first_seed()), NULL);
  Case *set_up = case_of("CREATE TABLE t(a, b); CREATE INDEX i ON t(a)");
  Statement *query = case_of("SELECT b FROM t WHERE a = 1")->statements[0];
  index_an_expression(&g, set_up, query);
  const Expr *key = set_up->statements[1]->index->key[0]->expr;
  assert_true(key->n_args > 0);
  assert_true(tree_equal(key, query->select->cores[0]->where->args[0]));
}

static void a_written_seed_keeps_its_set_up(void **state) {
  const char *set_up = print_case(&test_arena, case_of(SET_UP));
  const Case *seed = case_of(arena_format(&test_arena, "%s%s", SET_UP, STATEMENTS[0]));
  const Case *varied = vary_last_statement(options_of(&test_arena, FULL_DIALECT, 1), seed);
  assert_memory_equal(print_case(&test_arena, varied), set_up, strlen(set_up));
  assert_true(varied->n_statements > seed->n_statements + FEWEST_CHECKED / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_context_keeps_the_statement_and_runs),
      cmocka_unit_test(contexts_nest_within_what_an_old_release_has),
      cmocka_unit_test(an_indexed_column_becomes_one_expression_everywhere),
      cmocka_unit_test(a_written_seed_keeps_its_set_up),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
