// Literals. The domain is small, so that rows and constants meet.
#include "grammar/base/text.h"
#include "grammar/generate/generator.h"
#include "grammar/tree/operators.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 200 };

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

static Expr *twin_of_number(Generator *g, const Expr *literal) {
  const char *text = text_of(g, literal);
  int64_t integer = strtoll(text, NULL, 10);
  switch (choose(g, WHICH_TWIN_OF_NUMBER)) {
  case TWIN_OF_OTHER_TYPE:
    return literal->op == OP__REAL ? expr_integer(g->arena, integer)
                                   : expr_real(g->arena, arena_format(g->arena, "%s.0", text));
  case TWIN_NEIGHBOUR:
    return expr_integer(
        g->arena, (int64_t)((uint64_t)integer + (chance(g, NEIGHBOUR_IS_ABOVE) ? 1 : UINT64_MAX)));
  case TWIN_AND_A_HALF:
    return expr_real(g->arena, arena_format(g->arena, "%lld.5", (long long)integer));
  default: return expr_text(g->arena, text);
  }
}

Expr *near_twin(Generator *g, const Expr *literal) {
  if (literal->op == OP__NULL)
    return small_integer(g);
  const char *text = text_of(g, literal);
  if (chance(g, TWIN_ACROSS_BLOB))
    return literal->op == OP__BLOB ? expr_text(g->arena, text)
                                   : expr_bytes(g->arena, OP__BLOB, text, strlen(text));
  if (literal->op == OP__INTEGER || literal->op == OP__REAL)
    return twin_of_number(g, literal);
  if (chance(g, TWIN_WITH_SPACE))
    return expr_text(g->arena, arena_format(g->arena, "%s ", text));
  if (*text >= '0' && *text <= '9')
    return expr_integer(g->arena, strtoll(text, NULL, 10));
  return other_case(g, text);
}

Expr *generate_value(Generator *g, Affinity affinity) {
  Alternative kind = choose(g, WHICH_LITERAL);
  if (kind == LITERAL_NULL)
    return expr_of(g->arena, OP__NULL);
  if (kind == LITERAL_ODD)
    return odd_value(g);
  if (kind == LITERAL_BOUNDARY)
    return boundary_value(g);
  if ((kind == LITERAL_REPEATED || kind == LITERAL_TWIN) && g->n_samples) {
    const Expr *literal = g->samples[below(g, g->n_samples)].literal;
    return kind == LITERAL_TWIN ? near_twin(g, literal) : tree_clone(g->arena, literal);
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
  return chance(g, TWIN_CONSTANT) ? near_twin(g, sample->literal)
                                  : tree_clone(g->arena, sample->literal);
}

Expr *sample_of(Generator *g, const char *table, const char *column, size_t pivot) {
  const Expr *found[MOST_SAMPLES];
  size_t count = 0;
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (same_name(sample->table, table) && same_name(sample->column, column))
      found[count++] = sample->literal;
  }
  return count ? tree_clone(g->arena, found[pivot % count]) : NULL;
}

bool has_samples(const Generator *g, const Object *table) {
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (same_name(sample->table, table->name))
      return true;
  }
  return false;
}

static bool are_twins(Generator *g, const Expr *a, const Expr *b) {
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
      if (are_twins(g, sample->literal, others[i]))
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

void remember_sample(Generator *g, Sample sample) {
  if (is_literal(sample.literal->op) && g->n_samples < MOST_SAMPLES)
    PUSH(g->arena, g, samples, sample);
}

void remember_result(Generator *g, const Result *result) {
  remember_sample(g, (Sample){"", result->alias, tree_shallow(g->arena, result->expr)});
}

void forget_results(Generator *g) {
  while (g->n_samples && !*g->samples[g->n_samples - 1].table)
    g->n_samples--;
}

void remember_values(Generator *g, const Statement *insert) {
  const Object *table = catalog_target(&g->catalog, insert);
  const Core *values =
      insert->select && table->kind != OBJECT_STATISTICS ? insert->select->cores[0] : NULL;
  for (size_t i = 0; values && i < values->n_rows; i++) {
    const Column *column = table->columns.items;
    for (size_t j = 0; j < values->rows[i]->n_values; j++) {
      while (!insert->n_columns && column->is_generated)
        column++;
      remember_sample(g,
                      (Sample){table->name, insert->n_columns ? insert->columns[j] : column++->name,
                               values->rows[i]->values[j]});
    }
  }
}
