// Results of statements, and their comparison as typed multisets.
#ifndef PLANFUZZ_GRAMMAR_VALUES_ROWS_H
#define PLANFUZZ_GRAMMAR_VALUES_ROWS_H

#include "grammar/tree/tree.h"

// No engine gives the last: see freedom/open_value.h.
typedef enum {
  VALUE_NULL,
  VALUE_INTEGER,
  VALUE_REAL,
  VALUE_TEXT,
  VALUE_BLOB,
  VALUE_OPEN
} ValueType;

// It has two words, and so is passed in registers.
typedef struct Value {
  ValueType type : 4;
  // Where only the engine can tell which values are equal, as 1.0 and 1.00 are, those have the same
  // number here. Otherwise it is 0.
  uint32_t equality : 28;
  union {
    uint32_t length;
    uint32_t n_candidates;
  };
  union {
    int64_t integer;
    double real;
    // Text is UTF-8, and may hold NULs. A terminator follows the `length` bytes.
    const char *bytes;
    const struct Candidate *candidates;
  };
} Value;

// Row after row, `width` values each.
typedef struct {
  size_t width;
  size_t count;
  Value *values;
} Rows;

// It does not copy the text.
Value value_of_text(const char *text);
const Value *rows_at(const Rows *rows, size_t row);
// With the bytes of its values.
Rows rows_copy(Arena *arena, Rows rows);

// Whether both hold the same rows equally often, in any order. Values match only if they have
// the same type and bytes: 1, 1.0 and '1' all differ.
bool rows_same_bag(Arena *arena, const Rows *a, const Rows *b);
// The same, except that a column with one of `collations` (one for each column) matches as SQL's =
// would under it. UNCOLLATED columns still match exactly.
bool rows_equal_bag(Arena *arena, const Rows *a, const Rows *b, const Collation *collations);
// Whether both hold exactly the same rows in the same order.
bool rows_same_sequence(const Rows *a, const Rows *b);
// The rows of `a` that are left after taking away each row of `b` once.
Rows rows_minus(Arena *arena, const Rows *a, const Rows *b);

// SQL's sort order: negative, zero or positive. Text is compared as UTF-8. Values with an
// `equality` are in no useful order.
int value_compare(const Value *a, const Value *b, Collation collation);
// An order in which only values of the same type and bytes are equal.
int value_compare_exactly(const Value *a, const Value *b);
// An expression that evaluates to exactly this value.
Expr *value_to_expr(Arena *arena, const Value *value);
// The row as SQL literals: `1, 'a', NULL`.
const char *rows_format_row(Arena *arena, const Rows *rows, size_t row);
// A query that gives exactly these rows.
const char *rows_as_query(Arena *arena, const Rows *rows);

#endif
