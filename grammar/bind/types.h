// Affinity and collation: the two static properties that decide how values are compared. The
// dialect says which of them a column or an operator has.
#ifndef PLANFUZZ_GRAMMAR_BIND_TYPES_H
#define PLANFUZZ_GRAMMAR_BIND_TYPES_H

#include "grammar/tree/tree.h"

typedef enum {
  // Not the same as BLOB: text affinity on the other side of a comparison converts only this.
  AFFINITY_NONE,
  AFFINITY_BLOB,
  AFFINITY_TEXT,
  AFFINITY_NUMERIC,
  AFFINITY_INTEGER,
  AFFINITY_REAL,
  // The documentation does not say, or releases differ. This covers the collation too.
  AFFINITY_UNKNOWN,
} Affinity;

// A collation has one of three ranks: none (UNCOLLATED), a column's, or explicit. A row value with
// COLLATE in a later field is explicit and yet has the collation of its first, perhaps none.
typedef struct {
  Affinity affinity;
  Collation collation;
  bool is_explicit;
  // In a dialect whose values have static types: its own number for one. 0 is not known.
  uint8_t data_type;
} Type;

// The one data type that shared code knows.
enum { BOOLEAN_DATA = 1 };

Affinity affinity_of_declared_type(const char *type);
// A declared type that has this affinity. NONE is given the one for BLOB, which converts nothing.
const char *declared_type_of(Affinity affinity);
bool same_type(Type a, Type b);

// The collation of `left = right`. Never UNCOLLATED.
Collation comparison_collation(Type left, Type right);
// The collation under which DISTINCT, GROUP BY and ORDER BY see the value. Never UNCOLLATED.
Collation own_collation(Type type);

#endif
