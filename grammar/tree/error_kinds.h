// The errors that SQL can raise as it runs, sorted by what raises them.
#ifndef PLANFUZZ_GRAMMAR_TREE_ERROR_KINDS_H
#define PLANFUZZ_GRAMMAR_TREE_ERROR_KINDS_H

#include "grammar/tree/tree.h"

typedef enum {
  // Any that is not known to be of a kind below. Whatever can fail at all may raise it.
  ERROR_OTHER,
  ERROR_OVERFLOW,
  ERROR_JSON,
  ERROR_ESCAPE,
  // An offset of a frame, or the count of ntile() or nth_value().
  ERROR_WINDOW,
  // A LIMIT, an OFFSET or a rowid that is no integer.
  ERROR_MISMATCH,
  // A constraint of that kind is broken.
  ERROR_CHECK,
  ERROR_NOT_NULL,
  ERROR_UNIQUE,
  ERROR_FOREIGN_KEY,
  // A RAISE, a STRICT type, or a row that a module refuses.
  ERROR_OTHER_CONSTRAINT,
  // The database is read-only, or a table is in use. No part of a statement is to blame.
  ERROR_DENIED,
} ErrorKind;

// Bit N for each ErrorKind N.
typedef unsigned ErrorKinds;

#define ANY_ERROR (~0U)

// What raises one kind may also raise ERROR_OTHER.
static inline ErrorKinds errors_like(ErrorKind kind) {
  return 1U << kind | 1U << ERROR_OTHER;
}

static inline bool includes_error(ErrorKinds kinds, ErrorKind kind) {
  return kinds >> kind & 1;
}

// Those that some values of its operands make this node raise. RAISE is not counted, and an
// unlisted function is taken for one of the engine's own.
ErrorKinds errors_of_expr(const Expr *expr);
// Of all expressions, table-valued functions, LIMITs and OFFSETs in a tree, which may be NULL.
ErrorKinds errors_in_tree(const void *node);

#endif
