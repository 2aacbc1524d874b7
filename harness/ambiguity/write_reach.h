// The arbiter's second means, for a write: the rows and columns that no choice can reach are fixed.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_WRITE_REACH_H
#define PLANFUZZ_HARNESS_AMBIGUITY_WRITE_REACH_H

#include "harness/ambiguity/arbiter.h"

// Compares two outcomes for one table, or for RETURNING, as in rule_on_tables. Unless `unplaced` is
// REASON_NONE, the statement is known to have that choice somewhere, so all that it writes is open.
Ruling rule_on_reach(const Subject *subject, const Object *table, const Rows *first,
                     const Rows *second, Reason unplaced);

// Whether the table holds the largest rowid, after which the engine draws new ones at random.
bool may_draw_rowids(const Subject *subject, const Object *table);

// Whether the node says OR IGNORE, REPLACE or FAIL, under which the order of rows decides what
// stays.
bool is_partial_action(const void *node);
bool has_triggers(const Catalog *catalog, const Object *table);
// Whether an INSERT with this query, which may be NULL, spells out its rows.
bool lists_its_rows(const Query *query);

#endif
