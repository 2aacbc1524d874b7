// Properties of generated and mutated cases.
#include "grammar/base/random.h"
#include "grammar/bind/bind.h"
#include "grammar/bind/repair.h"
#include "grammar/generate/mutate.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "tests/unit/support.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void for_each_case(Dialect dialect, uint64_t count, void (*check)(Arena *, Case *, void *),
                          void *context) {
  Arena arena = {0};
  for (uint64_t seed = first_seed(); seed < first_seed() + count; seed++) {
    check(&arena, evolved_case(&arena, dialect, seed), context);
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
    if (bound->fault.kind)
      fail_msg("%s in statement %zu of:\n%s", bound->fault.message, i, print_case(arena, script));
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

static void check_repair_is_idle(Arena *arena, Case *script, void *context) {
  Case *repaired = tree_clone(arena, script);
  repair_case(arena, repaired, FULL_DIALECT);
  assert_string_equal(print_case(arena, repaired), print_case(arena, script));
  assert_true(tree_equal(repaired, script));
}

static void repair_leaves_a_valid_case_alone(void **state) {
  for_each_case(FULL_DIALECT, 500, check_repair_is_idle, NULL);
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
  for_each_case(FULL_DIALECT, 1500, check_round_trip, NULL);
}

static void one_seed_gives_one_case_within_the_size(void **state) {
  Bytes input = case_pack(&test_arena, evolved_case(&test_arena, FULL_DIALECT, first_seed()));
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

enum { MOST_TYPES = 40, MOST_FIELDS = 20, MOST_VALUES = 128 };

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
  return (type == &verb__descriptor && value == VERB__RAW) ||
         (type == &op__descriptor && value == OP__PARAMETER) ||
         (type == &fn__descriptor && function_of((Fn)value)->family >= FAMILY_VOLATILE) ||
         (type == &pragma_id__descriptor && value == PRAGMA_ID__ignore_check_constraints);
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
  for_each_case(FULL_DIALECT, 4000, note_case, &reach);
  Text missed = {.arena = &test_arena};
  for (size_t type = 0; reach.types[type]; type++) {
    for (unsigned i = 0; i < reach.types[type]->n_fields; i++) {
      const ProtobufCFieldDescriptor *field = &reach.types[type]->fields[i];
      const ProtobufCEnumDescriptor *choices =
          field->type == PROTOBUF_C_TYPE_ENUM ? field->descriptor : NULL;
      if (!reach.fields[type][i])
        text_format(&missed, "%s.%s ", reach.types[type]->name, field->name);
      for (unsigned j = 0; choices && j < choices->n_values; j++) {
        if (!value_is_reached(&reach, choices, choices->values[j].value) &&
            !is_never_generated(field, choices->values[j].value))
          text_format(&missed, "%s ", choices->values[j].c_name);
      }
    }
  }
  assert_string_equal(text_string(&missed), "Case.check Statement.raw ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_bind_and_run_on_old_and_new_releases),
      cmocka_unit_test(repair_leaves_a_valid_case_alone),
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
