// lang_expr.html, "The LIKE, GLOB, REGEXP, MATCH, and extract operators".
#include "grammar/dialects/sqlite/model/model_parts.h"

typedef struct {
  Model *model;
  const char *pattern_end;
  const char *text_end;
  // What stands for any characters, for any one, and for the next as it is (or 0).
  uint32_t many;
  uint32_t one;
  uint32_t escape;
  bool ignores_case;
  bool has_sets;
} Matcher;

static uint32_t folded(const Matcher *matcher, uint32_t code) {
  return matcher->ignores_case && code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
}

// As in Unix: [abc], [a-c] or [^abc], in which a ] that comes first is a member. It moves
// `*pattern` from after the [ to after the ].
static bool set_holds(const Matcher *matcher, const char **pattern, uint32_t code) {
  const char *end = matcher->pattern_end;
  bool is_inverted = **pattern == '^';
  const char *start = *pattern += is_inverted;
  bool holds = false;
  while (*pattern < end && (**pattern != ']' || *pattern == start)) {
    uint32_t low = take_character(pattern, end);
    uint32_t high = low;
    if (end - *pattern > 1 && **pattern == '-' && (*pattern)[1] != ']') {
      ++*pattern;
      high = take_character(pattern, end);
    }
    if (high < low || (low == ']' && high != low))
      leave_open(matcher->model, REASON_UNDOCUMENTED);
    holds |= code >= low && code <= high;
  }
  if (*pattern == end)
    leave_open(matcher->model, REASON_UNDOCUMENTED);
  return *pattern < end && (++*pattern, holds != is_inverted);
}

static bool matches(const Matcher *matcher, const char *pattern, const char *text);

static bool matches_some_tail(const Matcher *matcher, const char *pattern, const char *text) {
  while (!matches(matcher, pattern, text)) {
    if (text == matcher->text_end)
      return false;
    take_character(&text, matcher->text_end);
  }
  return true;
}

static bool matches(const Matcher *matcher, const char *pattern, const char *text) {
  while (pattern < matcher->pattern_end) {
    spend(matcher->model, 1);
    uint32_t wanted = take_character(&pattern, matcher->pattern_end);
    if (wanted == matcher->many)
      return matches_some_tail(matcher, pattern, text);
    if (text == matcher->text_end)
      return false;
    uint32_t code = take_character(&text, matcher->text_end);
    bool is_escaped = wanted == matcher->escape;
    if (is_escaped && pattern == matcher->pattern_end)
      return false;
    wanted = is_escaped ? take_character(&pattern, matcher->pattern_end) : wanted;
    if (!(matcher->has_sets && wanted == '[' ? set_holds(matcher, &pattern, code)
          : wanted == matcher->one && !is_escaped
              ? true
              : folded(matcher, wanted) == folded(matcher, code)))
      return false;
  }
  return text == matcher->text_end;
}

// It must be one character. Releases differ on one that is also a wildcard.
static bool take_escape(Model *model, Value escape, uint32_t *code) {
  if (escape.type != VALUE_TEXT || !escape.length)
    return false;
  const char *end = escape.bytes + escape.length;
  *code = take_character(&escape.bytes, end);
  return escape.bytes == end && *code != '%' && *code != '_';
}

// Whether a blob can match depends on how SQLite was compiled.
bool match_pattern(Model *model, bool is_glob, Value pattern, Value text, const Value *escape,
                   Value *result) {
  enum { LONGEST_PATTERN = 1000 };
  Matcher matcher = {model, .many = is_glob ? '*' : '%', .one = is_glob ? '?' : '_',
                     .has_sets = is_glob};
  if (pattern.type == VALUE_BLOB || text.type == VALUE_BLOB ||
      (pattern.type == VALUE_TEXT && pattern.length > LONGEST_PATTERN) ||
      (escape && !take_escape(model, *escape, &matcher.escape)))
    return false;
  *result = NULL_VALUE;
  if (is_null(pattern) || is_null(text))
    return true;
  pattern = as_text(model, pattern);
  text = as_text(model, text);
  matcher.pattern_end = pattern.bytes + pattern.length;
  matcher.text_end = text.bytes + text.length;
  matcher.ignores_case = !is_glob && !model->host->settings.like_has_case;
  *result = integer_value(matches(&matcher, pattern.bytes, text.bytes));
  return true;
}
