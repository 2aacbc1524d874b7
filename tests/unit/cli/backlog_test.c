#include "cli/campaign/triage/backlog.h"
#include "cli/system/files.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static Arena arena;
static char *out;
static Backlog backlog;

static int set_up(void **state) {
  out = mkdtemp(arena_format(&arena, "/tmp/planfuzz-backlog-XXXXXX"));
  backlog = backlog_open(&arena, out, 0);
  return 0;
}

static int tear_down(void **state) {
  path_remove(out);
  arena_free(&arena);
  return 0;
}

static void arrive(const char *kind, uint64_t bucket, size_t size) {
  static uint64_t number;
  const char *name = arena_format(&arena, REPORT_NAME, kind, bucket, 0, ++number);
  file_write(path_join(&arena, backlog.inbox, name), arena_alloc(&arena, size), size);
  backlog_collect(&arena, &backlog, 1.5);
}

static uint64_t take_next(void) {
  Bucket *bucket = backlog_next(&backlog);
  backlog_take(&backlog, bucket);
  return bucket->key;
}

static void a_flood_keeps_its_smallest_and_counts_the_rest(void **state) {
  enum { FLOOD = 300 };
  for (size_t i = 0; i < FLOOD; i++)
    arrive("mismatch", 7, 10 + i * 37 % FLOOD);
  assert_true(backlog_load(&backlog).is_crowded);
  Bucket *bucket = backlog_next(&backlog);
  assert_int_equal(backlog_load(&backlog).dropped, FLOOD - CASES_PER_BUCKET);
  assert_int_equal(folder_list(&arena, backlog.folder).n_items, CASES_PER_BUCKET);
  for (size_t i = 0; i < CASES_PER_BUCKET; i++)
    assert_int_equal(backlog_take(&backlog, bucket).size, 10 + i);
  assert_null(backlog_next(&backlog));
}

static void every_bucket_gets_a_turn_before_any_gets_two(void **state) {
  for (int i = 0; i < 3; i++)
    arrive("mismatch", 1, 10);
  arrive("crash", 2, 10);
  arrive("mismatch", 3, 10);
  assert_int_equal(take_next(), 3);
  assert_int_equal(take_next(), 1);
  assert_int_equal(take_next(), 2);
  assert_int_equal(take_next(), 1);
}

static void a_flood_of_crashes_does_not_starve_mismatches(void **state) {
  enum { FIRST_CRASH = 100 };
  for (uint64_t i = 0; i < 40; i++) {
    arrive("crash", FIRST_CRASH + i, 10);
    arrive("mismatch", i % 10, 10);
  }
  for (int i = 0; i < 10; i++)
    assert_true(take_next() < FIRST_CRASH);
  assert_int_equal(take_next(), FIRST_CRASH);
  for (int i = 0; i < MISMATCHES_PER_CRASH; i++)
    assert_true(take_next() < FIRST_CRASH);
  assert_int_equal(take_next(), FIRST_CRASH + 1);
}

static void crashes_can_be_passed_over(void **state) {
  arrive("mismatch", 1, 10);
  arrive("mismatch", 1, 10);
  take_next();
  arrive("crash", 2, 10);
  arrive("timeout", 3, 10);
  assert_int_equal(backlog_next(&backlog)->key, 2);
  Bucket *bucket = backlog_next_mismatch(&backlog);
  assert_int_equal(bucket->key, 1);
  backlog_take(&backlog, bucket);
  assert_null(backlog_next_mismatch(&backlog));
  assert_int_equal(backlog_load(&backlog).waiting, 2);
}

static void a_case_taken_but_not_finished_is_there_next_run(void **state) {
  arrive("timeout", 9, 10);
  take_next();
  file_write_text(path_join(&arena, backlog.folder, "my-notes.txt"), "not a case");
  backlog = backlog_open(&arena, out, 0);
  assert_int_equal(backlog_load(&backlog).waiting, 1);
  Bucket *bucket = backlog_next(&backlog);
  assert_int_equal(bucket->kind, REPORT_TIMEOUT);
  assert_float_equal(backlog_take(&backlog, bucket).seen_s, 1.5, 0);
}

static void fixes_wait_for_bugs_and_hold_up_no_verdict(void **state) {
  for (int i = 0; i < 10; i++)
    arrive("fixed", 1, 10);
  arrive("crash", 2, 10);
  assert_int_equal(backlog_load(&backlog).waiting, 1);
  assert_int_equal(take_next(), 2);
  assert_int_equal(take_next(), 1);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_flood_keeps_its_smallest_and_counts_the_rest),
      TEST(every_bucket_gets_a_turn_before_any_gets_two),
      TEST(a_flood_of_crashes_does_not_starve_mismatches),
      TEST(fixes_wait_for_bugs_and_hold_up_no_verdict),
      TEST(crashes_can_be_passed_over),
      TEST(a_case_taken_but_not_finished_is_there_next_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
