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
    {"full-join", "a FULL JOIN"},
    {"right-join", "a RIGHT or FULL JOIN"},
    {"partial-index", "a partial index", STEERS_PLANNER | MAKES_REALS},
    {"expression-index", "an index on an expression", MAKES_REALS},
    {"generated-column", "a generated column", STEERS_PLANNER | MAKES_REALS},
    {"unbounded-partition", "MINVALUE or MAXVALUE"},
    {"partitions", "partitions"},
    {"grouping-sets", "grouping sets"},
    {"distinct-on", "DISTINCT ON"},
    {"set-function", "a set-returning function"},
    {"lateral", "LATERAL"},
    {"any-of-array", "ANY or ALL of an array"},
    {"merge", "MERGE"},
    {"row-value", "a row value"},
    {"frame", "a window frame"},
    {"recursive", "a recursive CTE"},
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
    {"or-rollback", "OR ROLLBACK"},
    {"or-abort", "OR ABORT"},
    {"or-fail", "OR FAIL"},
    {"or-ignore", "OR IGNORE"},
    {"or-replace", "OR REPLACE"},
    {"autoincrement", "AUTOINCREMENT"},
    {"check", "CHECK"},
    {"not-null", "NOT NULL"},
    {"raise", "RAISE"},
    {"temp", "TEMP"},
    {"transaction", "a transaction"},
    {"between", "BETWEEN"},
    {"case", "CASE"},
    {"true-or-false", "TRUE or FALSE"},
    {"nulls-order", "NULLS FIRST or LAST"},
    {"having", "HAVING"},
    {"group-by", "GROUP BY"},
    {"left-join", "a LEFT JOIN", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"using", "USING", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"compound", "a compound query", IS_SCAFFOLDING},
    {"in-subquery", "IN (SELECT ...)"},
    {"empty-in", "an empty IN"},
    {"in-list", "an IN list", IS_SCAFFOLDING},
    {"or", "OR", IS_SCAFFOLDING},
    {"distinct", "DISTINCT", IS_SCAFFOLDING},
    {"aggregate", "an aggregate", IS_SCAFFOLDING},
    {"table-function", "a table-valued function", IS_SCAFFOLDING},
    {"subquery", "a subquery", IS_SCAFFOLDING},
    {"derived-table", "a view or a subquery in FROM", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"offset", "OFFSET", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"limit", "LIMIT", IS_SCAFFOLDING},
    {"order", "ORDER BY", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"likelihood", "likelihood()", IS_SCAFFOLDING},
    {"affinity", "a column's affinity", IS_SCAFFOLDING | LEADS_ANYWHERE},
    {"default", "a DEFAULT", LEADS_ANYWHERE},
    {"values", "VALUES", LEADS_ANYWHERE},
    {"index", "an index or a rowid", LEADS_ANYWHERE},
    {"join", "a join", LEADS_ANYWHERE},
    {"update", "UPDATE", LEADS_ANYWHERE},
    {"delete", "DELETE", LEADS_ANYWHERE},
    {"is", "IS", LEADS_ANYWHERE},
    {"real", "a real", LEADS_ANYWHERE},
    {"blob", "a blob", LEADS_ANYWHERE},
    // A title says these in other words.
    {"distinct-compound", NULL},
    {"missing-error", NULL},
    {"error", NULL},
    {"integrity", NULL},
    {"full-disk", NULL},
    {"io-error", NULL},
    {"no-memory", NULL},
    {"power-loss", NULL},
    {"slowdown", NULL},
    {"timeout", NULL},
    {"write", NULL, LEADS_ANYWHERE},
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
