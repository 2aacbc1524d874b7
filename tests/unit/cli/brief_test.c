#include "cli/report/brief.h"
#include "grammar/base/text.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Arena arena;

static Findings many(size_t count, const char *sql) {
  static const char *rows[] = {"1, 'a'"};
  static ShownAnswer answers[] = {{ROLE_WRONG, "", "", "no rows"},
                                  {ROLE_RIGHT, "", "", "", {rows, 1}, 1, 1}};
  static Suspect suspect = {"plan", "src/where.c", 12, "if( a==b ){"};
  Findings findings = {&arena, "out"};
  for (size_t i = 0; i < count; i++) {
    Entry entry = entry_blank();
    entry.id = arena_numbered(&arena, "id", i);
    entry.title = "Missing rows";
    entry.is_signed = true;
    entry.sql = sql;
    entry.answers = (ShownAnswers){answers, COUNT_OF(answers)};
    entry.diagnosis = (Diagnosis){.suspects = &suspect, .n_suspects = 1};
    PUSH(&arena, &findings, entries, arena_copy(&arena, &entry, sizeof entry));
  }
  return findings;
}

static size_t rows_taken(const char *text, size_t columns) {
  Strings lines = split_lines(&arena, arena_format(&arena, "%s", text));
  size_t rows = 0;
  FOR_EACH(line, lines.items, lines.n_items) {
    rows += (strlen(*line) + columns - 1) / columns;
  }
  return rows;
}

static void a_few_are_shown_in_full(void **state) {
  assert_string_equal(brief_of(&arena, many(1, "A;\nB;\nC;\n"), (Screen){20, 80}).text,
                      "  Missing rows\n        A;\n        B;\n        C;\n"
                      "      gave no rows; should give (1, 'a')\n"
                      "      suspect src/where.c:12 in plan: if( a==b ){\n"
                      "      out/id0/repro.sql (hits: 0)\n");
}

static void many_long_ones_keep_to_the_screen(void **state) {
  Text sql = {.arena = &arena};
  for (int i = 0; i < 2000; i++)
    text_add(&sql, i % 300 ? "\xe2\x82\xac" : "\033;\n");
  for (size_t columns = 78; columns <= 80; columns++) {
    Brief brief = brief_of(&arena, many(300, text_string(&sql)), (Screen){30, columns});
    assert_int_equal(brief.n_shown, 4);
    assert_int_equal(rows_taken(brief.text, columns), brief.rows);
    assert_in_range(brief.rows, 1, 30);
    assert_true(is_valid_utf8(brief.text, strlen(brief.text)));
    assert_null(strchr(brief.text, '\033'));
  }
}

static void one_is_shown_even_without_room(void **state) {
  assert_int_equal(brief_of(&arena, many(2, "A;\n"), (Screen){0, 80}).n_shown, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_few_are_shown_in_full),
      cmocka_unit_test(many_long_ones_keep_to_the_screen),
      cmocka_unit_test(one_is_shown_even_without_room),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
