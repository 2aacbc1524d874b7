#include "cli/findings/findings.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Arena arena;
static char *out;
static Findings findings;

static void reopen(void) {
  findings = findings_open(&arena, path_join(&arena, out, "findings"));
}

static int set_up(void **state) {
  out = mkdtemp(arena_format(&arena, "/tmp/planfuzz-findings-XXXXXX"));
  reopen();
  return 0;
}

static int tear_down(void **state) {
  path_remove(out);
  arena_free(&arena);
  return 0;
}

static Entry mismatch(const char *cures, const char *constructs) {
  Entry entry = entry_blank();
  entry.is_signed = true;
  entry.signature = signature_parse(&arena, (SignatureText){cures, constructs});
  return entry;
}

// Each letter is a rare curing site.
static Entry cured_by(Entry entry, const char *sites) {
  for (; *sites; sites++)
    PUSH(&arena, &entry.diagnosis, sites, ((CuringSite){(uint32_t)*sites, 0.001}));
  return entry;
}

static Entry error(const char *constructs, const char *effect) {
  Entry entry = mismatch("", constructs);
  entry.kind = KIND_ERROR;
  entry.effect = effect;
  return entry;
}

static Entry crash(const char *title) {
  Entry entry = entry_blank();
  entry.title = title;
  return entry;
}

// The SQL doubles as the ID. Returns whether it made a new entry.
static bool add(Entry record, const char *sql, double seen_s) {
  const char *staged = path_join(&arena, out, "staged");
  folder_make(staged);
  const char *files[] = {"case.pb", "repro.sql", "regression.test"};
  for (size_t i = 0; i < COUNT_OF(files); i++)
    file_write_text(path_join(&arena, staged, files[i]), sql);
  record.id = record.sql = sql;
  record.sql_bytes = (json_int_t)strlen(sql);
  entry_write(&arena, staged, &record);
  return findings_add(&arena, &findings, staged, seen_s)->hits == 1;
}

static void assert_entry(size_t index, const char *id, const char *sql, json_int_t hits) {
  reopen();
  assert_string_equal(findings.entries[index]->id, id);
  assert_int_equal(findings.entries[index]->hits, hits);
  const char *path = arena_format(&arena, "%s/%s/repro.sql", findings.folder, id);
  assert_string_equal((char *)file_read(&arena, path, SIZE_MAX).data, sql);
}

static void one_cause_keeps_its_first_id_and_its_shortest_case(void **state) {
  Entry one = cured_by(mismatch("PushDown", "left-join"), "abc");
  assert_true(add(one, "middle", 1));
  assert_false(add(one, "the-longest", 2));
  assert_entry(0, "middle", "middle", 2);
  assert_false(add(one, "tiny", 3));
  assert_entry(0, "middle", "tiny", 3);
}

static void sites_split_a_signature(void **state) {
  assert_true(add(cured_by(mismatch("PushDown", "left-join"), "abc"), "first", 1));
  assert_true(add(cured_by(mismatch("PushDown", "left-join"), "xyz"), "b", 2));
  assert_entry(0, "first", "first", 1);
}

static void sites_join_two_signatures(void **state) {
  assert_true(add(cured_by(mismatch("PushDown", "left-join"), "abc"), "a", 1));
  assert_false(add(cured_by(mismatch("indexes", "window"), "abcd"), "b", 2));
}

static void shared_sites_do_not_join_unlike_sql(void **state) {
  assert_true(add(cured_by(mismatch("indexes", "right-join"), "abc"), "RIGHT JOIN", 1));
  assert_true(add(cured_by(mismatch("indexes", "collation"), "abc"), "COLLATE NOCASE", 2));
}

static void messages_that_differ_only_in_numbers_are_one_cause(void **state) {
  assert_true(add(cured_by(error("order", "1st term is not below 2"), "ab"), "a", 1));
  assert_false(add(cured_by(error("window", "22nd term is not below -10"), "xy"), "b", 2));
  assert_true(add(cured_by(error("strict", "t0 is damaged"), "cd"), "c", 3));
  assert_true(add(cured_by(error("strict", "t1 is damaged"), "ef"), "d", 4));
}

static void different_causes_stay_apart(void **state) {
  assert_true(add(mismatch("PushDown", "left-join"), "a", 1));
  assert_true(add(mismatch("SkipScan", "distinct"), "b", 2));
  assert_true(add(crash("SIGSEGV in f"), "c", 3));
  assert_true(add(crash("SIGSEGV in g"), "d", 4));
  assert_false(add(crash("SIGSEGV in f"), "e", 5));
  assert_entry(2, "c", "c", 2);
  assert_int_equal(findings.n_entries, 4);
}

static const char *merged_sql(const char *cures, const char *constructs) {
  const char *path = arena_format(
      &arena, "%s/a/merged/%s/repro.sql", findings.folder,
      signature_id(&arena, signature_parse(&arena, (SignatureText){cures, constructs})));
  return (char *)file_read(&arena, path, SIZE_MAX).data;
}

static void a_case_is_replaced_only_by_one_with_its_sites(void **state) {
  assert_true(add(cured_by(mismatch("PushDown", "window"), "abcd"), "a", 1));
  assert_false(add(cured_by(mismatch("PushDown", "window"), "abc"), "", 2));
  assert_false(add(mismatch("PushDown", "window"), "", 3));
  assert_entry(0, "a", "a", 3);
  assert_string_equal(merged_sql("PushDown", "window"), "");
}

static void a_case_of_each_merged_signature_is_kept(void **state) {
  assert_true(add(cured_by(mismatch("PushDown indexes", "collation window"), "abc"), "a", 1));
  assert_false(add(cured_by(mismatch("PushDown", "window"), "abc"), "plain", 2));
  assert_false(add(cured_by(mismatch("PushDown", "partial-index window"), "abc"), "c", 3));
  assert_entry(0, "a", "plain", 3);
  assert_string_equal(merged_sql("PushDown indexes", "collation window"), "a");
  assert_string_equal(merged_sql("PushDown", "partial-index window"), "c");
}

static void steering_is_excused_only_when_a_switch_is_to_blame(void **state) {
  assert_true(add(mismatch("indexes", "row-value"), "a", 1));
  assert_true(add(mismatch("indexes", "collation row-value"), "b", 2));
}

static void surplus_hits_are_counted_apart_from_reduced_ones(void **state) {
  add(mismatch("PushDown", "left-join"), "a", 1);
  findings_credit(&arena, &findings, findings.entries[0], 500);
  assert_entry(0, "a", "a", 501);
  assert_int_equal(findings.entries[0]->hits_reduced, 1);
}

static void a_new_bug_is_not_credited_to_one_that_is_gone(void **state) {
  add(mismatch("PushDown", "left-join"), "a", 1);
  findings.entries[0]->is_gone = true;
  assert_true(add(mismatch("PushDown", "left-join"), "b", 2));
}

static void findings_that_could_not_be_signed_stay_apart(void **state) {
  assert_true(add(mismatch("unknown", "left-join"), "a", 1));
  assert_true(add(mismatch("unknown", "left-join order"), "b", 2));
  assert_false(add(mismatch("unknown", "left-join"), "c", 3));
}

static void keys_that_a_user_has_added_stay(void **state) {
  add(crash("SIGSEGV in f"), "long", 1);
  const char *path = path_join(&arena, findings.folder, "long/finding.json");
  json_t *record = json_file_read(path);
  member_add(record, "ticket", 7);
  json_file_write(path, record);
  json_decref(record);
  add(crash("SIGSEGV in f"), "b", 2);
  record = json_file_read(path);
  assert_int_equal(member_count(record, "ticket"), 7);
  json_decref(record);
}

static void a_damaged_entry_is_never_overwritten(void **state) {
  add(mismatch("PushDown", "left-join"), "a", 1);
  file_write_text(path_join(&arena, findings.folder, "a/finding.json"), "{ cut sho");
  reopen();
  assert_true(add(mismatch("PushDown", "left-join"), "a", 2));
  assert_entry(0, "ax", "a", 1);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(one_cause_keeps_its_first_id_and_its_shortest_case),
      TEST(different_causes_stay_apart),
      TEST(sites_split_a_signature),
      TEST(sites_join_two_signatures),
      TEST(shared_sites_do_not_join_unlike_sql),
      TEST(messages_that_differ_only_in_numbers_are_one_cause),
      TEST(a_case_is_replaced_only_by_one_with_its_sites),
      TEST(a_case_of_each_merged_signature_is_kept),
      TEST(steering_is_excused_only_when_a_switch_is_to_blame),
      TEST(surplus_hits_are_counted_apart_from_reduced_ones),
      TEST(a_new_bug_is_not_credited_to_one_that_is_gone),
      TEST(findings_that_could_not_be_signed_stay_apart),
      TEST(keys_that_a_user_has_added_stay),
      TEST(a_damaged_entry_is_never_overwritten),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
