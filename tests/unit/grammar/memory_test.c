// The arena, what it lets the sanitizer see, and which nodes the copies of a tree share.
#include "grammar/bind/bind.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "tests/unit/support.h"

#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void every_allocation_ends_in_a_red_zone(void **state) {
  static const size_t sizes[] = {1, 8, 13, 4096, 300000, 24};
  char *starts[COUNT_OF(sizes)];
  for (size_t i = 0; i < COUNT_OF(sizes); i++)
    starts[i] = arena_alloc(&test_arena, sizes[i]);
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    assert_null(__asan_region_is_poisoned(starts[i], sizes[i]));
    assert_true(__asan_address_is_poisoned(starts[i] + sizes[i]));
  }
}

static void a_reset_poisons_what_it_forgets(void **state) {
  Arena arena = {0};
  char *old = memset(arena_take(&arena, 100), 'x', 100);
  arena_reset(&arena);
  assert_true(__asan_address_is_poisoned(old) && __asan_address_is_poisoned(old + 99));
  assert_memory_equal(arena_alloc(&arena, 100), (char[100]){0}, 100);
  arena_free(&arena);
}

static void text_is_formatted_at_any_length(void **state) {
  assert_string_equal(arena_numbered(&test_arena, "t", 0), "t0");
  assert_string_equal(arena_numbered(&test_arena, "column", 100), "column100");
  assert_string_equal(arena_numbered(&test_arena, "", UINT64_MAX), "18446744073709551615");
  Text text = {.arena = &test_arena};
  for (int width = 505; width < 520; width++) {
    assert_int_equal(strlen(arena_format(&test_arena, "%*d", width, 1)), width);
    text_format(&text, "%*d", width, 1);
    text_add(&text, ";");
    assert_int_equal(strlen(text_string(&text)), text.length);
  }
}

static bool typed_aborts(const Expr *expr) {
  pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    typed(expr);
    _exit(0);
  }
  int status;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

static void typed_refuses_an_expression_that_is_not(void **state) {
  const Bound *bound =
      bind_statement(&test_arena, &(Catalog){0}, FULL_DIALECT, case_of("SELECT 1")->statements[0]);
  const Typed *node = bound->exprs[0];
  assert_false(typed_aborts(&node->expr));
  assert_true(typed_aborts(node->origin));
  assert_true(typed_aborts(tree_clone(&test_arena, node)));
}

static void tree_with_copies_only_the_paths_to_the_target(void **state) {
  Select *select = case_of("SELECT 1 + 2, 3 FROM t WHERE 4")->statements[0]->select;
  Core *core = select->cores[0];
  Expr *target = core->where = core->results[0]->expr->args[1];
  const Select *changed = tree_with(&test_arena, select, target, expr_integer(&test_arena, 9));
  assert_string_equal(print_select(&test_arena, changed), "SELECT 1 + 9, 3 FROM t WHERE 9");
  assert_string_equal(print_select(&test_arena, select), "SELECT 1 + 2, 3 FROM t WHERE 2");
  assert_ptr_equal(changed->cores[0]->results[1], core->results[1]);
}

static void names_match_in_any_case_of_letters_only(void **state) {
  assert_true(same_name("rowId_1", "ROWiD_1"));
  assert_false(same_name("a", "ab") || same_name("a", "a ") || same_name("[", "{") ||
               same_name("@", "`") || same_name("\xc3\xa9", "\xc3\x89"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_allocation_ends_in_a_red_zone),
      cmocka_unit_test(a_reset_poisons_what_it_forgets),
      cmocka_unit_test(text_is_formatted_at_any_length),
      cmocka_unit_test(typed_refuses_an_expression_that_is_not),
      cmocka_unit_test(tree_with_copies_only_the_paths_to_the_target),
      cmocka_unit_test(names_match_in_any_case_of_letters_only),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
