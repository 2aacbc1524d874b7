#include "engines/sqlite/script/tcl_words.h"

#include <ctype.h>

static const char *next_character(const char *at, const char *end) {
  return at + (*at == '\\' && at + 1 < end ? 2 : 1);
}

// `at` is on the opening one. Returns the one that closes it, or the end.
static const char *closing(const char *at, const char *end, char closer) {
  char opener = *at;
  for (size_t depth = 0; at < end; at = next_character(at, end)) {
    depth += *at == opener;
    if (*at == closer && --depth == 0)
      break;
  }
  return at;
}

static bool is_gap(const char *at, const char *end) {
  return isspace((unsigned char)*at) || (*at == '\\' && at + 1 < end && at[1] == '\n');
}

// In a list, only a backslash means anything.
static TclWord take_word(TclWord *rest, bool in_list) {
  const char *at = rest->start;
  const char *end = rest->end;
  bool is_quoted = *at == '"';
  TclWord word = {at + (is_quoted || *at == '{'), .is_braced = *at == '{', .is_literal = true};
  at = word.is_braced ? closing(at, end, '}') : word.start;
  while (!word.is_braced && at < end &&
         (is_quoted ? *at != '"' : !is_gap(at, end) && (in_list || *at != ';'))) {
    word.is_literal &= *at != '\\' && (in_list || (*at != '$' && *at != '['));
    at = *at == '[' && !in_list ? closing(at, end, ']') : at;
    at = at < end ? next_character(at, end) : end;
  }
  word.end = at;
  rest->start = at + (at < end && (is_quoted || word.is_braced));
  return word;
}

static void skip_comment(TclWord *rest) {
  while (rest->start < rest->end && *rest->start != '\n')
    rest->start = next_character(rest->start, rest->end);
}

TclWords tcl_take_command(Arena *arena, TclWord *script) {
  TclWords words = {0};
  while (script->start < script->end) {
    char first = *script->start;
    if (words.n_items && (first == '\n' || first == ';'))
      break;
    if (first == ';' || is_gap(script->start, script->end))
      script->start = next_character(script->start, script->end);
    else if (first == '#' && !words.n_items)
      skip_comment(script);
    else
      PUSH(arena, &words, items, take_word(script, false));
  }
  return words;
}

TclWords tcl_split_list(Arena *arena, TclWord list) {
  TclWords words = {0};
  while (list.start < list.end) {
    if (is_gap(list.start, list.end))
      list.start = next_character(list.start, list.end);
    else
      PUSH(arena, &words, items, take_word(&list, true));
  }
  return words;
}

bool tcl_word_is(TclWord word, const char *text) {
  return (size_t)(word.end - word.start) == strlen(text) &&
         memcmp(word.start, text, strlen(text)) == 0;
}

bool tcl_word_is_one_of(TclWord word, const char *const *texts) {
  while (*texts && !tcl_word_is(word, *texts))
    texts++;
  return *texts != NULL;
}

bool tcl_word_holds(TclWord word, const char *text) {
  return memmem(word.start, (size_t)(word.end - word.start), text, strlen(text)) != NULL;
}

char *tcl_word_text(Arena *arena, TclWord word) {
  return arena_text(arena, word.start, (size_t)(word.end - word.start));
}
