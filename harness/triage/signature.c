#include "harness/triage/signature.h"

#include "grammar/base/text.h"
#include "grammar/reduce/construct_traits.h"

#include <string.h>

// ---- Covering ----

bool words_have(Words words, const char *word) {
  FOR_EACH(item, words.items, words.n_items) {
    if (strcmp(*item, word) == 0)
      return true;
  }
  return false;
}

static bool words_include(Words many, Words few) {
  FOR_EACH(word, few.items, few.n_items) {
    if (!words_have(many, *word))
      return false;
  }
  return true;
}

static bool has_cures(Cures cures) {
  return cures.switches.n_items || cures.plan_inputs;
}

// Once an optimisation is to blame, which plan it took to meet it does not count.
static bool cures_cover(Cures cause, Cures other) {
  return cause.are_unknown == other.are_unknown && has_cures(cause) == has_cures(other) &&
         words_include(other.switches, cause.switches) &&
         (cause.switches.n_items || !(cause.plan_inputs & ~other.plan_inputs));
}

static bool has_telling_construct(Signature signature) {
  FOR_EACH(construct, signature.constructs.items, signature.constructs.n_items) {
    if (!construct_has(*construct, LEADS_ANYWHERE))
      return true;
  }
  return false;
}

// Whether another instance of the cause may have this construct too. One that may not was probably
// needed, and marks another cause.
static bool is_incidental(Signature cause, const char *construct) {
  bool blames_a_switch = cause.cures.switches.n_items;
  if (cause.is_detailed)
    return construct_has(construct, LEADS_ANYWHERE) && has_telling_construct(cause);
  // A case with nothing notable in it must not cover every other.
  if (cause.cures.are_unknown || (!cause.constructs.n_items && !cause.loses_a_real))
    return false;
  // An optimisation and two constructs are so narrow that all else is likely to be there by chance.
  if (blames_a_switch && cause.constructs.n_items > 1)
    return true;
  // With a cure, a write is only how the query came to be asked.
  return construct_has(construct, IS_SCAFFOLDING) ||
         (blames_a_switch && construct_has(construct, STEERS_PLANNER)) ||
         (has_cures(cause.cures) && strcmp(construct, "write") == 0);
}

static bool same_rejection(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

bool signature_covers(Signature cause, Signature other) {
  FOR_EACH(construct, other.constructs.items, other.constructs.n_items) {
    if (!words_have(cause.constructs, *construct) && !is_incidental(cause, *construct))
      return false;
  }
  return cures_cover(cause.cures, other.cures) &&
         words_include(other.constructs, cause.constructs) &&
         cause.loses_a_real == other.loses_a_real && cause.is_detailed == other.is_detailed &&
         same_rejection(cause.rejection, other.rejection);
}

// ---- Text ----

// In the order of PlanInput's bits.
static const char *const PLAN_INPUTS[] = {"automatic-index", "indexes", "statistics"};
static const char UNKNOWN_CURES[] = "unknown";
static const char NO_CONSTRUCTS[] = "plain";
static const char LOST_REAL[] = "integer-for-real";
static const char DETAILED[] = "in-detail";
static const char REJECTED[] = "rejected";

static Words words_copy(Arena *arena, Words words) {
  Words copy = {0};
  FOR_EACH(word, words.items, words.n_items) {
    words_add(arena, &copy, *word);
  }
  return copy;
}

Words cure_names(Arena *arena, Cures cures) {
  Words names = words_copy(arena, cures.switches);
  for (size_t i = 0; i < COUNT_OF(PLAN_INPUTS); i++) {
    if (cures.plan_inputs & 1U << i)
      words_add(arena, &names, PLAN_INPUTS[i]);
  }
  return names;
}

SignatureText signature_text(Arena *arena, Signature signature) {
  Words words = words_copy(arena, signature.constructs);
  if (signature.cures.are_unknown)
    return (SignatureText){UNKNOWN_CURES, words_join(arena, words)};
  if (signature.loses_a_real)
    words_add(arena, &words, LOST_REAL);
  if (signature.is_detailed)
    words_add(arena, &words, DETAILED);
  if (signature.rejection)
    words_add(arena, &words, arena_format(arena, "%s%s", REJECTED, signature.rejection));
  return (SignatureText){words_join(arena, cure_names(arena, signature.cures)),
                         words.n_items ? words_join(arena, words) : NO_CONSTRUCTS};
}

static void parse_cure(Arena *arena, Cures *cures, const char *word) {
  size_t input = 0;
  while (input < COUNT_OF(PLAN_INPUTS) && strcmp(PLAN_INPUTS[input], word) != 0)
    input++;
  if (input < COUNT_OF(PLAN_INPUTS))
    cures->plan_inputs |= 1U << input;
  else if (strcmp(word, UNKNOWN_CURES) == 0)
    cures->are_unknown = true;
  else
    words_add(arena, &cures->switches, word);
}

static void parse_construct(Arena *arena, Signature *signature, const char *word) {
  size_t length = strcspn(word, "-");
  if (length == strlen(REJECTED) && strncmp(word, REJECTED, length) == 0)
    signature->rejection = word + length;
  else if (strcmp(word, DETAILED) == 0)
    signature->is_detailed = true;
  else if (strcmp(word, LOST_REAL) == 0)
    signature->loses_a_real = true;
  else
    words_add(arena, &signature->constructs, word);
}

Signature signature_parse(Arena *arena, SignatureText text) {
  Signature signature = {0};
  char *rest = arena_format(arena, "%s", text.cures);
  for (const char *word = NULL; (word = strtok_r(rest, " ", &rest));)
    parse_cure(arena, &signature.cures, word);
  rest = arena_format(arena, "%s", strcmp(text.constructs, NO_CONSTRUCTS) ? text.constructs : "");
  for (const char *word = NULL; (word = strtok_r(rest, " ", &rest));)
    parse_construct(arena, &signature, word);
  return signature;
}

const char *id_of_texts(Arena *arena, const char *first, const char *second) {
  enum { LETTERS = 16 };
  const char *whole = arena_format(arena, "%s/%s", first, second);
  uint64_t hash = hash_bytes(HASH_START, whole, strlen(whole));
  char *id = arena_alloc(arena, LETTERS + 1);
  for (size_t i = 0; i < LETTERS; i++, hash >>= 4)
    id[i] = (char)('a' + (hash & 15));
  return id;
}

const char *signature_id(Arena *arena, Signature signature) {
  SignatureText text = signature_text(arena, signature);
  return id_of_texts(arena, text.cures, text.constructs);
}
