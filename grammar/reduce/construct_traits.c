#include "grammar/reduce/construct_traits.h"

#include "grammar/base/arena.h"

// The most telling first.
static const struct {
  const char *word;
  const char *phrase;
  unsigned traits;
} CONSTRUCTS[] = {
    {"fts5", "FTS5"},
    {"rtree", "an R-Tree", MAKES_REALS},
    {"second-connection", "a second connection"},
    {"second-run", "a second run"},
    {"new-bindings", "new bindings"},
    {"new-schema", "a change of schema"},
    {"pause", "a half-stepped query"},
    {"limits", "a lower limit"},
    {"utf-16", "UTF-16"},
    {"right-join", "a RIGHT or FULL JOIN"},
    {"partial-index", "a partial index", STEERS_PLANNER | MAKES_REALS},
    {"expression-index", "an index on an expression", MAKES_REALS},
    {"generated-column", "a generated column", STEERS_PLANNER | MAKES_REALS},
    {"row-value", "a row value"},
    {"window", "a window function"},
    {"trigger", "a trigger", MAKES_REALS},
    {"upsert", "an upsert", MAKES_REALS},
    {"update-from", "UPDATE FROM", MAKES_REALS},
    {"returning", "RETURNING", MAKES_REALS},
    {"foreign-key", "a foreign key"},
    {"alter", "ALTER TABLE"},
    {"attach", "ATTACH"},
    {"file", "a file"},
    {"without-rowid", "a WITHOUT ROWID table", STEERS_PLANNER | MAKES_REALS},
    {"strict", "a STRICT table", MAKES_REALS},
    {"pattern", "LIKE or GLOB"},
    {"json", "JSON"},
    {"large-integer", "a large integer"},
    {"collation", "a collation", STEERS_PLANNER | MAKES_REALS},
    {"distinct-aggregate", "a DISTINCT aggregate"},
    {"ordered-aggregate", "an ordered aggregate"},
    {"filter", "FILTER", STEERS_PLANNER},
    {"left-join", "a LEFT JOIN", IS_SCAFFOLDING},
    {"using", "USING", IS_SCAFFOLDING},
    {"compound", "a compound query", IS_SCAFFOLDING},
    {"in-subquery", "IN (SELECT ...)"},
    {"empty-in", "an empty IN"},
    {"in-list", "an IN list", IS_SCAFFOLDING},
    {"or", "OR", IS_SCAFFOLDING},
    {"distinct", "DISTINCT", IS_SCAFFOLDING},
    {"aggregate", "an aggregate", IS_SCAFFOLDING},
    {"table-function", "a table-valued function", IS_SCAFFOLDING},
    {"subquery", "a subquery", IS_SCAFFOLDING},
    {"derived-table", "a view or a subquery in FROM", IS_SCAFFOLDING},
    {"offset", "OFFSET", IS_SCAFFOLDING},
    {"limit", "LIMIT", IS_SCAFFOLDING},
    {"order", "ORDER BY", IS_SCAFFOLDING},
    {"likelihood", "likelihood()", IS_SCAFFOLDING},
    {"affinity", "a column's affinity", IS_SCAFFOLDING},
    // A title says these in other words.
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

size_t construct_rank(const char *word) {
  size_t row = 0;
  while (row < COUNT_OF(CONSTRUCTS) && strcmp(CONSTRUCTS[row].word, word) != 0)
    row++;
  return row < COUNT_OF(CONSTRUCTS) ? row + 1 : 0;
}

const char *construct_phrase(const char *word) {
  size_t rank = construct_rank(word);
  return rank ? CONSTRUCTS[rank - 1].phrase : word;
}

bool construct_has(const char *word, ConstructTrait trait) {
  size_t rank = construct_rank(word);
  return rank && CONSTRUCTS[rank - 1].traits & trait;
}
