#include "cli/findings/title.h"

#include "grammar/base/string_list.h"
#include "grammar/base/text.h"
#include "grammar/reduce/construct_traits.h"

// "a", "a and b", "a, b and c"
static const char *listed(Arena *arena, Strings items, const char *conjunction) {
  Text text = {.arena = arena};
  for (size_t i = 0; i < items.n_items; i++) {
    if (i)
      text_format(&text, i + 1 < items.n_items ? ", " : " %s ", conjunction);
    text_add(&text, items.items[i]);
  }
  return text_string(&text);
}

static Strings telling_phrases(Arena *arena, Words words) {
  enum { MOST_PHRASES = 3 };
  Strings best = {0};
  FOR_EACH(word, words.items, words.n_items) {
    size_t at = 0;
    while (at < best.n_items && construct_rank(best.items[at]) <= construct_rank(*word))
      at++;
    if (construct_phrase(*word))
      INSERT_AT(arena, &best, items, at, *word);
  }
  best.n_items = best.n_items < MOST_PHRASES ? best.n_items : MOST_PHRASES;
  for (size_t i = 0; i < best.n_items; i++)
    best.items[i] = construct_phrase(best.items[i]);
  return best;
}

const char *finding_effect(Arena *arena, const Finding *finding, Signature signature) {
  const Mismatch *mismatch = &finding->mismatch;
  const Rows *rows = &mismatch->first.rows;
  if (is_slowdown(finding))
    return "Slower query";
  if (is_timeout(finding))
    return "Endless statement";
  if (is_error(finding))
    return arena_format(arena, "The error \"%s\"", mismatch->first.message);
  if (fault_phrase(finding))
    return arena_format(arena, "Wrong data after %s", fault_phrase(finding));
  if (mismatch->traits.checks_integrity)
    return "Failed integrity check";
  if (ends_wrongly(finding))
    return "Missing error";
  if (words_have(signature.constructs, "write"))
    return "Wrong write";
  if (signature.loses_a_real)
    return "Integer for a real";
  if (rows->count == mismatch->second.rows.count)
    return mismatch->ordered ? "Wrong order" : "Wrong value";
  if (!mismatch->right)
    return "Wrong number of rows";
  return rows->count < mismatch->right->rows.count ? "Missing rows" : "Extra rows";
}

const char *finding_title(Arena *arena, const Finding *finding, Signature signature) {
  const char *effect = finding_effect(arena, finding, signature);
  Strings phrases = telling_phrases(arena, signature.constructs);
  return arena_format(arena, "%s%s%s", effect, phrases.n_items ? " with " : "",
                      listed(arena, phrases, "and"));
}

const char *cure_text(Arena *arena, const SessionOptions *options, const Finding *finding,
                      Signature signature) {
  Words names = cure_names(arena, signature.cures);
  if (names.n_items)
    return arena_format(arena, "Turning off %s%s cures it.", names.n_items > 1 ? "any one of " : "",
                        listed(arena, (Strings){names.items, names.n_items}, "or"));
  // The signature of a lost real leaves its cures out.
  if (signature.cures.are_unknown || signature.loses_a_real || signature.is_detailed ||
      !engine_can(options->engine, CAN_SWITCH))
    return "";
  return is_cured_by_all_switches(arena, options, finding)
             ? "No one optimisation cures it, but turning off all of them does."
             : "Turning off optimisations does not cure it.";
}
