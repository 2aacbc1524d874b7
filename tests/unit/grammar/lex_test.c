#include "grammar/syntax/lex.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static void tokens_end_where_sqlite_ends_them(void **state) {
  static const struct {
    const char *text;
    TokenKind kind;
    const char *token;
  } rows[] = {
      {"", TOKEN_END, ""},
      {" \t\r\n\fx", TOKEN_SPACE, " \t\r\n\f"},
      {"\xef\xbb\xbfSELECT", TOKEN_SPACE, "\xef\xbb\xbf"},
      {"-- a; 'b\nc", TOKEN_COMMENT, "-- a; 'b"},
      {"/* a\n * b **/c", TOKEN_COMMENT, "/* a\n * b **/"},
      {"/*/ open", TOKEN_COMMENT, "/*/ open"},
      {"a_1$é+", TOKEN_WORD, "a_1$é"},
      {"x1'", TOKEN_WORD, "x1"},
      {"\"a\"\"b\" c", TOKEN_QUOTED_NAME, "\"a\"\"b\""},
      {"`a``b`c", TOKEN_QUOTED_NAME, "`a``b`"},
      {"[a]]", TOKEN_QUOTED_NAME, "[a]"},
      {"'it''s; -- \\' x", TOKEN_STRING, "'it''s; -- \\'"},
      {"'open''", TOKEN_ILLEGAL, "'open''"},
      {"X'0aFf'1", TOKEN_BLOB, "X'0aFf'"},
      {"x''", TOKEN_BLOB, "x''"},
      {"x'abc' 1", TOKEN_ILLEGAL, "x'abc'"},
      {"x'zz' 1", TOKEN_ILLEGAL, "x'zz'"},
      {"12+", TOKEN_INTEGER, "12"},
      {"1_000,", TOKEN_INTEGER, "1_000"},
      {"0XfF_0e+1", TOKEN_INTEGER, "0XfF_0e"},
      {"1.+", TOKEN_REAL, "1."},
      {".5.5", TOKEN_REAL, ".5"},
      {"1E-3-", TOKEN_REAL, "1E-3"},
      {"1e+", TOKEN_ILLEGAL, "1e"},
      {"12ab ", TOKEN_ILLEGAL, "12ab"},
      {"1__0", TOKEN_ILLEGAL, "1__0"},
      {"?12a", TOKEN_PARAMETER, "?12"},
      {":a+", TOKEN_PARAMETER, ":a"},
      {"$a::b(c;)d", TOKEN_PARAMETER, "$a::b(c;)"},
      {"@ a", TOKEN_ILLEGAL, "@"},
      {"->>>", TOKEN_SYMBOL, "->>"},
      {"<>=", TOKEN_SYMBOL, "<>"},
      {"|||", TOKEN_SYMBOL, "||"},
      {".a", TOKEN_SYMBOL, "."},
      {"!a", TOKEN_ILLEGAL, "!"},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    Token token = lex_token(rows[i].text);
    if (token.kind != rows[i].kind || token.length != strlen(rows[i].token))
      fail_msg("%s: kind %d, length %zu", rows[i].text, token.kind, token.length);
  }
}

static void quotes_come_off(void **state) {
  static const char *const rows[][2] = {
      {"Plain", "Plain"}, {"'a''b\"\"'", "a'b\"\""}, {"\"a\"\"b\"", "a\"b"},
      {"`a``b`", "a`b"},  {"[a\"\"[b]", "a\"\"[b"},  {"''", ""},
  };
  Arena arena = {0};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    Token token = lex_token(rows[i][0]);
    assert_string_equal(token_unquoted(&arena, &token), rows[i][1]);
  }
  arena_free(&arena);
}

static void only_bare_words_are_keywords(void **state) {
  Token word = lex_significant_token(" /* c */ -- d\n sElEcT");
  Token quoted = lex_token("\"SELECT\"");
  assert_true(token_is(&word, "SELECT"));
  assert_true(token_is(&word, "SELECT ALL"));
  assert_false(token_is(&word, "SELECTED"));
  assert_false(token_is(&word, "SEL"));
  assert_false(token_is(&quoted, "SELECT"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tokens_end_where_sqlite_ends_them),
      cmocka_unit_test(quotes_come_off),
      cmocka_unit_test(only_bare_words_are_keywords),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
