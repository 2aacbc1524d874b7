// What the arms of a compound SELECT do to each other's values.
#ifndef PLANFUZZ_GRAMMAR_BIND_COMPOUND_RULES_H
#define PLANFUZZ_GRAMMAR_BIND_COMPOUND_RULES_H

#include "grammar/bind/bind.h"

// A result of an arm, or a value in a row of VALUES. NULL past the last row.
const Expr *cell_of_arm(const Core *core, size_t row, size_t column);

// No page says how several rows of VALUES take part after the first arm. SQLite reads them as a
// subquery, whose column has the collation of its first row, or BINARY.
typedef enum { VALUES_AS_SUBQUERY, VALUES_AS_ARMS } LaterValues;

// lang_select.html: the first collation that the first `count` arms have for that column. It is the
// one under which the operator before the last of them compares its two operands.
Collation collation_of_arms(const Query *query, size_t count, size_t column, LaterValues values);
// Whether any arm's affinity may be applied to its rows, as to those of a view, wherever it stands.
// SQLite reads a compound that way if its ORDER BY has a COLLATE, or an arm is several rows of
// VALUES.
bool is_read_as_view(const Query *query);

#endif
