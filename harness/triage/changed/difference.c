#include "harness/triage/changed/difference.h"

#include "grammar/base/text.h"
#include "grammar/reduce/construct_traits.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The rest are OTHER_VALUE + TYPES * (the type before) + (the type now).
enum { NEW_ERROR, MORE_ROWS, FEWER_ROWS, OTHER_COLUMNS, OTHER_ORDER, LAST_DIGITS, OTHER_VALUE };
enum { TYPES = VALUE_BLOB + 1 };

static Manners only(unsigned manner) {
  return (Manners)1 << manner;
}

// ---- Last digits ----

static bool are_close(double a, double b) {
  return fabs(a - b) <= 1e-12 * fabs(a);
}

// The length of the real that the text starts with, or 0. An integer has no digits to spare.
static size_t real_at(const char *text) {
  size_t whole = strspn(text, "0123456789");
  char *end = NULL;
  if (!whole || (text[whole] != '.' && text[whole] != 'e'))
    return 0;
  (void)strtod(text, &end);
  return end == text + whole ? 0 : (size_t)(end - text);
}

// Whether the texts differ only in the last digits of reals. It notes those.
static bool texts_are_close(Arena *arena, const Value *now, const Value *before, Numerals *found) {
  size_t i = 0, j = 0;
  while (i < now->length && j < before->length) {
    const char *a = now->bytes + i, *b = before->bytes + j;
    size_t in_a = real_at(a), in_b = real_at(b);
    if (!in_a || !in_b)
      in_a = in_b = 1;
    if (in_a != in_b || memcmp(a, b, in_a) != 0) {
      if (in_a == 1 || !are_close(strtod(a, NULL), strtod(b, NULL)))
        return false;
      PUSH(arena, &found->now, items, arena_text(arena, a, in_a));
      PUSH(arena, &found->before, items, arena_text(arena, b, in_b));
    }
    i += in_a;
    j += in_b;
  }
  return i == now->length && j == before->length;
}

// ---- Manners ----

typedef struct {
  Manners manners;
  Numerals numerals;
  bool has_other_real;
} Comparing;

static void compare_values(Arena *arena, const Value *now, const Value *before, Comparing *found) {
  if (value_compare_exactly(now, before) == 0)
    return;
  bool is_close =
      now->type == before->type &&
      (now->type == VALUE_REAL
           ? are_close(now->real, before->real)
           : now->type >= VALUE_TEXT && texts_are_close(arena, now, before, &found->numerals));
  found->has_other_real |= now->type == VALUE_REAL;
  found->manners |= only(is_close ? LAST_DIGITS : OTHER_VALUE + TYPES * before->type + now->type);
}

// The rows that only one answer has are paired in their order.
static Comparing compare(Arena *arena, const Finding *finding) {
  const Rows *now = &finding->mismatch.first.rows, *before = &finding->mismatch.second.rows;
  if (is_error(finding))
    return (Comparing){only(NEW_ERROR)};
  if (now->count != before->count)
    return (Comparing){only(now->count > before->count ? MORE_ROWS : FEWER_ROWS)};
  if (now->width != before->width)
    return (Comparing){only(OTHER_COLUMNS)};
  Rows gained = rows_minus(arena, now, before), lost = rows_minus(arena, before, now);
  Comparing found = {0};
  for (size_t i = 0; i < gained.count * gained.width; i++)
    compare_values(arena, &gained.values[i], &lost.values[i], &found);
  return found.manners ? found : (Comparing){only(OTHER_ORDER)};
}

Manners manners_of(Arena *arena, const Finding *finding) {
  return compare(arena, finding).manners;
}

Numerals differing_numerals(Arena *arena, const Finding *finding) {
  Comparing found = compare(arena, finding);
  return found.manners == only(LAST_DIGITS) && !found.has_other_real ? found.numerals
                                                                     : (Numerals){0};
}

// ---- Words ----

// In ASCII, so that no editor changes it. A hash stands for the end of a long one.
static const char *as_one_line(Arena *arena, const char *text) {
  enum { WIDEST = 240 };
  Text line = {.arena = arena};
  const unsigned char *at = (const unsigned char *)text;
  for (; *at && line.length < WIDEST; at++)
    text_format(&line, *at >= ' ' && *at <= '~' ? "%c" : "\\x%02x", *at);
  if (*at)
    text_format(&line, "... %016" PRIx64, hash_bytes(HASH_START, text, strlen(text)));
  return text_string(&line);
}

const char *own_part_of(Arena *arena, const Answer *answer, const Answer *other) {
  if (answer->status != STATUS_OK)
    return as_one_line(arena, arena_format(arena, "the error \"%s\"", answer->message));
  Rows own = rows_same_bag(arena, &answer->rows, &other->rows)
                 ? answer->rows
                 : rows_minus(arena, &answer->rows, &other->rows);
  Text rows = {.arena = arena};
  for (size_t i = 0; i < own.count; i++)
    text_format(&rows, "%s(%s)", i ? " " : "", rows_format_row(arena, &own, i));
  return own.count ? as_one_line(arena, text_string(&rows)) : "no other rows";
}

static const char *manner_text(Arena *arena, unsigned manner) {
  static const char *const plain[] = {[MORE_ROWS] = "more rows",
                                      [FEWER_ROWS] = "fewer rows",
                                      [OTHER_COLUMNS] = "other columns",
                                      [OTHER_ORDER] = "another order",
                                      [LAST_DIGITS] = "other last digits"};
  static const char *const types[] = {"NULL", "an integer", "a real", "a text", "a blob"};
  if (manner < OTHER_VALUE)
    return plain[manner];
  const char *now = types[(manner - OTHER_VALUE) % TYPES];
  const char *before = types[(manner - OTHER_VALUE) / TYPES];
  return now == before ? arena_format(arena, "another%s", strchr(now, ' '))
                       : arena_format(arena, "%s for %s", now, before);
}

static const char *placeholder(Token token) {
  switch (token.kind) {
  case TOKEN_INTEGER: return "<integer>";
  case TOKEN_REAL: return "<real>";
  case TOKEN_STRING: return "<text>";
  case TOKEN_BLOB: return "<blob>";
  default: return NULL;
  }
}

static Token after(Token token) {
  return lex_token(token.text + token.length);
}

static bool has_letter(Token token) {
  for (size_t i = 0; token.kind == TOKEN_STRING && i < token.length; i++) {
    if (isalpha((unsigned char)token.text[i]))
      return true;
  }
  return false;
}

// Beside other values, a text with letters may be a format or a modifier. That chooses what a
// function does, so it stays.
static void add_without_values(Text *out, const char *sql) {
  size_t n_values = 0;
  for (Token token = lex_token(sql); token.kind != TOKEN_END; token = after(token))
    n_values += placeholder(token) != NULL;
  for (Token token = lex_token(sql); token.kind != TOKEN_END; token = after(token)) {
    bool is_sign = token_is(&token, "-") && placeholder(after(token));
    if (placeholder(token) && (n_values == 1 || !has_letter(token)))
      text_add(out, placeholder(token));
    else if (!is_sign)
      text_add_bytes(out, token.text, token.length);
  }
}

typedef struct {
  Arena *arena;
  Words words;
} Features;

static bool note_call(void *node, void *context) {
  Features *features = context;
  if (IS_NODE(node, expr) && ((const Expr *)node)->op == OP__CALL)
    words_add(features->arena, &features->words,
              arena_format(features->arena, "%s()", called_name(node)));
  return true;
}

// A message says where the engine raises it, in whatever statement. But some are used for many
// things, so the functions and the constructs count too. What it quotes does not.
static void add_error(Text *out, const Finding *origin) {
  text_add(out, "the new error \"");
  for (const char *at = origin->mismatch.first.message; *at; at++) {
    const char *closing = *at == '\'' ? strrchr(at + 1, '\'') : NULL;
    if (closing || isdigit((unsigned char)*at)) {
      text_add(out, "...");
      at = closing ? closing : at + strspn(at + 1, "0123456789");
    } else {
      text_add_bytes(out, at, 1);
    }
  }
  Features features = {out->arena};
  tree_walk(origin->script, note_call, &features);
  Words constructs = constructs_of(out->arena, origin->script);
  FOR_EACH(word, constructs.items, constructs.n_items) {
    if (construct_phrase(*word) && !construct_has(*word, IS_SCAFFOLDING))
      words_add(out->arena, &features.words, *word);
  }
  text_format(out, "\"%s%s", features.words.n_items ? " with " : "",
              words_join(out->arena, features.words));
}

const char *cause_of_change(Arena *arena, const Finding *origin) {
  Text cause = {.arena = arena};
  if (is_error(origin)) {
    add_error(&cause, origin);
    return as_one_line(arena, text_string(&cause));
  }
  Text sql = {.arena = arena};
  FOR_EACH(statement, origin->script->statements, origin->script->n_statements) {
    text_format(&sql, "%s%s", sql.length ? "; " : "", print_statement(arena, *statement));
  }
  add_without_values(&cause, text_string(&sql));
  const char *joint = " gives ";
  for (Manners left = manners_of(arena, origin); left; left &= left - 1, joint = ", and ")
    text_format(&cause, "%s%s", joint, manner_text(arena, (unsigned)__builtin_ctzll(left)));
  return as_one_line(arena, text_string(&cause));
}
