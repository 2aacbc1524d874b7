// Literals. The domain is small, so that rows and constants meet.
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/tree/operators.h"

#include <stdlib.h>
#include <string.h>

const char *dictionary_word(Generator *g, Dictionary dictionary) {
  return dictionary.words[below(g, dictionary.count)];
}

static Expr *small_integer(Generator *g) {
  return expr_integer(g->arena, choose_value(g, WHICH_SMALL_INTEGER));
}

static Expr *short_text(Generator *g) {
  return expr_text(g->arena, choose_text(g, WHICH_SHORT_TEXT));
}

static Expr *odd_value(Generator *g) {
  Arena *arena = g->arena;
  switch (choose(g, WHICH_ODD_VALUE)) {
  case ODD_STRING: return expr_text(arena, dictionary_word(g, DICTIONARY_STRINGS));
  case ODD_REAL: return expr_real(arena, dictionary_word(g, DICTIONARY_REALS));
  case ODD_INTEGER:
    return expr_integer(arena, strtoll(dictionary_word(g, DICTIONARY_INTEGERS), NULL, 10));
  case ODD_BLOB: return expr_bytes(arena, OP__BLOB, &"a1\0\xff"[below(g, 3)], below(g, 3));
  case ODD_JSON: return expr_text(arena, dictionary_word(g, DICTIONARY_JSON));
  default: return expr_text(arena, dictionary_word(g, DICTIONARY_DATES));
  }
}

static const char *text_of(Generator *g, const Expr *literal) {
  if (literal->op == OP__INTEGER && literal->integer >= 0)
    return arena_numbered(g->arena, "", (size_t)literal->integer);
  if (literal->op == OP__INTEGER)
    return arena_format(g->arena, "%lld", (long long)literal->integer);
  if (literal->op == OP__REAL)
    return literal->name;
  return arena_text(g->arena, (const char *)literal->data.data, literal->data.len);
}

static Expr *other_case(Generator *g, const char *text) {
  char *swapped = arena_text(g->arena, text, strlen(text));
  for (char *c = swapped; *c; c++) {
    if ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z')
      *c ^= 0x20;
  }
  return expr_text(g->arena, swapped);
}

static Expr *lookalike_number(Generator *g, const Expr *literal) {
  const char *text = text_of(g, literal);
  int64_t integer = strtoll(text, NULL, 10);
  switch (choose(g, WHICH_LOOKALIKE_OF_NUMBER)) {
  case LOOKALIKE_OF_OTHER_TYPE:
    return literal->op == OP__REAL ? expr_integer(g->arena, integer)
                                   : expr_real(g->arena, arena_format(g->arena, "%s.0", text));
  case LOOKALIKE_NEIGHBOUR:
    return expr_integer(
        g->arena, (int64_t)((uint64_t)integer + (chance(g, NEIGHBOUR_IS_ABOVE) ? 1 : UINT64_MAX)));
  case LOOKALIKE_AND_A_HALF:
    return expr_real(g->arena, arena_format(g->arena, "%lld.5", (long long)integer));
  default: return expr_text(g->arena, text);
  }
}

Expr *lookalike_of(Generator *g, const Expr *literal) {
  if (literal->op == OP__NULL)
    return small_integer(g);
  const char *text = text_of(g, literal);
  if (chance(g, LOOKALIKE_ACROSS_BLOB))
    return literal->op == OP__BLOB ? expr_text(g->arena, text)
                                   : expr_bytes(g->arena, OP__BLOB, text, strlen(text));
  if (literal->op == OP__INTEGER || literal->op == OP__REAL)
    return lookalike_number(g, literal);
  if (chance(g, LOOKALIKE_WITH_SPACE))
    return expr_text(g->arena, arena_format(g->arena, "%s ", text));
  if (*text >= '0' && *text <= '9')
    return expr_integer(g->arena, strtoll(text, NULL, 10));
  return other_case(g, text);
}

Expr *generate_value(Generator *g, Affinity affinity) {
  if (has_constants(g) && chance(g, HINTED_LITERAL))
    return hinted_value(g);
  Alternative kind = choose(g, WHICH_LITERAL);
  if (kind == LITERAL_NULL)
    return expr_of(g->arena, OP__NULL);
  if (kind == LITERAL_ODD)
    return odd_value(g);
  if (kind == LITERAL_BOUNDARY)
    return boundary_value(g);
  if ((kind == LITERAL_REPEATED || kind == LITERAL_LOOKALIKE) && g->n_samples) {
    const Expr *literal = g->samples[below(g, g->n_samples)].literal;
    return kind == LITERAL_LOOKALIKE ? lookalike_of(g, literal) : tree_clone(g->arena, literal);
  }
  bool wants_text =
      affinity == AFFINITY_TEXT || ((affinity == AFFINITY_NONE || affinity == AFFINITY_BLOB) &&
                                    chance(g, TEXT_IN_UNTYPED_COLUMNS));
  return wants_text != (kind == LITERAL_OF_OTHER_TYPE) ? short_text(g) : small_integer(g);
}

// The columns of a view or subquery are matched by name alone.
static bool is_sample_of(const Sample *sample, const Visible *source, const Column *column) {
  return same_name(sample->column, column->name) &&
         (!source->table || source->table->kind == OBJECT_VIEW ||
          same_name(sample->table, source->table->name));
}

Expr *value_for(Generator *g, const Visible *source, const Column *column) {
  const Sample *sample = NULL;
  size_t count = 0;
  for (size_t i = 0; column && i < g->n_samples; i++) {
    if (is_sample_of(&g->samples[i], source, column)) {
      sample = &g->samples[i];
      count++;
    }
  }
  if (!count || chance(g, UNSTORED_CONSTANT))
    return generate_value(g, column ? column->type.affinity : AFFINITY_NONE);
  // The newest stands if it is a subquery's constant.
  if (*sample->table) {
    sample = g->samples;
    for (size_t skip = (chance(g, CONSTANT_FROM_PIVOT) ? source->pivot : below(g, count)) % count;
         !is_sample_of(sample, source, column) || skip--;)
      sample++;
  }
  return chance(g, LOOKALIKE_CONSTANT) ? lookalike_of(g, sample->literal)
                                       : tree_clone(g->arena, sample->literal);
}

static bool look_alike(Generator *g, const Expr *a, const Expr *b) {
  if (a->op == OP__INTEGER && b->op == OP__INTEGER)
    return a->integer == b->integer;
  return same_name(text_of(g, a), text_of(g, b));
}

bool share_a_value(Generator *g, Field left, Field right) {
  const Expr *others[MOST_SAMPLES];
  size_t count = 0;
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (sample->literal->op != OP__NULL && is_sample_of(sample, right.source, right.column))
      others[count++] = sample->literal;
  }
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (sample->literal->op == OP__NULL || !is_sample_of(sample, left.source, left.column))
      continue;
    for (size_t i = 0; i < count; i++) {
      if (look_alike(g, sample->literal, others[i]))
        return true;
    }
  }
  return false;
}

Expr *pattern_for(Generator *g, const Expr *literal, Op op) {
  if (literal->op == OP__NULL || literal->op == OP__BLOB || chance(g, PATTERN_FROM_DICTIONARY))
    return expr_text(g->arena, dictionary_word(g, DICTIONARY_PATTERNS));
  const char *text = text_of(g, literal);
  if (chance(g, PATTERN_PART_BY_PART))
    return pattern_like(g, text, op);
  size_t length = strlen(text);
  size_t kept = length && chance(g, PATTERN_OF_PREFIX) ? 1 + below(g, length) : length;
  kept = is_valid_utf8(text, kept) ? kept : length;
  const char *wildcard = kept == length && chance(g, PATTERN_WITHOUT_WILDCARD) ? ""
                         : op == OP__GLOB                                      ? "*"
                                                                               : "%";
  return expr_text(g->arena, arena_format(g->arena, "%.*s%s", (int)kept, text, wildcard));
}
