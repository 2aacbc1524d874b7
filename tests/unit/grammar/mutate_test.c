// Properties of generated and mutated cases.
#include "grammar/base/random.h"
#include "grammar/bind/bind.h"
#include "grammar/bind/repair.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void for_each_case(Dialect dialect, uint64_t count, void (*check)(Arena *, Case *, void *),
                          void *context) {
  Arena arena = {0};
  for (uint64_t seed = first_seed(); seed < first_seed() + count; seed++) {
    check(&arena, bred_case(&arena, dialect, seed), context);
    arena_reset(&arena);
  }
  arena_free(&arena);
}

// Old releases crash on some queries.
static void run_case_in_child(Arena *arena, const SessionOptions *options, const Case *script) {
  if (fork() == 0) {
    signal(SIGSEGV, SIG_DFL);
    run_case(arena, options, script, NULL);
    _exit(0);
  }
  wait(NULL);
}

static void check_runs(Arena *arena, Case *script, void *context) {
  const SessionOptions *options = context;
  Catalog catalog = {0};
  for (size_t i = 0; i < script->n_statements; i++) {
    const Bound *bound =
        bind_statement(arena, &catalog, engine_dialect(options->engine), script->statements[i]);
    if (bound->error.kind)
      fail_msg("%s in statement %zu of:\n%s", bound->error.message, i, print_case(arena, script));
    catalog_apply_bound(&catalog, arena, script->statements[i], bound);
  }
  if (options->engine == release(NEWEST))
    run_case(arena, options, script, NULL);
  else
    run_case_in_child(arena, options, script);
  if (options->stats->syntax_errors)
    fail_msg("a syntax error in:\n%s", print_case(arena, script));
}

static void cases_bind_and_run_on_old_and_new_releases(void **state) {
  static const char *const versions[] = {OLDEST, "3.36.0", NEWEST};
  for (size_t i = 0; i < COUNT_OF(versions); i++) {
    Stats *stats =
        mmap(NULL, sizeof *stats, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    SessionOptions options = {
        .engine = release(versions[i]), .budget = FUZZING_BUDGET, .stats = stats};
    for_each_case(engine_dialect(options.engine), 200, check_runs, &options);
    assert_in_range(stats->cases, 190, 200);
    assert_true(stats->statements_ok * 100 >= stats->statements * 90);
    munmap(stats, sizeof *stats);
  }
}

typedef struct {
  Arena *arena;
  uintptr_t *items;
  size_t n_items;
} Addresses;

static bool note_address(void *node, void *context) {
  Addresses *addresses = context;
  PUSH(addresses->arena, addresses, items, (uintptr_t)node);
  return true;
}

static int compare_addresses(const void *a, const void *b) {
  return (*(const uintptr_t *)a > *(const uintptr_t *)b) -
         (*(const uintptr_t *)a < *(const uintptr_t *)b);
}

static bool has_shared_node(Arena *arena, const Case *script) {
  Addresses addresses = {arena};
  tree_walk(script, note_address, &addresses);
  qsort(addresses.items, addresses.n_items, sizeof(uintptr_t), compare_addresses);
  for (size_t i = 1; i < addresses.n_items; i++) {
    if (addresses.items[i] == addresses.items[i - 1])
      return true;
  }
  return false;
}

static void check_equals_its_packed_form(Arena *arena, Case *script, void *dialect) {
  Bytes packed = case_pack(arena, script);
  const Case *run = case_from_fuzz_input(arena, packed.data, packed.size, *(Dialect *)dialect);
  assert_non_null(run);
  assert_string_equal(print_case(arena, run), print_case(arena, script));
  assert_true(tree_equal(run, script));
  assert_false(has_shared_node(arena, script));
}

static void a_tree_equals_its_packed_and_repaired_form(void **state) {
  for_each_case(FULL_DIALECT, 600, check_equals_its_packed_form, &FULL_DIALECT);
  Dialect oldest = engine_dialect(release(OLDEST));
  for_each_case(oldest, 300, check_equals_its_packed_form, &oldest);
}

// People's scripts hold much that the generator never writes.
static void so_does_a_mutant_of_a_script(void **state) {
  glob_t found;
  assert_int_equal(glob("corpus/*.sql", 0, NULL, &found), 0);
  for (uint64_t round = 0; round < 4 * found.gl_pathc; round++) {
    arena_reset(&test_arena);
    MutationOptions options = options_of(&test_arena, FULL_DIALECT, first_seed() + round);
    const Case *parent = case_of_file(found.gl_pathv[round % found.gl_pathc]);
    const Case *donor = case_of_file("tests/sql/sound/every-variant.sql");
    Case *mutant = round % 3 ? mutate_case(options, parent) : cross_cases(options, parent, donor);
    check_equals_its_packed_form(&test_arena, mutant, &FULL_DIALECT);
  }
  globfree(&found);
}

// Any statement can be a seed's last, and a varied case gives the next seeds.
static void so_does_a_varied_case(void **state) {
  glob_t found;
  assert_int_equal(glob("corpus/*.sql", 0, NULL, &found), 0);
  for (uint64_t seed = first_seed(); seed < first_seed() + 200; seed++) {
    arena_reset(&test_arena);
    Random random = {seed};
    Case *script = seed % 3 ? bred_case(&test_arena, FULL_DIALECT, seed)
                            : case_of_file(found.gl_pathv[seed / 3 % found.gl_pathc]);
    for (uint64_t round = 0; round < 3; round++) {
      script->n_statements -= random_below(&random, (script->n_statements + 1) / 2);
      script = vary_case(options_of(&test_arena, FULL_DIALECT, seed << 8 | round), script);
      check_equals_its_packed_form(&test_arena, script, &FULL_DIALECT);
    }
  }
  globfree(&found);
}

static void varying_keeps_the_statement_and_drops_what_it_does_not_need(void **state) {
  const Case *parent = case_of("CREATE TABLE idle(x); INSERT INTO idle VALUES (1);"
                               "CREATE TABLE t(a, b); INSERT INTO t VALUES (7, 8);"
                               "CREATE VIEW v AS SELECT a FROM t; SELECT 1 FROM idle;"
                               "SELECT a FROM v WHERE a > 12345");
  size_t kept = 0, refilled = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 100; seed++) {
    const char *sql =
        print_case(&test_arena, vary_case(options_of(&test_arena, FULL_DIALECT, seed), parent));
    assert_null(strstr(sql, "CREATE TABLE idle"));
    kept += strstr(sql, "SELECT a FROM v WHERE a > 12345;") != NULL;
    refilled += !strstr(sql, "VALUES (7, 8)");
  }
  assert_in_range(kept, 80, 100);
  assert_in_range(refilled, 55, 95);
}

static void a_case_of_format_0_1_has_its_picked_statements_checked(void **state) {
  Case *old = case_of("CREATE TABLE t(a); SELECT a FROM t");
  Bytes packed = case_pack(&test_arena, old);
  assert_false(case_unpack(&test_arena, packed.data, packed.size)->is_generated);
  old->statements[1]->pick = 77;
  packed = case_pack(&test_arena, old);
  const Case *upgraded = case_unpack(&test_arena, packed.data, packed.size);
  assert_true(upgraded->is_generated);
  assert_false(upgraded->statements[0]->is_checked);
  assert_true(upgraded->statements[1]->is_checked);
  assert_int_equal(upgraded->statements[1]->pick, 77);
}

static void check_runs_as_its_packed_form(Arena *arena, Case *script, void *context) {
  SessionOptions options = thorough_options(NEWEST);
  options.every_variant = false;
  Bytes packed = case_pack(arena, script);
  const Case *forms[] = {script, case_from_fuzz_input(arena, packed.data, packed.size,
                                                      engine_dialect(options.engine))};
  Stats stats[COUNT_OF(forms)] = {{0}};
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    options.stats = &stats[i];
    run_case(arena, &options, forms[i], NULL);
  }
  assert_memory_equal(&stats[0], &stats[1], sizeof(Stats));
}

static void a_tree_runs_as_its_packed_form_does(void **state) {
  for_each_case(engine_dialect(release(NEWEST)), 60, check_runs_as_its_packed_form, NULL);
}

static void a_case_is_cut_to_the_most_statements_that_fit(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 100; seed++) {
    arena_reset(&test_arena);
    MutationOptions options = options_of(&test_arena, FULL_DIALECT, seed);
    Case *whole = generate_case(options);
    whole->n_statements = 1 + seed % whole->n_statements;
    options.max_size = case_pack(&test_arena, whole).size;
    assert_true(tree_equal(generate_case(options), whole));
    options.max_size--;
    assert_int_equal(generate_case(options)->n_statements, whole->n_statements - 1);
  }
}

static void a_mutant_keeps_the_fuzz_targets_limits(void **state) {
  Case *parent = case_of("CREATE TABLE t(a); ANALYZE");
  while (parent->n_statements < MAX_FUZZ_STATEMENTS + 50)
    APPEND(&test_arena, parent, statements, parent->statements[1]);
  Case *mutant = mutate_case(options_of(&test_arena, FULL_DIALECT, first_seed()), parent);
  assert_int_equal(mutant->n_statements, MAX_FUZZ_STATEMENTS);
  check_equals_its_packed_form(&test_arena, mutant, &FULL_DIALECT);

  Case *deep = case_of("SELECT 1");
  Expr **expr = &deep->statements[0]->select->cores[0]->results[0]->expr;
  for (int levels = 5; levels < MAX_TREE_DEPTH; levels++)
    *expr = expr_unary(&test_arena, OP__NOT, *expr);
  for (size_t fits = 2; fits-- > 0; *expr = expr_unary(&test_arena, OP__NOT, *expr)) {
    Bytes packed = case_pack(&test_arena, deep);
    assert_int_equal(case_unpack(&test_arena, packed.data, packed.size) != NULL, fits);
    assert_int_equal(case_statements_that_fit(deep, MAX_FUZZ_INPUT_BYTES), fits);
  }
}

static bool creates_the_marked_table(const Case *script) {
  return script->n_statements && same_name(script->statements[0]->name, "marked");
}

static void offspring_come_from_their_parents_and_leave_them_alone(void **state) {
  static const char sql[] = "CREATE TABLE marked(a, b);\nSELECT a FROM marked WHERE b = 1;\n";
  const Case *parent = case_of(sql);
  const Case *donor = case_of("SELECT 424242");
  size_t donations = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 100; seed++) {
    MutationOptions options = options_of(&test_arena, FULL_DIALECT, seed);
    const Case *mutant = mutate_case(options, parent);
    const Case *crossed = cross_cases(options, parent, donor);
    assert_true(creates_the_marked_table(mutant) && creates_the_marked_table(crossed));
    assert_false(tree_equal(mutant, parent));
    donations += strstr(print_case(&test_arena, crossed), "424242") != NULL;
  }
  assert_true(donations > 0);
  assert_string_equal(print_case(&test_arena, parent), sql);
  assert_string_equal(print_case(&test_arena, donor), "SELECT 424242;\n");
}

static void the_byte_path_draws_its_share_of_fresh_cases(void **state) {
  enum { SEEDS = 500 };
  size_t fresh = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + SEEDS; seed++) {
    arena_reset(&test_arena);
    const Case *parent = case_of("CREATE TABLE marked(a)");
    Bytes input = case_pack(&test_arena, parent);
    MutationOptions options = options_of(&test_arena, FULL_DIALECT, seed);
    bool is_fresh = wants_fresh_case(seed);
    Bytes bytes = seed % 2 ? mutate_input(options, input.data, input.size)
                           : cross_inputs(options, input.data, input.size, input.data, input.size);
    const Case *tree = is_fresh   ? generate_case(options)
                       : seed % 2 ? mutate_case(options, parent)
                                  : cross_cases(options, parent, parent);
    assert_true(tree_equal(case_unpack(&test_arena, bytes.data, bytes.size), tree));
    fresh += is_fresh;
  }
  assert_in_range(fresh * 100 / SEEDS, FRESH_CASE_PERCENT - 7, FRESH_CASE_PERCENT + 7);
}

static void a_generated_input_gives_way_to_a_fresh_case(void **state) {
  for (uint64_t seed = first_seed(); seed < first_seed() + 60; seed++) {
    arena_reset(&test_arena);
    Bytes input =
        case_pack(&test_arena, generate_case(options_of(&test_arena, FULL_DIALECT, ~seed)));
    MutationOptions options = options_of(&test_arena, FULL_DIALECT, seed);
    Bytes bytes = mutate_input(options, input.data, input.size);
    assert_true(
        tree_equal(case_unpack(&test_arena, bytes.data, bytes.size), generate_case(options)));
  }
}

static void a_statement_beyond_mending_can_be_tried_again(void **state) {
  Statement *query = case_of("SELECT * FROM gone")->statements[0];
  for (int attempt = 0; attempt < 2; attempt++)
    assert_false(settle_statement(&test_arena, &(Catalog){0}, FULL_DIALECT, query));
}

static void repair_points_names_at_what_is_in_scope(void **state) {
  Case *script = case_of("CREATE TABLE t(a); SELECT gone.x, random() FROM gone RIGHT JOIN t USING "
                         "(y) ORDER BY 9; DROP INDEX i");
  repair_case(&test_arena, script, engine_dialect(release(OLDEST)));
  assert_string_equal(
      print_case(&test_arena, script),
      "CREATE TABLE t(a);\nSELECT gone.a, NULL FROM t AS gone LEFT JOIN t ORDER BY 1;\n");
}

static void check_round_trip(Arena *arena, Case *script, void *context) {
  const char *sql = print_case(arena, script);
  const Case *parsed = parse_case(arena, sql, strlen(sql));
  for (size_t i = 0; i < parsed->n_statements; i++) {
    if (parsed->statements[i]->verb == VERB__RAW)
      fail_msg("the parser cannot read: %s", parsed->statements[i]->raw);
  }
  assert_string_equal(print_case(arena, parsed), sql);
}

static void print_parse_print_is_stable(void **state) {
  for_each_case(FULL_DIALECT, 800, check_round_trip, NULL);
}

static void one_seed_gives_one_case_within_the_size(void **state) {
  Bytes input = case_pack(&test_arena, bred_case(&test_arena, FULL_DIALECT, first_seed()));
  for (uint64_t seed = 0; seed < 100; seed++) {
    MutationOptions options = {&test_arena, FULL_DIALECT, seed, seed * 50};
    Bytes once = mutate_input(options, input.data, input.size);
    Bytes again = mutate_input(options, input.data, input.size);
    assert_in_range(once.size, 0, options.max_size);
    assert_int_equal(once.size, again.size);
    assert_memory_equal(once.data, again.data, once.size);
  }
}

static bool holds_now_and_then(const Case *candidate, void *random) {
  return random_percent(random, 15);
}

// A predicate that accepts at random walks through edits that a real one rarely would.
static void check_shrinks(Arena *arena, Case *script, void *random) {
  Case *changes = tree_shallow(arena, script);
  changes->n_statements = 0;
  for (size_t i = 0; i < script->n_statements; i++) {
    if (script->statements[i]->verb != VERB__SELECT || i + 1 == script->n_statements)
      APPEND(arena, changes, statements, script->statements[i]);
  }
  Case *smaller = shrink_case(arena, changes, holds_now_and_then, random, 60);
  assert_in_range(smaller->n_statements, 1, changes->n_statements);
  check_round_trip(arena, smaller, NULL);
}

static bool starts_with_byte_c3(const Case *candidate, void *context) {
  return strstr(print_case(&test_arena, candidate), "'\xc3") != NULL;
}

static void shrinking_cuts_text_between_characters(void **state) {
  Case *script = case_of("SELECT '\xc3\xa9\xc3\xa9\xc3\xa9'");
  Case *smaller = shrink_case(&test_arena, script, starts_with_byte_c3, NULL, SIZE_MAX);
  assert_string_equal(print_case(&test_arena, smaller), "SELECT '\xc3\xa9';\n");
}

static void shrinking_keeps_a_case_in_shape(void **state) {
  for_each_case(FULL_DIALECT, 60, check_shrinks, &(Random){first_seed()});
}

static bool never_holds(const Case *candidate, void *attempts) {
  ++*(size_t *)attempts;
  return false;
}

static void every_edit_of_every_kind_of_statement_is_safe(void **state) {
  const Case *script = case_of_file("tests/sql/sound/every-verb.sql");
  size_t attempts = 0;
  assert_true(
      tree_equal(shrink_case(&test_arena, script, never_holds, &attempts, SIZE_MAX), script));
  assert_true(attempts > script->n_statements);
}

// ---- Reach ----

enum { MOST_TYPES = 40, MOST_FIELDS = 32, MOST_VALUES = 256 };

typedef struct {
  const ProtobufCMessageDescriptor *types[MOST_TYPES];
  bool fields[MOST_TYPES][MOST_FIELDS];
  bool values[MOST_TYPES][MOST_FIELDS][MOST_VALUES];
} Reach;

static size_t index_of(Reach *reach, const ProtobufCMessageDescriptor *type) {
  size_t index = 0;
  while (reach->types[index] && reach->types[index] != type)
    index++;
  reach->types[index] = type;
  return index;
}

static bool is_set(const void *node, const ProtobufCFieldDescriptor *field) {
  const void *member = (const char *)node + field->offset;
  if (field->type == PROTOBUF_C_TYPE_MESSAGE || field->label == PROTOBUF_C_LABEL_REPEATED)
    return tree_slots(node, field).count > 0;
  if (field->type == PROTOBUF_C_TYPE_STRING)
    return **(char *const *)member != '\0';
  return field->type == PROTOBUF_C_TYPE_BYTES ? ((const ProtobufCBinaryData *)member)->len > 0
                                              : *(const int *)member != 0;
}

static bool note_node(void *node, void *context) {
  Reach *reach = context;
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  size_t index = index_of(reach, type);
  for (unsigned i = 0; i < type->n_fields; i++) {
    reach->fields[index][i] |= is_set(node, &type->fields[i]);
    if (type->fields[i].type == PROTOBUF_C_TYPE_ENUM)
      reach->values[index][i][*(int *)((char *)node + type->fields[i].offset)] = true;
  }
  return true;
}

static void note_case(Arena *arena, Case *script, void *reach) {
  tree_walk(script, note_node, reach);
}

// What only people's scripts and findings hold, since it has no one right answer to check.
static bool is_never_generated(const ProtobufCFieldDescriptor *field, int value) {
  const void *type = field->descriptor;
  return (type == &verb__descriptor && (value == VERB__RAW || value == VERB__CLOSE_CONNECTION ||
                                        !DIALECT_KIND->has_verb((Verb)value))) ||
         (type == &op__descriptor &&
          (value == OP__PARAMETER || !DIALECT_KIND->has_operator((Op)value))) ||
         type == &dialect_id__descriptor ||
         (type == &fn__descriptor && !function_can_be_fuzzed((Fn)value)) ||
         (type == &collation__descriptor && value == COLLATION__UNLISTED_COLLATION) ||
         (type == &pragma_id__descriptor && pragma_traits((PragmaId)value)->is_unsafe_to_fuzz);
}

// An enum value counts as reached in any field of its type: not every field admits every value.
static bool value_is_reached(const Reach *reach, const void *enum_type, int value) {
  for (size_t type = 0; reach->types[type]; type++) {
    for (unsigned i = 0; i < reach->types[type]->n_fields; i++) {
      if (reach->types[type]->fields[i].descriptor == enum_type && reach->values[type][i][value])
        return true;
    }
  }
  return false;
}

static void every_field_and_enum_value_is_reached(void **state) {
  static Reach reach;
  static const Vocabulary vocabulary = {3,
                                        {{"own", 1, FN__unlisted_scalar, false, true},
                                         {"own_json", 1, FN__unlisted_json, false, true},
                                         {"own_sum", 1, FN__unlisted_aggregate, false, true}}};
  Dialect dialect = FULL_DIALECT;
  dialect.vocabulary = &vocabulary;
  for_each_case(dialect, 4000, note_case, &reach);
  Strings missed = {0};
  for (size_t type = 0; reach.types[type]; type++) {
    for (unsigned i = 0; i < reach.types[type]->n_fields; i++) {
      const ProtobufCFieldDescriptor *field = &reach.types[type]->fields[i];
      const ProtobufCEnumDescriptor *choices =
          field->type == PROTOBUF_C_TYPE_ENUM ? field->descriptor : NULL;
      if (!reach.fields[type][i])
        PUSH(&test_arena, &missed, items,
             arena_format(&test_arena, "%s.%s", reach.types[type]->name, field->name));
      for (unsigned j = 0; choices && j < choices->n_values; j++) {
        if (!value_is_reached(&reach, choices, choices->values[j].value) &&
            !is_never_generated(field, choices->values[j].value))
          PUSH(&test_arena, &missed, items, choices->values[j].c_name);
      }
    }
  }
  // Most of these are PostgreSQL's alone, and postgres_test.c reaches those.
  static const char *const expected[] = {"Case.check",
                                         "Case.earlier",
                                         "Case.needs_sanitizers",
                                         "Case.dialect",
                                         "Statement.parameters",
                                         "Statement.parameter_commands",
                                         "TableDef.partitioning",
                                         "TableDef.bound",
                                         "Constraint.collation_name",
                                         "IndexDef.method",
                                         "IndexDef.included",
                                         "Expr.may_be_string",
                                         "COMPOUND__INTERSECT_ALL",
                                         "COMPOUND__EXCEPT_ALL",
                                         "Core.distinct_on",
                                         "Write.merge_actions",
                                         "Write.overrides",
                                         "Source.lateral",
                                         "Source.as_function"};
  for (size_t i = 0; i < missed.n_items; i++) {
    size_t at = 0;
    while (at < COUNT_OF(expected) && strcmp(expected[at], missed.items[i]) != 0)
      at++;
    if (at == COUNT_OF(expected))
      fail_msg("%s is never generated", missed.items[i]);
  }
  assert_int_equal(missed.n_items, COUNT_OF(expected));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_bind_and_run_on_old_and_new_releases),
      cmocka_unit_test(a_tree_equals_its_packed_and_repaired_form),
      cmocka_unit_test(so_does_a_mutant_of_a_script),
      cmocka_unit_test(so_does_a_varied_case),
      cmocka_unit_test(varying_keeps_the_statement_and_drops_what_it_does_not_need),
      cmocka_unit_test(a_case_of_format_0_1_has_its_picked_statements_checked),
      cmocka_unit_test(a_tree_runs_as_its_packed_form_does),
      cmocka_unit_test(a_case_is_cut_to_the_most_statements_that_fit),
      cmocka_unit_test(a_mutant_keeps_the_fuzz_targets_limits),
      cmocka_unit_test(offspring_come_from_their_parents_and_leave_them_alone),
      cmocka_unit_test(the_byte_path_draws_its_share_of_fresh_cases),
      cmocka_unit_test(a_generated_input_gives_way_to_a_fresh_case),
      cmocka_unit_test(a_statement_beyond_mending_can_be_tried_again),

      cmocka_unit_test(repair_points_names_at_what_is_in_scope),
      cmocka_unit_test(print_parse_print_is_stable),
      cmocka_unit_test(one_seed_gives_one_case_within_the_size),
      cmocka_unit_test(shrinking_keeps_a_case_in_shape),
      cmocka_unit_test(shrinking_cuts_text_between_characters),
      cmocka_unit_test(every_edit_of_every_kind_of_statement_is_safe),
      cmocka_unit_test(every_field_and_enum_value_is_reached),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
