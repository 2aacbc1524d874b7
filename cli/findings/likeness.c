#include "cli/findings/likeness.h"

#include "grammar/base/text.h"
#include "grammar/reduce/construct_traits.h"
#include "grammar/syntax/lex.h"

#include <ctype.h>
#include <math.h>

// The evidence, in the units of a likeness. A site's rarity is -log of its reach.
static const double FOR_SAME_KEYWORDS = 6, FOR_SAME_EFFECT = 1, FOR_EACH_OTHER_CONSTRUCT = -0.7;
static const double FOR_ALL_SITES = 2, FOR_RAREST_SHARED = 0.5, FOR_RAREST_UNSHARED = -0.2;
enum { MOST_OTHER_CONSTRUCTS = 3 };

// The locator flips all sites that are rarer than this, and of the rest only a few.
static const double RARE_REACH = 0.1;

// ---- Looks ----

static bool is_telling(const char *word, char next) {
  static const char *everywhere[] = {"AS",   "CREATE", "DEFAULT", "FROM",  "INSERT",
                                     "INTO", "SELECT", "TABLE",   "VALUES"};
  size_t length = strlen(word);
  if (next == '(' && length > 2 && strspn(word, "abcdefghijklmnopqrstuvwxyz_") == length)
    return true;
  // The printer writes keywords in capitals.
  return length > 1 && strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == length &&
         !words_have((Words){everywhere, COUNT_OF(everywhere)}, word);
}

Looks looks_of(Arena *arena, const char *effect, Signature signature, const char *sql) {
  Looks looks = {effect, signature.constructs};
  for (Token token = lex_token(sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    const char *word = token.kind == TOKEN_WORD ? arena_text(arena, token.text, token.length) : "";
    if (is_telling(word, token.text[token.length]))
      words_add(arena, &looks.keywords, word);
  }
  return looks;
}

// A word that starts with a digit, such as "2nd", is a number. "t0" is not.
static const char *past_number(const char *start, const char *at) {
  bool starts_word = at == start || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
  if (!starts_word || !isdigit((unsigned char)at[*at == '-']))
    return at;
  for (at++; isalnum((unsigned char)*at);)
    at++;
  return at;
}

// Compares up to the end, or up to the first `stop`. Counts the numbers that it passes over.
static bool same_but_for_numbers(const char *a, const char *b, char stop, size_t *numbers) {
  for (const char *x = a, *y = b;; x++, y++) {
    *numbers += past_number(a, x) != x;
    x = past_number(a, x);
    y = past_number(b, y);
    if (*x != *y || !*x || *x == stop)
      return *x == *y;
  }
}

static size_t count_missing(Words from, Words words) {
  size_t count = 0;
  FOR_EACH(word, words.items, words.n_items) {
    count += !words_have(from, *word);
  }
  return count;
}

static size_t count_telling_missing(Words from, Words constructs) {
  size_t count = 0;
  FOR_EACH(word, constructs.items, constructs.n_items) {
    count += !words_have(from, *word) && construct_phrase(*word) &&
             !construct_has(*word, IS_SCAFFOLDING);
  }
  return count;
}

double likeness_of_looks(Looks a, Looks b) {
  size_t only_in_b = count_missing(a.keywords, b.keywords), all = a.keywords.n_items + only_in_b;
  double same_keywords = all ? (double)(b.keywords.n_items - only_in_b) / (double)all : 1;
  size_t other_constructs = count_telling_missing(a.constructs, b.constructs) +
                            count_telling_missing(b.constructs, a.constructs);
  // In an error's message, names follow a colon.
  return FOR_SAME_KEYWORDS * same_keywords +
         FOR_SAME_EFFECT * same_but_for_numbers(a.effect, b.effect, ':', &(size_t){0}) +
         FOR_EACH_OTHER_CONSTRUCT * fmin((double)other_constructs, MOST_OTHER_CONSTRUCTS);
}

// ---- Sites ----

static bool has_rare_site(const Diagnosis *diagnosis) {
  FOR_EACH(site, diagnosis->sites, diagnosis->n_sites) {
    if (site->reach < RARE_REACH)
      return true;
  }
  return false;
}

// In terms of rarity.
typedef struct {
  double share;
  double rarest_shared;
  double rarest_unshared;
} Overlap;

static Overlap overlap_of(const Diagnosis *located, const Diagnosis *other) {
  bool counts_all = !has_rare_site(located);
  Overlap overlap = {0};
  double total = 0;
  FOR_EACH(site, located->sites, located->n_sites) {
    double rarity = counts_all || site->reach < RARE_REACH ? -log(site->reach) : 0;
    bool is_shared = diagnosis_has_site(other, site->key);
    double *rarest = is_shared ? &overlap.rarest_shared : &overlap.rarest_unshared;
    *rarest = fmax(*rarest, rarity);
    overlap.share += is_shared ? rarity : 0;
    total += rarity;
  }
  overlap.share /= total > 0 ? total : 1;
  return overlap;
}

double likeness_of_sites(const Diagnosis *located, const Diagnosis *other) {
  Overlap overlap = overlap_of(located, other);
  if (overlap.share == 0)
    return -INFINITY;
  return FOR_ALL_SITES * overlap.share + FOR_RAREST_SHARED * overlap.rarest_shared +
         FOR_RAREST_UNSHARED * overlap.rarest_unshared;
}

// ---- Entries ----

// A message with numbers in it is particular enough to have one cause.
static bool differ_only_in_numbers(const Entry *a, const Entry *b) {
  size_t numbers = 0;
  return a->kind == KIND_ERROR && b->kind == KIND_ERROR &&
         same_but_for_numbers(a->effect, b->effect, '\0', &numbers) && numbers;
}

static bool match_by_identity(const Entry *entry, const Entry *arrival) {
  bool covers = entry_covers(entry, arrival), is_covered = entry_covers(arrival, entry);
  // That a flip cures only one of them is a reason to keep two.
  return entry->diagnosis.n_sites || arrival->diagnosis.n_sites ? covers && is_covered
                                                                : covers || is_covered;
}

double entry_likeness(Arena *arena, const Entry *entry, const Entry *arrival) {
  if (entry_is_change(entry) || entry_is_change(arrival))
    return entry_covers(entry, arrival) ? SAME_CAUSE_LIKENESS : -INFINITY;
  if (differ_only_in_numbers(entry, arrival))
    return SAME_CAUSE_LIKENESS;
  if (!entry->diagnosis.n_sites || !arrival->diagnosis.n_sites)
    return match_by_identity(entry, arrival) ? SAME_CAUSE_LIKENESS : -INFINITY;
  double of_sites = likeness_of_sites(&entry->diagnosis, &arrival->diagnosis);
  if (isinf(of_sites))
    return of_sites;
  return of_sites +
         likeness_of_looks(looks_of(arena, entry->effect, entry->signature, entry->sql),
                           looks_of(arena, arrival->effect, arrival->signature, arrival->sql));
}

bool is_surely_same_cause(const Entry *entry, const Entry *arrival) {
  static const double SURE_SHARE = 0.95;
  if (!entry->is_signed || !arrival->is_signed)
    return entry_covers(entry, arrival);
  return (entry_covers(entry, arrival) || entry_covers(arrival, entry)) &&
         has_rare_site(&entry->diagnosis) &&
         overlap_of(&entry->diagnosis, &arrival->diagnosis).share >= SURE_SHARE &&
         overlap_of(&arrival->diagnosis, &entry->diagnosis).share >= SURE_SHARE;
}
