// What is read from the source of a change: its outline, its uses, and what is exempt.
#include "cli/change/conditions.h"
#include "cli/change/exemptions.h"
#include "cli/change/uses.h"
#include "cli/system/files.h"
#include "cli/system/private_folder.h"
#include "grammar/base/text.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Arena arena;

static int tear_down(void **state) {
  arena_free(&arena);
  return 0;
}

// A line can run if it has the comment "runs".
static Diff diff_of(const char *engine, const char *base) {
  const char *folder = folder_make_private(&arena);
  const char *paths[] = {path_join(&arena, folder, "new"), path_join(&arena, folder, "old")};
  file_write_text(paths[IN_ENGINE], engine);
  file_write_text(paths[IN_BASE], base);
  Diff diff = diff_units(&arena, paths[IN_ENGINE], paths[IN_BASE]);
  FOR_EACH(outline, diff.outlines, VERSION_COUNT) {
    for (size_t i = 0; i < outline->map.n_lines; i++)
      outline->lines[i].can_run = strstr(outline->map.lines[i].text, "// runs");
  }
  return diff;
}

static const char *replaced(const char *text, const char *old, const char *new) {
  const char *place = strstr(text, old);
  assert_non_null(place);
  return arena_format(&arena, "%.*s%s%s", (int)(place - text), text, new, place + strlen(old));
}

static const char SOURCE[] = "#define WIDTH 8\n"
                             "#define AREA(n) \\\n"
                             "  ((n) * WIDTH)\n"
                             "static int first(void){ // runs\n"
                             "  static const char names[] = \"{ WIDTH\";\n"
                             "#ifdef OTHER\n"
                             "  if( a ){\n"
                             "#else\n"
                             "  if( b ){ /* } */\n"
                             "#endif\n"
                             "    return names[0]; // runs\n"
                             "  }\n"
                             "  return show(\"%d\", // runs\n"
                             "              AREA(2), 'x');\n"
                             "}\n"
                             "static int (*const calls[])(void) = {\n"
                             "  first, 0\n"
                             "};\n"
                             "int reduce(int rule, int names){ // runs\n"
                             "  switch( rule ){ // runs\n"
                             "      case 7: /* expr ::= expr ISNULL */\n"
                             "{top.minor.yy12 = names;} // runs\n"
                             "  }\n"
                             "  return calls[1](); // runs\n"
                             "}\n";

// Each as its line's number and what it stands for.
static const char *uses_after(const char *old, const char *new) {
  Diff diff = diff_of(replaced(SOURCE, old, new), SOURCE);
  Uses uses = trace_uses(&arena, &diff);
  Strings found = {0};
  Text text = {.arena = &arena};
  FOR_EACH(use, uses.items, uses.n_items) {
    add_name(&arena, &found, arena_format(&arena, "%zu %s", use->line + 1, use->of));
  }
  FOR_EACH(item, found.items, found.n_items) {
    text_format(&text, "%s%s", text.length ? ", " : "", *item);
  }
  return text_string(&text);
}

static void braces_in_strings_comments_and_both_sides_of_an_if_end_no_function(void **state) {
  Outline outline = diff_of(SOURCE, SOURCE).outlines[IN_ENGINE];
  Text text = {.arena = &arena};
  FOR_EACH(found, outline.definitions, outline.n_definitions) {
    text_format(&text, "%s %zu-%zu ", found->name, found->first + 1, found->end);
  }
  assert_string_equal(text_string(&text),
                      "AREA 2-3 WIDTH 1-1 calls 16-18 first 4-15 names 5-5 reduce 19-25 ");
}

static void spacing_comments_and_the_numbers_of_a_grammar_are_no_change(void **state) {
  const char *edits[][2] = {{"    return names[0];", "\treturn  names[0]; /* why */"},
                            {"case 7:", "case 8:"},
                            {"yy12", "yy345"},
                            {"WIDTH 8\n", "WIDTH 8\r\n"}};
  FOR_EACH(edit, edits, COUNT_OF(edits)) {
    assert_int_equal(diff_of(replaced(SOURCE, (*edit)[0], (*edit)[1]), SOURCE).n_hunks, 0);
  }
  assert_int_equal(diff_of(replaced(SOURCE, "{ WIDTH", "{  WIDTH"), SOURCE).n_hunks, 1);
}

static void a_line_without_code_is_traced_to_those_that_run_for_it(void **state) {
  assert_string_equal(uses_after("WIDTH 8", "WIDTH 9"), "13 WIDTH");
  assert_string_equal(uses_after("{ WIDTH", "{ HEIGHT"), "11 names");
  assert_string_equal(uses_after("first, 0", "0, first"), "4 calls");
  assert_string_equal(uses_after("(*const calls", "(*calls"), "24 calls");
  assert_string_equal(uses_after("ISNULL", "IS NULL"), "22 expr ::= expr IS NULL");
  assert_string_equal(uses_after("'x'", "'y'"), "13 AREA(2), 'y');");
  assert_string_equal(uses_after("if( a )", "if( !a )"), "");
}

// A letter for each line that can run: `r` is out of reach, `f` a failure, and `-` neither.
static const char *exemptions_in(const char *source, bool has_extensions) {
  Outline outline = diff_of(source, source).outlines[IN_ENGINE];
  const bool *is_out_of_reach = find_out_of_reach(&arena, &outline, has_extensions);
  Text text = {.arena = &arena};
  for (size_t i = 0; i < outline.map.n_lines; i++) {
    Exemption exemption = exemption_of_line(&arena, &outline, is_out_of_reach, i);
    if (outline.lines[i].can_run)
      text_add(&text, exemption == EXEMPT_FAILURE ? "f" : exemption ? "r" : "-");
  }
  return text_string(&text);
}

static void only_what_no_statement_leads_to_is_out_of_reach(void **state) {
  const char *source = "static int shared(void){ return 1; } // runs\n"
                       "static int by_table(void){ return 2; } // runs\n"
                       "static int only_for_new(void){ return 3; } // runs\n"
                       "static int pasted_name(void){ return 4; } // runs\n"
                       "static int (*table[])(void) = { by_table };\n"
                       "static int not_compiled(void){ return only_for_new(); }\n"
                       "SQLITE_API int sqlite3_new(void){ // runs\n"
                       "  return shared() + only_for_new() + table[0]();\n"
                       "}\n"
                       "SQLITE_API int sqlite3_step(void){ // runs\n"
                       "  return shared() + table[0]() + not_compiled();\n"
                       "}\n";
  assert_string_equal(exemptions_in(source, false), "--r-r-");
  assert_string_equal(exemptions_in(source, true), "------");
}

static void a_failures_handler_is_exempt_and_its_test_is_not(void **state) {
  assert_string_equal(exemptions_in("int run(void){\n"
                                    "  p = sqlite3Malloc(8); // runs\n"
                                    "  if( p==0 ){ // runs\n"
                                    "    return 0; // runs\n"
                                    "  }\n"
                                    "  if( q==0 ){ // runs\n"
                                    "    return 0; // runs\n"
                                    "  }\n"
                                    "  if( n>size ){ // runs\n"
                                    "    release(p); // runs\n"
                                    "    return SQLITE_CORRUPT_BKPT; // runs\n"
                                    "  }else{\n"
                                    "    use(p); // runs\n"
                                    "  }\n"
                                    "  if( db->mallocFailed ){ // runs\n"
                                    "    release(p); // runs\n"
                                    "  }\n"
                                    "  if( !db->mallocFailed ){ // runs\n"
                                    "    use(p); // runs\n"
                                    "    if( bad ) return SQLITE_NOMEM; // runs\n"
                                    "  }\n"
                                    "}\n",
                                    false),
                      "--f---ff--f---");
}

static void a_condition_is_named_by_its_column(void **state) {
  const char *rows[][3] = {{"  if( a==1 && f(b, c)>2 ){", "==", "a==1"},
                           {"  if( a==1 && f(b, c)>2 ){", ">", "f(b, c)>2"},
                           {"  if( !p->x || (m & 4)!=0 )", "x", "p->x"},
                           {"  if( !p->x || (m & 4)!=0 )", "!=", "(m & 4)!=0"},
                           {"  r = a && has(p, ')') ? 1 : 2;", "&&", "has(p, ')')"},
                           {"  return z[i]<=';';", "<=", "z[i]<=';'"},
                           {"  while( p ){", "while", ""}};
  FOR_EACH(row, rows, COUNT_OF(rows)) {
    size_t column = (size_t)(strstr((*row)[0], (*row)[1]) - (*row)[0]) + 1;
    assert_string_equal(condition_at(&arena, (*row)[0], column), (*row)[2]);
  }
  assert_string_equal(condition_at(&arena, "x", 9), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(braces_in_strings_comments_and_both_sides_of_an_if_end_no_function),
      cmocka_unit_test(spacing_comments_and_the_numbers_of_a_grammar_are_no_change),
      cmocka_unit_test(a_line_without_code_is_traced_to_those_that_run_for_it),
      cmocka_unit_test(only_what_no_statement_leads_to_is_out_of_reach),
      cmocka_unit_test(a_failures_handler_is_exempt_and_its_test_is_not),
      cmocka_unit_test(a_condition_is_named_by_its_column),
  };
  return cmocka_run_group_tests(tests, NULL, tear_down);
}
