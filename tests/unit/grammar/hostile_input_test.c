// Bytes that no mutator of ours would write, as AFL++'s own or a truncated file can.
#include "grammar/base/random.h"
#include "grammar/bind/repair.h"
#include "grammar/syntax/print.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <string.h>
#include <unistd.h>

static Stats stats;

// Does all that a fuzz target does with an input. Returns whether the input was a case.
static bool feed(const uint8_t *data, size_t size) {
  Arena arena = {0};
  SessionOptions options = thorough_options(NEWEST);
  options.every_variant = false;
  options.stats = &stats;
  Dialect dialect = engine_dialect(options.engine);
  const Case *script = case_from_fuzz_input(&arena, data, size, dialect);
  if (script)
    run_case(&arena, &options, script, NULL);
  if (stats.syntax_errors)
    fail_msg("a syntax error in:\n%s", print_case(&arena, script));
  // A fresh case would not look at the input.
  MutationOptions mutation = {&arena, dialect, hash_bytes(HASH_START, data, size), 4096};
  while (wants_fresh_case(mutation.seed))
    mutation.seed++;
  assert_in_range(mutate_input(mutation, data, size).size, 0, 4096);
  assert_in_range(cross_inputs(mutation, data, size, data, size).size, 0, 4096);
  arena_free(&arena);
  return script != NULL;
}

static Bytes packed_case(uint64_t seed) {
  return case_pack(&test_arena, generate_case(options_of(&test_arena, FULL_DIALECT, seed)));
}

static void random_bytes_are_harmless(void **state) {
  Random random = {first_seed()};
  size_t cases = 0;
  for (int round = 0; round < 1500; round++) {
    uint8_t bytes[24];
    for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] = (uint8_t)(random_next(&random) % (round % 2 ? 256 : 40));
    cases += feed(bytes, random_below(&random, sizeof bytes));
  }
  assert_true(cases > 0);
}

static void a_truncated_case_is_dropped_or_runs(void **state) {
  Bytes whole = packed_case(first_seed());
  size_t cases = 0;
  for (size_t size = 0; size <= 600 && size <= whole.size; size++)
    cases += feed(whole.data, size);
  assert_in_range(cases, 2, 100);
}

static void damaged_cases_are_repaired(void **state) {
  Random random = {first_seed()};
  size_t cases = 0;
  for (uint64_t round = 0; round < 600; round++) {
    Bytes bytes = packed_case(first_seed() + round);
    for (int flips = 0; flips < 2; flips++)
      bytes.data[random_below(&random, bytes.size)] ^= (uint8_t)(1U << random_below(&random, 7));
    cases += feed(bytes.data, bytes.size);
  }
  assert_true(cases > 40);
}

static bool scramble_enums(void *node, void *random) {
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  for (unsigned i = 0; i < type->n_fields; i++) {
    if (type->fields[i].type == PROTOBUF_C_TYPE_ENUM && random_percent(random, 4))
      *(int *)((char *)node + type->fields[i].offset) =
          (int)random_below(random, random_percent(random, 50) ? 8 : 200) - 2;
  }
  return true;
}

static void wrong_and_unknown_enum_values_are_repaired(void **state) {
  Random random = {first_seed()};
  for (uint64_t round = 0; round < 150; round++) {
    Case *script = generate_case(options_of(&test_arena, FULL_DIALECT, first_seed() + round));
    tree_walk(script, scramble_enums, &random);
    Bytes bytes = case_pack(&test_arena, script);
    assert_true(feed(bytes.data, bytes.size));
  }
}

// SELECT NOT NOT ... NULL, written from the inside out.
static Bytes nested(size_t levels) {
  static const uint8_t outer_fields[] = {1, 3, 2, 4, 1};
  size_t capacity = 8 * (levels + COUNT_OF(outer_fields));
  uint8_t *end = (uint8_t *)arena_alloc(&test_arena, capacity) + capacity;
  uint8_t *start = end;
  for (size_t level = 0; level < levels + COUNT_OF(outer_fields); level++) {
    uint8_t header[8] = {1 << 3, OP__NOT,
                         (uint8_t)((level < levels ? 2 : outer_fields[level - levels]) << 3 | 2)};
    size_t length = 3;
    for (size_t rest = (size_t)(end - start); length == 3 || rest; rest >>= 7)
      header[length++] = (uint8_t)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
    size_t skipped = level < levels ? 0 : 2;
    start -= length - skipped;
    memcpy(start, header + skipped, length - skipped);
  }
  return (Bytes){start, (size_t)(end - start)};
}

static void nesting_is_bounded_before_unpacking(void **state) {
  Bytes shallow = nested(2);
  assert_string_equal(print_case(&test_arena, case_unpack(&test_arena, shallow.data, shallow.size)),
                      "SELECT NOT NOT NULL;\n");
  Bytes deep = nested(MAX_TREE_DEPTH - 10);
  assert_true(feed(deep.data, deep.size));
  for (size_t levels = MAX_TREE_DEPTH; levels <= 120000; levels *= 10) {
    Bytes too_deep = nested(levels);
    assert_null(case_unpack(&test_arena, too_deep.data, too_deep.size));
    assert_false(feed(too_deep.data, too_deep.size));
  }
}

static Status status_of(const char *sql) {
  SessionOptions options = thorough_options(OLDEST);
  options.budget.memory_bytes = 4 << 20;
  Session *session = session_open(&options);
  Status status = run_sql(session, sql)->answer.status;
  assert_int_equal(run_sql(session, "SELECT 1")->answer.status, STATUS_OK);
  session_close(session);
  return status;
}

#define ENDLESS "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) "

static void a_runaway_statement_ends_at_its_budget(void **state) {
  assert_int_equal(status_of(ENDLESS "SELECT count(*) FROM up"), STATUS_OVER_BUDGET);
  assert_int_equal(status_of(ENDLESS "SELECT n, n, n, n, n, n, n, n FROM up"), STATUS_OVER_BUDGET);
  assert_int_equal(status_of("SELECT hex(zeroblob(1000000))"), STATUS_OVER_BUDGET);
  assert_int_equal(status_of("CREATE TABLE t(a); " ENDLESS
                             "INSERT INTO t SELECT zeroblob(90000) FROM up LIMIT 100"),
                   STATUS_OVER_BUDGET);
  assert_int_equal(status_of("CREATE TABLE t(a); " ENDLESS
                             "INSERT INTO t SELECT zeroblob(90000) FROM up LIMIT 5"),
                   STATUS_OK);
}

static void triggers_nest_less_deeply_while_fuzzing(void **state) {
  static const char sql[] = "PRAGMA recursive_triggers = 1; CREATE TABLE t(a); "
                            "CREATE TRIGGER r AFTER INSERT ON t WHEN new.a < 100 "
                            "BEGIN INSERT INTO t VALUES (new.a + 1); END; INSERT INTO t VALUES (1)";
  const Budget budgets[] = {SCRIPT_BUDGET, FUZZING_BUDGET};
  for (size_t i = 0; i < COUNT_OF(budgets); i++) {
    SessionOptions options = thorough_options(OLDEST);
    options.budget = budgets[i];
    Session *session = session_open(&options);
    assert_int_equal(run_sql(session, sql)->answer.status, i ? STATUS_OVER_BUDGET : STATUS_OK);
    session_close(session);
  }
}

static void no_statement_reaches_a_file(void **state) {
  assert_int_equal(status_of("ATTACH 'other.db' AS other; CREATE TABLE other.t(a)"), STATUS_OK);
  assert_int_equal(status_of("CREATE TABLE t(a); VACUUM INTO 'other.db'"), STATUS_OK);
  assert_int_equal(status_of(".open other.db\nCREATE TABLE t(a)"), STATUS_OK);
  assert_int_not_equal(access("other.db", F_OK), 0);
  // A real file of that name would be no database.
  assert_int_equal(status_of("ATTACH 'README.md' AS other; CREATE TABLE other.t(a)"), STATUS_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_bytes_are_harmless),
      cmocka_unit_test(a_truncated_case_is_dropped_or_runs),
      cmocka_unit_test(damaged_cases_are_repaired),
      cmocka_unit_test(wrong_and_unknown_enum_values_are_repaired),
      cmocka_unit_test(nesting_is_bounded_before_unpacking),
      cmocka_unit_test(a_runaway_statement_ends_at_its_budget),
      cmocka_unit_test(triggers_nest_less_deeply_while_fuzzing),
      cmocka_unit_test(no_statement_reaches_a_file),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
