// Lines of the amalgamation get back the names that they have in a checkout.
#include "engines/sqlite/recipe/source_rules.h"
#include "tests/unit/support.h"

static void a_line_is_numbered_within_its_own_file(void **state) {
  char text[] = "preamble\n"
                "/************** Begin file outer.h *****/\n"
                "outer 1\r\n"
                "/************** End of a section of it *****/\n"
                "/************** Include inner.h in the middle of outer.h *****/\n"
                "/************** Begin file inner.h *****/\n"
                "inner 1\n"
                "/************** End of inner.h *****/\n"
                "/************** Continuing where we left off in outer.h *****/\n"
                "outer 4\n"
                "/************** End of outer.h *****/\n"
                "postscript";
  static const struct {
    size_t index;
    SourceLine line;
  } expected[] = {{0, {"preamble", "sqlite3.c", 1}},
                  {2, {"outer 1", "outer.h", 1}},
                  {6, {"inner 1", "inner.h", 1}},
                  {9, {"outer 4", "outer.h", 4}},
                  {11, {"postscript", "sqlite3.c", 12}}};
  SourceMap map = source_map_parse(&test_arena, &SQLITE_SOURCE_RULES, text);
  assert_int_equal(map.n_lines, 12);
  for (size_t i = 0; i < COUNT_OF(expected); i++) {
    const SourceLine *line = &map.lines[expected[i].index];
    assert_string_equal(line->text, expected[i].line.text);
    assert_string_equal(line->file, expected[i].line.file);
    assert_int_equal(line->number, expected[i].line.number);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_line_is_numbered_within_its_own_file),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
