// Makes any case valid SQL for a dialect. For fuzzing only: people's scripts are never repaired.
//
// A name that refers to nothing is pointed at something in scope, what the dialect lacks is
// replaced, and a statement that is beyond mending is dropped. A valid case is left alone.
#ifndef PLANFUZZ_GRAMMAR_BIND_REPAIR_H
#define PLANFUZZ_GRAMMAR_BIND_REPAIR_H

#include "grammar/bind/catalog.h"
#include "grammar/tree/dialect.h"

// Changes `script`, which must be well shaped (shape.h), in place.
void repair_case(Arena *arena, Case *script, Dialect dialect);

// Shapes and repairs the next statement of a case, until neither would change it again. Returns
// false if it is beyond mending, and otherwise applies it to the catalog, as if it had succeeded.
bool settle_statement(Arena *arena, Catalog *catalog, Dialect dialect, Statement *statement);

// The join, or the one that takes its place if the dialect lacks it.
Join join_in_dialect(Join join, const Dialect *dialect);
// Whether repair would take nothing out of the statement for the dialect's sake.
bool dialect_has_syntax_of(Arena *arena, const Catalog *catalog, Dialect dialect,
                           const Statement *statement);

// What a fuzz target runs: the bytes, unpacked and repaired. NULL if they are not a Case or are
// past the limits of wire.h.
Case *case_from_fuzz_input(Arena *arena, const uint8_t *data, size_t size, Dialect dialect);

#endif
