// The small text formats that campaigns read and write.
#include "cli/commands/options.h"
#include "cli/report/coverage.h"
#include "engines/engine_kind.h"
#include "engines/sqlite/findings/tcl_text.h"
#include "harness/triage/known.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Arena arena;

static void terminal_text_has_no_control_characters(void **state) {
  assert_string_equal(printable(&arena, "a\tb\n\xc3\xa9"), "a\tb\n\xc3\xa9");
  assert_string_equal(printable(&arena, "\x1b[2J\r\x7f"), "\\x1b[2J\\x0d\\x7f");
  assert_string_equal(printable(&arena, "\xc2\x9b"), "\\xc2\\x9b");
  assert_string_equal(printable(&arena, "\xff\xe2\x82"), "\\xff\\xe2\\x82");
}

static void tcl_words_substitute_nothing(void **state) {
  assert_string_equal(tcl_word(&arena, "SELECT '$a[exit]'"), "{SELECT '$a[exit]'}");
  assert_string_equal(tcl_word(&arena, "'}[exit]\\'"), "\"'\\175\\133exit\\135\\134'\"");
  assert_string_equal(tcl_word(&arena, "a\r\nb"), "\"a\\015\\012b\"");
  assert_string_equal(tcl_word(&arena, "\xc3\xa9"), "[encoding convertfrom utf-8 \"\\303\\251\"]");
}

static void times_have_units(void **state) {
  assert_float_equal(option_seconds("time", "90"), 90, 0);
  assert_float_equal(option_seconds("time", "1.5m"), 90, 0);
  assert_float_equal(option_seconds("time", "8h"), 28800, 0);
}

static bool known_applies(const char *sql, int version) {
  return !version_exclusion(
      &arena,
      known_script_read(&arena, engine_kind()->scripts, &(KnownScript){"known.sql", "sqlite", sql}),
      version);
}

static void known_findings_name_their_releases(void **state) {
  const char *sql = "-- min-version: 3.35.0\r\nSELECT 1;\n-- Max-Version: 3.41\n";
  assert_false(known_applies(sql, 3034001));
  assert_true(known_applies(sql, 3035000));
  assert_true(known_applies(sql, 3041002));
  assert_false(known_applies(sql, 3042000));
  assert_true(known_applies("SELECT '-- min-version: 3.99.0';", 3028000));
}

static void branches_belong_to_the_file_and_function_above_them(void **state) {
  char source[] = "/************** Begin file where.c ******/\n"
                  "int f() {\n"
                  "/************** Begin file inner.h ******/\n"
                  "int g() {\n"
                  "/************** End of inner.h ******/\n"
                  "/************** Continuing where we left off in where.c ***/\n"
                  "int h() {\n"
                  "}\n";
  char lcov[] = "SF:/src/sqlite3.c\nFN:2,f\nFN:4,g\nFN:7,sqlite3.c:h\n"
                "BRDA:2,0,0,5\nBRDA:2,0,1,1\nBRDA:4,0,0,0\nBRDA:8,0,0,-\nBRDA:8,0,1,0\n"
                "SF:/src/other.c\nBRDA:2,0,0,1\n";
  SourceMap map = source_map_parse(&arena, engine_kind()->source, source);
  json_t *coverage = coverage_from_lcov(&arena, &map, lcov);
  json_t *expected =
      json_loads("{\"optimiser\": {\"name\": \"optimiser\", \"branches\": 4, \"covered\": 2},"
                 " \"files\": [{\"name\": \"where.c\", \"branches\": 4, \"covered\": 2},"
                 "             {\"name\": \"inner.h\", \"branches\": 1, \"covered\": 0}],"
                 " \"least_reached\": [{\"name\": \"h\", \"file\": \"where.c\","
                 "                      \"branches\": 2, \"covered\": 0}]}",
                 0, NULL);
  assert_true(json_equal(coverage, expected));
  json_decref(coverage);
  json_decref(expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(terminal_text_has_no_control_characters),
      cmocka_unit_test(tcl_words_substitute_nothing),
      cmocka_unit_test(times_have_units),
      cmocka_unit_test(known_findings_name_their_releases),
      cmocka_unit_test(branches_belong_to_the_file_and_function_above_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
