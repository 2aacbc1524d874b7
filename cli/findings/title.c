#include "cli/findings/title.h"

#include "grammar/base/string_list.h"
#include "grammar/base/text.h"

#include <string.h>

// The most telling first. Any other construct, such as a module, goes before them by its name.
static const struct {
  const char *construct;
  const char *phrase;
} PHRASES[] = {
    {"fts5", "FTS5"},
    {"rtree", "an R-Tree"},
    {"second-connection", "a second connection"},
    {"second-run", "a second run"},
    {"new-bindings", "new bindings"},
    {"new-schema", "a change of schema"},
    {"pause", "a half-stepped query"},
    {"limits", "a lower limit"},
    {"utf-16", "UTF-16"},
    {"right-join", "a RIGHT or FULL JOIN"},
    {"partial-index", "a partial index"},
    {"expression-index", "an index on an expression"},
    {"generated-column", "a generated column"},
    {"row-value", "a row value"},
    {"window", "a window function"},
    {"trigger", "a trigger"},
    {"upsert", "an upsert"},
    {"update-from", "UPDATE FROM"},
    {"returning", "RETURNING"},
    {"foreign-key", "a foreign key"},
    {"alter", "ALTER TABLE"},
    {"attach", "ATTACH"},
    {"file", "a file"},
    {"without-rowid", "a WITHOUT ROWID table"},
    {"strict", "a STRICT table"},
    {"pattern", "LIKE or GLOB"},
    {"json", "JSON"},
    {"large-integer", "a large integer"},
    {"collation", "a collation"},
    {"distinct-aggregate", "a DISTINCT aggregate"},
    {"ordered-aggregate", "an ordered aggregate"},
    {"filter", "FILTER"},
    {"left-join", "a LEFT JOIN"},
    {"using", "USING"},
    {"compound", "a compound query"},
    {"in-subquery", "IN (SELECT ...)"},
    {"empty-in", "an empty IN"},
    {"in-list", "an IN list"},
    {"or", "OR"},
    {"distinct", "DISTINCT"},
    {"aggregate", "an aggregate"},
    {"table-function", "a table-valued function"},
    {"subquery", "a subquery"},
    {"derived-table", "a view or a subquery in FROM"},
    {"offset", "OFFSET"},
    {"limit", "LIMIT"},
    {"order", "ORDER BY"},
    {"likelihood", "likelihood()"},
    {"affinity", "a column's affinity"},
    // The effect says these.
    {"error", NULL},
    {"integrity", NULL},
    {"full-disk", NULL},
    {"io-error", NULL},
    {"no-memory", NULL},
    {"power-loss", NULL},
    {"slowdown", NULL},
    {"timeout", NULL},
    {"write", NULL},
};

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

static size_t rank_of(const char *construct) {
  size_t row = 0;
  while (row < COUNT_OF(PHRASES) && strcmp(PHRASES[row].construct, construct) != 0)
    row++;
  return row < COUNT_OF(PHRASES) ? row + 1 : 0;
}

static Strings telling_phrases(Arena *arena, Words words) {
  enum { MOST_PHRASES = 3 };
  Strings phrases = {0};
  for (size_t rank = 0; rank <= COUNT_OF(PHRASES); rank++) {
    FOR_EACH(word, words.items, words.n_items) {
      const char *phrase = rank ? PHRASES[rank - 1].phrase : *word;
      if (rank_of(*word) == rank && phrase && phrases.n_items < MOST_PHRASES)
        PUSH(arena, &phrases, items, phrase);
    }
  }
  return phrases;
}

static const char *effect_of(Arena *arena, const Finding *finding, Signature signature) {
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
  const char *effect = effect_of(arena, finding, signature);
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
  if (signature.cures.are_unknown || signature.loses_a_real)
    return "";
  return is_cured_by_all_switches(arena, options, finding)
             ? "No one optimisation cures it, but turning off all of them does."
             : "Turning off optimisations does not cure it.";
}
