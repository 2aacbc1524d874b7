#include "cli/check/test_output.h"

#include "harness/script/sqltest_rows.h"

#include <ctype.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// The patterns are Rust's, which POSIX's cannot stand in for. One that is malformed matches
// nothing.
static bool matches(const char *pattern, uint32_t options, const char *text) {
  int error = 0;
  size_t offset = 0;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                   options | PCRE2_MATCH_INVALID_UTF | PCRE2_DOLLAR_ENDONLY, &error,
                                   &offset, NULL);
  pcre2_match_data *match = pcre2_match_data_create(1, NULL);
  bool is_match =
      code && pcre2_match(code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, match, NULL) >= 0;
  pcre2_match_data_free(match);
  pcre2_code_free(code);
  return is_match;
}

static const char *with_single_spaces(Arena *arena, const char *text) {
  Text out = {.arena = arena};
  for (; *text; text++) {
    if (!isspace((unsigned char)*text))
      text_add_bytes(&out, text, 1);
    else if (text[1] && !isspace((unsigned char)text[1]))
      text_add(&out, " ");
  }
  return text_string(&out);
}

// The file's own runner may see the message with the words that a shell puts before it.
static bool error_matches(Arena *arena, const char *pattern, const Answer *answer) {
  const char *message = with_single_spaces(arena, answer->message);
  pattern = with_single_spaces(arena, pattern);
  return matches(pattern, PCRE2_CASELESS, message) ||
         matches(pattern, PCRE2_CASELESS, arena_format(arena, "Parse error: %s", message)) ||
         (!did_not_compile(answer->status) &&
          matches(pattern, PCRE2_CASELESS, arena_format(arena, "Runtime error: %s", message)));
}

static const char *unmet_by_error(Arena *arena, const TestOutput *test, const Answer *answer) {
  // The file's own runner would have let it run on.
  if (answer->status == STATUS_OVER_BUDGET && strstr(answer->message, "interrupt"))
    return arena_format(arena, "%s does not end within the limits", test->owner);
  if (test->demand != EXPECTS_ERROR)
    return arena_format(arena, "%s expects it to succeed, but got the error: %s", test->owner,
                        answer->message);
  return error_matches(arena, test->text, answer)
             ? NULL
             : arena_format(arena, "%s expects an error like '%s', but got: %s", test->owner,
                            test->text, answer->message);
}

static const char *unmet_by_lines(Arena *arena, const TestOutput *test, const char *printed) {
  const char *joined = sqltest_joined(arena, printed);
  bool is_pattern = test->demand == EXPECTS_PATTERN;
  if (is_pattern ? matches(test->text, 0, joined)
                 : sqltest_lines_match(arena, test->demand, test->text, printed))
    return NULL;
  return arena_format(arena, "%s expects other rows\n%s:\n%.*s\nactual:\n%.*s", test->owner,
                      is_pattern ? "pattern" : "expected", MOST_BYTES_SHOWN, test->text,
                      MOST_BYTES_SHOWN, joined);
}

const char *unmet_test_output(Arena *arena, const Expectations *expected, const Answer *answer) {
  const TestOutput *test = expected->test_output;
  if (answer->status != STATUS_OK)
    return unmet_by_error(arena, test, answer);
  // Some of the lines are missing if an earlier statement has crashed the engine.
  if (test->demand == EXPECTS_SUCCESS || expected->place_in_test + 1 < test->n_statements ||
      test->n_done < expected->place_in_test)
    return NULL;
  if (test->demand == EXPECTS_ERROR)
    return arena_format(arena, "%s expects an error, but it succeeded", test->owner);
  Text printed = {.arena = arena};
  text_add(&printed, text_string(&test->printed));
  sqltest_print_rows(&printed, &answer->rows);
  return unmet_by_lines(arena, test, text_string(&printed));
}

void keep_test_output(Arena *arena, const Expectations *expected, const Answer *answer,
                      const Answer *on_base) {
  TestOutput *test = expected->test_output;
  test->n_done++;
  sqltest_print_rows(&test->printed, &answer->rows);
  test->differs_from_base |= on_base && !answers_match(arena, answer, on_base, true);
}
